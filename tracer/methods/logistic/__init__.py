"""Logistic regression: read σ(w·x + b) as a probability, and make the labels as likely as possible."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from tracer.authoring.data import Dataset, Sample
from tracer.authoring.options import Method
from tracer.core.arrays import Vector, multiply
from tracer.core.expr import Expr, Named, number, sigmoid, total, unknown
from tracer.core.sheet import Event, Sheet
from tracer.methods import least_squares
from tracer.methods.logistic.marking import MARKING
from tracer.methods.shared import descent, linear
from tracer.methods.shared.log_loss import log_loss
from tracer.solvers.linear import exactly, null_space, solve
from tracer.solvers.memory import remembered
from tracer.solvers.nearest import lie_in_half_space

MOST_NEWTON_STEPS = 100
STEPS_WITHOUT_OPTIMUM = 6  # enough to see the weights grow


class LogisticOptions(descent.DescentOptions):
    solver: Literal["gradient", "newton"] = Field(
        "gradient", description="Gradient steps for the given epochs, or Newton's method until it converges."
    )
    loss: Literal["sum", "mean"] = Field(
        "sum", description="Whether a batch's losses and gradients are summed or averaged."
    )


@dataclass(frozen=True)
class NewtonStepTaken(Event):
    loss: Expr  # before the step
    weights: Expr
    halvings: int | None  # None if no step helped, and the weights went back to zeros


def logistic(sheet: Sheet, data: Dataset, options: LogisticOptions) -> None:
    trains = options.solver == "newton" or options.epochs
    samples = data.samples(negative=0) if data.rows or trains else []
    start = linear.start(sheet, data, options)
    unbounded = trains and remembered(lie_in_half_space, tuple(_signed(sample, options.bias) for sample in samples))
    if unbounded:
        sheet.note("no-finite-optimum")

    def measure(sample: Sample, score: Named) -> tuple[Named, Named]:
        probability = sheet.let("probability", sigmoid(score))
        return sheet.let("error", sample.y - probability), sheet.let("loss", log_loss(sample.y, score, probability))

    def cost(w: Expr, b: Expr) -> Expr:
        return _cost([y for _, _, y in samples], [w @ x + b for _, x, _ in samples], options)

    if options.solver == "newton":
        w, b = newton(sheet, data, start, options, STEPS_WITHOUT_OPTIMUM if unbounded else MOST_NEWTON_STEPS)
    else:
        w, b = descent.descend(sheet, samples, start, options, measure, mean=options.loss == "mean")
    if samples:
        sheet.let("loss", cost(w, b))
        descent.remark_if_worse(sheet, cost(*start), cost(w, b))
    sheet.define("probability", sigmoid(w @ unknown(len(w)) + b))
    linear.conclude(sheet, data, w, b, per_point=lambda _, score: sheet.let("probability", sigmoid(score)))


def newton(
    sheet: Sheet, data: Dataset, start: tuple[Named, Named], options: LogisticOptions, most: int
) -> tuple[Named, Named]:
    """Step to the bottom of the cost's best quadratic fit, again and again. Scaling the cost changes no step."""
    X, y = least_squares.design(sheet, data, options.bias, negative=0)
    if null_space((X.T @ X).value):
        sheet.note("weights-not-unique")
    w, b = start
    weights = Named("weights", (b.value, *w.value) if options.bias else w.value)
    converged = False

    def cost_at(weights: Expr) -> float:
        return float(_cost(list(y), list(X @ weights), options))

    for epoch in sheet.epochs(most):
        with sheet.at(epoch=epoch):
            scores = sheet.let("scores", X @ weights)
            p = sheet.let("probabilities", sigmoid(scores))
            loss = sheet.let("loss", _cost(list(y), list(scores), options))
            gradient = sheet.let("gradient", X.T @ (p - y))
            hessian = sheet.let("hessian", X.T @ (p * (1 - p) * X))
            before = weights
            moved, halvings = _newton_move(sheet, weights, hessian, gradient, cost_at, options)
            weights = sheet.let("weights", moved)
            sheet.emit(NewtonStepTaken(loss, weights, halvings))
        converged = all(_is_settled(float(new), float(old)) for new, old in zip(weights, before))
        if converged:
            break

    sheet.decide("epochs", epoch)
    has_optimum = most == MOST_NEWTON_STEPS
    converged = sheet.decide("converged", converged and has_optimum)
    if has_optimum and not converged:
        sheet.note("newton-stalled")
    return least_squares.split(sheet, data, sheet.let("weights", weights))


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
        step = sheet.let("step", number(solution))
        rounding = 0 if options.round_steps is None else 10.0**-options.round_steps
        allowed = cost_at(weights) * (1 + 1e-12) + rounding
        for halvings in range(20):
            if cost_at(moved := weights - (step / 2**halvings if halvings else step)) <= allowed:
                return moved, halvings
    return number((0,) * len(weights)), None


def _is_settled(new: float, old: float) -> bool:
    return abs(new - old) <= 1e-10 * (1 + abs(new))


def _cost(labels: list[Named], scores: list[Expr], options: LogisticOptions) -> Expr:
    losses = total(log_loss(y, score, sigmoid(score)) for y, score in zip(labels, scores))
    return losses / len(labels) if options.loss == "mean" else losses


def _signed(sample: Sample, bias: bool) -> Vector:
    x = (1, *sample.x.value) if bias else sample.x.value
    signed: Vector = multiply(1 if sample.y.value else -1, exactly(x))
    return signed


METHOD = Method(
    "logistic",
    "Logistic regression, by gradient steps or by Newton's method",
    LogisticOptions,
    logistic,
    {
        "epochE.rowI.probability": "the probability of the positive class for row I in epoch E",
        **descent.VALUES,
        "epochE.scores": "every row's score before Newton step E",
        "epochE.probabilities": "every row's probability before Newton step E",
        "epochE.gradient": "the gradient of the summed loss there, the bias first",
        "epochE.hessian": "the matrix of its second derivatives there",
        "epochE.step": "the Hessian's inverse times the gradient",
        "epochE.weights": "the bias and the weights after Newton step E",
        "weights": "the final bias and weights of Newton's method, as one vector",
        "epochs": "how many Newton steps are taken",
        "converged": "whether Newton's method reaches the optimum",
        "loss": "the final cost",
        "rowI.probability": "the final probability of the positive class for row I",
        "queryQ.probability": "the probability of the positive class for query Q",
        **linear.VALUES,
    },
    MARKING,
)
