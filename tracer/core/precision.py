"""Keeps the digits that floats lose: 1 − σ(35) has no true digit in floats, and 1 − σ(50) is 0.

`GUARDED` holds the operations that can lose digits. Where one does, it raises `LostDigits`, and that entry is worked
again from its expression, in about 460 digits. The result is a `Precise`, so that a later step can use them too.

If the operands were named earlier, and have too few digits between them, their own working is gone through too.

Nearly singular equations lose digits gradually, over many steps. A method that meets them has every step `sharpened`.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import TYPE_CHECKING, Any

import gmpy2
from gmpy2 import mpfr

from tracer.core import arrays, numbers, sympy
from tracer.core.arrays import Quantity, Vector
from tracer.core.numbers import MIXED, Irrational, Precise, Scalar, UndefinedError

if TYPE_CHECKING:
    from tracer.core.expr import Expr

_LOST = 1e-4  # a result this small beside its operands has twelve digits left, which is the most that are shown
_FURTHEST_BACK = 40  # named values whose working is gone through, for one entry
_BITS = 1536
_FINE = gmpy2.context(precision=_BITS)
_WHOLE_FLOAT = gmpy2.context(precision=53)
_CUT_FLOAT = gmpy2.context(precision=40)  # the rest may be noise, in a float that comes from a long run
_CUT_SOLUTION = gmpy2.context(precision=80)
_NOISE = mpfr(2) ** (100 - _BITS)
_NOTHING_LEFT = Precise(0.0, mpfr(0), mpfr(0))


class LostDigits(Exception):
    """An operation on floats can't be trusted with these operands."""


class Saturated(Precise):
    """A unit's output near ±1. Its shortfall is good in floats, which spares a long run most of the reworking."""

    __slots__ = ("shortfall",)
    shortfall: float

    @classmethod
    def short_of(cls, limit: int, shortfall: Scalar) -> Saturated:
        fine = _FINE.sub(limit, limit * shortfall)
        output = cls(float(fine), fine, fine)
        output.shortfall = float(shortfall)
        return output


# These two repeat `numbers.add` and `numbers.subtract`, because a further call would slow every long run.
def _add(a: Scalar, b: Scalar) -> Scalar:
    result = a + b
    if type(result) is MIXED:
        result = float(a) + float(b)
    if type(result) is float and abs(result) < _LOST * math.fabs(a):
        raise LostDigits
    return result


def _subtract(a: Scalar, b: Scalar) -> Scalar:
    result = a - b
    if type(result) is MIXED:
        result = float(a) - float(b)
    if not (type(result) is float and abs(result) < _LOST * math.fabs(a)):
        return result
    if type(a) is int and type(b) is Saturated:
        return a * b.shortfall
    if type(a) is Saturated and type(b) is int:
        return -b * a.shortfall
    raise LostDigits


def _total(*terms: Scalar) -> Scalar:
    result = arrays.total(terms)
    if type(result) is float and abs(result) < _LOST * max(map(float, terms)):
        raise LostDigits
    return result


def _dot(a: Vector, b: Vector) -> Scalar:
    a, b = arrays.alike(a, b)
    result = arrays.dot(a, b)
    if type(result) is float and abs(result) < _LOST * max(map(operator.mul, a, b)):
        raise LostDigits
    return result


def _dot_or_nan(a: Vector, b: Vector) -> Scalar:
    try:
        return _dot(a, b)
    except LostDigits:
        return math.nan


def _divide(a: Scalar, b: Scalar) -> Scalar:
    """A share that is nearly the whole, as in a softmax, is likely to be taken from 1."""
    if not b and isinstance(b, float):
        raise LostDigits
    result = numbers.divide(a, b)
    if type(result) is float and 1 - _LOST < result <= 1:
        raise LostDigits
    return result


