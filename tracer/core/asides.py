"""Working that is written in several lines: parts that are set aside, and the formula as its author stated it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy

from tracer.core.arrays import Quantity
from tracer.core.expr import Expr, Named


class Aside(Named):
    """Part of a formula that is worked once, on a line of its own. It has no id, and is never asked or rounded.

    It is a leaf, so that whatever reads a formula meets its working once, however often the formula uses it.
    """

    __slots__ = ("grounds", "symbol", "working")

    def __init__(self, name: str, working: Expr, symbol: Callable[[], Expr], grounds: Sequence[Expr] = ()) -> None:
        """A value that is solved for has `grounds`, on which it rests in a way that its working doesn't tell."""
        leaves = (leaf for part in (unstated(working), *grounds) for leaf in part.leaves())
        super().__init__(name, working.value, drifted=any(isinstance(x, Named) and x.drifted for x in leaves))
        self.working, self.symbol, self.grounds = working, symbol, grounds

    def __getitem__(self, i: int) -> Aside:
        entry = copy(self)
        entry.value, entry.index = self.value[i], (*self.index, i % len(self))
        return entry


class Stated(Expr):
    """Working in plain operations, which is written otherwise in symbols: softmax(z), say, for eᶻ over its sum.

    It passes for that `plain` working. The `forms` are only ever printed, so their values are mere shapes.
    """

    __slots__ = ("asides", "forms", "plain", "sources")

    def __init__(
        self,
        plain: Expr,
        forms: Callable[[], Sequence[Expr]],
        asides: Sequence[Aside] = (),
        sources: Iterable[Expr] = (),
    ) -> None:
        """`asides` come in the order of the working. `sources` are the values that the formula names."""
        super().__init__(plain.op if plain.args else "total", plain.args or (plain,), plain.value)
        self.plain, self.forms, self.asides, self.sources = plain, forms, asides, sources

    def __getitem__(self, i: int) -> Expr:
        return self.plain[i]

    def leaves(self) -> Iterator[Expr]:
        """The named values that it rests on, each once."""
        found: dict[str, Named] = {}
        for part in (*self.sources, self.plain, *(unstated(aside.working) for aside in self.asides)):
            for leaf in part.leaves():
                if isinstance(leaf, Named) and not isinstance(leaf, Aside):
                    found.setdefault(leaf.id, leaf)
        return iter(found.values())

    def has_drifted(self) -> bool:
        return any(leaf.has_drifted() for leaf in self.leaves())


class Conditional(Stated):
    """Working that has only the sides of its choices that were taken. Rounding might have led to the others."""

    __slots__ = ("conditions", "otherwise")
    conditions: Sequence[Expr]
    otherwise: Callable[[Sequence[Quantity]], Expr | None]  # the working, had the conditions come to these values


def unstated(working: Expr) -> Expr:
    return working.plain if isinstance(working, Stated) else working
