"""Expressions that keep their written form.

sympy reorders `w + η y x` and prints `(4 − (−2))²` as `(4 + 2)²`, so it can't hold the working. An `Expr` keeps its
operands in order, and has its value from the moment it is built.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cmp_to_key, lru_cache, partial, reduce
from types import MappingProxyType
from typing import Any, TypeAlias

from tracer.core import arrays, numbers
from tracer.core.arrays import Quantity, entrywise, pairwise
from tracer.core.numbers import Rational
from tracer.core.precision import GUARDED, LostDigits, mended, order

Place: TypeAlias = Mapping[str, int]  # such as {"epoch": 1, "row": 2}
Operand: TypeAlias = "Expr | numbers.Scalar"

NOWHERE: Place = MappingProxyType({})


def _in_turn(of_two: Callable[[Any, Any], Any]) -> Callable[..., Quantity]:
    extended = pairwise(of_two)
    return lambda *terms: reduce(extended, terms)


def _comparison(relation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], int]:
    return lambda a, b: int(relation(order(a, b), 0))


def _position(extreme: Callable[..., Any]) -> Callable[..., int]:
    """Counted from 1. The first wins a tie."""
    rank = cmp_to_key(order)
    return lambda *terms: extreme(range(len(terms)), key=lambda i: rank(terms[i])) + 1


COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "≤": operator.le,
    "=": operator.eq,
    "≠": operator.ne,
    "≥": operator.ge,
    ">": operator.gt,
}
_OF_TWO_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    **{op: GUARDED[op] for op in ("add", "subtract", "divide", "log")},
    "multiply": numbers.multiply,
    "power": numbers.power,
    "root": lambda x, index: numbers.power(x, numbers.divide(1, index)),
    "step": lambda x, threshold: int(x > threshold),
    "where": lambda x, present: x if present else 0,
    **{sign: _comparison(relation) for sign, relation in COMPARISONS.items()},
}
# These act on each entry by itself, so an entry of the result is the same operation on entries of the operands.
_ENTRYWISE: dict[str, Callable[..., Quantity]] = {
    **{op: pairwise(function) for op, function in _OF_TWO_NUMBERS.items()},
    "multiply": arrays.multiply,
    **{op: entrywise(GUARDED[op]) for op in ("sigmoid", "tanh", "ln", "sin", "cos", "floor", "ceil")},
    "negate": entrywise(operator.neg),
    "abs": entrywise(abs),
    "sqrt": entrywise(numbers.sqrt),
    "exp": entrywise(numbers.exp),
    "sgn": entrywise(lambda x: order(x, 0)),
    "total": _in_turn(GUARDED["add"]),
    "product": _in_turn(lambda a, b: numbers.affordable(numbers.multiply(a, b))),
    "max": _in_turn(GUARDED["max"]),
    "min": _in_turn(GUARDED["min"]),
}
_OPERATIONS: dict[str, Callable[..., Quantity]] = _ENTRYWISE | {
    "stack": lambda *parts: parts,
    "matmul": lambda a, b: arrays.matmul(a, b, GUARDED["matmul"]),
    "outer": arrays.outer,
    "transpose": arrays.transpose,
    "sum": GUARDED["sum"],
    "count": lambda *terms: sum(map(bool, terms)),
    "argmax": _position(max),
    "argmin": _position(min),
    "norm": lambda vector: numbers.sqrt(arrays.dot(vector, vector)),
}
_LEAVING_FRACTIONS = {"sqrt", "root", "exp", "ln", "log", "sin", "cos"}

_allocate = object.__new__
_negate = _OPERATIONS["negate"]


def _operator(op: str, reflected: bool = False) -> Callable[[Expr, Operand], Expr]:
    of_arrays = _OPERATIONS[op]
    of_numbers = _OF_TWO_NUMBERS.get(op, of_arrays)

    def method(self: Expr, other: Operand) -> Expr:
        if not isinstance(other, Expr):
            other = Expr("number", (), other if type(other) is int else arrays.quantity(other))
        if reflected:
            self, other = other, self
        a, b = self.value, other.value
        result = _allocate(Expr)  # twice as quick as calling the class, and this runs for every operation
        result.op = op
        result.args = (self, other)
        try:
            result.value = of_arrays(a, b) if type(a) is tuple or type(b) is tuple else of_numbers(a, b)
        except LostDigits:
            result.value = mended(op, result.args)
        return result

    return method


def _ordering(relation: Callable[[Any, Any], bool]) -> Callable[[Expr, Operand], bool]:
    def method(self: Expr, other: Operand) -> bool:
        a, b = self.value, _as_expr(other).value
        if type(a) is tuple or type(b) is tuple:
            raise TypeError("only single numbers have an order: compare the entries")
        return relation(a, b)

    return method


class Expr:
    """An operation, its operands and its value: a scalar, a vector or a matrix.

    Arithmetic gives another `Expr`, and a comparison compares the values. Shapes that don't fit raise an error.
    """

    __slots__ = ("args", "op", "value")
    __array_ufunc__ = None  # numpy would take it apart

    def __init__(self, op: str, args: tuple[Expr, ...], value: Quantity) -> None:
        self.op = op
        self.args = args
        self.value = value

    __add__, __radd__ = _operator("add"), _operator("add", reflected=True)
    __sub__, __rsub__ = _operator("subtract"), _operator("subtract", reflected=True)
    __mul__, __rmul__ = _operator("multiply"), _operator("multiply", reflected=True)
    __truediv__, __rtruediv__ = _operator("divide"), _operator("divide", reflected=True)
    __pow__, __rpow__ = _operator("power"), _operator("power", reflected=True)
    __matmul__, __rmatmul__ = _operator("matmul"), _operator("matmul", reflected=True)
    __lt__, __le__ = _ordering(operator.lt), _ordering(operator.le)
    __gt__, __ge__ = _ordering(operator.gt), _ordering(operator.ge)

    def __eq__(self, other: object) -> bool:
        return bool(self.value == (other.value if isinstance(other, Expr) else other))

    def __hash__(self) -> int:
        return hash(self.value)

    def __neg__(self) -> Expr:
        return Expr("negate", (self,), _negate(self.value))

    def __abs__(self) -> Expr:
        return apply("abs", self)

    def __float__(self) -> float:
        return float(self.value)

    def __len__(self) -> int:
        return len(self.value)

    def __bool__(self) -> bool:
        """Whether any entry is other than zero."""
        return any(arrays.entries(self.value)) if type(self.value) is tuple else bool(self.value)

    def __iter__(self) -> Iterator[Expr]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, i: int) -> Expr:
        """One entry (or one row of a matrix), written in terms of the operands' entries."""
        i = operator.index(i)  # a slice has no one symbol
        match self.op, self.args:
            case "stack", parts:
                return parts[i]
            case "matmul", (left, right):
                return left[i] @ right if left.rank == 2 else left @ right._column(i)
            case "outer", (left, right):
                return left[i] * right
            case "transpose", (matrix,):
                return matrix._column(i)
            case op, args if op in _ENTRYWISE:
                return apply(op, *(arg[i] if arg.rank else arg for arg in args))
        return leaf(self.value[i])

    def _column(self, j: int) -> Expr:
        return stack(self.args[0][j] if self.op == "transpose" else (row[j] for row in self))

    def __repr__(self) -> str:
        return f"{self.op}{self.args}" if self.args else repr(self.value)

    @property
    def rank(self) -> int:
        """0 for a scalar, 1 for a vector, 2 for a matrix."""
        return 0 if type(self.value) is not tuple else 2 if self.value and type(self.value[0]) is tuple else 1

    @property
    def T(self) -> Expr:
        return Expr("transpose", (self,), arrays.transpose(self.value))

    def sum(self) -> Expr:
        return _sum(self)

    def leaves(self) -> Iterator[Expr]:
        if not self.args:
            yield self
        for arg in self.args:
            yield from arg.leaves()

    def has_drifted(self) -> bool:
        """Whether it rests on a value that was rounded or replaced on the sheet."""
        for arg in self.args:  # noqa: SIM110 (a replay asks at every step, and `any` takes twice as long)
            if arg.has_drifted():
                return True
        return False

    def replace(self, change: Callable[[Expr], Expr]) -> Expr:
        """The same working on other leaves, with its values computed afresh."""
        return apply(self.op, *(arg.replace(change) for arg in self.args)) if self.args else change(self)


