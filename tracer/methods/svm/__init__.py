"""The SVM through its dual: propose the support vectors, solve for their multipliers, and prove the result optimal."""

from tracer.authoring import Data, Dataset, Sheet, method, sqrt
from tracer.core.expr import Named, leaf
from tracer.methods.shared import linear
from tracer.methods.shared.evaluation import assess
from tracer.methods.shared.linear import margins
from tracer.methods.svm import given, kernels
from tracer.methods.svm.bias import find_bias
from tracer.methods.svm.dual import propose, show_inseparable, solved_by_hand
from tracer.methods.svm.machine import Machine
from tracer.methods.svm.mistakes import MISTAKES
from tracer.methods.svm.options import SvmOptions
from tracer.methods.svm.proof import prove
from tracer.methods.svm.selection import choose_C
from tracer.methods.svm.values import NOTES, VALUES, asked
from tracer.methods.svm.versions import degenerate, move_rows, redraw_line
from tracer.methods.svm.weights import Weights
from tracer.solvers.svm import Dual, signed

_MOST_ROWS_SUMMED = 100  # with more, a row's score comes from the solver, and has no term for each support vector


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
    effort=["support_vectors", "violators"],
    trivial=linear.leaves_no_boundary,
    degenerate=degenerate,
    draw=redraw_line,
    draw_table=move_rows,
    draws_table=lambda options: options.alpha is not None,
)
def svm(sheet: Sheet, data: Dataset, options: SvmOptions) -> None:
    options.check(data)
    if options.w is not None:
        given.assess_line(sheet, data, options)
        return
    machine = Machine(data, options)
    kernels.show_on_one_pair(sheet, data, options)
    gram = sheet.let("gram", machine.reported(machine.kernel), routes=lambda: kernels.written_out(data, options))
    sheet.let(
        "signed_gram", leaf(machine.signed_kernel if gram.value is machine.kernel else signed(gram.value, machine.y))
    )
    if options.alpha is not None:
        given.apply_multipliers(sheet, data, machine, gram, options)
        return

    dual = Dual(machine.kernel, machine.y, choose_C(sheet, data, machine), machine.nu)
    if (optimum := machine.solve(dual)) is None:
        show_inseparable(sheet, data, options)
        return
    if machine.in_floats:
        sheet.note("solved-in-floats")
    if machine.has_lost_digits(optimum):
        sheet.keeps_digits = True
        dual, optimum = machine.solve_finely(dual, optimum)
        gram = gram if gram.drifted or machine.in_floats else Named("gram", machine.reported(dual.kernel).value)
    propose(sheet, machine, dual, optimum)
    alpha = sheet.let("alpha", machine.reported(optimum.alpha), routes=lambda: solved_by_hand(gram, dual, optimum))
    if not machine.alpha_is_unique(dual, optimum):
        sheet.note("alpha-not-unique")

    is_long = machine.in_floats or len(alpha) > _MOST_ROWS_SUMMED
    known = machine.reported(optimum.products) if is_long and not (alpha.drifted or gram.drifted) else None
    weights = Weights(sheet, data, alpha, gram, options, known)
    b, rho = find_bias(sheet, dual, optimum, weights)
    if machine.w_is_zero(optimum):
        sheet.note("w-is-zero")
    elif weights.norm_squared > 0:
        sheet.let("margin", (2 if rho is None else 2 * rho) / sqrt(weights.norm_squared))

    prove(sheet, dual, optimum, weights, b, rho)
    weights.classify(b)