def _near_its_root(function: Callable[..., Scalar]) -> Callable[..., Scalar]:
    def guarded(x: Scalar, *base: int) -> Scalar:
        if not x and isinstance(x, float):
            raise LostDigits
        result = function(x, *base)
        if type(result) is float and abs(result) < _LOST:
            raise LostDigits
        return result

    return guarded


def _ln(x: Scalar) -> Scalar:
    return math.log1p(-x.shortfall) if type(x) is Saturated and x > 0 else _guarded_ln(x)


_guarded_ln = _near_its_root(numbers.ln)


def _near_a_whole_number(function: Callable[[Scalar], Scalar]) -> Callable[[Scalar], Scalar]:
    def guarded(x: Scalar) -> Scalar:
        if isinstance(x, float) and math.fabs(math.remainder(x, 1)) <= _LOST * math.fabs(x):
            raise LostDigits
        return function(x)

    return guarded


def _extreme(choose: Callable[..., Scalar]) -> Callable[..., Scalar]:
    """The lesser of 1 and σ(50) isn't exactly 1."""

    def guarded(*terms: Scalar) -> Scalar:
        result = choose(terms)
        if result and not isinstance(result, float) and any(isinstance(x, Precise) and x == result for x in terms):
            raise LostDigits
        return result

    return guarded


def _sigmoid(x: Scalar) -> Scalar:
    result = numbers.sigmoid(x)
    return Saturated.short_of(1, numbers.sigmoid(-x)) if type(result) is float and result > 1 - _LOST else result


def _tanh(x: Scalar) -> Scalar:
    result = numbers.tanh(x)
    if type(result) is float and abs(result) > 1 - _LOST:
        return Saturated.short_of(1 if result > 0 else -1, 2 * numbers.sigmoid(-2 * math.fabs(x)))
    return result


# Each takes single numbers, but for "sum" and "matmul", which take vectors.
GUARDED: dict[str, Callable[..., Scalar]] = {
    "add": _add,
    "subtract": _subtract,
    "total": _total,
    "sum": lambda vector: _total(*vector),
    "matmul": _dot,
    "divide": _divide,
    "sigmoid": _sigmoid,
    "tanh": _tanh,
    "ln": _ln,
    "max": _extreme(max),
    "min": _extreme(min),
    **{op: _near_its_root(getattr(numbers, op)) for op in ("log", "sin", "cos")},
    **{op: _near_a_whole_number(getattr(numbers, op)) for op in ("floor", "ceil")},
}


def mended(op: str, args: Sequence[Expr], index: tuple[int, ...] = ()) -> Quantity:
    """The value of an operation that raised `LostDigits`. Only the entries that lost them are worked again."""
    if op == "matmul" and args[0].rank == args[1].rank == 2 and not index:  # all at once, since they may be many
        rough = arrays.matmul(args[0].value, args[1].value, _dot_or_nan)
        return tuple(
            tuple(x if x == x else mended(op, args, (i, j)) for j, x in enumerate(row)) for i, row in enumerate(rough)
        )
    if (length := _length(op, args, index)) is not None:
        return tuple([mended(op, args, (*index, i)) for i in range(length)])
    if op == "matmul":
        operands: list[Quantity] = [*zip(*[(_at(args[0], i), _at(args[1], j)) for i, j in _pairs(args, index)])]
    else:
        operands = [_at(arg, index[: arg.rank]) for arg in args]
    try:
        return GUARDED[op](*operands)
    except LostDigits:
        return _reworked(op, args, index)


def sharpened(working: Expr, index: tuple[int, ...] = ()) -> Quantity:
    """The value with every float worked again, however gradually it lost its digits."""
    value = _at(working, index)
    if type(value) is tuple:
        return tuple(sharpened(working, (*index, i)) for i in range(len(value)))
    if not (isinstance(value, float) and working.args) or math.isnan(value) or value is _NOTHING_LEFT:
        return value
    return _reworked(working.op, working.args, index)


