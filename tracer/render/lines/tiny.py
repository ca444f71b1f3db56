"""Tells a float that is truly tiny, such as σ(−30), from what rounding left of a 0."""

import math
from functools import cached_property

from tracer.core.arrays import entries, shape
from tracer.core.expr import Expr, Named
from tracer.core.sheet import Record
from tracer.render.lines.rearranging import SUMS, spread

TINY = 1e-12
_MOST_SPREAD = 400  # entries
_KEPT = 1e-6  # of its greatest term; a smaller sum has cancelled


class Tiny:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._found: set[float] = set()

    def is_true(self, x: float) -> bool:
        return abs(x) in self._true

    @cached_property
    def _true(self) -> set[float]:
        for step in self._record.steps.values():
            if step.working is not None and any(map(_is_tiny, entries(step.working.value))):
                for part in _parts_to_visit(step.working):
                    self._visit(spread(part))
        return self._found

    def _visit(self, expr: Expr) -> bool:
        """Whether the expression's digits mean something."""
        sound = [self._visit(arg) for arg in expr.args]
        if expr.rank or not _is_tiny(expr.value):
            return True
        size = abs(expr.value)
        if not expr.args:
            return size in self._found or (isinstance(expr, Named) and expr.id not in self._record.steps)
        if expr.op in SUMS:
            terms = [abs(float(arg)) for arg in expr.args]
            is_true = size > _KEPT * max(terms) and all(ok or term < _KEPT * size for ok, term in zip(sound, terms))
        else:
            is_true = all(sound) and expr.op not in ("ln", "log", "sin", "cos")  # these cancel inside
        if is_true:
            self._found.add(size)
        return is_true


def _parts_to_visit(working: Expr) -> list[Expr]:
    """Of a matrix too large for its working to be printed, only the tiny entries matter."""
    if working.rank < 2 or math.prod(shape(working.value)) <= _MOST_SPREAD:
        return [working]
    lines = ((working[i], line) for i, line in enumerate(working.value) if any(map(_is_tiny, line)))
    return [row[j] for row, line in lines for j, entry in enumerate(line) if _is_tiny(entry)]


def _is_tiny(x: object) -> bool:
    return isinstance(x, float) and 0 < abs(x) < TINY
