"""Questions that start from a given model: a line to assess, or multipliers to turn into a classifier."""

from collections.abc import Sequence
from dataclasses import replace

from tracer.authoring import HALF, Dataset, Sheet, maximum, mean, sqrt, stack, total
from tracer.authoring.data import Sample
from tracer.core.arrays import Quantity, Vector, dot, matmul, multiply, subtract
from tracer.core.expr import Named, number
from tracer.core.numbers import Scalar, add, same
from tracer.methods.shared import linear
from tracer.methods.shared.linear.training import given_weights
from tracer.methods.svm.bias import BiasFound, find_bias
from tracer.methods.svm.machine import Machine
from tracer.methods.svm.options import SvmOptions
from tracer.methods.svm.proof import prove
from tracer.methods.svm.weights import Weights
from tracer.solvers.linear import exactly
from tracer.solvers.svm import Dual, Optimum, bias_interval


def assess_line(sheet: Sheet, data: Dataset, options: SvmOptions) -> None:
    w, b = (sheet.setting(each.name, each.value) for each in given_weights(data, options.w, options.b or 0))
    C = sheet.setting("C", options.C[0]) if options.C else None
    norm_squared = sheet.let("norm_squared", (w**2).sum())
    if w and norm_squared > 0:
        sheet.let("margin", 2 / sqrt(norm_squared))

    scores = {}
    for row, x, y in data.samples():
        with sheet.at(row=row):
            scores[row] = sheet.let("signed_score", y * (w @ x + b))
    sheet.decide("on_margin", [row for row, score in scores.items() if same(score.value, 1)])
    slack = sheet.let("slack", stack(maximum(0, 1 - score) for score in scores.values()))
    sheet.decide("violators", [row for row, each in enumerate(slack, start=1) if not same(each.value, 0)])
    hinge_loss = sheet.let("hinge_loss", total(slack))
    sheet.let("objective", HALF * norm_squared if C is None else HALF * norm_squared + C * hinge_loss)

    _compare_with_optimum(sheet, data, w.value, b.value, options)
    linear.conclude(sheet, data, w, b)


def _compare_with_optimum(sheet: Sheet, data: Dataset, w: Vector, b: Scalar, options: SvmOptions) -> None:
    """This goes by the problem's own numbers, so that no rounding on the sheet can sway it."""
    C = options.C[0] if options.C else None
    slack = {row: max(0, (1 - y * (number(w) @ x + b)).value) for row, x, y in data.samples()}
    short = [row for row, each in slack.items() if not same(each, 0)]
    if C is None and short:
        sheet.note("not-optimal", rows=short)
        return
    best = number(0)  # with one class, a bias alone puts every row beyond the margin
    machine = Machine(data, options)
    if len(set(machine.y)) == 2 and (optimum := machine.solve(Dual(machine.kernel, machine.y, exactly(C)))):
        best = machine.reported((total(optimum.alpha) - HALF * machine.norm_squared(optimum)).value)
    if not same((HALF * dot(w, w) + total(slack.values()) * (C or 0)).value, best.value):
        sheet.note("not-optimal", best=best)


def apply_multipliers(sheet: Sheet, data: Dataset, machine: Machine, gram: Named, options: SvmOptions) -> None:
    C = sheet.setting("C", options.C[0]).value if options.C else None
    dual = Dual(machine.kernel, machine.y, C)
    multipliers: Quantity = tuple(options.alpha or ())
    alpha = sheet.setting("alpha", multipliers)
    point = _as_if_optimal(dual, alpha.value, options.b)
    broken = _broken_conditions(dual, point)
    imbalance = total(a * y for a, y in zip(alpha, dual.y) if a)
    if broken or not same(imbalance.value, 0):
        sheet.note("not-optimal", rows=broken, imbalance=None if same(imbalance.value, 0) else number(imbalance.value))
        point = replace(point, b_is_unique=True)  # no bias is optimal, so there is no range of them

    weights = Weights(sheet, data, alpha, gram, options)
    if options.b is not None:
        b = sheet.setting("b", options.b)
    elif set(point.free) <= set(point.on_margin):
        b, _ = find_bias(sheet, dual, point, weights)
    else:
        b = _mean_bias(sheet, [weights.samples[i] for i in point.free], weights)
    if weights.norm_squared > 0 and not same(machine.norm_squared(point), 0):
        sheet.let("margin", 2 / sqrt(weights.norm_squared))
    prove(sheet, dual, point, weights, b, None)
    weights.classify(b)


def _as_if_optimal(dual: Dual, alpha: Vector, b: Scalar | None) -> Optimum:
    products = matmul(dual.kernel, multiply(alpha, dual.y))
    free = tuple(i for i, a in enumerate(alpha) if a and a != dual.upper)
    interval = bias_interval(dual, alpha, products)
    if b is None:
        b = mean(subtract(dual.y[i], products[i]) for i in free).value if free else interval.middle
    on_margin = tuple(i for i, y in enumerate(dual.y) if same(y * add(products[i], b), 1))
    return Optimum(alpha, products, b, 1, free, on_margin, bool(free) or interval.is_point)


def _broken_conditions(dual: Dual, point: Optimum) -> list[int]:
    """Off the margin, a row must be beyond it with no multiplier, or short of it with the greatest."""
    off = (i for i in range(len(dual.y)) if i not in point.on_margin)
    is_beyond = [y * add(product, point.b) > 1 for y, product in zip(dual.y, point.products)]
    return [i + 1 for i in off if point.alpha[i] != (0 if is_beyond[i] else dual.upper)]


def _mean_bias(sheet: Sheet, free: Sequence[Sample], weights: Weights) -> Named:
    """Rounded or poor multipliers give each support vector a bias of its own. Any of those will do too."""
    each = sheet.let("biases", stack(y - weights.product_with(x) for _, x, y in free))
    sheet.emit(BiasFound(tuple(sample.row for sample in free), unique=False))
    return sheet.let("b", mean(each), routes=lambda: list(each))
