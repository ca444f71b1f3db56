"""The values and notes of an SVM, and what to ask."""

from dataclasses import replace

from tracer.authoring import Caveat, Kind, Value
from tracer.methods.shared import linear
from tracer.methods.shared.evaluation import selection
from tracer.methods.shared.linear import margins
from tracer.methods.svm import optima
from tracer.methods.svm.options import SvmOptions

VALUES = [
    Value("pair.kernel", Kind.NUMBER, "the kernel of rows 1 and 2"),
    Value("pair.first", Kind.VECTOR, "row 1 in a polynomial kernel’s feature space"),
    Value("pair.second", Kind.VECTOR, "row 2 in a polynomial kernel’s feature space"),
    Value("pair.product", Kind.NUMBER, "the dot product of rows 1 and 2 in the feature space"),
    Value("gram", Kind.MATRIX, "the kernel of each pair of rows, without labels"),
    Value("signed_gram", Kind.MATRIX, "the kernel of each pair of rows, times their two labels"),
    Value("C", Kind.NUMBER, "the chosen C"),
    *selection.values("C", "number of mistakes"),
    Value("choiceN.support_vectors", Kind.ROWS, "the support vectors for the Nth listed C"),
    Value("choiceN.margin", Kind.NUMBER, "the margin for the Nth listed C"),
    Value(
        "alpha",
        Kind.VECTOR,
        "the multipliers, one for every row, zeros included",
        accepts=optima.other_multipliers,
        constraint=optima.impossible_multipliers,
    ),
    Value(
        "support_vectors",
        Kind.ROWS,
        "the support vectors, or rows with a multiplier above 0",
        accepts=optima.other_support,
    ),
    Value("norm_squared", Kind.NUMBER, "the squared length of the weights"),
    Value("b_range", Kind.VECTOR, "the least and the greatest optimal bias"),
    Value("biases", Kind.VECTOR, "the bias that each free support vector gives, if given multipliers make them differ"),
    Value("level.pos", Kind.NUMBER, "the value of w·x on the positive side of a ν-SVM’s margin"),
    Value("level.neg", Kind.NUMBER, "the value of w·x on the negative side of a ν-SVM’s margin"),
    Value("level.pos_range", Kind.VECTOR, "the least and the greatest w·x that the margin’s positive side may have"),
    Value("level.neg_range", Kind.VECTOR, "the least and the greatest w·x that the margin’s negative side may have"),
    Value("rho", Kind.NUMBER, "ρ, the label times the score on a ν-SVM’s margin", accepts=optima.other_rho),
    *(replace(value, accepts=optima.as_scored) if value.id == "on_margin" else value for value in margins.VALUES),
    Value("rowI.signed_score", Kind.NUMBER, "the label times the score, for row I"),
    Value("slack", Kind.VECTOR, "each row’s slack"),
    Value("violators", Kind.ROWS, "the rows that have slack under the given line"),
    Value("hinge_loss", Kind.NUMBER, "the total hinge loss of the given line"),
    Value("objective", Kind.NUMBER, "the primal objective"),
    Value("dual_objective", Kind.NUMBER, "the dual objective"),
    Value("queryQ.kernels", Kind.LIST, "the kernel of query Q with each support vector"),
    Value("queryQ.dual_score", Kind.NUMBER, "the score of query Q through the support vectors (linear kernel)"),
    *linear.values_with(b=optima.other_bias),
]
NOTES = [
    margins.NOT_SEPARABLE,
    Caveat("opposite-twins", repeats=True),
    Caveat("not-optimal", is_a="harmless"),
    Caveat("solved-in-floats", is_a="harmless"),
    *map(Caveat, ["alpha-not-unique", "b-not-unique", "w-is-zero", "on-margin-without-weight"]),
]


def asked(options: SvmOptions) -> list[str]:
    verdicts = ["queryQ.score", "queryQ.class"]
    if options.w is not None:
        return ["slack", "hinge_loss", *(["margin"] if any(options.w) else []), "objective", *verdicts]
    chosen = ["cv_errors", "C"] if options.C and options.C[1:] else []
    weights = ["w"] if options.kernel == "linear" else []
    level = ["rho"] if options.nu else []
    found = [name for name in ("alpha", *weights, "b") if getattr(options, name) is None]
    return [*chosen, *found, *level, "margin", *verdicts]
