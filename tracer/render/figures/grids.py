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
                point = _AtPoints(point)(stage) + zeros
            values = _AtPoints(point)(formula[0] if formula.rank else formula) + zeros
        return values.reshape(numpy.broadcast(*grids).shape)

    return on_grids


class _AtPoints:
    """Gives a formula's values, in an array with its own axes and then one for the points. A constant has one point.

    Vectors stay whole, because a network's formula, entry by entry, grows exponentially with its depth.
    """

    def __init__(self, points: Any) -> None:
        self._points = points
        self._latest: tuple[Expr | None, Any] = (None, None)  # a softmax uses its powers twice running

    def __call__(self, expr: Expr) -> Any:
        if expr is not self._latest[0]:
            self._latest = expr, self._worked(expr)
        return self._latest[1]

    def _worked(self, expr: Expr) -> Any:
        import numpy

        match expr.op, expr.args:
            case _, () if isinstance(expr, Unknown):
                return self._points[expr.index or slice(len(expr))]
            case _, ():
                return numpy.array(expr.value, float)[..., None]
            case "stack", parts:
                return numpy.array(numpy.broadcast_arrays(*map(self, parts)))
            case "sum", (vector,):
                return self(vector).sum(0)
            case "matmul", (left, right) if right.rank == 1:
                a, b = self(left), self(right)
                return a[..., 0] @ b if a.shape[-1] == 1 else (a * b).sum(-2)
            case (("matmul" | "outer" | "transpose" | "norm"), _):
                return self(spread(expr))
        # The smaller operand is repeated along each row of the larger.
        operands = (numpy.expand_dims(self(arg), tuple(range(arg.rank, expr.rank))) for arg in expr.args)
        return _entrywise(expr.op)(*operands)


def _entrywise(op: str) -> Callable[..., Any]:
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
    return operations.get(op) or getattr(numpy, op)
