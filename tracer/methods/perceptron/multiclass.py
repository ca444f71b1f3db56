"""The multiclass perceptron: a mistake adds the row to its true class, and takes it from the predicted one."""

from tracer.authoring import Dataset, Expr, InputError, Sheet, given, option, outer
from tracer.authoring.data import Sample
from tracer.core.expr import Deferred, Named
from tracer.methods.perceptron.hurried import HurriedEpochs
from tracer.methods.perceptron.options import FEW_ROWS, PerceptronOptions
from tracer.methods.perceptron.training import Training
from tracer.methods.shared import linear
from tracer.methods.shared.linear import multiclass


def multiclass_perceptron(sheet: Sheet, data: Dataset, options: PerceptronOptions) -> None:
    data.require_rows()
    classes, w, b = multiclass.start(sheet, data, options)
    if b and not options.bias:
        raise InputError("starting biases are given, but `bias` is false. Remove one of the two.", option("b"))
    samples = [Sample(x.at["row"], x, Named("y", label, x.at)) for x, label in zip(data.rows, data.labels)]
    training = Training(sheet, samples, w, b, options)
    hurried = HurriedEpochs([sample for _, sample in training.visits], classes, options)

    for rate in training.epochs():
        if len(samples) > FEW_ROWS and sheet.may_skip_visits() and (outcome := hurried(w, b, rate)):
            w, b = training.end_unseen_pass(*outcome)
            continue
        for place, (_, x, y) in training.visits:
            with sheet.at(**place):
                scores = sheet.let("scores", linear.score(w, x, b, options.bias))
                predicted = sheet.decide("predicted", multiclass.winner(classes, scores))
                if training.judged(x, y, scores, mistake=predicted != y.value):
                    push = given("push", [(each == y.value) - (each == predicted) for each in classes])
                    w = sheet.let("w", _moved(w, rate, push, x))
                    b = sheet.let("b", b + rate * push if options.bias else b)
                    training.updated(w, b)
                else:
                    w, b = sheet.keep(w=w, b=b)
                w, b = linear.joined(sheet, w, b)
        w, b = training.end_pass(w, b)

    w, b = sheet.keep(w=w, b=b)
    sheet.decide("updates", training.updates)
    if options.visits:
        sheet.decide("converged", all(multiclass.winner(classes, w @ x + b) == y.value for _, x, y in samples))
    multiclass.conclude(sheet, data, classes, w, b, options.bias)


def _moved(w: Named, rate: Expr, push: Named, x: Named) -> Expr:
    """Only two classes' weights change, so the working of the whole matrix waits until it is read."""
    rows = ((w[c] + rate * each * x).value if each else w.value[c] for c, each in enumerate(push.value))
    return Deferred(lambda: w + outer(rate * push, x), tuple(rows))
