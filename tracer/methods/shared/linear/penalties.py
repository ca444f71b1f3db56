"""What ridge and lasso share: a penalty of strength λ on top of the squared errors, and the choice of λ."""

from collections.abc import Callable
from functools import cache
from typing import Literal, TypeAlias

from pydantic import Field

from tracer.authoring import Dataset, Expr, Kind, Mistake, NotNegative, Run, Sheet, Value, number
from tracer.core.arrays import (
    Matrix,
    Quantity,
    Vector,
    dot,
    is_exact,
    matmul,
    multiply,
    subtract,
    transpose,
    within_budget,
)
from tracer.core.expr import Named
from tracer.core.numbers import Scalar
from tracer.methods.shared import linear
from tracer.methods.shared.evaluation import selection
from tracer.methods.shared.evaluation.rescaling import Rescaler
from tracer.methods.shared.linear import costs, fitting
from tracer.solvers.linear import exactly, in_fractions, like

# The weights, from XᵀX, Xᵀy and each weight's penalty as it stands beside the plain sum of squared errors.
Solver: TypeAlias = Callable[[Matrix, Vector, Vector], Vector]

_FEW_ROWS, _FEW_WEIGHTS = 30, 10  # whose cross-validation is quick in fractions of any length

VALUES = [
    Value("lambda", Kind.NUMBER, "the chosen λ"),
    *selection.values("λ", "squared error"),
    Value("choiceN.weights", Kind.VECTOR, "the bias and the weights for the Nth listed λ, fitted to all rows"),
    Value("moments", Kind.VECTOR, "Xᵀy"),
    *fitting.VALUES,
]


class PenaltyOptions(selection.FoldOptions, fitting.FitOptions):
    strengths: selection.OneOrMore[NotNegative] = Field(
        [1], alias="lambda", description="The strength of the penalty. A list is cross-validated."
    )
    loss: costs.Loss = Field("sum", description="How the squared errors are totalled before the penalty is added.")
    penalise_bias: bool = Field(True, description="Whether the bias is penalised like the weights.")

    def idle_keys(self) -> dict[str, str]:
        return self._idle_folds("lambda", self.strengths) | ({} if self.bias else {"penalise_bias": "without a bias"})

    def penalised(self, size: int) -> tuple[int, ...]:
        """1 for each entry of the weight vector that the penalty covers."""
        first = 0 if self.bias and not self.penalise_bias else 1
        return (first,) + (1,) * (size - 1)

    def beside_plain_sum(self, strength: Expr, rows: int) -> Expr:
        """Scaling the whole cost moves no minimum, so the loss's ½ or 1/n can be traded for a larger λ."""
        if self.loss.endswith("mean"):
            strength = Named("n", rows) * strength
        return 2 * strength if self.loss.startswith("half") else strength


def choose_strength(
    sheet: Sheet,
    data: Dataset,
    design: Named,
    targets: Named,
    options: PenaltyOptions,
    solver: Solver,
    on: Literal["squares", "sizes"],
) -> Named:
    """`on` says what of the weights the solver penalises."""
    given = (*design.value, targets.value, tuple(options.strengths))
    X, y = in_fractions(design.value), exactly(targets.value)
    gram, moments = products(X, y)

    rescaler, rough = Rescaler(data), None
    if options.strengths[1:] and (len(X) > _FEW_ROWS or len(gram) > _FEW_WEIGHTS or rescaler.is_large):
        from tracer.solvers.held_out import HeldOut

        rough = HeldOut(X, y, on)

    @cache
    def penalties(strength: Scalar, rows: int) -> Vector:
        penalty = options.beside_plain_sum(number(exactly(strength)), rows).value
        return tuple(share * penalty for share in options.penalised(len(gram)))

    def fit(strength: Scalar, without: range) -> Vector:
        held_gram, held_moments = products(X[without.start : without.stop], y[without.start : without.stop])
        rows = len(X) - len(without)
        return solver(subtract(gram, held_gram), subtract(moments, held_moments), penalties(strength, rows))

    @cache
    def on_all_rows(strength: Scalar) -> Vector:
        return fit(strength, range(0))

    @cache
    def rough_start(strength: Scalar) -> Vector | None:
        """None unless the weights' squares outgrow the digit budget, as the squared errors then would."""
        weights = on_all_rows(strength)
        is_short = is_exact(given) and is_exact(within_budget(multiply(weights, weights)))
        return None if is_short else tuple(map(float, weights))

    def squared_error(strength: Scalar, block: range) -> Quantity:
        scaling, penalty = rescaler.without(block), penalties(strength, len(X) - len(block))
        if rough and (start := rough_start(strength)):
            error = rough.squared_error(block, penalty, start, scaling and rescaler.in_floats(scaling))
            if error is not None:
                return error
        if scaling:
            rescaled = tuple((1,) * options.bias + x.value for x in scaling.rows())
            source, rows = (*rescaled, *given), in_fractions(rescaled)
            weights = solver(*products(_without(block, rows), _without(block, y)), penalty)
        else:
            source, rows, weights = given, X, fit(strength, block)
        residuals = tuple(y[i] - dot(rows[i], weights) for i in block)
        return like(source, dot(residuals, residuals))

    chosen = selection.choose(sheet, "lambda", options.strengths, len(X), options.folds, squared_error)
    if len(options.strengths) > 1:
        for count, strength in enumerate(options.strengths, start=1):
            with sheet.at(choice=count):
                sheet.let("weights", number(like(given, on_all_rows(strength))))
    return sheet.setting("lambda", chosen)


def _without(block: range, rows: Quantity) -> Quantity:
    return rows[: block.start] + rows[block.stop :]


def products(X: Matrix, y: Vector) -> tuple[Quantity, Quantity]:
    """XᵀX and Xᵀy, which are 0 without rows."""
    return (matmul(transpose(X), X), matmul(transpose(X), y)) if X else (0, 0)


def asking(*steps: str) -> Callable[[Run], list[str]]:
    def asked(options: PenaltyOptions) -> list[str]:
        chosen = ["cv_errors", "lambda"] if len(options.strengths) > 1 else []
        return [*chosen, "gram", "moments", *steps, "w", "b", "queryQ.score", "queryQ.class"]

    return linear.asking(asked)


# Reading the cost another way scales λ wrongly and loses a ½ or a 1/n at once, so it goes by both names.
MISTAKES = [
    Mistake("penalty-scale", options=costs.OTHER_LOSSES),
    Mistake("sum-vs-mean", options=costs.OTHER_LOSSES),
    costs.SUM_VS_MEAN,
]
