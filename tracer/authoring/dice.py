"""Chance, for drawing the versions of an exam."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from tracer.authoring.options import read_number
from tracer.core.numbers import Rational, decimal_places

T = TypeVar("T")


class Dice:
    """Built on `random` alone, the one method whose results Python promises never to change."""

    def __init__(self, seed: str) -> None:
        self.chance = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.chance() * (high - low + 1))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.chance())

    def like(self, numbers: Sequence[Any]) -> Any:
        """A number within the span of these, and no finer than they are, as a problem file would hold it."""
        exact = [read_number(number) if isinstance(number, float | str) else number for number in numbers]
        grid = math.lcm(*(int(number.denominator) for number in exact if isinstance(number, int | Rational)))
        low, high = math.floor(float(min(exact)) * grid + 1e-9), math.ceil(float(max(exact)) * grid - 1e-9)
        drawn = Rational(self.between(low, max(high, low + 1)), grid)
        places = decimal_places(drawn)
        return int(drawn) if places == 0 else float(drawn) if places and places < 10 else str(drawn)
