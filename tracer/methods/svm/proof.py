"""The certificate of an SVM: every row meets its optimality (KKT) condition, and the primal equals the dual."""

from dataclasses import dataclass

from tracer.authoring import HALF, Event, Expr, Sheet, number, stack, total
from tracer.core.expr import Named
from tracer.methods.svm.weights import Weights
from tracer.solvers.svm import Dual, Optimum


@dataclass(frozen=True)
class ConditionChecked(Event):
    """`multiplier` is "zero", "free" or "bound". `position` is "outside", "on", "inside" or "wrong side"."""

    alpha: Expr
    signed_score: Expr
    multiplier: str
    position: str


def prove(sheet: Sheet, dual: Dual, optimum: Optimum, weights: Weights, b: Named, rho: Named | None) -> None:
    alpha, samples, level = weights.alpha, weights.samples, number(1) if rho is None else rho
    shortfalls = []
    for i, (row, x, y) in enumerate(samples):
        with sheet.at(row=row):
            signed_score = sheet.let("signed_score", y * (weights.product_with(x) + b))
            multiplier = "free" if i in optimum.free else "bound" if optimum.alpha[i] else "zero"
            position = _position(dual, optimum, i)
            sheet.emit(ConditionChecked(alpha[i], signed_score, multiplier, position))
        has_slack = signed_score < level and (i not in optimum.on_margin or signed_score.drifted)
        shortfalls.append(level - signed_score if has_slack and dual.upper is not None else number(0))

    sheet.decide("on_margin", tuple(i + 1 for i in optimum.on_margin))
    if idle := [i + 1 for i in optimum.on_margin if not optimum.alpha[i]]:
        sheet.note("on-margin-without-weight", rows=idle)
    slack = total(each for each in sheet.let("slack", stack(shortfalls)) if each)

    half_norm = HALF * weights.norm_squared
    if rho is not None and dual.nu is not None:
        sheet.let("objective", half_norm - Named("nu", dual.nu) * rho + slack / Named("n", len(samples)))
        sheet.let("dual_objective", -half_norm)
    else:
        sheet.let("objective", half_norm if dual.C is None else half_norm + Named("C", dual.C) * slack)
        sheet.let("dual_objective", total(each for each in alpha if each) - half_norm)


def _position(dual: Dual, optimum: Optimum, i: int) -> str:
    signed_score = dual.y[i] * (optimum.products[i] + optimum.b)
    if i in optimum.on_margin:
        return "on"
    if signed_score > optimum.rho:
        return "outside"
    return "inside" if signed_score >= 0 else "wrong side"
