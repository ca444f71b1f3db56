"""Least mean squares (the adaline): descend the squared error, one row at a time."""

from collections.abc import Iterator

from tracer.authoring.data import Dataset, Sample
from tracer.authoring.marking import Marking, Mistake, Moment, bias_left_alone, update_reversed
from tracer.authoring.options import Method
from tracer.core.arrays import Quantity, multiply
from tracer.core.expr import Expr, Named, number, stack, total
from tracer.core.numbers import Rational
from tracer.core.sheet import Sheet
from tracer.methods.least_squares import SUM_VS_MEAN
from tracer.methods.shared import descent, linear
from tracer.methods.shared.descent import DescentOptions


def lms(sheet: Sheet, data: Dataset, options: DescentOptions) -> None:
    samples = data.responses() if data.rows or options.epochs else []
    start_w, start_b = linear.start(sheet, data, options)
    summed_errors = {sample.row: number(0) for sample in samples}

    def measure(sample: Sample, score: Named) -> tuple[Named, Named]:
        error = sheet.let("error", sample.y - score)
        summed_errors[sample.row] = sheet.let("summed_error", summed_errors[sample.row] + error)
        return error, sheet.let("loss", error**2 / 2)

    def residuals(w: Expr, b: Expr) -> Expr:
        return stack(y - (w @ x + b) for _, x, y in samples)

    w, b = descent.descend(sheet, samples, (start_w, start_b), options, measure)
    if samples:
        # Every step added a multiple of one row, so the weights have moved by a combination of the rows.
        alpha = sheet.let("alpha", Named("rate", options.rate) * stack(summed_errors.values()))
        sheet.let("combination", total(a * sample.x for a, sample in zip(alpha, samples)))
        rss = sheet.let("rss", (sheet.let("residuals", residuals(w, b)) ** 2).sum())
        descent.remark_if_worse(sheet, (residuals(start_w, start_b) ** 2).sum(), rss)
    linear.conclude_fit(sheet, data, w, b)


def _thresholded_error(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "error":
        yield moment.redone(score=lambda score: 1 if score > 0 else -1)
        yield moment.redone(score=lambda score: 1 if score >= 0 else -1)


def _gradient_rescaled(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("gradient_w", "gradient_b"):
        rows = len(moment.data.rows)
        yield from (multiply(factor, moment.value) for factor in (2, Rational(1, rows), Rational(2, rows)))


METHOD = Method(
    "lms",
    "Least mean squares (the adaline), for classes or numbers",
    DescentOptions,
    lms,
    {
        **descent.VALUES,
        "epochE.rowI.summed_error": "the sum of row I's errors up to epoch E",
        "alpha": "how much of each row has been added to the weights",
        "combination": "the sum of the rows, each times its alpha: w less the starting weights",
        "residuals": "each row's target less its final score",
        "rss": "the sum of the squared residuals",
        **linear.VALUES,
    },
    Marking(
        lambda options: [*descent.asked(options, "score", "error"), "queryQ.score", "queryQ.class"],
        [
            Mistake("thresholded-error", _thresholded_error),
            Mistake("sum-vs-mean", _gradient_rescaled),
            Mistake("update-reversed", update_reversed),
            Mistake("bias-not-updated", bias_left_alone),
            SUM_VS_MEAN,
        ],
    ),
)
