"""Vectors and matrices as tuples and tuples of rows, whose entries may be any of the kinds in `numbers`."""

import math
import operator
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import reduce
from itertools import chain, repeat
from typing import Any, TypeAlias

from tracer.core import numbers
from tracer.core.numbers import LARGEST, Irrational, Precise, Rational, Scalar, affordable

Vector: TypeAlias = tuple[Scalar, ...]
Matrix: TypeAlias = tuple[Vector, ...]
Quantity: TypeAlias = Any  # a scalar, a vector or a matrix

_EXACT = {int, Rational, Irrational}
_KINDS = _EXACT | {float, Precise}
_PYTHONS = {int, float}
_LEAST, _MOST = Rational(-(10**99)), Rational(10**99)
_LONG = 20  # entries, from which one pass in C beats a loop
_MANY_PRODUCTS = 15_000  # from here on, numpy is worth importing


class ShapeError(ValueError):
    def __init__(self, a: Quantity, b: Quantity) -> None:
        super().__init__(a, b)

    def __str__(self) -> str:
        return "{} entries can't be paired with {}".format(*map(len, self.args))


def quantity(given: object) -> Quantity:
    """Numbers as anyone might hold them, in lists or numpy arrays too, as the tuples and kinds that are used here."""
    if type(given) in _KINDS:
        return given
    if isinstance(given, str | Mapping | Set) or not isinstance(given, Iterable):
        return numbers.scalar(given)
    if type(given) is tuple and _KINDS.issuperset(map(type, given)):
        return given
    listed = tuple(map(quantity, given))
    lengths = {len(part) if type(part) is tuple else None for part in listed}
    if len(lengths) > 1 and (None in lengths or type(given) is not tuple):  # a recorded value may be ragged
        raise ValueError(f"the rows of {given!r} differ in length")
    return listed


def entrywise(function: Callable[[Any], Any]) -> Callable[[Quantity], Quantity]:
    """Extend a function of one number to every entry of an array."""

    def extended(a: Quantity) -> Quantity:
        if type(a) is not tuple:
            return function(a)
        return tuple(map(extended if a and type(a[0]) is tuple else function, a))

    return extended


def pairwise(function: Callable[[Any, Any], Any]) -> Callable[[Quantity, Quantity], Quantity]:
    """Extend a function of two numbers to arrays. The smaller operand is repeated along each row of the larger."""

    # Written out case by case, because this is the innermost loop of every long run.
    def extended(a: Quantity, b: Quantity) -> Quantity:
        if type(a) is tuple:
            if type(b) is not tuple:
                b = (b,) * len(a)
            elif len(a) != len(b):
                raise ShapeError(a, b)
        elif type(b) is tuple:
            a = (a,) * len(b)
        else:
            return function(a, b)
        each = extended if a and (type(a[0]) is tuple or type(b[0]) is tuple) else function
        if len(a) == 2:  # the plane, where most worked problems lie: setting up a loop would take longer than the work
            return each(a[0], b[0]), each(a[1], b[1])
        return (each(a[0], b[0]),) if len(a) == 1 else tuple(map(each, a, b))

    return extended


add = pairwise(numbers.add)
subtract = pairwise(numbers.subtract)
_multiply = pairwise(numbers.multiply)


def multiply(a: Quantity, b: Quantity) -> Quantity:
    """As the others, but a long array is scaled in one pass where the result is in floats."""
    factor, array = (b, a) if type(a) is tuple else (a, b)
    if type(array) is not tuple or type(factor) is tuple or not (array and factor):
        return _multiply(a, b)
    if type(array[0]) is tuple:
        return tuple([multiply(factor, row) for row in array])
    if len(array) < _LONG or not (isinstance(factor, float) or _is_rough(array)):
        return _multiply(a, b)
    rough = float(factor)
    return tuple([rough * float(x) if x else numbers.multiply(factor, x) for x in array])


