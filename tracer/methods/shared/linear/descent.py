"""Gradient descent on a linear score, whose every step is rate × error × input: LMS, and logistic regression."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pydantic import Field

from tracer.authoring import Caveat, Event, Expr, Kind, Positive, Run, Sheet, Value, given, total
from tracer.authoring.data import Sample
from tracer.core.expr import Named, deferred
from tracer.methods.shared import linear
from tracer.methods.shared.linear import versions
from tracer.methods.shared.linear.training import Epochs, StartOptions, WeightUpdated, check_work

# Works out one row's error and its loss from its target and its score.
Measure: TypeAlias = Callable[[Named, Named], tuple[Named, Named]]

MOST_EPOCHS_BY_HAND = 10

VALUES = [
    Value("epochE.rowI.score", Kind.NUMBER, "the score of row I in epoch E"),
    Value("epochE.rowI.error", Kind.NUMBER, "the target less the prediction, for row I in epoch E"),
    Value("epochE.rowI.signed_score", Kind.NUMBER, "the sign-normalised score of row I in epoch E"),
    Value("epochE.rowI.signed_error", Kind.NUMBER, "the sign-normalised error of row I in epoch E"),
    Value("epochE.rowI.loss", Kind.NUMBER, "the loss of row I in epoch E"),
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

    @property
    def is_by_hand(self) -> bool:
        return self.epochs <= MOST_EPOCHS_BY_HAND

    def idle_keys(self) -> dict[str, str]:
        return {} if self.epochs else dict.fromkeys(("rate", "form"), "with `epochs = 0`")

    def cost_of(self, terms: Sequence[Expr]) -> Expr:
        return total(terms)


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


def descend(
    sheet: Sheet, samples: Sequence[Sample], w: Named, b: Named, measure: Measure, options: DescentOptions
) -> list[Named]:
    """The final weights and bias."""
    check_work(options.epochs, len(samples), len(w))
    rate, is_online = given("rate", options.rate), options.form == "online"
    for epoch in sheet.rounds(options.epochs, "epoch"):
        with sheet.at(epoch=epoch):
            errors, losses = [], []
            for row, x, y in samples:
                with sheet.at(row=row):
                    error, loss = _measured(sheet, x, y, linear.score(w, x, b, options.bias), measure)
                    if is_online:
                        w = sheet.let("w", w + rate * error * x)
                        b = sheet.let("b", b + rate * error if options.bias else b)
                        w, b = linear.joined(sheet, w, b)
                        if sheet.is_heard:
                            sheet.emit(WeightUpdated(w, b))
                errors.append((error, x))
                losses.append(loss)
            w, b = sheet.keep(w=w, b=b) if is_online else _batch_step(sheet, errors, w, b, options)
            w, b = linear.joined(sheet, w, b)
            sheet.emit(EpochFinished(sheet.let("loss", options.cost_of(losses)), w, b))
    return sheet.keep(w=w, b=b)


def _measured(sheet: Sheet, x: Named, y: Named, working: Expr, measure: Measure) -> tuple[Named, Named]:
    """One row's error and its loss."""
    score = linear.signed(sheet, sheet.let("score", working), y)
    error, loss = measure(y, score)
    if sheet.is_heard:
        sheet.emit(ErrorMeasured(x, y, score, error))
    return linear.signed(sheet, error, y), loss


def _batch_step(
    sheet: Sheet, errors: Sequence[tuple[Named, Named]], w: Named, b: Named, options: DescentOptions
) -> tuple[Named, Named]:
    """Each error comes with its row."""
    rate = given("rate", options.rate)
    gradient_w = sheet.let("gradient_w", deferred(lambda: -options.cost_of([error * x for error, x in errors])))
    gradient_b = sheet.let("gradient_b", -options.cost_of([error for error, _ in errors]))
    sheet.emit(GradientComputed(gradient_w, gradient_b))
    w = sheet.let("w", w - rate * gradient_w)
    b = sheet.let("b", b - rate * gradient_b if options.bias else b)
    sheet.emit(WeightUpdated(w, b))
    return w, b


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
    """The first epoch in full, then the final weights if anyone could get there by hand."""
    if not options.epochs:
        return []
    state = ["w", "b"] if options.bias else ["w"]
    names = [*of_a_row, *state] if options.form == "online" else of_a_row
    last = state if options.is_by_hand else [f"epoch1.{name}" for name in state if options.form == "batch"]
    return [f"epoch1.rowI.{name}" for name in names] + last
