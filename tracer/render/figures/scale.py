"""One axis: the range that it shows, where its values fall on the page, and its ticks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count, pairwise
from typing import Any, Self

from tracer.render.figures.lettering import LINE_HEIGHT, text_width

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_NARROWEST_SQUARE = 3.5  # Points.
_LIMIT = 1e300  # Leaves room to add margins without overflow.


def plottable(value: float, log: bool) -> bool:
    return 1 / _LIMIT < value < _LIMIT if log else abs(value) < _LIMIT


@dataclass(frozen=True)
class Scale:
    """Maps `low`…`high` onto the page's `start`…`end`. On a log scale, `low` and `high` are exponents."""

    low: float
    high: float
    log: bool = False
    whole: bool = False
    start: float = 0
    end: float = 1

    @classmethod
    def covering(cls, values: Sequence[float], *, log: bool, whole: bool, margin: float) -> Self:
        levels = [math.log10(value) for value in values] if log else values
        low, high = min(levels, default=0), max(levels, default=0)
        size = max(abs(low), abs(high))
        if high - low > max(size * 1e-13, 1 / _LIMIT):
            pad = (high - low) * margin
        else:  # One value, as far as floats can tell.
            pad = size / 2 if 1 / _LIMIT < size < 1 and not log else max(1.25, size * 1e-3)
        return cls(low - pad, high + pad, log, whole)

    @property
    def span(self) -> float:
        return self.high - self.low

    def widened(self, span: float) -> Self:
        pad = max(span - self.span, 0) / 2
        return replace(self, low=self.low - pad, high=self.high + pad)

    def onto(self, start: float, end: float) -> Self:
        return replace(self, start=start, end=end)

    def place(self, value: float) -> float:
        level = math.log10(value) if self.log else value
        return self.start + (level - self.low) / self.span * (self.end - self.start)

    def value_at(self, position: Any) -> Any:
        """The inverse of `place`, for a number or an array."""
        level = self.low + (position - self.start) / (self.end - self.start) * self.span
        return 10**level if self.log else level

    def ticks(self, *, upright: bool = False) -> list[tuple[float, str]]:
        """Positions and labels of the finest round values that have room to be read."""
        for values in self._log_rulings() if self.log and self.span > 0.7 else self._even_rulings():
            ticks = list(zip((self.place(float(value)) for value in values), _labels(values)))
            room = 2 * LINE_HEIGHT if upright else max([9, *(text_width(label) for _, label in ticks)]) + 10
            if all(abs(b - a) >= room for (a, _), (b, _) in pairwise(ticks)):
                break
        return ticks

    def units(self, *, upright: bool = False) -> list[float]:
        """Positions of the whole numbers or, where those are too many or too few to draw by, of the ticks."""
        if not 3 <= self.span <= abs(self.end - self.start) / _NARROWEST_SQUARE:
            return [position for position, _ in self.ticks(upright=upright)]
        return [self.place(unit) for unit in range(math.ceil(self.low), math.floor(self.high) + 1)]

    def _even_rulings(self) -> Iterator[list[Decimal]]:
        # Ticks are decimals, so that each label is exactly the value at which it stands.
        low, high = Decimal(self.value_at(self.start)), Decimal(self.value_at(self.end))
        for step in _round_steps(max((high - low) / 13, Decimal(self.whole))):
            yield [step * i for i in range(math.ceil(low / step), math.floor(high / step) + 1)]

    def _log_rulings(self) -> Iterator[list[Decimal]]:
        exponents = range(max(math.floor(self.low), 0 if self.whole else -300), min(math.ceil(self.high), 300) + 1)

        def ruling(digits: Sequence[int], stride: int) -> list[Decimal]:
            values = (Decimal(digit).scaleb(power) for power in exponents if power % stride == 0 for digit in digits)
            return [value for value in values if self.low <= value.log10() <= self.high]

        if self.span < 2.5:
            yield ruling((1, 2, 5), 1)
            yield ruling((1, 3), 1)
        for stride in _round_steps(Decimal(1)):
            yield ruling((1,), int(stride))


def _round_steps(least: Decimal) -> Iterator[Decimal]:
    """1, 2, 5, 10, 20, … times a power of ten, from `least` upwards."""
    steps = (Decimal(digit).scaleb(power) for power in count(least.adjusted()) for digit in (1, 2, 5))
    return (step for step in steps if step >= least)


def _labels(values: Sequence[Decimal]) -> list[str]:
    """Plain decimals, unless powers of ten are much shorter."""
    plain = [f"{value.normalize():f}" for value in values]
    powers = [_scientific(value) for value in values]
    longest = max(map(len, plain), default=0)
    shorter = longest > 6 and max(map(len, powers)) < longest
    return [label.replace("-", "−") for label in (powers if shorter else plain)]


def _scientific(value: Decimal) -> str:
    if not value:
        return "0"
    mantissa = f"{value.scaleb(-value.adjusted()).normalize():f}"
    factor = {"1": "", "-1": "-"}.get(mantissa, f"{mantissa}×")
    return f"{factor}10{str(value.adjusted()).translate(_SUPERSCRIPTS)}"
