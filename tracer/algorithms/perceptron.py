"""The perceptron: score each row in turn, and after a mistake move the weights towards the right answer."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from tracer.algorithms import linear, margins
from tracer.algorithms.data import Dataset, Sample
from tracer.algorithms.linear import WeightUpdated
from tracer.algorithms.method import Epochs, Method, Positive, option
from tracer.errors import InputError
from tracer.expr import Expr, Named
from tracer.sheet import Event, Sheet


class PerceptronOptions(linear.StartOptions):
    rate: Positive = Field(1, description="The learning rate.")
    zero: Literal["negative", "positive", "mistake"] = Field("negative", description="What a score of 0 counts as.")
    update: Literal["label", "error"] = Field(
        "label", description="The step after a mistake: ± rate·x, or rate·(t − o)·x with t, o = ±1."
    )
    bias: bool = Field(True, description="Whether there is a bias to learn.")
    max_epochs: Annotated[Epochs, Field(ge=1)] = Field(100, description="Stop after this many passes through the rows.")

    def is_positive(self, score: Expr) -> bool | None:
        """The side that a score predicts; None where it counts as a mistake whatever the label."""
        if score.value:
            return bool(score.value > 0)
        return {"negative": False, "positive": True, "mistake": None}[self.zero]

    def is_mistake(self, y: Expr, score: Expr) -> bool:
        return self.is_positive(score) is not (y.value > 0)


@dataclass(frozen=True)
class RowScored(Event):
    row: int
    x: Expr
    y: Expr
    score: Expr
    mistake: bool


@dataclass(frozen=True)
class EpochFinished(Event):
    mistakes: int
    w: Expr
    b: Expr


def perceptron(sheet: Sheet, data: Dataset, options: PerceptronOptions) -> None:
    if options.b and not options.bias:
        raise InputError("a starting bias is given, but `bias` is false. Remove one of the two.", option("b"))
    w, b = linear.start(sheet, data, options)
    samples, rate = data.samples(), Named("rate", options.rate)
    updates = 0

    for epoch in sheet.epochs(options.max_epochs):
        with sheet.at(epoch=epoch):
            mistakes = 0
            for sample in samples:
                with sheet.at(row=sample.row):
                    w, b, mistake = visit(sheet, sample, w, b, rate, options)
                mistakes += mistake
            w, b = sheet.keep(w=w, b=b)
            sheet.emit(EpochFinished(sheet.decide("mistakes", mistakes), w, b))
        updates += mistakes
        if not mistakes:
            break

    w, b = sheet.keep(w=w, b=b)
    sheet.decide("updates", updates)
    sheet.decide("epochs", epoch)
    if not sheet.decide("converged", not mistakes):
        separable = any(margins.gap_between(*data.split())) if len(data.classes) > 1 else True
        sheet.note("not-converged", epochs=epoch, separable=separable, bias=options.bias)
    linear.conclude(sheet, data, w, b, is_positive=options.is_positive)


def visit(
    sheet: Sheet, sample: Sample, w: Named, b: Named, rate: Expr, options: PerceptronOptions
) -> tuple[Named, Named, bool]:
    row, x, y = sample
    score = sheet.let("score", w @ x + b if options.bias else w @ x)
    mistake = sheet.decide("mistake", options.is_mistake(y, score))
    sheet.emit(RowScored(row, x, y, score, mistake))
    if mistake:
        push = y if options.update == "label" else y - Named("output", -y.value)
        w = sheet.let("w", w + rate * push * x)
        b = sheet.let("b", b + rate * push if options.bias else b)
        sheet.emit(WeightUpdated(w, b))
    else:
        w, b = sheet.keep(w=w, b=b)
    return w, b, mistake


METHOD = Method(
    "perceptron",
    "The perceptron, which learns from its mistakes",
    PerceptronOptions,
    perceptron,
    {
        "epochE.rowI.score": "the score of row I in epoch E",
        "epochE.rowI.mistake": "whether row I is misclassified in epoch E",
        "epochE.rowI.w": "the weights after row I of epoch E",
        "epochE.rowI.b": "the bias after row I of epoch E",
        "epochE.w": "the weights after epoch E",
        "epochE.b": "the bias after epoch E",
        "epochE.mistakes": "how many mistakes epoch E makes",
        "updates": "how many times the weights are updated",
        "epochs": "how many epochs are run, with the last, clean one",
        "converged": "whether an epoch passes without a mistake",
        **linear.VALUES,
    },
)
