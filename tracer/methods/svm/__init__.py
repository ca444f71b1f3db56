"""Support vector machines, solved exactly and proved optimal."""

from tracer.authoring.options import Method
from tracer.methods.shared import linear, margins
from tracer.methods.shared.selection import values as selection_values
from tracer.methods.svm.dual import svm
from tracer.methods.svm.marking import MARKING
from tracer.methods.svm.options import SvmOptions

METHOD = Method(
    "svm",
    "The support vector machine, with a hard or soft margin and any of four kernels",
    SvmOptions,
    svm,
    {
        "pair.kernel": "the kernel of rows 1 and 2",
        "pair.first": "row 1 in a polynomial kernel's feature space",
        "pair.second": "row 2 in that space",
        "pair.product": "their dot product there",
        "gram": "the kernel of each pair of rows, without labels",
        "signed_gram": "the same, times the two rows' labels",
        **selection_values("C", "number of mistakes"),
        "choiceN.support_vectors": "the support vectors for the Nth listed C",
        "choiceN.margin": "the margin for the Nth listed C",
        "alpha": "the multipliers, one for every row, zeros included",
        "support_vectors": "the rows whose multiplier is above 0",
        "norm_squared": "‖w‖², in the kernel's feature space",
        "b_range": "the least and the greatest optimal bias",
        "level.pos": "with nu, the value of w·x on the positive side of the margin",
        "level.neg": "with nu, the value of w·x on the negative side of the margin",
        "level.pos_range": "the least and the greatest that level.pos may be, if no row fixes it",
        "level.neg_range": "the least and the greatest that level.neg may be, if no row fixes it",
        "rho": "with nu, y × score on the margin",
        **margins.VALUES,
        "rowI.signed_score": "y × score for row I",
        "slack": "how far each row falls short of its side of the margin",
        "objective": "the primal objective at the optimum",
        "dual_objective": "the dual objective there, which equals it",
        "queryQ.kernels": "the kernel of query Q with each support vector",
        "queryQ.dual_score": "the score of query Q through the support vectors (linear kernel)",
        **linear.VALUES,
    },
    MARKING,
)
