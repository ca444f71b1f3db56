"""Least squares: the weights whose scores come closest to the targets, from the normal equations."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from tracer.authoring.data import Dataset
from tracer.authoring.marking import Marking, Mistake, Moment
from tracer.authoring.options import Method, Options
from tracer.core.arrays import Quantity, multiply
from tracer.core.expr import Expr, Named, number, stack
from tracer.core.numbers import Rational
from tracer.core.sheet import Event, Sheet
from tracer.methods.shared import inverse, linear

VALUES = {
    "gram": "XᵀX, where X has its column of ones first",
    "moments": "Xᵀy",
    "weights": "the bias, then the weights, as one vector",
    "residuals": "each row's target less its score",
    "rss": "the sum of the squared residuals",
    **linear.VALUES,
}


class LeastSquaresOptions(Options):
    bias: bool = Field(True, description="Whether there is a bias to fit.")


@dataclass(frozen=True)
class DesignBuilt(Event):
    X: Expr
    y: Expr


class Design(NamedTuple):
    X: Named
    y: Named


def least_squares(sheet: Sheet, data: Dataset, options: LeastSquaresOptions) -> None:
    X, y = design(sheet, data, options.bias)
    gram = sheet.let("gram", X.T @ X)
    inverted, null_vector = inverse.invert(sheet, gram)
    if null_vector is not None:
        sheet.note("singular", null_vector=null_vector)
    pseudoinverse = sheet.let("pseudoinverse", inverted @ X.T)
    weights = sheet.let("weights", pseudoinverse @ y)
    conclude(sheet, data, Design(X, y), weights)


def design(sheet: Sheet, data: Dataset, bias: bool, negative: int = -1) -> Design:
    """The rows as a matrix, after a column of ones for the bias, and their targets as a vector."""
    samples = data.responses() if negative else data.samples(negative)
    drifted = any(sample.x.drifted for sample in samples)
    leading = (1,) if bias else ()
    X = Named("X", tuple(leading + sample.x.value for sample in samples), drifted=drifted)
    y = Named("targets", tuple(sample.y.value for sample in samples))
    sheet.emit(DesignBuilt(X, y))
    return Design(X, y)


def split(sheet: Sheet, data: Dataset, weights: Expr) -> tuple[Named, Named]:
    """w and b, from the one vector that holds the bias first, if there is one."""
    size = len(data.features)
    w = sheet.let("w", stack(list(weights)[-size:]))
    return w, sheet.let("b", weights[0] if len(weights) > size else number(0))


def conclude(sheet: Sheet, data: Dataset, fitted: Design, weights: Expr) -> None:
    w, b = split(sheet, data, weights)
    residuals = sheet.let("residuals", fitted.y - fitted.X @ weights)
    sheet.let("rss", (residuals**2).sum())
    linear.conclude_fit(sheet, data, w, b)


def _rss_rescaled(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "rss":
        rows = len(moment.data.rows)
        yield from (multiply(Rational(1, divisor), moment.value) for divisor in (2, rows, 2 * rows))


SUM_VS_MEAN = Mistake("sum-vs-mean", _rss_rescaled)

METHOD = Method(
    "least-squares",
    "Least squares by the pseudoinverse, for classes or numbers",
    LeastSquaresOptions,
    least_squares,
    {
        **{id: meaning for id, meaning in VALUES.items() if id != "moments"},
        "pseudoinverse": "(XᵀX)⁻¹Xᵀ",
        **inverse.VALUES,
    },
    Marking(lambda _: ["gram", "inverse", "w", "b", "rss", "queryQ.score", "queryQ.class"], [SUM_VS_MEAN]),
)
