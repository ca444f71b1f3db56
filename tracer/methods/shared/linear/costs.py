"""The costs of a score: how they are totalled, the cross-entropy, and the gradient at weights that are given."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, get_args

from tracer.authoring import Expr, Kind, Mistake, Moment, Run, Sheet, Value, exp, ln, maximum, number, total
from tracer.core.arrays import Quantity, multiply
from tracer.core.numbers import Rational
from tracer.methods.shared import linear

Loss = Literal["sum", "half-sum", "mean", "half-mean"]
OTHER_LOSSES = [{"loss": loss} for loss in get_args(Loss)]

VALUES = [
    Value("gradient_w", Kind.VECTOR, "the gradient of the cost in the weights"),
    Value("gradient_b", Kind.NUMBER, "the gradient of the cost in the bias"),
]


def log_loss(y: Expr, score: Expr, probability: Expr) -> Expr:
    """−(y ln p + (1 − y) ln(1 − p)), without the term that is 0."""
    p = probability.value
    is_overshot = (y.value == 1 and p > 1) or (y.value == 0 and p < 0)  # by a student's slip, which is followed
    if not (1e-9 < p < 1 - 1e-9 or is_overshot):
        # Here p or 1 − p has lost its digits, so the same loss is written in the score.
        return maximum(0, score) - y * score + ln(1 + exp(-abs(score)))
    if y.value in (0, 1):
        return -ln(probability if y.value else 1 - probability)
    return -total([y * ln(probability), (1 - y) * ln(1 - probability)])


def weighted(share: Expr, term: Expr) -> Expr:
    return term if share.value == 1 else share * term


def gradient(
    sheet: Sheet, errors: Iterable[tuple[Expr, Expr]], size: int, scaled: Callable[[Expr], Expr] = lambda terms: terms
) -> None:
    """Each row comes with its error, and adds −error × row to the gradient, before the cost's own factor."""
    pairs = list(errors)
    sheet.let("gradient_w", -scaled(total(error * x for error, x in pairs)) if pairs else number((0,) * size))
    sheet.let("gradient_b", -scaled(total(error for error, _ in pairs)) if pairs else number(0))


def asking(usual: Callable[[Any], Sequence[str]], *leading: str) -> Callable[[Run], list[str]]:
    """Where the weights are given, their cost and its gradient are asked in place of the training."""

    def asked(run: Run) -> list[str]:
        ids = linear.asking(usual)(run)
        if "gradient_w" not in run:
            return ids
        of_queries = [id for id in ids if id.startswith(("query", "confusion", "accuracy", "test"))]
        return [*leading, "gradient_w", *["gradient_b"] * run.options.bias, *of_queries]

    return asked


def _rss_rescaled(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "rss":
        rows = len(moment.data.rows)
        yield from (multiply(Rational(1, divisor), moment.value) for divisor in (2, rows, 2 * rows))


MARGINS_IGNORED = Mistake("margins-ignored", options=[{"margins": None}])
SUM_VS_MEAN = Mistake("sum-vs-mean", _rss_rescaled)
