"""The values of the lasso."""

from tracer.authoring import Kind, Value
from tracer.methods.shared.linear import penalties

VALUES = [
    *penalties.VALUES,
    Value("threshold", Kind.NUMBER, "how far soft thresholding moves a correlation"),
    Value(
        "sweepS.entryJ.correlation",
        Kind.NUMBER,
        "in sweep S, the Jth column's correlation with what the other weights leave",
    ),
    Value("sweepS.entryJ.weight", Kind.NUMBER, "the Jth entry of the weight vector after sweep S"),
    Value("sweepS.weights", Kind.VECTOR, "the weight vector after sweep S"),
    Value("signs", Kind.COUNTS, "the sign of each entry of the optimal weight vector", choices=lambda *_: (-1, 0, 1)),
    Value("right_side", Kind.VECTOR, "the right side of the equations for its nonzero entries"),
    Value("correlations", Kind.VECTOR, "each column's correlation with the final residuals"),
]
