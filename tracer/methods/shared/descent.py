"""Gradient descent on a linear score, whose every step is rate × error × input: LMS, and logistic regression."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pydantic import Field

from tracer.authoring.data import Sample
from tracer.authoring.options import Epochs, Positive, check_work
from tracer.core.expr import Expr, Named, total
from tracer.core.sheet import Event, Sheet
from tracer.methods.shared import linear
from tracer.methods.shared.linear import WeightUpdated

# Works out one row's error and its loss from its score.
Measure: TypeAlias = Callable[[Sample, Named], tuple[Named, Named]]

VALUES = {
    "epochE.rowI.score": "the score of row I in epoch E",
    "epochE.rowI.error": "that row's target less its prediction",
    "epochE.rowI.loss": "that row's loss",
    "epochE.rowI.w": "the weights after row I of epoch E",
    "epochE.rowI.b": "the bias after row I of epoch E",
    "epochE.gradient_w": "the gradient of the cost in the weights (batch form)",
    "epochE.gradient_b": "the gradient of the cost in the bias (batch form)",
    "epochE.w": "the weights after epoch E",
    "epochE.b": "the bias after epoch E",
    "epochE.loss": "the cost met during epoch E",
}


class DescentOptions(linear.StartOptions):
    rate: Positive = Field(0.1, validate_default=True, description="The learning rate.")
    epochs: Epochs = Field(1, description="How many passes through the rows. 0 only predicts.")
    form: Literal["online", "batch"] = Field("online", description="Update after each row, or once an epoch.")


@dataclass(frozen=True)
class ErrorMeasured(Event):
    x: Expr
    y: Expr
    score: Expr
    error: Expr


@dataclass(frozen=True)
class GradientComputed(Event):
    gradient_w: Expr
    gradient_b: Expr


@dataclass(frozen=True)
class EpochFinished(Event):
    loss: Expr
    w: Expr
    b: Expr


def descend(
    sheet: Sheet,
    samples: Sequence[Sample],
    start: tuple[Named, Named],
    options: DescentOptions,
    measure: Measure,
    mean: bool = False,
) -> tuple[Named, Named]:
    """The final weights and bias. With `mean`, the cost is the rows' mean loss rather than their sum."""
    (w, b), rate = start, Named("rate", options.rate)
    check_work(options.epochs, len(samples), len(w))

    def cost_of(terms: Sequence[Expr]) -> Expr:
        return total(terms) / len(terms) if mean else total(terms)

    for epoch in sheet.epochs(options.epochs):
        with sheet.at(epoch=epoch):
            errors, losses = [], []
            for sample in samples:
                with sheet.at(row=sample.row):
                    score = sheet.let("score", linear.score(w, sample.x, b, options.bias))
                    error, loss = measure(sample, score)
                    sheet.emit(ErrorMeasured(sample.x, sample.y, score, error))
                    if options.form == "online":
                        w = sheet.let("w", w + rate * error * sample.x)
                        b = sheet.let("b", b + rate * error if options.bias else b)
                        sheet.emit(WeightUpdated(w, b))
                errors.append(error)
                losses.append(loss)

            if options.form == "batch":
                gradient_w = sheet.let("gradient_w", -cost_of([e * sample.x for e, sample in zip(errors, samples)]))
                gradient_b = sheet.let("gradient_b", -cost_of(errors))
                sheet.emit(GradientComputed(gradient_w, gradient_b))
                w = sheet.let("w", w - rate * gradient_w)
                b = sheet.let("b", b - rate * gradient_b if options.bias else b)
                sheet.emit(WeightUpdated(w, b))
            else:
                w, b = sheet.keep(w=w, b=b)
            sheet.emit(EpochFinished(sheet.let("loss", cost_of(losses)), w, b))

    w, b = sheet.keep(w=w, b=b)
    return w, b


def remark_if_worse(sheet: Sheet, before: Expr, after: Expr) -> None:
    """Steps that leave the cost above where it began are overshooting."""
    if float(after) > float(before) * (1 + 1e-9):
        sheet.note("cost-rose")


def asked(options: DescentOptions, *of_a_row: str) -> list[str]:
    """The first epoch in full, then the final weights."""
    if not options.epochs:
        return []
    state = ["w", "b"] if options.bias else ["w"]
    names = [*of_a_row, *state] if options.form == "online" else of_a_row
    return [f"epoch1.rowI.{name}" for name in names] + state
