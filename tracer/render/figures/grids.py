"""Formulas as functions on numpy grids, for the curves and regions of a figure."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from tracer.core.expr import Expr, Unknown
from tracer.core.sheet import Record
from tracer.render.lines.rearranging import spread


def maps_of(record: Record) -> list[Expr]:
    """The formulas that lead from the given features to those that the method saw."""
    return [record.formulas[name] for name in ("map", "standardise") if name in record.formulas]


def grid_function(formula: Expr, maps: Sequence[Expr]) -> Callable[..., Any]:
    """A formula in the unknown point, after any maps, as a function of one numpy grid for each axis of a plot."""

    def on_grids(*grids: Any) -> Any:
        import numpy

        zeros = numpy.zeros_like(grids[0])
        with numpy.errstate(all="ignore"):
            for stage in maps:
                grids = tuple(_on_grids(entry, grids) for entry in spread(stage).args)
            return _on_grids(spread(formula[0] if formula.rank else formula), grids) + zeros

    return on_grids


def _on_grids(expr: Expr, grids: Sequence[Any]) -> Any:
    import numpy

    if not expr.args:
        return grids[expr.index[0]] if isinstance(expr, Unknown) else numpy.float64(float(expr.value))
    operations: dict[str, Callable[..., Any]] = {
        "negate": operator.neg,
        "root": lambda x, index: x ** (1 / index),
        "total": lambda *terms: sum(terms),
        "max": lambda *terms: reduce(numpy.maximum, terms),
        "min": lambda *terms: reduce(numpy.minimum, terms),
        "ln": numpy.log,
        "log": lambda x, base: numpy.log(x) / numpy.log(base),
        "sigmoid": lambda x: 1 / (1 + numpy.exp(-x)),
        "step": lambda x, threshold: 1.0 * (x > threshold),
    }
    return (operations.get(expr.op) or getattr(numpy, expr.op))(*(_on_grids(arg, grids) for arg in expr.args))
