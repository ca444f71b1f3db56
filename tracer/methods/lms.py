"""Least mean squares (the adaline): descend the squared error, one row at a time."""

from collections.abc import Iterator

from tracer.authoring import Dataset, Expr, Kind, Mistake, Moment, Sheet, Value, given, method, number, stack, total
from tracer.core.arrays import Quantity, multiply
from tracer.core.expr import Named
from tracer.core.numbers import Rational
from tracer.methods.shared import linear
from tracer.methods.shared.evaluation import assess
from tracer.methods.shared.linear import costs, descent, fitting, updates, versions
from tracer.methods.shared.linear.descent import DescentOptions
from tracer.methods.shared.linear.training import start

VALUES = [
    *descent.VALUES,
    Value("epochE.rowI.summed_error", Kind.NUMBER, "the sum of row I’s errors up to epoch E"),
    Value("alpha", Kind.VECTOR, "how much of each row has been added to the weights"),
    Value("combination", Kind.VECTOR, "the change in w since the start, as a combination of the rows"),
    Value("residuals", Kind.VECTOR, "each row’s target less its final score"),
    Value("rss", Kind.NUMBER, "the sum of the squared residuals"),
    Value("loss", Kind.NUMBER, "the cost over all the rows"),
    *costs.VALUES,
    *linear.VALUES,
    *assess.TEST_ERRORS,
]


class LmsOptions(DescentOptions):
    margins: fitting.Margins = None


def asked(options: LmsOptions) -> list[str]:
    return [*descent.asked(options, "score", "error"), *["queryQ.score", "queryQ.class"] * options.is_by_hand]


def _thresholded_error(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "error":
        yield moment.redone(score=lambda score: 1 if score > 0 else -1)
        yield moment.redone(score=lambda score: 1 if score >= 0 else -1)


def _cost_rescaled(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("gradient_w", "gradient_b") or (moment.name == "loss" and "row" not in moment.at):
        rows = len(moment.data.rows)
        yield from (multiply(factor, moment.value) for factor in (2, Rational(1, rows), Rational(2, rows)))


MISTAKES = [
    Mistake("thresholded-error", _thresholded_error),
    Mistake("sum-vs-mean", _cost_rescaled),
    updates.UPDATE_REVERSED,
    updates.BIAS_NOT_UPDATED,
    updates.LEADING_ONE_KEPT,
    costs.SUM_VS_MEAN,
    costs.MARGINS_IGNORED,
]


@method(
    "lms",
    summary="Least mean squares (the adaline), for classes or numbers",
    options=LmsOptions,
    values=VALUES,
    ask=costs.asking(asked, "residuals", "loss"),
    notes=[descent.COST_ROSE],
    mistakes=MISTAKES,
    trivial=descent.leaves_no_error,
    degenerate=descent.unfair,
    draw=versions.redraw_weights,
)
def lms(sheet: Sheet, data: Dataset, options: LmsOptions) -> None:
    samples = fitting.targets(data, options.margins) if data.rows or options.epochs else []
    start_w, start_b = start(sheet, data, options)
    summed_errors = {sample.row: number(0) for sample in samples}

    def measure(y: Named, score: Named) -> tuple[Named, Named]:
        error, row = sheet.let("error", y - score), sheet.place["row"]
        summed_errors[row] = sheet.let("summed_error", summed_errors[row] + error)
        return error, sheet.let("loss", error**2 / 2)

    def residuals(w: Expr, b: Expr) -> Expr:
        return stack(y - (w @ x + b) for _, x, y in samples)

    w, b = descent.descend(sheet, samples, start_w, start_b, measure, options)
    if samples:
        # Every step added a multiple of one row, so the weights have moved by a combination of the rows.
        alpha = sheet.let("alpha", given("rate", options.rate) * stack(summed_errors.values()))
        sheet.let("combination", total(a * sample.x for a, sample in zip(alpha, samples)))
        errors = sheet.let("residuals", residuals(w, b))
        rss = sheet.let("rss", (errors**2).sum())
        descent.remark_if_worse(sheet, (residuals(start_w, start_b) ** 2).sum(), rss)
        sheet.let("loss", rss / 2)
        if not options.epochs:
            costs.gradient(sheet, zip(errors, (x for _, x, _ in samples)), len(w))
    linear.conclude_fit(sheet, data, w, b)
