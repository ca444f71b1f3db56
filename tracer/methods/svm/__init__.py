"""The SVM through its dual: propose the support vectors, solve for their multipliers, and prove the result optimal."""

from tracer.authoring import Data, Dataset, Expr, Sheet, method, number, outer, sqrt
from tracer.core.expr import Named
from tracer.core.numbers import same
from tracer.methods.shared import assess, linear, margins, versions
from tracer.methods.svm import kernels
from tracer.methods.svm.bias import find_bias
from tracer.methods.svm.dual import Expansion, propose, show_inseparable, solved_by_hand
from tracer.methods.svm.machine import Machine
from tracer.methods.svm.mistakes import MISTAKES
from tracer.methods.svm.options import SvmOptions
from tracer.methods.svm.proof import prove
from tracer.methods.svm.selection import choose_C
from tracer.methods.svm.values import NOTES, VALUES, asked
from tracer.solvers.svm import Dual


@method(
    "svm",
    summary="The support vector machine, with a hard or soft margin and any of four kernels",
    data=lambda options: Data.STRINGS if options.reads_strings else Data.LABELLED,
    options=SvmOptions,
    values=VALUES,
    ask=assess.asking(asked),
    notes=NOTES,
    mistakes=MISTAKES,
    solving=margins.solving,
    effort=["support_vectors"],
    trivial=linear.leaves_no_boundary,
    degenerate=versions.undecided,
)
def svm(sheet: Sheet, data: Dataset, options: SvmOptions) -> None:
    options.check(data)
    samples, machine = data.samples(), Machine(data, options)
    kernels.show_on_one_pair(sheet, data, options)
    gram = sheet.let("gram", machine.reported(machine.kernel), routes=lambda: kernels.written_out(data, options))
    sheet.let("signed_gram", number((outer(number(machine.y), number(machine.y)) * gram).value))

    dual = Dual(machine.kernel, machine.y, choose_C(sheet, machine), machine.nu)
    if (optimum := machine.solve(dual)) is None:
        show_inseparable(sheet, data, options)
        return
    propose(sheet, machine, dual, optimum)
    alpha = sheet.let("alpha", machine.reported(optimum.alpha), routes=lambda: solved_by_hand(gram, dual, optimum))
    expansion = Expansion(sheet, samples, alpha, gram, options)
    sheet.decide("support_vectors", [sample.row for _, sample in expansion.support])
    if not machine.alpha_is_unique(dual, optimum):
        sheet.note("alpha-not-unique")

    w = sheet.let("w", linear.combination(alpha, samples)) if options.kernel == "linear" else None
    product_with = expansion if w is None else w.__matmul__
    norm_squared = sheet.let("norm_squared", expansion.norm_squared() if w is None else (w**2).sum())
    b, rho = find_bias(sheet, dual, optimum, samples, alpha, product_with)
    if same(machine.norm_squared(optimum), 0):
        sheet.note("w-is-zero")
    elif norm_squared > 0:
        sheet.let("margin", (2 if rho is None else 2 * rho) / sqrt(norm_squared))

    prove(sheet, dual, optimum, samples, alpha, norm_squared, lambda x: product_with(x) + b, rho)
    classify(sheet, data, expansion, w, b, options)


def classify(sheet: Sheet, data: Dataset, expansion: Expansion, w: Named | None, b: Named, options: SvmOptions) -> None:
    def also_by_support(x: Named, _: Expr) -> None:
        if "query" in x.at:
            sheet.let("dual_score", expansion(x) + b)

    if w is None:
        linear.apply_score(sheet, data, lambda x: expansion(x) + b, drawable=not options.reads_strings)
    else:
        linear.conclude(sheet, data, w, b, per_point=also_by_support, routes=lambda x: [expansion.unrecorded(x) + b])
