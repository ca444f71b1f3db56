"""The digits that may lie behind a page's rounded figures, and how far they can move a calculation."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeAlias

from tracer.core.expr import Expr, number
from tracer.kinds.digits import NEAR, Typed
from tracer.marking.working.readings import Figure, figures

MOST_NUDGED = 60  # figures of one side

Behind: TypeAlias = Callable[[Typed], Sequence[float]]  # the sizes that a figure may have been rounded from


class Reach(NamedTuple):
    low: float
    high: float

    def nearest(self, value: float) -> float:
        return min(max(value, self.low), self.high)


def reach(node: Expr, behind: Behind) -> Reach:
    """The least and the greatest value, as each figure moves to the digits that may lie behind it."""
    value = low = high = float(node)
    for figure in islice({id(each): each for each in figures(node)}.values(), MOST_NUDGED):
        moves, sizes = [0.0], behind(figure.typed)
        for size in {min(sizes), max(sizes)} - {size_of(figure.typed)} if sizes else ():
            with suppress(ArithmeticError):
                moves.append(float(node.replace(partial(_moved, figure, size))) - value)
        low, high = low + min(moves), high + max(moves)
    return Reach(low, high)


def _moved(figure: Figure, size: float, leaf: Expr) -> Expr:
    return number(math.copysign(size, leaf.value)) if leaf is figure else leaf


def size_of(typed: Typed) -> float:
    return abs(float(typed.value))


def by_its_digits(typed: Typed) -> Sequence[float]:
    """Of a figure whose working isn't shown. One decimal is exact: taking it as rounded hides a quarter of slips."""
    size = size_of(typed)
    if typed.is_rough:
        return size * (1 - NEAR / 2), size * (1 + NEAR / 2)
    if (typed.places or 0) < 2:
        return ()
    unit = 10.0 ** -(typed.places or 0)
    if typed.significant < 2 and typed.places == 2:  # as a rate of 0.05 is, or 0.020 with its last zero left off
        unit /= 10
    return size - unit / 2, size + (unit if typed.significant > 2 else unit / 2)  # it may be cut off
