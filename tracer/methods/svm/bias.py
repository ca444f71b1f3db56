"""An SVM's bias. A row with a free multiplier fixes it; without one, it is the middle of what the rows allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tracer.authoring import Event, Expr, Sheet, mean, stack
from tracer.core.expr import Named
from tracer.core.numbers import Scalar
from tracer.methods.svm.weights import Weights
from tracer.solvers.svm import Dual, Optimum, limiting_rows

MOST_ROUTES = 12


@dataclass(frozen=True)
class BiasFound(Event):
    """`rows` are those that fix the bias, or else the ends of its interval."""

    rows: tuple[int, ...]
    unique: bool


def find_bias(sheet: Sheet, dual: Dual, optimum: Optimum, weights: Weights) -> tuple[Named, Named | None]:
    """b, and ρ if this is a ν-SVM."""
    samples, product_with = weights.samples, weights.product_with

    def from_any_support() -> Iterator[Expr]:
        """Any row whose multiplier is between its bounds will do, and so will their mean."""
        own = [i for i, a in enumerate(weights.alpha) if a > 0 and (dual.upper is None or a < dual.upper)]
        for free in dict.fromkeys(map(tuple, (own, optimum.free, optimum.on_margin if optimum.b_is_unique else ()))):
            each = [samples[i].y - product_with(samples[i].x) for i in free[:MOST_ROUTES]]
            yield from [*each, mean(each)] if each else ()

    rho = None
    if dual.nu is None:
        rows = _tightest(dual, optimum, [y - product for y, product in zip(dual.y, optimum.products)])
        ends = [samples[i].y - product_with(samples[i].x) for i in rows]
        b = sheet.let("b", _middle(sheet, "b_range", ends), routes=from_any_support)
        if len(ends) == 1:
            sheet.let("b_range", stack([b, b]))
    else:
        # Each side of the margin has its own value of w·φ(x). The higher it is, the lower b, so the ends change places.
        sides = [_tightest(dual, optimum, [-product for product in optimum.products], y)[::-1] for y in (1, -1)]
        pos_ends, neg_ends = ([product_with(samples[i].x) for i in side] for side in sides)
        pos = sheet.let("level.pos", _middle(sheet, "level.pos_range", pos_ends))
        neg = sheet.let("level.neg", _middle(sheet, "level.neg_range", neg_ends))
        b, rho = sheet.let("b", -((pos + neg) / 2)), sheet.let("rho", (pos - neg) / 2)
        if all(side[1:] or side[0] in optimum.free for side in sides):
            sheet.let("b_range", stack(-((pos_ends[end] + neg_ends[end]) / 2) for end in (-1, 0)))
        rows = sides[0] + sides[1]

    sheet.emit(BiasFound(tuple(i + 1 for i in rows), optimum.b_is_unique))
    if not optimum.b_is_unique:
        sheet.note("b-not-unique", nu=dual.nu is not None)
    return b, rho


def _tightest(dual: Dual, optimum: Optimum, limits: Sequence[Scalar], y: int | None = None) -> list[int]:
    """A free row, of the class y if one is given; or else the rows with the tightest lower and upper limits on b."""
    free, below, above = (
        [i for i in rows if y in (None, dual.y[i])] for rows in (optimum.free, *limiting_rows(dual, optimum.alpha))
    )
    if free:
        return free[:1]
    return [pick(rows, key=limits.__getitem__) for pick, rows in ((max, below), (min, above)) if rows]


def _middle(sheet: Sheet, name: str, ends: Sequence[Expr]) -> Expr:
    if len(ends) == 1:
        return ends[0]
    low, high = sheet.let(name, stack(ends))
    return (low + high) / 2
