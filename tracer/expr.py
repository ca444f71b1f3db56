"""Expressions that keep their written form.

sympy reorders `w + η y x` and prints `(4 − (−2))²` as `(4 + 2)²`, so it can't hold the working. An `Expr` keeps its
operands in order, and has its value from the moment it is built.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from types import MappingProxyType
from typing import TypeAlias

from tracer import arrays, numbers
from tracer.arrays import Value, entrywise, pairwise

Place: TypeAlias = Mapping[str, int]  # such as {"epoch": 1, "row": 2}
Operand: TypeAlias = "Expr | numbers.Scalar"

NOWHERE: Place = MappingProxyType({})

# These act on each entry by itself, so an entry of the result is the same operation on entries of the operands.
ENTRYWISE: dict[str, Callable[..., Value]] = {
    "add": arrays.add,
    "subtract": arrays.subtract,
    "multiply": arrays.multiply,
    "divide": pairwise(numbers.divide),
    "power": pairwise(numbers.power),
    "root": pairwise(lambda x, index: numbers.power(x, numbers.divide(1, index))),
    "negate": entrywise(operator.neg),
    "total": lambda *terms: reduce(arrays.add, terms),
    "max": lambda *terms: reduce(pairwise(max), terms),
    "abs": entrywise(abs),
    "sqrt": entrywise(numbers.sqrt),
    "exp": entrywise(numbers.exp),
    "ln": entrywise(numbers.ln),
    "sigmoid": entrywise(numbers.sigmoid),
    "tanh": entrywise(numbers.tanh),
    "step": pairwise(lambda x, threshold: int(x > threshold)),
    "where": pairwise(lambda x, present: x if present else 0),
}
OPERATIONS: dict[str, Callable[..., Value]] = ENTRYWISE | {
    "stack": lambda *parts: parts,
    "matmul": arrays.matmul,
    "outer": arrays.outer,
    "transpose": arrays.transpose,
    "sum": sum,
    "norm": lambda vector: numbers.sqrt(arrays.dot(vector, vector)),
}


_allocate = object.__new__


def _operator(op: str, reflected: bool = False) -> Callable[[Expr, Operand], Expr]:
    function = OPERATIONS[op]

    def method(self: Expr, other: Operand) -> Expr:
        if not isinstance(other, Expr):
            other = Expr("number", (), other)
        if reflected:
            self, other = other, self
        result = _allocate(Expr)  # twice as quick as calling the class, and this runs for every operation
        result.op, result.args, result.value = op, (self, other), function(self.value, other.value)
        return result

    return method


class Expr:
    """An operation, its operands and its value: a scalar, a vector or a matrix."""

    __slots__ = ("args", "op", "value")

    def __init__(self, op: str, args: tuple[Expr, ...], value: Value) -> None:
        self.op = op
        self.args = args
        self.value = value

    __add__, __radd__ = _operator("add"), _operator("add", reflected=True)
    __sub__, __rsub__ = _operator("subtract"), _operator("subtract", reflected=True)
    __mul__, __rmul__ = _operator("multiply"), _operator("multiply", reflected=True)
    __truediv__, __rtruediv__ = _operator("divide"), _operator("divide", reflected=True)
    __pow__ = _operator("power")
    __matmul__ = _operator("matmul")

    def __neg__(self) -> Expr:
        return apply("negate", self)

    def __abs__(self) -> Expr:
        return apply("abs", self)

    def __float__(self) -> float:
        return float(self.value)

    def __len__(self) -> int:
        return len(self.value)

    def __bool__(self) -> bool:
        """Whether any entry is other than zero."""
        return any(arrays.entries(self.value))

    def __iter__(self) -> Iterator[Expr]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, i: int) -> Expr:
        """One entry (or one row of a matrix), written in terms of the operands' entries."""
        match self.op, self.args:
            case "stack", parts:
                return parts[i]
            case "matmul", (left, right):
                return left[i] @ right if left.rank == 2 else left @ right.T[i]
            case "outer", (left, right):
                return left[i] * right
            case "transpose", (matrix,):
                return stack(row[i] for row in matrix)
            case op, args if op in ENTRYWISE:
                return apply(op, *(arg[i] if arg.rank else arg for arg in args))
        return number(self.value[i])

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
        return Expr("sum", (self,), sum(self.value))

    def leaves(self) -> Iterator[Expr]:
        if not self.args:
            yield self
        for arg in self.args:
            yield from arg.leaves()

    def replace(self, leaf: Callable[[Expr], Expr]) -> Expr:
        """The same working on other leaves, with its values computed afresh."""
        return apply(self.op, *(arg.replace(leaf) for arg in self.args)) if self.args else leaf(self)


class Named(Expr):
    """A value that formulas refer to by a symbol. It forgets its own working, so a long run holds no history."""

    __slots__ = ("at", "drifted", "index", "name")

    def __init__(
        self, name: str, value: Value, at: Place = NOWHERE, index: tuple[int, ...] = (), drifted: bool = False
    ) -> None:
        self.op = "name"
        self.args = ()
        self.value = value
        self.name = name
        self.at = at
        self.index = index
        self.drifted = drifted  # it was rounded or replaced on the sheet, or rests on a value that was

    def __getitem__(self, i: int) -> Named:
        return type(self)(self.name, self.value[i], self.at, (*self.index, i % len(self)), self.drifted)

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


def value_id(at: Place, name: str) -> str:
    return "".join([f"{key}{count}." for key, count in at.items()]) + name


def number(value: Value) -> Expr:
    return Expr("number", (), value)


def unknown(size: int, name: str = "x") -> Unknown:
    return Unknown(name, (math.nan,) * size)


def substitute(formula: Expr, point: Expr) -> Expr:
    """A formula in the unknown, taken at a point."""

    def bound(leaf: Expr) -> Expr:
        return reduce(operator.getitem, leaf.index, point) if isinstance(leaf, Unknown) else leaf

    return formula.replace(bound)


def apply(op: str, *operands: Operand) -> Expr:
    args = tuple([operand if isinstance(operand, Expr) else number(operand) for operand in operands])
    return Expr(op, args, OPERATIONS[op](*[arg.value for arg in args]))


def stack(parts: Iterable[Operand]) -> Expr:
    """A vector of scalars, or a matrix of rows."""
    return apply("stack", *parts)


def total(terms: Iterable[Operand]) -> Expr:
    """The terms added up: 0 if there are none."""
    listed = list(terms) or [0]
    if len(listed) == 1 and isinstance(listed[0], Expr):
        return listed[0]
    return apply("total", *listed)


def mean(terms: Iterable[Operand]) -> Expr:
    listed = list(terms)
    return total(listed) / len(listed)


def maximum(*operands: Operand) -> Expr:
    return apply("max", *operands)


def _function(op: str) -> Callable[[Expr], Expr]:
    function = OPERATIONS[op]
    return lambda x: Expr(op, (x,), function(x.value))


sqrt, exp, ln, sigmoid, tanh, norm = map(_function, ("sqrt", "exp", "ln", "sigmoid", "tanh", "norm"))
outer, root, step, where = map(_operator, ("outer", "root", "step", "where"))
HALF = number(Fraction(1, 2))
