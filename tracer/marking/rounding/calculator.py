"""Works an expression as a calculator might, to any precision, and bounds what that can give."""

import math
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from tracer.core import numbers
from tracer.core.arrays import Quantity, entrywise, pairwise
from tracer.core.expr import Expr
from tracer.kinds.digits import Precision
from tracer.marking.rounding.bounds import Bound

Bounds = Any  # a `Bound` for each entry of a quantity


class Calculator:
    """Each operation writes down its operands, so the last result is left for the answer's own rounding."""

    def __init__(self, precision: Precision, operand: Callable[[Expr], Bounds]) -> None:
        self._precision, self._operand = precision, operand
        self._known: dict[Any, tuple[Expr, Bounds]] = {}
        self.written = entrywise(self._write)
        self._entrywise: dict[str, Callable[..., Bounds]] = {
            "add": pairwise(self._add),
            "subtract": pairwise(lambda a, b: self._add(a, -b)),
            "multiply": pairwise(self._multiply),
            "divide": pairwise(self._divide),
            "power": pairwise(self._power),
            "root": pairwise(lambda x, index: self._power(x, Bound(1 / index.centre, is_written=True))),
            "log": pairwise(lambda x, base: self._divide(self._ln(x), self._ln(base))),
            "step": pairwise(self._step),
            "where": pairwise(lambda x, present: x if present.centre else present),
            "negate": entrywise(Bound.__neg__),
            "ln": entrywise(self._ln),
            "sqrt": entrywise(self._sqrt),
            "sigmoid": entrywise(self._sigmoid),
            "abs": entrywise(lambda x: x if x.low >= 0 else -x if x.high <= 0 else x.through(abs)),
            "floor": entrywise(lambda x: self._whole(numbers.floor, x)),
            "ceil": entrywise(lambda x: self._whole(numbers.ceil, x)),
            **{name: entrywise(self._function(getattr(math, name))) for name in ("exp", "tanh", "sin", "cos")},
        }

    def __call__(self, expr: Expr) -> Bounds:
        if id(expr) not in self._known:  # a part that is used twice was rounded once
            self._known[id(expr)] = expr, self._operation(expr) if expr.args else self._operand(expr)
        return self._known[id(expr)][1]

    def _operation(self, expr: Expr) -> Bounds:
        operands = [self(arg) for arg in expr.args]
        match expr.op, operands:
            case "multiply", [pair, last] if expr.args[0].op == "multiply":  # in ηex, either product may come first
                times, (first, second) = self._entrywise["multiply"], map(self, expr.args[0].args)
                return _taking_in(times(pair, last), times(first, times(second, last)))
            case "stack", _:
                return tuple(operands)
            case "transpose", [matrix]:
                return tuple(zip(*matrix))
            case "total", _:
                return reduce(self._entrywise["add"], operands)
            case "sum", [terms]:
                return reduce(self._add, terms or [Bound(0)])
            case "max", _:
                return reduce(pairwise(_greater), operands)
            case "min", _:
                return reduce(pairwise(lambda a, b: -_greater(-a, -b)), operands)
            case "norm", [vector]:
                return self._sqrt(self._dot(vector, vector))
            case "outer", [left, right]:
                return tuple(tuple(self._multiply(a, b) for b in right) for a in left)
            case "matmul", [left, right]:
                return self._matmul(left, right)
        return self._entrywise[expr.op](*operands)

    def _write(self, x: Bound) -> Bound:
        if x.is_written:
            return x
        if x.as_written is None:
            x.as_written = x.written(self._precision)
        return x.as_written

    def _add(self, a: Bound, b: Bound) -> Bound:
        return self._write(a) + self._write(b)

    def _multiply(self, a: Bound, b: Bound) -> Bound:
        return self._write(a) * self._write(b)

    def _divide(self, a: Bound, b: Bound) -> Bound:
        return self._write(a) * self._write(b).through(lambda x: 1 / x, keeps_sign=True)

    def _power(self, base: Bound, exponent: Bound) -> Bound:
        power = self._write(exponent)
        if power.radius:
            return self._multiply(exponent, self._ln(base)).through(math.exp)
        is_whole = power.centre == round(power.centre)
        return self._write(base).through(
            lambda x: math.pow(x if is_whole else max(x, 0), power.centre), power.centre < 0
        )

    def _sqrt(self, x: Bound) -> Bound:
        return self._write(x).through(lambda value: math.sqrt(max(value, 0)))

    def _ln(self, x: Bound) -> Bound:
        return self._write(x).through(math.log, keeps_sign=True)

    def _sigmoid(self, x: Bound) -> Bound:
        """A calculator has no key for it."""
        one = Bound(1, is_written=True)
        return self._divide(one, self._add(one, self._write(-x).through(lambda value: math.exp(min(value, 700)))))

    def _step(self, x: Bound, at: Bound) -> Bound:
        written = self._write(x)
        return Bound.between(float(written.low > at.centre), float(written.high > at.centre))

    def _whole(self, function: Callable[[float], Quantity], x: Bound) -> Bound:
        """Nobody rounds a number before they take its whole part."""
        return Bound.between(function(x.low), function(x.high))

    def _function(self, function: Callable[[float], float]) -> Callable[[Bound], Bound]:
        return lambda x: self._write(x).through(function)

    def _dot(self, left: Iterable[Bound], right: Iterable[Bound]) -> Bound:
        return reduce(self._add, map(self._multiply, left, right))

    def _matmul(self, a: Bounds, b: Bounds) -> Bounds:
        if type(a[0]) is tuple:
            return tuple(self._matmul(row, b) for row in a)
        return tuple(self._dot(a, column) for column in zip(*b)) if type(b[0]) is tuple else self._dot(a, b)


def _greater(a: Bound, b: Bound) -> Bound:
    if a.low >= b.high or b.low >= a.high:
        return a if a.centre >= b.centre else b
    return b + (a + -b).through(lambda x: max(x, 0))


_taking_in = pairwise(lambda bound, other: bound.reaching(other.low, other.high))
