"""Standardising afresh without the rows that a cross-validation holds out, so that they play no part in training."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tracer.authoring import Dataset, number, sqrt
from tracer.core import numbers
from tracer.core.arrays import Matrix, Vector, multiply, pairwise, subtract, total, transpose
from tracer.core.expr import Named
from tracer.solvers.linear import exactly

_BY_HAND = 60  # values in a table; with more, a fresh set of exact roots for every fit is slow

divide = pairwise(numbers.divide)


@dataclass(frozen=True)
class Scaling:
    """Each feature becomes (x − shift) / spread."""

    unscaled: tuple[Named, ...]
    shift: Vector
    spread: Vector

    def row(self, index: int) -> Named:
        x = self.unscaled[index]
        return Named("x", divide(subtract(x.value, self.shift), self.spread), x.at)

    def rows(self) -> tuple[Named, ...]:
        return tuple(map(self.row, range(len(self.unscaled))))


class Rescaler:
    def __init__(self, data: Dataset) -> None:
        self._data, self._found = data, dict[range, Scaling | None]()
        self._columns: Matrix = transpose(exactly(tuple(x.value for x in data.unscaled))) if data.unscaled else ()
        self.is_large = len(data.unscaled) * len(self._columns) > _BY_HAND

    def without(self, block: range) -> Scaling | None:
        """None where the rows can stay as they are."""
        if block not in self._found:
            scaling = self._data.unscaled and self._shift_and_spread(block)
            self._found[block] = Scaling(self._data.unscaled, *scaling) if scaling and scaling != self._whole else None
        return self._found[block]

    def in_floats(self, scaling: Scaling) -> Any:
        """All the rows at once, as an array."""
        shift, spread = ([*map(float, each)] for each in (subtract(scaling.shift, self._whole[0]), scaling.spread))
        return (self._shifted - shift) / spread

    @cached_property
    def _shifted(self) -> Any:
        """An offset that all rows share would use up a float's digits."""
        import numpy

        return numpy.array([subtract(x.value, self._whole[0]) for x in self._data.unscaled], dtype=float)

    @cached_property
    def _whole(self) -> tuple[Vector, Vector]:
        return self._shift_and_spread(range(0))

    def _shift_and_spread(self, block: range) -> tuple[Vector, Vector]:
        shift, spread = self._extents(block) if self._data.standardise == "min-max" else self._moments(block)
        return shift, tuple(each or 1 for each in spread)  # a feature may be the same in all the other rows

    def _extents(self, block: range) -> tuple[Vector, Vector]:
        def first(places: Sequence[int], column: Vector) -> Any:
            return next(column[i] for i in places if i not in block)

        low = tuple(map(first, self._orders, self._columns))
        high = tuple(first(order[::-1], column) for order, column in zip(self._orders, self._columns))
        return low, subtract(high, low)

    def _moments(self, block: range) -> tuple[Vector, Vector]:
        size = len(self._data.unscaled) - len(block)
        sums, squares = map(subtract, self._all_sums, self._sums(block)) if block else self._all_sums
        mean = divide(sums, size)
        divisor = max(size - (self._data.deviation == "sample"), 1)
        deviation = sqrt(number(divide(subtract(squares, multiply(sums, mean)), divisor))).value
        if self.is_large:
            deviation = tuple(float(x) if isinstance(x, numbers.Irrational) else x for x in deviation)
        return mean, deviation

    def _sums(self, block: range) -> tuple[Vector, Vector]:
        """Of each feature's values, and of their squares."""
        parts = [column[block.start : block.stop] for column in self._columns]
        return tuple(map(total, parts)), tuple(total(multiply(part, part)) for part in parts)

    @cached_property
    def _all_sums(self) -> tuple[Vector, Vector]:
        return self._sums(range(len(self._data.unscaled)))

    @cached_property
    def _orders(self) -> list[list[int]]:
        return [sorted(range(len(column)), key=column.__getitem__) for column in self._columns]
