"""Gradient descent on a linear score, whose every step is rate × error × input: LMS, and logistic regression."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pydantic import Field

from tracer.authoring import Caveat, Event, Expr, Kind, Positive, Run, Sheet, Value, given, total
from tracer.authoring.data import Sample
from tracer.core.expr import Named
from tracer.methods.shared import linear
from tracer.methods.shared.linear import versions
from tracer.methods.shared.linear.training import Epochs, StartOptions, WeightUpdated, check_work

# Works out one row's error and its loss from its target and its score.
Measure: TypeAlias = Callable[[Named, Named], tuple[Named, Named]]

VALUES = [
    Value("epochE.rowI.score", Kind.NUMBER, "the score of row I in epoch E"),
    Value("epochE.rowI.error", Kind.NUMBER, "that row's target less its prediction"),
    Value("epochE.rowI.signed_score", Kind.NUMBER, "the sign-normalised score of row I in epoch E"),
    Value("epochE.rowI.signed_error", Kind.NUMBER, "the sign-normalised error of row I in epoch E"),
    Value("epochE.rowI.loss", Kind.NUMBER, "that row's loss"),
    Value("epochE.rowI.w", Kind.VECTOR, "the weights after row I of epoch E", or_else="weights"),
    Value("epochE.rowI.weights", Kind.VECTOR, "the bias and the weights after row I of epoch E"),
    Value("epochE.rowI.b", Kind.NUMBER, "the bias after row I of epoch E"),
    Value("epochE.gradient_w", Kind.VECTOR, "the gradient of the cost in the weights (batch form)"),
    Value("epochE.gradient_b", Kind.NUMBER, "the gradient of the cost in the bias (batch form)"),
    Value("epochE.w", Kind.VECTOR, "the weights after epoch E", or_else="weights"),
    Value("epochE.weights", Kind.VECTOR, "the bias and the weights after epoch E"),
    Value("epochE.b", Kind.NUMBER, "the bias after epoch E"),
    Value("epochE.loss", Kind.NUMBER, "the cost met during epoch E"),
]
COST_ROSE = Caveat("cost-rose")


class DescentOptions(StartOptions):
    rate: Positive = Field(0.1, validate_default=True, description="The learning rate.")
    epochs: Epochs = Field(1, description="How many passes through the rows. With 0, the weights are only tried.")
    form: Literal["online", "batch"] = Field("online", description="Update after each row, or once an epoch.")


@dataclass(frozen=True)
class ErrorMeasured(Event):
    x: Named
    y: Named
    score: Named
    error: Named


@dataclass(frozen=True)
class GradientComputed(Event):
    gradient_w: Expr
    gradient_b: Expr


@dataclass(frozen=True)
class EpochFinished(Event):
    loss: Expr
    w: Expr
    b: Expr


@dataclass(frozen=True)
class Loss:
    measure: Measure
    cost_of: Callable[[Sequence[Expr]], Expr] = total  # or the mean


def descend(
    sheet: Sheet, samples: Sequence[Sample], w: Named, b: Named, loss: Loss, options: DescentOptions
) -> list[Named]:
    """The final weights and bias."""
    check_work(options.epochs, len(samples), len(w))
    one_epoch = online_epoch if options.form == "online" else batch_epoch
    for epoch in sheet.rounds(options.epochs, "epoch"):
        with sheet.at(epoch=epoch):
            w, b, losses = one_epoch(sheet, samples, w, b, loss, options)
            w, b = linear.joined(sheet, w, b)
            sheet.emit(EpochFinished(sheet.let("loss", loss.cost_of(losses)), w, b))
    return sheet.keep(w=w, b=b)


def online_epoch(
    sheet: Sheet, samples: Sequence[Sample], w: Named, b: Named, loss: Loss, options: DescentOptions
) -> tuple[Named, Named, list[Named]]:
    rate, losses = given("rate", options.rate), []
    for row, x, y in samples:
        with sheet.at(row=row):
            error, row_loss = measured(sheet, x, y, linear.score(w, x, b, options.bias), loss)
            w = sheet.let("w", w + rate * error * x)
            b = sheet.let("b", b + rate * error if options.bias else b)
            w, b = linear.joined(sheet, w, b)
            if sheet.is_heard:
                sheet.emit(WeightUpdated(w, b))
        losses.append(row_loss)
    w, b = sheet.keep(w=w, b=b)
    return w, b, losses


def batch_epoch(
    sheet: Sheet, samples: Sequence[Sample], w: Named, b: Named, loss: Loss, options: DescentOptions
) -> tuple[Named, Named, list[Named]]:
    rate, errors, losses = given("rate", options.rate), [], []
    for row, x, y in samples:
        with sheet.at(row=row):
            error, row_loss = measured(sheet, x, y, linear.score(w, x, b, options.bias), loss)
        errors.append(error)
        losses.append(row_loss)
    gradient_w = sheet.let("gradient_w", -loss.cost_of([error * x for error, (_, x, _) in zip(errors, samples)]))
    gradient_b = sheet.let("gradient_b", -loss.cost_of(errors))
    sheet.emit(GradientComputed(gradient_w, gradient_b))
    w = sheet.let("w", w - rate * gradient_w)
    b = sheet.let("b", b - rate * gradient_b if options.bias else b)
    sheet.emit(WeightUpdated(w, b))
    return w, b, losses


def measured(sheet: Sheet, x: Named, y: Named, working: Expr, loss: Loss) -> tuple[Named, Named]:
    """One row's error and its loss."""
    score = linear.signed(sheet, sheet.let("score", working), y)
    error, row_loss = loss.measure(y, score)
    if sheet.is_heard:
        sheet.emit(ErrorMeasured(x, y, score, error))
    return linear.signed(sheet, error, y), row_loss


def leaves_no_error(own: Run, key: Run) -> Iterator[str]:
    """A row whose error is made 0 has no update to work out."""
    for id, error in own.items():
        if id.endswith(".error") and not error and key.get(id):
            yield id.removesuffix("error")


def unfair(run: Run) -> Iterator[str]:
    """A row of the first epoch whose error is 0, or as good as 0, has no update to work out."""
    yield from versions.undecided(run)
    errors = (id for id in run if id.startswith("epoch1.row") and id.endswith(".error"))
    yield from (f"{id} is too small" for id in errors if abs(run[id]) < 0.001)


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
