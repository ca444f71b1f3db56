"""Least squares: the weights whose scores come closest to the targets, from the normal equations."""

from tracer.authoring import Dataset, Kind, Sheet, Value, method
from tracer.methods.shared import assess, fitting, inverse, linear


@method(
    "least-squares",
    summary="Least squares by the pseudoinverse, for classes or numbers",
    options=fitting.FitOptions,
    values=[*fitting.VALUES, Value("pseudoinverse", Kind.MATRIX, "(XᵀX)⁻¹Xᵀ"), *inverse.VALUES],
    ask=assess.asking(lambda _: ["gram", "inverse", "w", "b", "rss", "queryQ.score", "queryQ.class"]),
    notes=inverse.NOTES,
    mistakes=[fitting.SUM_VS_MEAN],
    trivial=linear.leaves_no_boundary,
    degenerate=fitting.unfair,
)
def least_squares(sheet: Sheet, data: Dataset, options: fitting.FitOptions) -> None:
    X, y = fitted = fitting.design(sheet, data, options.bias)
    gram = sheet.let("gram", X.T @ X)
    inverted, null_vector = inverse.invert(sheet, gram)
    if null_vector is not None:
        sheet.note("singular", null_vector=null_vector)
    pseudoinverse = sheet.let("pseudoinverse", inverted @ X.T)
    weights = sheet.let("weights", pseudoinverse @ y, routes=lambda: [inverted @ (X.T @ y)])
    fitting.conclude(sheet, data, fitted, weights)
