"""The perceptron: score each row in turn, and after a mistake move the weights towards the right answer."""

from collections.abc import Sequence

from tracer.authoring import Dataset, Expr, Sheet, method, number, total
from tracer.authoring.data import Sample
from tracer.core.expr import Named, deferred
from tracer.methods.perceptron.dual import dual
from tracer.methods.perceptron.mistakes import MISTAKES, OF_SEVERAL_CLASSES
from tracer.methods.perceptron.multiclass import multiclass_perceptron
from tracer.methods.perceptron.options import PerceptronOptions
from tracer.methods.perceptron.training import Training
from tracer.methods.perceptron.values import NOTES, VALUES, asked, frees_the_bias, leaves_no_update, unfair
from tracer.methods.shared import linear
from tracer.methods.shared.linear import costs, multiclass, versions
from tracer.methods.shared.linear.training import start


def online(sheet: Sheet, training: Training, options: PerceptronOptions) -> list[Named]:
    w, b = training.start
    for rate in training.epochs():
        for place, (_, x, y) in training.visits:
            with sheet.at(**place):
                score = sheet.let("score", w @ x + b if options.bias else w @ x)
                if training.is_mistake(x, y, score):
                    w = sheet.let("w", w + rate * options.push(y) * x)
                    b = sheet.let("b", b + rate * options.push(y) if options.bias else b)
                    training.updated(w, b)
                else:
                    w, b = sheet.keep(w=w, b=b)
                w, b = linear.joined(sheet, w, b)
        w, b = training.end_pass(w, b)
    return sheet.keep(w=w, b=b)


def batch(sheet: Sheet, training: Training, options: PerceptronOptions) -> list[Named]:
    """Score every row with the same weights, then step down the gradient of the cost −Σ y·score over the mistakes."""
    w, b = training.start
    for rate in training.epochs():
        scores, mistaken = {}, []
        for place, (row, x, y) in training.visits:
            with sheet.at(**place):
                scores[row] = sheet.let("score", w @ x + b if options.bias else w @ x)
                if training.is_mistake(x, y, scores[row]):
                    mistaken.append(row)
        wrong = [training.samples[row - 1] for row in sheet.decide("misclassified", sorted(mistaken))]
        if wrong:
            sheet.let("cost", -total(options.push(y) * scores.get(row, w @ x + b) for row, x, y in wrong))
            gradient_w = sheet.let("gradient_w", deferred(_gradient, wrong, options))
            gradient_b = sheet.let("gradient_b", -total(options.push(y) for _, _, y in wrong))
            w = sheet.let("w", w - rate * gradient_w)
            b = sheet.let("b", b - rate * gradient_b if options.bias else b)
            training.updated(w, b)
        else:
            w, b = sheet.keep(w=w, b=b)
        w, b = training.end_epoch(w, b, len(wrong))
    return sheet.keep(w=w, b=b)


def _gradient(wrong: Sequence[Sample], options: PerceptronOptions) -> Expr:
    return -total(options.push(y) * x for _, x, y in wrong)


def try_weights(sheet: Sheet, data: Dataset, options: PerceptronOptions) -> None:
    """The cost −Σ y·score of given weights, over the rows that they misclassify, and its gradient."""
    samples, scores = data.samples(), []
    w, b = start(sheet, data, options)
    w, b = sheet.keep(w=w, b=b)
    linear.conclude(sheet, data, w, b, is_positive=options.is_positive, per_point=lambda _, score: scores.append(score))
    mistaken = [row for (row, _, y), score in zip(samples, scores) if options.is_mistake(y, score)]
    wrong = [samples[row - 1] for row in sheet.decide("misclassified", mistaken)]
    sheet.let("cost", -total(options.push(y) * scores[row - 1] for row, _, y in wrong) if wrong else number(0))
    costs.gradient(sheet, ((options.push(y), x) for _, x, y in wrong), len(w))


@method(
    "perceptron",
    summary="The perceptron, which learns from its mistakes: online, batch, dual, multiclass or with a pocket",
    options=PerceptronOptions,
    values=lambda options: multiclass.for_each_class(VALUES) if options.form == "multiclass" else VALUES,
    names=multiclass.names,
    ask=costs.asking(asked, "misclassified", "cost"),
    notes=NOTES,
    mistakes=lambda options: OF_SEVERAL_CLASSES if options.form == "multiclass" else MISTAKES,
    trivial=leaves_no_update,
    effort=["updates", "epochs", "converged"],
    extra_effort=frees_the_bias,
    degenerate=unfair,
    draw=versions.redraw_weights,
)
def perceptron(sheet: Sheet, data: Dataset, options: PerceptronOptions) -> None:
    options.check(data)
    if not options.max_epochs:
        try_weights(sheet, data, options)
        return
    if options.form == "multiclass":
        multiclass_perceptron(sheet, data, options)
        return
    training = Training(sheet, data.samples(), *start(sheet, data, options), options)
    w, b = {"online": online, "batch": batch, "dual": dual}[options.form](sheet, training, options)
    sheet.decide("updates", training.updates)
    if options.visits:
        sheet.decide("converged", not any(options.is_mistake(y, w @ x + b) for _, x, y in training.samples))
    per_point = training.pocket.empty(data) if training.pocket else None
    linear.conclude(sheet, data, w, b, is_positive=options.is_positive, per_point=per_point)