class Named(Expr):
    """A value that formulas refer to by a symbol. It has no operands, so a long run holds no history."""

    __slots__ = ("at", "drifted", "index", "name", "origin")

    def __init__(
        self, name: str, value: Quantity, at: Place = NOWHERE, index: tuple[int, ...] = (), drifted: bool = False
    ) -> None:
        self.op = "name"
        self.args = ()
        self.value = value
        self.name = name
        self.at = at
        self.index = index
        self.drifted = drifted  # it was rounded or replaced on the sheet, or rests on a value that was
        self.origin: Expr | None = None  # of an early approximate value: its working, for digits that a float lacks

    def __getitem__(self, i: int) -> Named:
        entry = type(self)(self.name, self.value[i], self.at, (*self.index, i % len(self)), self.drifted)
        entry.origin = self.origin
        return entry

    def has_drifted(self) -> bool:
        return self.drifted

    def __iter__(self) -> Iterator[Named]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return self.id + "".join(f"[{i}]" for i in self.index)

    @property
    def id(self) -> str:
        return value_id(self.at, self.name)


class Unknown(Named):
    """The features of no point in particular. Its value is NaN, which passes through all arithmetic."""

    __slots__ = ()


class Deferred(Expr):
    """Working that is built only if it is looked into, so that a large table of it holds just the values."""

    __slots__ = ("_build", "_drifted")

    def __init__(self, build: Callable[[], Expr], value: Quantity, drifted: bool | None = None) -> None:
        self._build, self.value, self._drifted = build, value, drifted

    def has_drifted(self) -> bool:
        return super().has_drifted() if self._drifted is None else self._drifted

    def __getattr__(self, name: str) -> Any:
        if name not in Expr.__slots__:
            raise AttributeError(name)
        built = self._build()
        self.op, self.args = built.op, built.args
        return getattr(self, name)