def alike(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """Vectors whose entries have the same products, but quicker: a fraction times a float is slow."""
    if len(a) >= _LONG:
        if type(b[-1]) is Rational and _is_rough(a):
            return a, _in_floats(b)
        if type(a[-1]) is Rational and _is_rough(b):
            return _in_floats(a), b
    return a, b


def _in_floats(vector: Vector) -> Vector:
    """An exact 0 stays, since it makes any product exact."""
    return tuple([float(x) if x else x for x in vector])


def _is_rough(vector: Vector) -> bool:
    """Whether every entry is a float, or 0."""
    return _EXACT.isdisjoint(map(type, filter(None, vector)))


def total(terms: Iterable[Scalar]) -> Scalar:
    listed = tuple(terms)
    start: Scalar = 0
    return sum(listed, start) if {int, Rational}.issuperset(map(type, listed)) else reduce(numbers.add, listed, start)


def dot(a: Vector, b: Vector) -> Scalar:
    if len(a) != len(b):
        raise ShapeError(a, b)
    # Python's own arithmetic is right unless it mixes fractions with floats, or an exact 0 cancels every float.
    product: Scalar = sum(map(operator.mul, a, b))
    if type(product) is float:
        for x, y in zip(a, b):
            if x and y and (isinstance(x, float) or isinstance(y, float)):
                return product
    elif type(product) in _KINDS:
        return product
    return total(map(numbers.multiply, a, b))


def matmul(a: Quantity, b: Quantity, dot: Callable[[Vector, Vector], Scalar] = dot) -> Quantity:
    if type(b[0]) is tuple:
        columns = transpose(b)
        if type(a[0]) is tuple and len(a) * len(b) * len(columns) > _MANY_PRODUCTS:
            return _large_product(a, columns, dot)
        return tuple([matmul(columns, row, dot) for row in a]) if type(a[0]) is tuple else matmul(columns, a, dot)
    return tuple(map(dot, a, repeat(b))) if type(a[0]) is tuple else dot(a, b)


def _large_product(rows: Matrix, columns: Matrix, dot: Callable[[Vector, Vector], Scalar]) -> Matrix:
    """The same values as each row's dot product with each column, but with the kinds of number settled once."""
    kinds = [set(map(type, chain.from_iterable(side))) for side in (rows, columns)]
    if len(rows[0]) == len(columns[0]) and kinds[0] | kinds[1] <= {int, Rational}:
        scales = [common_denominator(chain(*side)) for side in (rows, columns)]
        if math.prod(scales) < LARGEST**10:
            return _product_in_whole_numbers((rows, columns), scales)
    elif len(rows[0]) == len(columns[0]) and (all(map(_is_rough, rows)) or all(map(_is_rough, columns))):
        return _product_in_floats(rows, columns, dot)
    return tuple([tuple([dot(row, column) for column in columns]) for row in rows])


def _product_in_floats(rows: Matrix, columns: Matrix, dot: Callable[[Vector, Vector], Scalar]) -> Matrix:
    """An entry whose terms nearly cancel is left to `dot`, which may know that it is 0, or keep more digits."""
    import numpy

    a, b = numpy.array(rows, float), numpy.array(columns, float).T
    product = a @ b
    lines = product.tolist()
    for i, j in numpy.argwhere(~(abs(product) > 1e-4 * (abs(a) @ abs(b)))).tolist():
        lines[i][j] = dot(rows[i], columns[j])
    return tuple(map(tuple, lines))


def _product_in_whole_numbers(sides: Sequence[Quantity], scales: Sequence[int]) -> Matrix:
    import numpy

    left, right = ([int(entry * scale) for line in side for entry in line] for side, scale in zip(sides, scales))
    length, scale = len(sides[0][0]), math.prod(scales)
    fits = length * (max(map(abs, left)) + 1) * (max(map(abs, right)) + 1) < 2**63
    a, b = (numpy.array(side, numpy.int64 if fits else object).reshape(-1, length) for side in (left, right))
    return tuple([tuple(line if scale == 1 else map(Rational, line, repeat(scale))) for line in (a @ b.T).tolist()])


def common_denominator(rationals: Iterable[Any]) -> int:
    return math.lcm(*{int(entry.denominator) for entry in rationals})


def transpose(matrix: Matrix) -> Matrix:
    return tuple(zip(*matrix))


def outer(a: Vector, b: Vector) -> Matrix:
    return tuple(map(multiply, a, repeat(b)))


def identity(size: int) -> Matrix:
    return tuple(tuple(int(i == j) for j in range(size)) for i in range(size))


def entries(value: Quantity) -> Iterator[Any]:
    """Every number in the value, row by row."""
    if type(value) is tuple:
        for part in value:
            yield from entries(part)
    else:
        yield value


def shape(value: Quantity) -> tuple[int, ...]:
    return (len(value), *shape(value[0] if value else 0)) if type(value) is tuple else ()


def is_exact(value: Quantity) -> bool:
    if type(value) is not tuple:
        return not isinstance(value, float)
    kinds = set(map(type, value))
    return kinds <= _EXACT or (float not in kinds and all(map(is_exact, value)))


def differs(a: Quantity, b: Quantity) -> bool:
    """Whether b might not be a: even a float that equals an exact number only approximates something near it."""
    return bool(a != b) or is_exact(a) != is_exact(b)


def within_budget(value: Quantity) -> Quantity:
    """The value, with any entry that has outgrown the digit budget made approximate. Most pass quickly."""
    if type(value) is not tuple:
        return value if type(value) in _PYTHONS and -1e99 < value < 1e99 else affordable(value)
    if len(value) > _LONG:
        with suppress(TypeError, OverflowError):
            array("q", value)  # holds only whole numbers of 64 bits
            return value
    for entry in value:
        if type(entry) is float:
            if -1e99 < entry < 1e99:
                continue
        elif type(entry) is int:
            if entry.bit_length() < 320:
                continue
        elif type(entry) is tuple:
            if within_budget(entry) is entry:
                continue
        elif type(entry) is Rational and 1 < entry.denominator <= LARGEST and _LEAST < entry < _MOST:
            continue
        return tuple(map(within_budget, value))
    return value
