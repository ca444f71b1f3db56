"""Lasso: least squares with λ‖w‖₁ added to the cost, which sets some weights to exactly 0."""

from dataclasses import dataclass

from tracer.authoring.data import Dataset
from tracer.authoring.options import Method
from tracer.core.arrays import Matrix, Vector, matmul, subtract
from tracer.core.expr import Expr, Named, number, stack, total
from tracer.core.numbers import divide
from tracer.core.sheet import Event, Sheet
from tracer.methods import least_squares
from tracer.methods.shared import penalties
from tracer.methods.shared.penalties import PenaltyOptions
from tracer.solvers.lasso import solve_lasso
from tracer.solvers.linear import exactly, like, rank
from tracer.solvers.memory import remembered

SWEEPS = 3  # enough to show the idea; the optimum is then solved for


@dataclass(frozen=True)
class WeightThresholded(Event):
    correlation: Expr
    weight: Expr
    penalised: bool


@dataclass(frozen=True)
class SignsProposed(Event):
    """The nonzero weights solve matrix · weights = right_side."""

    signs: tuple[int, ...]
    matrix: Expr | None
    right_side: Expr | None
    reached_by_sweeps: bool


def lasso(sheet: Sheet, data: Dataset, options: PenaltyOptions) -> None:
    X, y = fitted = least_squares.design(sheet, data, options.bias)
    strength = penalties.choose_strength(sheet, fitted, options, optimum)

    gram = sheet.let("gram", X.T @ X)
    moments = sheet.let("moments", X.T @ y)
    penalty = options.beside_plain_sum(strength, len(X))
    threshold = sheet.let("threshold", penalty / 2)
    penalised = options.penalised(len(gram))
    swept = coordinate_descent(sheet, gram, moments, threshold, penalised)

    # Rounded products need not belong to any data, and might have no optimum, so it is solved from the data itself.
    products = penalties.products(exactly(X.value), exactly(y.value))
    strengths = tuple(share * exactly(penalty.value) for share in penalised)
    best = optimum(*products, strengths)
    _propose(sheet, best, gram, moments, threshold, penalised, reached=swept == best)
    weights = sheet.let("weights", number(like((*X.value, y.value, penalty.value), best)))
    sheet.let("correlations", moments - gram @ weights)
    if _may_not_be_unique(*products, strengths, best):
        sheet.note("weights-not-unique")
    least_squares.conclude(sheet, data, fitted, weights)


def coordinate_descent(
    sheet: Sheet, gram: Named, moments: Named, threshold: Named, penalised: tuple[int, ...]
) -> Vector:
    """Improve one weight at a time, from zeros, for a few sweeps or until none changes."""
    weights: list[Expr] = list(Named("weights", (0,) * len(gram)))
    for sweep in range(1, SWEEPS + 1):
        before = stack(weights).value
        for j, row in enumerate(gram):
            with sheet.at(sweep=sweep, entry=j + 1):
                others = [row[k] * weight for k, weight in enumerate(weights) if k != j]
                correlation = sheet.let("correlation", moments[j] - total(others) if others else moments[j])
                shrunk = soft_threshold(correlation, threshold) if penalised[j] else correlation
                weights[j] = sheet.let("weight", shrunk / row[j] if shrunk and row[j] else number(0))
                sheet.emit(WeightThresholded(correlation, weights[j], bool(penalised[j])))
        with sheet.at(sweep=sweep):
            after: Vector = sheet.let("weights", stack(weights)).value
        if after == before:
            break
    return after


def soft_threshold(value: Expr, threshold: Expr) -> Expr:
    """Move a value towards 0 by the threshold, and stop there."""
    if abs(value.value) <= threshold.value:
        return number(0)
    return value - threshold if value.value > 0 else value + threshold


def optimum(gram: Matrix, moments: Vector, strengths: Vector) -> Vector:
    return remembered(solve_lasso, gram, moments, tuple(divide(strength, 2) for strength in strengths))


def _propose(
    sheet: Sheet, best: Vector, gram: Named, moments: Named, threshold: Named, penalised: tuple[int, ...], reached: bool
) -> None:
    signs = sheet.decide("signs", tuple((weight > 0) - (weight < 0) for weight in best))
    if not (active := [j for j, sign in enumerate(signs) if sign]):
        sheet.emit(SignsProposed(signs, None, None, reached))
        return
    sides = [
        (moments[j] - threshold if signs[j] > 0 else moments[j] + threshold) if penalised[j] else moments[j]
        for j in active
    ]
    matrix = Named("gram", tuple(tuple(gram.value[i][j] for j in active) for i in active), drifted=gram.drifted)
    sheet.emit(SignsProposed(signs, matrix, sheet.let("right_side", stack(sides)), reached))


def _may_not_be_unique(gram: Matrix, moments: Vector, strengths: Vector, best: Vector) -> bool:
    """The optimum is unique if the features whose correlation is at its bound are independent."""
    correlations = subtract(moments, matmul(gram, best))
    tight = [j for j, strength in enumerate(strengths) if 2 * abs(correlations[j]) == strength]
    return rank(tuple(tuple(gram[i][j] for j in tight) for i in tight)) < len(tight)


METHOD = Method(
    "lasso",
    "Least squares with a penalty on the sizes of the weights",
    PenaltyOptions,
    lasso,
    {
        **penalties.VALUES,
        "threshold": "how far soft thresholding moves a correlation",
        "sweepS.entryJ.correlation": "in sweep S, the Jth column's correlation with what the other weights leave",
        "sweepS.entryJ.weight": "the Jth entry of the weight vector after sweep S",
        "sweepS.weights": "the weight vector after sweep S",
        "signs": "the sign of each entry of the optimal weight vector",
        "right_side": "the right side of the equations for its nonzero entries",
        "correlations": "each column's correlation with the final residuals",
    },
    penalties.marking(),
)
