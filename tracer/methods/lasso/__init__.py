"""Lasso: least squares with λ‖w‖₁ added to the cost, which sets some weights to exactly 0."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tracer.authoring import Caveat, Dataset, Event, Expr, Kind, Sheet, Value, method, number, stack, total
from tracer.core.arrays import Matrix, Vector, matmul, subtract
from tracer.core.expr import Named
from tracer.core.numbers import divide
from tracer.methods.shared import linear
from tracer.methods.shared.by_hand.equations import by_hand
from tracer.methods.shared.linear import fitting, penalties, versions
from tracer.methods.shared.linear.penalties import PenaltyOptions
from tracer.solvers.lasso import solve_lasso
from tracer.solvers.linear import exactly, in_fractions, like, rank
from tracer.solvers.memory import remembered

SWEEPS = 3  # enough to show the idea; the optimum is then solved for

VALUES = [
    *penalties.VALUES,
    Value("threshold", Kind.NUMBER, "how far soft thresholding moves a correlation"),
    Value(
        "sweepS.entryJ.correlation",
        Kind.NUMBER,
        "in sweep S, the Jth column’s correlation with what the other weights leave",
    ),
    Value("sweepS.entryJ.weight", Kind.NUMBER, "the Jth entry of the weight vector after sweep S"),
    Value("sweepS.weights", Kind.VECTOR, "the weight vector after sweep S"),
    Value("signs", Kind.COUNTS, "the sign of each entry of the optimal weight vector", choices=lambda *_: (-1, 0, 1)),
    Value("right_side", Kind.VECTOR, "the right side of the equations for the nonzero weights"),
    Value("correlations", Kind.VECTOR, "each column’s correlation with the final residuals"),
]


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


@method(
    "lasso",
    summary="Least squares with a penalty on the sizes of the weights",
    options=PenaltyOptions,
    values=VALUES,
    ask=penalties.asking(),
    notes=[Caveat("weights-not-unique")],
    mistakes=penalties.MISTAKES,
    effort=["signs"],
    trivial=linear.leaves_no_boundary,
    degenerate=versions.unfair_fit,
)
def lasso(sheet: Sheet, data: Dataset, options: PenaltyOptions) -> None:
    X, y = fitting.design(sheet, data.responses(), options.bias)
    strength = penalties.choose_strength(sheet, data, X, y, options, optimum, on="sizes")

    gram = sheet.let("gram", X.T @ X)
    moments = sheet.let("moments", X.T @ y)
    penalty = options.beside_plain_sum(strength, len(X))
    threshold = sheet.let("threshold", penalty / 2)
    penalised = options.penalised(len(gram))
    swept = coordinate_descent(sheet, gram, moments, threshold, penalised)

    # Rounded products need not belong to any data, and might have no optimum, so it is solved from the data itself.
    products = penalties.products(in_fractions(X.value), exactly(y.value))
    strengths = tuple(share * exactly(penalty.value) for share in penalised)
    best = optimum(*products, strengths)
    _propose(sheet, best, gram, moments, threshold, penalised, reached=swept == best)
    solving = partial(by_signs, gram, moments, threshold, penalised, best)
    weights = sheet.let("weights", number(like((*X.value, y.value, penalty.value), best)), routes=solving)
    sheet.let("correlations", moments - gram @ weights)
    if _may_not_be_unique(*products, strengths, best):
        sheet.note("weights-not-unique")
    fitting.conclude(sheet, data, X, y, weights)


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
    if abs(value) <= threshold:
        return number(0)
    return value - threshold if value > 0 else value + threshold


def optimum(gram: Matrix, moments: Vector, strengths: Vector) -> Vector:
    return remembered(solve_lasso, gram, moments, tuple(divide(strength, 2) for strength in strengths))


def _propose(
    sheet: Sheet, best: Vector, gram: Named, moments: Named, threshold: Named, penalised: tuple[int, ...], reached: bool
) -> None:
    signs = sheet.decide("signs", _signs(best))
    if not (active := [j for j, sign in enumerate(signs) if sign]):
        sheet.emit(SignsProposed(signs, None, None, reached))
        return
    sides = [_right_side(moments[j], threshold, signs[j] * penalised[j]) for j in active]
    matrix = Named("gram", tuple(tuple(gram.value[i][j] for j in active) for i in active), drifted=gram.drifted)
    right_side = sheet.let("right_side", stack(sides))
    sheet.emit(SignsProposed(signs, matrix, right_side, reached))


def _signs(weights: Vector) -> tuple[int, ...]:
    return tuple((weight > 0) - (weight < 0) for weight in weights)


def _right_side(moment: Expr, threshold: Expr, sign: int) -> Expr:
    return moment - threshold if sign > 0 else moment + threshold if sign else moment


def by_signs(gram: Named, moments: Named, threshold: Named, penalised: tuple[int, ...], best: Vector) -> Iterator[Expr]:
    """The weights as they are solved for by hand. After a slip in the products, other signs may be the right ones."""
    own = _signs(best)
    has_slipped = (gram.drifted or moments.drifted) and len(best) <= 3
    for signs in dict.fromkeys([own, *(itertools.product((1, -1, 0), repeat=len(best)) if has_slipped else ())]):
        active = [j for j, sign in enumerate(signs) if sign]
        sides = [_right_side(moments[j], threshold, signs[j] * penalised[j]) for j in active]
        for solution in by_hand(([gram[i][j] for j in active] for i in active), sides):
            weights = stack(dict(zip(active, solution)).get(j, 0) for j in range(len(signs)))
            left = moments - gram @ weights
            is_optimal = all(
                weight * sign > 0 if sign else abs(rest) <= threshold * share
                for weight, sign, rest, share in zip(weights, signs, left, penalised)
            )
            if is_optimal or signs == own:
                yield weights


def _may_not_be_unique(gram: Matrix, moments: Vector, strengths: Vector, best: Vector) -> bool:
    """The optimum is unique if the features whose correlation is at its bound are independent."""
    correlations = subtract(moments, matmul(gram, best))
    tight = [j for j, strength in enumerate(strengths) if 2 * abs(correlations[j]) == strength]
    return rank(tuple(tuple(gram[i][j] for j in tight) for i in tight)) < len(tight)