def precise(x: Scalar) -> Precise:
    """An approximate number that has all the digits of this one."""
    if isinstance(x, Precise):
        return x
    with gmpy2.context(_FINE):
        fine = _exact(x)
    return Precise(float(fine), fine, fine)


def order(a: Scalar, b: Scalar) -> int:
    """−1, 0 or 1, as a is less than b, equal or greater. What differs by a float's noise alone is equal."""
    if not (isinstance(a, float) or isinstance(b, float)) or not math.isclose(a, b, rel_tol=1e-12):
        return (a > b) - (a < b)
    if float in (type(a), type(b)):
        return 0
    first, second = precise(a), precise(b)
    with gmpy2.context(_FINE):
        fine, coarse = _sum(first.fine, -second.fine), _sum(first.coarse, -second.coarse)
        return int(gmpy2.sign(fine)) if abs(fine - coarse) < abs(fine) / 2 else 0


def solved(x: Scalar) -> Scalar:
    """A result of fractions that stood in for other numbers. A 0 is a 0, and the last digits of the rest are noise."""
    fine = precise(x).fine
    return Precise(float(fine), fine, _CUT_SOLUTION.plus(fine)) if x else 0


@arrays.entrywise
def shortened(x: Scalar) -> Scalar:
    """As `affordable`, but a number that has outgrown the digit budget keeps the further digits."""
    return precise(x) if not isinstance(x, float) and isinstance(numbers.affordable(x), float) else x


def _reworked(op: str, args: Sequence[Expr], index: tuple[int, ...]) -> Scalar:
    """Floats whose own working is gone are taken whole, then cut short. What that changes wholly was only noise."""
    with gmpy2.context(_FINE):
        for names in (0, _FURTHEST_BACK):
            reworking = _Reworking(False, names)
            fine = reworking.operation(op, args, index)
            coarse = _Reworking(True, names).operation(op, args, index) if reworking.is_in_doubt else fine
            if not reworking.could_go_back or abs(fine - coarse) < abs(fine) / 10:
                break
    if not gmpy2.is_finite(fine):
        raise UndefinedError(_UNDEFINED.get(op, "divides by zero, or by a number too near zero to tell"))
    if op in ("floor", "ceil"):
        return int(coarse)
    if fine != coarse and not abs(fine - coarse) < abs(fine) / 2:
        return _NOTHING_LEFT
    return Precise(float(fine) or 0.0, fine, coarse)


class _Reworking:
    """Works single entries of expressions at the higher precision."""

    def __init__(self, is_coarse: bool, names: int) -> None:
        self._is_coarse, self._names_left = is_coarse, names
        self._float = _CUT_FLOAT if is_coarse else _WHOLE_FLOAT
        self._done: dict[tuple[int, tuple[int, ...]], Any] = {}
        self.is_in_doubt = False  # it has met a float whose last digits may be noise
        self.could_go_back = False  # to the working of such a float

    def entry(self, expr: Expr, index: tuple[int, ...]) -> Any:
        value = _at(expr, index)
        if not isinstance(value, float):
            return _exact(value)
        if expr.args and value is not _NOTHING_LEFT:
            if (key := (id(expr), index)) not in self._done:
                self._done[key] = self.operation(expr.op, expr.args, index)
            return self._done[key]
        named: Any = expr
        if expr.op == "name" and named.origin is not None and not _is_sure(value):
            whole = (*named.index, *index)
            is_new = (id(named.origin), whole) not in self._done
            if self._names_left or not is_new:
                self._names_left -= is_new
                return self.entry(named.origin, whole)
            self.could_go_back = True
        if isinstance(value, Precise):
            self.is_in_doubt |= not _is_sure(value)
            return value.coarse if self._is_coarse else value.fine
        self.is_in_doubt = True
        return self._float.plus(value)

    def operation(self, op: str, args: Sequence[Expr], index: tuple[int, ...]) -> Any:
        first = args[0]
        match op:
            case "stack":
                return self.entry(args[index[0]], index[1:])
            case "transpose":
                return self.entry(first, index[::-1])
            case "outer":
                return self.entry(first, index[:1]) * self.entry(args[1], index[1:])
            case "matmul":
                return _sum(*[self.entry(first, i) * self.entry(args[1], j) for i, j in _pairs(args, index)])
            case "sum":
                return _sum(*[self.entry(first, (i,)) for i in range(len(first))])
            case "norm":
                return gmpy2.sqrt(_sum(*[self.entry(first, (i,)) ** 2 for i in range(len(first))]))
        operands = [self.entry(arg, index and index[: arg.rank]) for arg in args]
        # Hundreds of digits are slow to find, and mean nothing where the operand has only a float's.
        if self.is_in_doubt and op == "ln":
            return _log(operands[0], self._float)
        if self.is_in_doubt and op == "exp" and abs(operands[0]) > 1:
            return self._float.exp(operands[0])
        return _FUNCTIONS[op](*operands)


