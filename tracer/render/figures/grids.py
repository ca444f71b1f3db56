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

        point = numpy.array([grid.ravel() for grid in numpy.broadcast_arrays(*grids)], float)
        zeros = numpy.zeros(point.shape[1])
        with numpy.errstate(all="ignore"):
            for stage in maps:
                point = _at_points(stage, point) + zeros
            values = _at_points(formula[0] if formula.rank else formula, point) + zeros
        return values.reshape(numpy.broadcast(*grids).shape)

    return on_grids


def _at_points(formula: Expr, points: Any) -> Any:
    """An array with the formula's own axes, and then one for the points, which a constant has only one of.

    Vectors stay whole, because a network's formula, entry by entry, grows exponentially with its depth.
    """
    import numpy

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
        "where": lambda x, present: numpy.where(present, x, 0),
    }
    latest: tuple[Expr | None, Any] = (None, None)  # a softmax uses its powers twice running

    def value(expr: Expr) -> Any:
        nonlocal latest
        if expr is not latest[0]:
            latest = expr, worked(expr)
        return latest[1]

    def worked(expr: Expr) -> Any:
        match expr.op, expr.args:
            case _, () if isinstance(expr, Unknown):
                return points[expr.index or slice(len(expr))]
            case _, ():
                return numpy.array(expr.value, float)[..., None]
            case "stack", parts:
                return numpy.array(numpy.broadcast_arrays(*map(value, parts)))
            case "sum", (vector,):
                return value(vector).sum(0)
            case "matmul", (left, right) if right.rank == 1:
                a, b = value(left), value(right)
                return a[..., 0] @ b if a.shape[-1] == 1 else (a * b).sum(-2)
            case (("matmul" | "outer" | "transpose" | "norm"), _):
                return value(spread(expr))
        # The smaller operand is repeated along each row of the larger.
        operands = (numpy.expand_dims(value(arg), tuple(range(arg.rank, expr.rank))) for arg in expr.args)
        return (operations.get(expr.op) or getattr(numpy, expr.op))(*operands)

    return value(formula)
