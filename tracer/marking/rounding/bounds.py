"""Affine arithmetic: a number with its rounding errors, kept apart by where they arose, so that they can cancel.

Plain intervals would forget that p and 1 − p are off by the same amount, and widen with every step of a long run.
"""

import math
from collections.abc import Callable
from itertools import count

from tracer.kinds.digits import Precision

MOST_SOURCES = 96  # beyond this, the smallest are merged
_sources = count()


class Bound:
    """centre + Σ errors[source] × ε(source), where each ε is anywhere from −1 to 1."""

    __slots__ = ("as_written", "centre", "errors", "grid", "is_written", "radius")

    def __init__(
        self, centre: float, errors: dict[int, float] | None = None, is_written: bool = False, grid: float = 0
    ) -> None:
        errors = errors or {}
        if len(errors) > MOST_SOURCES:
            ranked = sorted(errors.items(), key=lambda item: -abs(item[1]))
            kept, rest = ranked[: MOST_SOURCES // 2], ranked[MOST_SOURCES // 2 :]
            errors = dict([*kept, (next(_sources), sum(abs(error) for _, error in rest))])
        self.centre, self.errors, self.radius = centre, errors, sum(map(abs, errors.values()))
        self.is_written = is_written  # it has been rounded already, if it ever will be
        self.grid = grid  # it is a multiple of this, or its errors allow for making it one
        self.as_written: Bound | None = None  # for the calculator that made it, which rounds each result once

    @classmethod
    def between(cls, low: float, high: float) -> "Bound":
        return cls(0, is_written=True).plus(low, high)

    @property
    def low(self) -> float:
        return self.centre - self.radius

    @property
    def high(self) -> float:
        return self.centre + self.radius

    def plus(self, low: float, high: float) -> "Bound":
        """With a further error, somewhere in this range."""
        errors = {**self.errors, next(_sources): (high - low) / 2} if high > low else self.errors
        return Bound(self.centre + (low + high) / 2, errors, self.is_written, self.grid)

    def reaching(self, low: float, high: float) -> "Bound":
        """Widened to take in another range."""
        return self.plus(min(low - self.low, 0), max(high - self.high, 0))

    def scaled(self, factor: float) -> "Bound":
        return Bound(self.centre * factor, {source: e * factor for source, e in self.errors.items() if factor})

    def __neg__(self) -> "Bound":
        negated = self.scaled(-1)
        negated.is_written, negated.grid = self.is_written, self.grid
        return negated

    def __add__(self, other: "Bound") -> "Bound":
        errors = dict(self.errors)
        for source, error in other.errors.items():
            errors[source] = errors.get(source, 0) + error
        total = self.centre + other.centre
        is_noise = abs(total) < 1e-13 * abs(self.centre)
        return Bound(0 if is_noise else total, errors, grid=min(self.grid, other.grid))

    def __mul__(self, other: "Bound") -> "Bound":
        linear = self.scaled(other.centre) + Bound(0, other.errors).scaled(self.centre)
        second_order = self.radius * other.radius
        return linear.plus(-second_order, second_order)

    def through(self, function: Callable[[float], float], keeps_sign: bool = False) -> "Bound":
        """A function, as its chord over the range and how far it strays from that.

        With `keeps_sign`, the function has no value at 0, so whoever went on from here had a number well clear of it.
        """
        low, high = self.low, self.high
        if keeps_sign:
            low, high = (max(low, self.centre / 4), high) if self.centre > 0 else (low, min(high, self.centre / 4))
        if high - low <= 1e-13 * abs(high):
            return Bound(function(self.centre))
        slope = (function(high) - function(low)) / (high - low)
        samples = [low + (high - low) * i / 8 for i in range(9)] + [0.0] * (low < 0 < high)
        strays = [function(x) - slope * x for x in samples]
        return self.scaled(slope).plus(min(strays), max(strays))

    def written(self, precision: Precision) -> "Bound":
        """As it may be after rounding or cutting, or after neither."""
        if self.is_written:
            return self
        size = max(-self.low, self.high)
        unit = precision.unit(size)
        coarsest = max(unit, 0.01 if precision.hundredths and size >= 0.1 else 0)
        if self.grid >= 0.99 * coarsest or (not self.radius and _is_multiple(self.centre, coarsest)):
            return Bound(self.centre, self.errors, is_written=True, grid=max(self.grid, coarsest))

        away, towards = unit / 2, unit if precision.is_cut else unit / 2  # from 0, and towards it
        low, high = -(towards if self.high > 0 else away), towards if self.low < 0 else away
        if size < 100 * unit:  # so few digits are left that it matters which way each can go
            low = max(low, min(min(_written(self.low, unit)) - self.high, 0))
            high = min(high, max(max(_written(self.high, unit)) - self.low, 0))
        if coarsest > unit:  # rounded to hundredths, which goes only the way that its digits say
            low = min(low, max(_written(self.low, coarsest)[1] - self.high, -coarsest / 2))
            high = max(high, min(_written(self.high, coarsest)[1] - self.low, coarsest / 2))
        moved = self.plus(low, high)
        return Bound(moved.centre, moved.errors, is_written=True, grid=unit)


def _is_multiple(x: float, unit: float) -> bool:
    return abs(x / unit - round(x / unit)) < 1e-9 and bool(round(x / unit) or not x)


def _written(x: float, unit: float) -> tuple[float, float]:
    """Cut off, and rounded."""
    units = abs(x) / unit + 1e-9
    return math.copysign(math.floor(units) * unit, x), math.copysign(math.floor(units + 0.5) * unit, x)
