"""Choosing C from a list, and recording the margin that each gives."""

from functools import cache

from tracer.authoring import Sheet, number, sqrt, total
from tracer.core.arrays import dot, multiply
from tracer.core.expr import unknown
from tracer.core.numbers import Scalar, as_rational, same
from tracer.methods.shared.evaluation import selection
from tracer.methods.svm.kernels import kernel
from tracer.methods.svm.machine import Machine
from tracer.solvers.linear import exactly
from tracer.solvers.svm import Dual, Optimum


def choose_C(sheet: Sheet, machine: Machine) -> Scalar | None:
    options, K, y = machine.options, machine.kernel, machine.y
    if not options.C:
        return None

    def fit(C: Scalar, rows: list[int], guess: list[float] | None = None) -> Optimum:
        dual = Dual(tuple(tuple(K[i][j] for j in rows) for i in rows), tuple(y[i] for i in rows), exactly(C))
        optimum = machine.solve(dual, guess)
        assert optimum is not None, "a soft margin always has an optimum"
        return optimum

    @cache
    def on_all_rows(C: Scalar) -> Optimum:
        return fit(C, list(range(len(y))))

    def mistakes(C: Scalar, held_out: range) -> int:
        whole, rows = on_all_rows(C), list(range(len(y)))
        optimum = whole
        if not whole.free or any(whole.alpha[i] for i in held_out):  # else leaving these out changes nothing
            rows = [i for i in rows if i not in held_out]
            optimum = fit(C, rows, [float(whole.alpha[i]) for i in rows] if len(held_out) == 1 else None)
        signed = multiply(optimum.alpha, tuple(y[i] for i in rows))
        return sum((dot(signed, tuple(K[i][j] for j in rows)) > -optimum.b) != (y[i] > 0) for i in held_out)

    chosen = selection.choose(sheet, "C", options.C, len(y), options.folds, mistakes)
    for count, C in enumerate(options.C if options.C[1:] else (), start=1):
        with sheet.at(choice=count):
            _summarise(sheet, machine, on_all_rows(C))
    sheet.setting("C", chosen)
    return as_rational(chosen) if isinstance(chosen, float) else chosen


def _summarise(sheet: Sheet, machine: Machine, optimum: Optimum) -> None:
    support = [i for i, alpha in enumerate(optimum.alpha) if alpha]
    sheet.decide("support_vectors", tuple(i + 1 for i in support))
    if not same(norm_squared := machine.norm_squared(optimum), 0):
        sheet.let("margin", 2 / sqrt(machine.reported(norm_squared)))
    if not machine.options.reads_strings:
        x = unknown(len(machine.points[0]))
        shares = multiply(optimum.alpha, machine.y)
        terms = (shares[i] * kernel(number(machine.points[i]), x, machine.options) for i in support)
        sheet.define("score", total(terms) + optimum.b)
