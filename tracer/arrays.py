"""Vectors and matrices as tuples and tuples of rows, whose entries may be any of the kinds in `numbers`."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from tracer.numbers import Scalar, affordable

Vector: TypeAlias = tuple[Scalar, ...]
Matrix: TypeAlias = tuple[Vector, ...]
Value: TypeAlias = Any  # a scalar, a vector or a matrix


def entrywise(function: Callable[[Any], Any]) -> Callable[[Value], Value]:
    """Extend a function of one number to every entry of an array."""

    def extended(a: Value) -> Value:
        if type(a) is not tuple:
            return function(a)
        return tuple(map(extended if a and type(a[0]) is tuple else function, a))

    return extended


def pairwise(function: Callable[[Any, Any], Any]) -> Callable[[Value, Value], Value]:
    """Extend a function of two numbers to arrays. The smaller operand is repeated along each row of the larger."""

    # Written out case by case, because this is the innermost loop of every long run.
    def extended(a: Value, b: Value) -> Value:
        if type(a) is tuple:
            if type(b) is not tuple:
                b = (b,) * len(a)
            elif type(b[0]) is tuple:
                return tuple(map(extended, a, b))
            return tuple(map(extended if type(a[0]) is tuple else function, a, b))
        if type(b) is tuple:
            return tuple(map(extended if type(b[0]) is tuple else function, (a,) * len(b), b))
        return function(a, b)

    return extended


add = pairwise(operator.add)
subtract = pairwise(operator.sub)
multiply = pairwise(operator.mul)


def dot(a: Vector, b: Vector) -> Scalar:
    product: Scalar = sum(map(operator.mul, a, b))
    return product


def matmul(a: Value, b: Value) -> Value:
    if type(b[0]) is tuple:
        columns = transpose(b)
        return tuple([matmul(columns, row) for row in a]) if type(a[0]) is tuple else matmul(columns, a)
    return tuple([sum(map(operator.mul, row, b)) for row in a]) if type(a[0]) is tuple else dot(a, b)


def transpose(matrix: Matrix) -> Matrix:
    return tuple(zip(*matrix))


def outer(a: Vector, b: Vector) -> Matrix:
    return tuple([tuple([x * y for y in b]) for x in a])


def identity(size: int) -> Matrix:
    return tuple(tuple(int(i == j) for j in range(size)) for i in range(size))


def entries(value: Value) -> Iterator[Any]:
    """Every number in the value, row by row."""
    if type(value) is tuple:
        for part in value:
            yield from entries(part)
    else:
        yield value


def is_exact(value: Value) -> bool:
    return all(map(is_exact, value)) if type(value) is tuple else not isinstance(value, float)


def differs(a: Value, b: Value) -> bool:
    """Whether b might not be a: even a float that equals an exact number only approximates something near it."""
    return bool(a != b) or is_exact(a) != is_exact(b)


def within_budget(value: Value) -> Value:
    """The value, with any entry that has outgrown the digit budget made approximate. Floats are passed quickly."""
    if type(value) is not tuple:
        return value if type(value) is float and -1e100 < value < 1e100 else affordable(value)
    for entry in value:
        if type(entry) is not float or not -1e100 < entry < 1e100:
            return tuple(map(within_budget, value))
    return value
