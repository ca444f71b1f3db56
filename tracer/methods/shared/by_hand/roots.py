"""A root of a root is slow to simplify and too long to read, so what goes under a root sheds its own."""

from tracer.authoring import Expr, number
from tracer.core.arrays import entries, entrywise
from tracer.core.expr import Named
from tracer.core.numbers import Irrational

_shed = entrywise(lambda x: float(x) if isinstance(x, Irrational) else x)


def has_roots(working: Expr) -> bool:
    return Irrational in map(type, entries(working.value))


def roughly(working: Expr) -> Expr:
    """The same working, on decimals in place of any irrational operands."""

    def shed(leaf: Expr) -> Expr:
        if isinstance(leaf, Named):
            return Named(leaf.name, _shed(leaf.value), leaf.at, leaf.index, leaf.drifted)
        return number(_shed(leaf.value))

    return working.replace(shed) if any(map(has_roots, working.leaves())) else working


def rootable(vector: Expr) -> Expr:
    """A vector whose length is a simple root, or else a decimal."""
    return roughly(vector) if has_roots(vector) and has_roots(vector @ vector) else vector
