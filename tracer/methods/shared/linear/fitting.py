"""What the methods that fit weights to a design matrix have in common."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from tracer.authoring import (
    Dataset,
    Event,
    Expr,
    InputError,
    Kind,
    Mistake,
    Moment,
    Options,
    Positive,
    Run,
    Sheet,
    Value,
    number,
    option,
    stack,
)
from tracer.authoring.data import Sample
from tracer.core.arrays import Quantity, multiply
from tracer.core.errors import counted
from tracer.core.expr import Named
from tracer.core.numbers import Rational, Scalar
from tracer.methods.shared import linear
from tracer.methods.shared.evaluation import assess
from tracer.methods.shared.linear import versions

VALUES = [
    Value("gram", Kind.MATRIX, "XᵀX, where X has its column of ones first"),
    Value("residuals", Kind.VECTOR, "each row's target less its score"),
    Value("rss", Kind.NUMBER, "the sum of the squared residuals"),
    *linear.VALUES,
    *assess.TEST_ERRORS,
]


Loss = Literal["sum", "half-sum", "mean", "half-mean"]
OTHER_LOSSES = [{"loss": loss} for loss in get_args(Loss)]
Margins = Annotated[
    list[Positive] | None, Field(description="A margin for each row. Its target is then ±1 times that margin.")
]


class FitOptions(Options):
    bias: bool = Field(True, description="Whether there is a bias to fit.")


@dataclass(frozen=True)
class DesignBuilt(Event):
    X: Named
    y: Named


class Design(NamedTuple):
    X: Named
    y: Named


def targets(data: Dataset, margins: Sequence[Scalar] | None) -> list[Sample]:
    """The rows, with y as the number to fit. With margins, that is the class's sign times the row's margin."""
    samples = data.responses()
    if margins is None:
        return samples
    if data.targets is not None:
        mend = "Remove them, or name the `positive` class."
        raise InputError(f"margins are for two classes, but these labels are numbers. {mend}", option("margins"))
    if len(margins) != len(samples):
        fault = f"this lists {counted(len(margins), 'margin')} for {counted(len(samples), 'row')}."
        raise InputError(f"{fault} Give one for each row.", option("margins"))
    return [Sample(row, x, Named("y", y.value * margin, y.at)) for (row, x, y), margin in zip(samples, margins)]


def design(sheet: Sheet, samples: Sequence[Sample], bias: bool) -> Design:
    """The rows as a matrix, after a column of ones for the bias, and their targets as a vector."""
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
    residuals = sheet.let(
        "residuals", fitted.y - fitted.X @ weights, routes=lambda: [fitted.y - stack(w @ x + b for x in data.rows)]
    )
    sheet.let("rss", (residuals**2).sum())
    linear.conclude_fit(sheet, data, w, b)


def unfair(run: Run) -> Iterator[str]:
    yield from versions.undecided(run)
    if not all(run.data.queries):
        yield "a query is at the origin, where the prediction is just the bias"
    if run.get("rss") == 0 and len(run.data.rows) > len(run.get("weights", ())) > 0:
        yield "the fit is perfect, so the weights can be guessed"


def _rss_rescaled(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "rss":
        rows = len(moment.data.rows)
        yield from (multiply(Rational(1, divisor), moment.value) for divisor in (2, rows, 2 * rows))


MARGINS_IGNORED = Mistake("margins-ignored", options=[{"margins": None}])
SUM_VS_MEAN = Mistake("sum-vs-mean", _rss_rescaled)
