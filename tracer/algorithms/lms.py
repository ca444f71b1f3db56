"""Least mean squares (the adaline): descend the squared error, one row at a time."""

from tracer.algorithms import descent, linear
from tracer.algorithms.data import Dataset, Sample
from tracer.algorithms.descent import DescentOptions
from tracer.algorithms.method import Method
from tracer.expr import Expr, Named, number, stack, total
from tracer.sheet import Sheet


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
)
