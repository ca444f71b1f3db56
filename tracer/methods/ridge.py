"""Ridge: least squares with λ‖w‖² added to the cost, which puts λ on the diagonal of XᵀX."""

from tracer.authoring import Dataset, Kind, Sheet, Value, method, stack
from tracer.core.arrays import Matrix, Vector, add, identity, matmul, multiply
from tracer.core.expr import Named
from tracer.methods.shared import linear
from tracer.methods.shared.by_hand import inverse
from tracer.methods.shared.by_hand.equations import by_hand
from tracer.methods.shared.linear import fitting, penalties, versions
from tracer.methods.shared.linear.penalties import PenaltyOptions
from tracer.solvers.linear import pseudoinverse, solve


@method(
    "ridge",
    summary="Least squares with a penalty on the squared weights",
    options=PenaltyOptions,
    values=[
        *penalties.VALUES,
        Value("regularised", Kind.MATRIX, "XᵀX with the penalty on its diagonal"),
        *inverse.values("the penalised XᵀX"),
    ],
    ask=penalties.asking("regularised"),
    notes=inverse.NOTES,
    mistakes=penalties.MISTAKES,
    trivial=linear.leaves_no_boundary,
    degenerate=versions.unfair_fit,
)
def ridge(sheet: Sheet, data: Dataset, options: PenaltyOptions) -> None:
    X, y = fitting.design(sheet, data.responses(), options.bias)
    strength = penalties.choose_strength(sheet, data, X, y, options, solve_ridge, on="squares")

    gram = sheet.let("gram", X.T @ X)
    moments = sheet.let("moments", X.T @ y)
    diagonal = Named("penalised", multiply(identity(len(gram)), options.penalised(len(gram))))
    regularised = sheet.let("regularised", gram + options.beside_plain_sum(strength, len(X)) * diagonal)
    inverted = inverse.invert(sheet, regularised)
    weights = sheet.let("weights", inverted @ moments, routes=lambda: map(stack, by_hand(regularised, moments)))
    fitting.conclude(sheet, data, X, y, weights)


def solve_ridge(gram: Matrix, moments: Vector, strengths: Vector) -> Vector:
    """The same weights without their working, for the many fits of a cross-validation."""
    regularised = add(gram, multiply(identity(len(gram)), strengths))
    unique = solve(regularised, moments) if any(strengths) else None
    return unique or matmul(pseudoinverse(regularised), moments)
