"""How students get LMS wrong."""

from collections.abc import Iterator

from tracer.authoring import Mistake, Moment
from tracer.core.arrays import Quantity, multiply
from tracer.core.numbers import Rational
from tracer.methods.shared.linear import costs, updates


def _thresholded_error(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "error":
        yield moment.redone(score=lambda score: 1 if score > 0 else -1)
        yield moment.redone(score=lambda score: 1 if score >= 0 else -1)


def _gradient_rescaled(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("gradient_w", "gradient_b"):
        rows = len(moment.data.rows)
        yield from (multiply(factor, moment.value) for factor in (2, Rational(1, rows), Rational(2, rows)))


MISTAKES = [
    Mistake("thresholded-error", _thresholded_error),
    Mistake("sum-vs-mean", _gradient_rescaled),
    updates.UPDATE_REVERSED,
    updates.BIAS_NOT_UPDATED,
    updates.LEADING_ONE_KEPT,
    costs.SUM_VS_MEAN,
    costs.MARGINS_IGNORED,
]