def _is_sure(x: float) -> bool:
    return isinstance(x, Precise) and x.coarse is x.fine


def _sum(*terms: Any) -> Any:
    """Exactly 0 where even these digits cancel, as they do in σ(1) + σ(−1) − 1."""
    result = sum(terms)
    return result if abs(result) > _NOISE * max(terms) or result != result else mpfr(0)


def _log(x: Any, precision: Any = _FINE) -> Any:
    return precision.log1p(_sum(x, -1)) if 0.5 < x < 2 else precision.log(x)


def _floor(x: Any) -> Any:
    return gmpy2.floor(x + _NOISE * abs(x))


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "add": _sum,
    "subtract": lambda a, b: _sum(a, -b),
    "total": _sum,
    "multiply": operator.mul,
    "product": lambda *factors: math.prod(factors),
    "divide": operator.truediv,
    "power": operator.pow,
    "root": lambda x, index: x ** (1 / index),
    "negate": operator.neg,
    "max": lambda *terms: max(terms),
    "min": lambda *terms: min(terms),
    "abs": abs,
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "sin": lambda x: _sum(gmpy2.sin(x), x, -x),
    "cos": lambda x: _sum(gmpy2.cos(x), x, -x),
    "sqrt": gmpy2.sqrt,
    "exp": gmpy2.exp,
    "ln": _log,
    "log": lambda x, base: _log(x) / gmpy2.log(base),
    "sigmoid": lambda x: 1 / (1 + gmpy2.exp(-x)),
    "tanh": gmpy2.tanh,
    "where": lambda x, present: x if present else mpfr(0),
}
_UNDEFINED = dict.fromkeys(("ln", "log"), "takes the logarithm of zero, or of a number too near zero to tell")


def _exact(x: Scalar) -> Any:
    return _sum(*[c * _term(term) for term, c in x.terms.items()]) if isinstance(x, Irrational) else mpfr(x)


@lru_cache(maxsize=1024)
def _term(term: Any) -> Any:
    return mpfr(str(sympy.N(term, _BITS // 3)))


def _at(expr: Expr, index: tuple[int, ...]) -> Quantity:
    return reduce(operator.getitem, index, expr.value) if index else expr.value


def _length(op: str, args: Sequence[Expr], index: tuple[int, ...]) -> int | None:
    """How many entries the operation's result has at this index; None if it is a single number there."""
    shapes = [arrays.shape(arg.value) for arg in args]
    shape = () if op == "sum" else shapes[0][:-1] + shapes[1][1:] if op == "matmul" else max(shapes, key=len)
    return shape[len(index)] if len(index) < len(shape) else None


def _pairs(args: Sequence[Expr], index: tuple[int, ...]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The indices of the entries that are multiplied, for one entry of a matrix product."""
    row, column = index[: args[0].rank - 1], index[args[0].rank - 1 :]
    return [((*row, k), (k, *column)) for k in range(len(args[1]))]
