"""Choosing C from a list, and recording the margin that each gives."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any

from tracer.authoring import Dataset, InputError, Sheet, number, option, sqrt, total
from tracer.core.arrays import dot, multiply
from tracer.core.expr import unknown
from tracer.core.numbers import Scalar, as_rational
from tracer.methods.shared.evaluation import selection
from tracer.methods.shared.evaluation.rescaling import Rescaler
from tracer.methods.svm.kernels import kernel, rough_kernel_matrix
from tracer.methods.svm.machine import Machine
from tracer.methods.svm.options import SvmOptions
from tracer.solvers.linear import exactly
from tracer.solvers.svm import FEW_ROWS, Dual, Optimum

MOST_WORK = 12_000_000  # fits × rows², which is some seconds
FEW_VALUES = 200  # in a table on which every fit is quick in fractions


def choose_C(sheet: Sheet, data: Dataset, machine: Machine) -> Scalar | None:
    options, y, rescaler = machine.options, machine.y, Rescaler(data)
    if not options.C:
        return None

    def fit(machine: Machine, C: Scalar, rows: list[int], guess: list[float] | None = None) -> Optimum:
        K = machine.kernel
        kept = K if len(rows) == len(K) else tuple(tuple(K[i][j] for j in rows) for i in rows)
        dual = Dual(kept, tuple(y[i] for i in rows), exactly(C))
        optimum = machine.solve(dual, guess)
        assert optimum is not None, "a soft margin always has an optimum"
        return optimum

    @cache
    def on_all_rows(C: Scalar) -> Optimum:
        return fit(machine, C, list(range(len(y))))

    def needs_fit(C: Scalar, held_out: range) -> bool:
        """Leaving out rows that aren't support vectors changes nothing, unless it changes the scale."""
        whole = on_all_rows(C)
        return not whole.free or any(whole.alpha[i] for i in held_out) or bool(rescaler.without(held_out))

    rough = None
    is_large = len(y) > FEW_ROWS or len(y) * len(data.features) > FEW_VALUES
    if options.C[1:] and is_large and len(y) <= selection.MOST_ROWS:
        from tracer.solvers.rough_svm import HeldOut

        blocks = selection.blocks(len(y), options.folds)
        _check_work((block for C in options.C for block in blocks if needs_fit(C, block)), len(y))
        rough = HeldOut(machine.kernel, y)

    def mistakes(C: Scalar, held_out: range) -> int:
        whole, rows = on_all_rows(C), list(range(len(y)))
        optimum, scaled, scaling = whole, machine, rescaler.without(held_out)
        if needs_fit(C, held_out):
            if rough:
                on = HeldOut(_rough_kernel(rescaler.in_floats(scaling), options), y) if scaling else rough
                if (count := on.mistakes(C, held_out)) is not None:
                    return count
            if scaling:
                scaled = Machine(replace(data, rows=scaling.rows()), options)
            rows = [i for i in rows if i not in held_out]
            optimum = fit(scaled, C, rows, [float(whole.alpha[i]) for i in rows] if len(held_out) == 1 else None)
        K, signed = scaled.kernel, multiply(optimum.alpha, tuple(y[i] for i in rows))
        return sum((dot(signed, tuple(K[i][j] for j in rows)) > -optimum.b) != (y[i] > 0) for i in held_out)

    chosen = selection.choose(sheet, "C", options.C, len(y), options.folds, mistakes)
    for count, C in enumerate(options.C if options.C[1:] else (), start=1):
        with sheet.at(choice=count):
            _summarise(sheet, machine, on_all_rows(C))
    sheet.setting("C", chosen)
    return as_rational(chosen) if isinstance(chosen, float) else chosen


def _rough_kernel(points: Any, options: SvmOptions) -> Any:
    if options.kernel == "linear":
        return points @ points.T
    return rough_kernel_matrix(tuple(map(tuple, points.tolist())), options)


def _check_work(held_out: Iterable[range], rows: int) -> None:
    if any(work > MOST_WORK for work in accumulate((rows - len(block)) ** 2 for block in held_out)):
        fault = f"on {rows} rows, cross-validation can fit about {MOST_WORK // rows**2} machines, and this needs more."
        raise InputError(f"{fault} Set `folds` to a small number, such as 5, or list fewer values.", option("C"))


def _summarise(sheet: Sheet, machine: Machine, optimum: Optimum) -> None:
    support = [i for i, alpha in enumerate(optimum.alpha) if alpha]
    sheet.decide("support_vectors", tuple(i + 1 for i in support))
    if not machine.w_is_zero(optimum):
        sheet.let("margin", 2 / sqrt(machine.reported(machine.norm_squared(optimum))))
    if not machine.options.reads_strings:
        x = unknown(len(machine.points[0]))
        shares = multiply(optimum.alpha, machine.y)
        terms = (shares[i] * kernel(number(machine.points[i]), x, machine.options) for i in support)
        sheet.define("score", total(terms) + optimum.b)
