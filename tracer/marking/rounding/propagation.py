"""Carries the bounds of rounding from each step of a run into the steps that use it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, entries, entrywise, pairwise
from tracer.core.expr import Expr, Named
from tracer.core.numbers import Scalar, decimal_places
from tracer.kinds.digits import Precision
from tracer.marking.rounding.bounds import Bound
from tracer.marking.rounding.calculator import Bounds, Calculator


@dataclass
class Worked:
    """One step of the run."""

    id: str
    moment: Moment
    carried: Quantity
    workings: list[Expr] = field(default_factory=list)  # its own, and then those of any other routes


class Pass:
    """The bounds of every step at one precision, worked as far as they are asked for."""

    def __init__(
        self, steps: Sequence[Worked], precision: Precision, route: int, typed: Callable[[Worked], Bounds | None]
    ) -> None:
        """A step that the student doesn't show goes by this route, or by its last if it has fewer."""
        self._steps, self._route, self._typed = steps, route, typed
        self._calculator = Calculator(precision, self._operand)
        self._carried: list[Bounds] = []
        self._by_id: dict[str, tuple[int, Quantity, Bounds]] = {}
        self._by_entry: dict[int, tuple[int, Bound]] = {}  # by identity, for what a method renames or rearranges
        self._position = 0

    def result(self, position: int, route: int) -> Bounds:
        """Before any rounding of the result itself."""
        self._carry_on(position)
        self._position, working = position, self._steps[position].workings[route]
        try:
            bounds = self._calculator(working)
        except (ArithmeticError, ValueError):  # the bounds have left what floats can hold
            return _points(working.value)
        is_finite = all(math.isfinite(bound.low + bound.high) for bound in entries(bounds))
        return bounds if is_finite else _points(working.value)

    def carried_bounds(self) -> list[Bounds]:
        self._carry_on(len(self._steps))
        return self._carried

    def _carry_on(self, until: int) -> None:
        while (position := len(self._carried)) < until:
            step = self._steps[position]
            bounds = self._typed(step) or self._unentered(position)
            self._carried.append(bounds)
            self._by_id[step.id] = position, step.carried, bounds
            for entry, bound in zip(entries(step.carried), entries(bounds)):
                if type(entry) is not int:
                    self._by_entry.setdefault(id(entry), (position, bound))

    def _unentered(self, position: int) -> Bounds:
        """The problem itself may have had it rounded too."""
        step = self._steps[position]
        bounds = self._calculator.written(self.result(position, min(self._route, len(step.workings) - 1)))
        if step.carried == step.workings[0].value:
            return bounds
        return pairwise(lambda bound, x: bound.reaching(float(x), float(x)))(bounds, step.carried)

    def _operand(self, leaf: Expr) -> Bounds:
        if isinstance(leaf, Named) and leaf.id in self._by_id:
            position, value, bounds = self._by_id[leaf.id]
            if position < self._position and _entry(value, leaf.index) == leaf.value:
                return _entry(bounds, leaf.index)
        return entrywise(lambda x: self._earlier(x) or _given(x, isinstance(leaf, Named)))(leaf.value)

    def _earlier(self, entry: Scalar) -> Bound | None:
        position, bound = self._by_entry.get(id(entry), (self._position, None))
        return bound if position < self._position else None


def _entry(value: Quantity, index: Sequence[int]) -> Quantity:
    try:
        return reduce(getitem, index, value)
    except (IndexError, TypeError):
        return None


def _given(x: Scalar, is_data: bool) -> Bound:
    """The problem's own decimals are copied in full. Any other number is keyed in to the working precision."""
    places = decimal_places(x) if is_data or type(x) is int else None
    return Bound(float(x)) if places is None else Bound(float(x), is_written=True, grid=10.0**-places)


_points = entrywise(lambda x: Bound(float(x)))
