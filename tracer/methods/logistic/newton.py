"""Newton's method for logistic regression."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from tracer.authoring import Dataset, Event, Expr, Sheet, number, sigmoid, stack
from tracer.core.arrays import entrywise
from tracer.core.expr import Named, deferred
from tracer.core.numbers import Scalar
from tracer.core.precision import precise
from tracer.methods.logistic.options import LogisticOptions
from tracer.methods.shared.by_hand.equations import by_hand
from tracer.methods.shared.linear import fitting
from tracer.solvers.linear import are_nearly_dependent, null_space, solve

MOST_STEPS = 100
STEPS_WITHOUT_OPTIMUM = 6  # enough to see the weights grow
MANY_ROWS = 200


@dataclass(frozen=True)
class NewtonStepTaken(Event):
    loss: Expr  # before the step
    weights: Expr
    halvings: int | None  # None if no step helped, and the weights went back to zeros


def newton(
    sheet: Sheet, data: Dataset, w: Named, b: Named, options: LogisticOptions, has_optimum: bool
) -> tuple[Named, Named]:
    """Step to the bottom of the cost's best quadratic fit, again and again. Scaling the cost changes no step."""
    X, y = fitting.design(sheet, data.samples(negative=0), options.bias)
    if null_space((X.T @ X).value):
        sheet.note("weights-not-unique")
    weights = Named("weights", (b.value, *w.value) if options.bias else w.value)
    converged, tried = False, set[Expr]()

    def cost_at(weights: Expr) -> float:
        return float(options.cost(y, X @ weights))

    for epoch in sheet.rounds(MOST_STEPS if has_optimum else STEPS_WITHOUT_OPTIMUM, "epoch"):
        with sheet.at(epoch=epoch):
            if not sheet.keeps_digits and are_nearly_dependent(X.value, _curvatures(X @ weights)):
                sheet.keeps_digits = True
                weights = Named("weights", _as_they_stand(weights.value), weights.at, drifted=weights.drifted)
            scores = sheet.let("scores", X @ weights)
            p = sheet.let("probabilities", sigmoid(scores))
            loss = sheet.let("loss", options.cost(y, scores))
            gradient = sheet.let("gradient", X.T @ (p - y))
            hessian = sheet.let("hessian", deferred(_hessian, X, p))
            before = weights
            moved, halvings = _newton_move(sheet, weights, hessian, gradient, cost_at, options)
            weights = sheet.let("weights", moved)
            sheet.emit(NewtonStepTaken(loss, weights, halvings))
        converged = all(_is_settled(float(new), float(old)) for new, old in zip(weights, before))
        if converged or (len(X) > MANY_ROWS and weights in tried):  # rounded steps can go round in a circle
            break
        tried.add(weights)

    sheet.decide("epochs", epoch)
    converged = sheet.decide("converged", converged and has_optimum)
    if has_optimum and not converged:
        sheet.note("newton-stalled")
    return fitting.split(sheet, data, sheet.let("weights", weights))


def _hessian(X: Expr, p: Expr) -> Expr:
    return X.T @ (p * (1 - p) * X)


def _curvatures(scores: Expr) -> list[float]:
    """Each row's p(1 − p)."""
    odds = (math.exp(-math.fabs(score)) for score in scores.value)
    return [each / (1 + each) ** 2 for each in odds]


@entrywise
def _as_they_stand(weight: Scalar) -> Scalar:
    return precise(weight) if isinstance(weight, float) else weight


def _newton_move(
    sheet: Sheet,
    weights: Expr,
    hessian: Expr,
    gradient: Expr,
    cost_at: Callable[[Expr], float],
    options: LogisticOptions,
) -> tuple[Expr, int | None]:
    """Far from the optimum a full step can overshoot, so it is halved until the cost doesn't rise.

    Farther still, every probability is 0 or 1, the cost has no curvature to go by, and zeros are a better start.
    """
    solution = solve(hessian.value, gradient.value)
    if solution is not None and all(math.fabs(entry) < 1e50 for entry in solution):
        step = sheet.let("step", number(solution), routes=lambda: map(stack, by_hand(hessian, gradient)))
        rounding = 0 if options.round_steps is None else 10.0**-options.round_steps
        allowed = cost_at(weights) * (1 + 1e-12) + rounding
        for halvings in range(20):
            if cost_at(moved := weights - (step / 2**halvings if halvings else step)) <= allowed:
                return moved, halvings
    return number((0,) * len(weights)), None


def _is_settled(new: float, old: float) -> bool:
    return abs(new - old) <= 1e-10 * (1 + abs(new))