def deferred(build: Callable[..., Expr], *arguments: Any) -> Expr:
    return Deferred(partial(build, *arguments), build(*arguments).value)


def value_id(at: Place, name: str) -> str:
    return _prefix(*at.items()) + name if at else name


@lru_cache(maxsize=1024)
def _prefix(*counts: tuple[str, int]) -> str:
    return "".join([f"{key}{count}." for key, count in counts])


def number(value: Quantity) -> Expr:
    """A number, a vector or a matrix that formulas write as it is."""
    return Expr("number", (), arrays.quantity(value))


def leaf(value: Quantity) -> Expr:
    """The same, of a value that needs no converting, and whose entries may be words."""
    return Expr("number", (), value)


def given(name: str, value: Quantity) -> Named:
    """A number, a vector or a matrix that the problem supplies, and that formulas write by the symbol of this name."""
    return Named(name, arrays.quantity(value))


def _as_expr(operand: Operand) -> Expr:
    return operand if isinstance(operand, Expr) else number(operand)


def unknown(size: int, name: str = "x") -> Unknown:
    return Unknown(name, (math.nan,) * size)


def substitute(formula: Expr, point: Expr) -> Expr:
    """A formula in the unknown, taken at a point."""

    def bound(end: Expr) -> Expr:
        return reduce(operator.getitem, end.index, point) if isinstance(end, Unknown) else end

    return formula.replace(bound)


def substitute_roughly(formula: Expr, point: Expr) -> Expr:
    """The same, with roots, logarithms and their like in floats. Over a large table, exact ones are slow."""
    if not formula.args:
        return substitute(formula, point)
    op, args = formula.op, tuple(substitute_roughly(arg, point) for arg in formula.args)
    if op in _LEAVING_FRACTIONS or (op == "power" and not isinstance(args[1].value, int)):
        with suppress(LostDigits):
            return Expr(op, args, _OPERATIONS[op](entrywise(float)(args[0].value), *(arg.value for arg in args[1:])))
    return apply(op, *args)


def apply(op: str, *operands: Operand) -> Expr:
    args = tuple([operand if isinstance(operand, Expr) else number(operand) for operand in operands])
    try:
        return Expr(op, args, _OPERATIONS[op](*[arg.value for arg in args]))
    except LostDigits:
        return Expr(op, args, mended(op, args))


def stack(parts: Iterable[Operand]) -> Expr:
    """A vector of scalars, or a matrix of rows."""
    result = apply("stack", *parts)
    if len({len(part) if type(part) is tuple else None for part in result.value}) > 1:
        raise ValueError("the rows of a matrix must be of one length")
    return result


def total(terms: Iterable[Operand]) -> Expr:
    """The terms added up: 0 if there are none."""
    listed = list(terms) or [0]
    if len(listed) == 1 and isinstance(listed[0], Expr):
        return listed[0]
    return apply("total", *listed)


def mean(terms: Iterable[Operand]) -> Expr:
    listed = list(terms)
    return total(listed) / len(listed)


def product(factors: Iterable[Operand]) -> Expr:
    """The factors multiplied together: 1 if there are none."""
    return reduce(operator.mul, [*map(_as_expr, factors)] or [number(1)])


def maximum(*operands: Operand) -> Expr:
    """The greatest of several operands, or of one vector's entries."""
    return _extreme("max", operands)


def minimum(*operands: Operand) -> Expr:
    """The least of several operands, or of one vector's entries."""
    return _extreme("min", operands)


def _extreme(op: str, operands: tuple[Operand, ...]) -> Expr:
    first, *others = operands
    return apply(op, *(first if not others and isinstance(first, Expr) and first.rank else operands))


def log(x: Operand, base: int) -> Expr:
    return apply("log", x, base)


def _function(op: str) -> Callable[[Operand], Expr]:
    function = _OPERATIONS[op]

    def applied(x: Operand) -> Expr:
        x = x if isinstance(x, Expr) else number(x)
        try:
            return Expr(op, (x,), function(x.value))
        except LostDigits:
            return Expr(op, (x,), mended(op, (x,)))

    return applied


sqrt, exp, ln, sigmoid, tanh, norm = map(_function, ("sqrt", "exp", "ln", "sigmoid", "tanh", "norm"))
floor, ceil, sin, cos, _sum = map(_function, ("floor", "ceil", "sin", "cos", "sum"))
outer, root, step, where = map(_operator, ("outer", "root", "step", "where"))
HALF = number(Rational(1, 2))


@cache
def pi() -> Named:
    return Named("π", numbers.pi())
