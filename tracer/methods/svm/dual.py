"""The SVM through its dual: propose the support vectors, solve for their multipliers, and prove the result optimal."""

from collections.abc import Callable
from dataclasses import dataclass

from tracer.authoring.data import Dataset
from tracer.core.arrays import multiply, outer
from tracer.core.expr import Expr, Named, Unknown, number, sqrt, stack, total
from tracer.core.numbers import Scalar, same
from tracer.core.sheet import Event, Sheet
from tracer.methods.shared import linear, margins
from tracer.methods.svm import kernels
from tracer.methods.svm.bias import find_bias
from tracer.methods.svm.machine import Machine
from tracer.methods.svm.options import SvmOptions
from tracer.methods.svm.proof import prove
from tracer.methods.svm.selection import choose_C
from tracer.solvers.svm import Dual, Optimum


@dataclass(frozen=True)
class SupportVectorsProposed(Event):
    """The rows whose multiplier is between its bounds, and those at the upper one. All others are 0."""

    free: tuple[int, ...]
    at_bound: tuple[int, ...]
    matrix: Expr | None  # with `right_side`, the equations for the free multipliers, then b, then any ρ
    right_side: Expr | None


def svm(sheet: Sheet, data: Dataset, options: SvmOptions) -> None:
    options.check(data)
    samples, machine = data.samples(), Machine(data, options)
    kernels.show_on_one_pair(sheet, data, options)
    gram = sheet.let("gram", machine.reported(machine.kernel))
    sheet.let("signed_gram", number(multiply(outer(machine.y, machine.y), gram.value)))
    dual = Dual(machine.kernel, machine.y, choose_C(sheet, machine), machine.nu)

    if (optimum := machine.solve(dual)) is None:
        _show_inseparable(sheet, data, options)
        return
    _propose(sheet, machine, dual, optimum)
    alpha = sheet.let("alpha", machine.reported(optimum.alpha))
    support = [(alpha[s.row - 1], s) for s in samples if alpha.value[s.row - 1]]
    sheet.decide("support_vectors", tuple(sample.row for _, sample in support))
    if not machine.alpha_is_unique(dual, optimum):
        sheet.note("alpha-not-unique")

    def through_support(x: Expr) -> Expr:
        """w·φ(x), without w."""
        values: list[Expr]
        if isinstance(x, Named) and "row" in x.at:
            values = [gram[sample.row - 1][x.at["row"] - 1] for _, sample in support]
        else:
            values = [kernels.kernel(sample.x, x, options) for _, sample in support]
        if support and not isinstance(x, Unknown) and "query" in sheet.place:
            values = list(sheet.let("kernels", stack(values)))
        return total(a * sample.y * k for (a, sample), k in zip(support, values))

    if options.kernel == "linear":
        zeros = number((0,) * len(data.features))
        w = sheet.let("w", total(a * y * x for a, (_, x, y) in support) if support else zeros)
        product_with: Callable[[Expr], Expr] = w.__matmul__
        norm_squared = sheet.let("norm_squared", (w**2).sum())
    else:
        product_with = through_support
        norm_squared = sheet.let("norm_squared", total(a * y * through_support(x).value for a, (_, x, y) in support))

    b, rho = find_bias(sheet, dual, optimum, samples, product_with)
    if same(machine.norm_squared(optimum), 0):
        sheet.note("w-is-zero")
    elif norm_squared.value > 0:
        sheet.let("margin", (2 if rho is None else 2 * rho) / sqrt(norm_squared))
    prove(sheet, dual, optimum, samples, alpha, norm_squared, lambda x: product_with(x) + b, rho)

    def also_by_support(x: Named, _: Expr) -> None:
        if "query" in x.at:
            sheet.let("dual_score", through_support(x) + b)

    if options.kernel == "linear":
        linear.conclude(sheet, data, w, b, per_point=also_by_support)
    else:
        linear.apply_score(sheet, data, lambda x: through_support(x) + b, drawable=options.takes_numbers)


def _propose(sheet: Sheet, machine: Machine, dual: Dual, optimum: Optimum) -> None:
    """Each free row lies exactly on the margin, and the multipliers meet their equalities: a square linear system."""
    free, y, K, upper = optimum.free, dual.y, dual.kernel, dual.upper or 0
    bound = [i for i, a in enumerate(optimum.alpha) if a and i not in free]
    lines: list[list[Scalar]] = [[*(y[j] * K[i][j] for j in free), 1] for i in free]
    sides = [(y[i] if dual.nu is None else 0) - multiply(upper, sum(y[j] * K[i][j] for j in bound)) for i in free]
    lines.append([*(y[j] for j in free), 0])
    sides.append(-upper * sum(y[j] for j in bound))
    if dual.nu is not None:  # ρ is a further unknown, and Σα = ν a further equation
        lines = [[*line, level] for line, level in zip(lines, [*(-y[i] for i in free), 0])]
        lines.append([*(1 for _ in free), 0, 0])
        sides.append(dual.nu - upper * len(bound))

    matrix = right_side = None
    if len({y[i] for i in free}) >= (1 if dual.nu is None else 2):
        matrix, right_side = machine.reported(tuple(map(tuple, lines))), machine.reported(tuple(sides))
    sheet.emit(SupportVectorsProposed(tuple(i + 1 for i in free), tuple(i + 1 for i in bound), matrix, right_side))


def _show_inseparable(sheet: Sheet, data: Dataset, options: SvmOptions) -> None:
    pos, neg = data.split()
    if twins := next(([p.row, n.row] for p in pos for n in neg if p.x.value == n.x.value), None):
        sheet.note("opposite-twins", rows=sorted(twins))
    if options.kernel == "linear":
        margins.closest_points(sheet, pos, neg, remedies=True)
    else:
        sheet.note("not-separable", point=None, remedies=True)
