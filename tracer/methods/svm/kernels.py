"""Kernels: dot products in a space of features that is never built, except to show that it exists."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, repeat
from operator import mul
from typing import cast

import gmpy2

from tracer.authoring import Dataset, Event, Expr, Sheet, exp, number, product, sqrt, stack, total
from tracer.core.arrays import Matrix, subtract
from tracer.core.expr import leaf, substitute, unknown
from tracer.core.numbers import Rational, Scalar
from tracer.core.precision import precise
from tracer.methods.svm.options import SvmOptions

MOST_FEATURES_SHOWN = 20
MOST_ROWS_BY_HAND = 10
_SIXTY_DIGITS = gmpy2.context(precision=200)


@dataclass(frozen=True)
class KernelShown(Event):
    rows: tuple[int, int]
    kernel: Expr


@dataclass(frozen=True)
class SubstringsCounted(Event):
    text: str
    counts: dict[str, int]


def kernel(x: Expr, z: Expr, options: SvmOptions) -> Expr:
    """K(x, z), as it is written."""
    if options.kernel == "rbf":
        return exp(-(options.gamma * ((x - z) ** 2).sum()))
    if options.kernel == "spectrum":
        ours, theirs = (substrings(text.value[0], options.length) for text in (x, z))
        return total(number(ours[shared]) * theirs[shared] for shared in sorted(ours.keys() & theirs.keys()))
    return _of_products(x @ z, options)


def _of_products(products: Expr, options: SvmOptions) -> Expr:
    if options.kernel == "linear":
        return products
    scaled = products if options.gamma == 1 else options.gamma * products
    return (scaled + options.coef0 if options.coef0 else scaled) ** options.degree


def kernel_matrix(points: Matrix, options: SvmOptions, exp: Callable[[Scalar], Scalar] = math.exp) -> Matrix:
    """K for every pair of points. For numbers, it all follows from one matrix product."""
    if options.kernel == "spectrum":
        counts = [substrings(str(text), options.length) for (text,) in points]
        half = [[_shared(a, b) for b in counts[: i + 1]] for i, a in enumerate(counts)]
        return tuple((*row, *(later[i] for later in half[i + 1 :])) for i, row in enumerate(half))
    products = leaf(points) @ leaf(points).T
    if options.kernel != "rbf":
        return cast(Matrix, _of_products(products, options).value)
    # A system in powers of e has no short solution, so the solver gets floats.
    squares = [row[i] for i, row in enumerate(products.value)]
    return tuple(
        tuple(exp(-options.gamma * (own + other - 2 * both)) for other, both in zip(squares, row))
        for own, row in zip(squares, products.value)
    )


def _shared(a: Counter[str], b: Counter[str]) -> int:
    return sum(map(mul, a.values(), map(b.get, a, repeat(0))))


def rough_kernel_matrix(points: Matrix, options: SvmOptions) -> Matrix:
    """The same in floats, for any kernel but the linear one, on many points."""
    import numpy

    if options.kernel == "spectrum":
        return tuple(tuple(map(float, row)) for row in kernel_matrix(points, options))
    X, gamma = numpy.array(points, dtype=float), float(options.gamma)
    with numpy.errstate(over="ignore"):  # the caller refuses what is too large
        if options.kernel == "rbf":
            X = numpy.array([subtract(x, points[0]) for x in points], dtype=float)  # an offset would cost digits
            K = numpy.exp([-gamma * ((X - x) ** 2).sum(1) for x in X])
        else:
            K = (gamma * (X @ X.T) + float(options.coef0)) ** options.degree
    return tuple(map(tuple, K.tolist()))


def dimension(points: Matrix, options: SvmOptions) -> int:
    """How many of the points can be independent in the space of features."""
    if options.kernel == "spectrum":
        return min(len({piece for (text,) in points for piece in substrings(str(text), options.length)}), len(points))
    if options.kernel != "polynomial":
        return len(points[0]) if options.kernel == "linear" else len(points)
    slots = len(points[0]) + bool(options.coef0)
    return min(math.comb(slots + options.degree - 1, options.degree), len(points))


def long_exp(x: Scalar) -> Rational:
    return Rational(_SIXTY_DIGITS.exp(precise(x).fine))


def written_out(data: Dataset, options: SvmOptions) -> Iterator[Expr]:
    """The same matrix with its working, if it is of a size to be worked by hand."""
    if len(data.rows) <= MOST_ROWS_BY_HAND:
        yield stack(stack(kernel(x, z, options) for z in data.rows) for x in data.rows)


def substrings(text: str, length: int) -> Counter[str]:
    return Counter(text[start : start + length] for start in range(len(text) - length + 1))


def show_on_one_pair(sheet: Sheet, data: Dataset, options: SvmOptions) -> None:
    x, z = data.rows[:2]
    if options.kernel == "spectrum":
        for point in data.rows + data.queries:
            with sheet.at(**point.at):
                text = point.value[0]
                sheet.emit(SubstringsCounted(text, dict(sorted(substrings(text, options.length).items()))))
    sheet.emit(KernelShown((1, 2), sheet.let("pair.kernel", kernel(x, z, options))))

    if options.kernel == "polynomial" and (phi := _monomials(len(x), options)) is not None:
        sheet.define("phi", phi)
        first, second = sheet.let("pair.first", substitute(phi, x)), sheet.let("pair.second", substitute(phi, z))
        sheet.let("pair.product", first @ second)


def _monomials(size: int, options: SvmOptions) -> Expr | None:
    """The φ of a polynomial kernel: each term of its multinomial expansion, split evenly between x and z."""
    slots = size + bool(options.coef0)  # the last stands for the constant
    if math.comb(slots + options.degree - 1, options.degree) > MOST_FEATURES_SHOWN:
        return None
    features = []
    for chosen in combinations_with_replacement(range(slots), options.degree):
        powers = Counter(chosen)
        ways = math.factorial(options.degree) // math.prod(map(math.factorial, powers.values()))
        constants = powers.pop(size, 0)
        scale = number(options.gamma) ** (options.degree - constants) * number(options.coef0 or 1) ** constants
        coefficient = sqrt(ways * scale)
        factors = [unknown(size)[j] ** p if p > 1 else unknown(size)[j] for j, p in powers.items()]
        if coefficient.value != 1 or not factors:
            factors.insert(0, number(coefficient.value))
        features.append(product(factors))
    return stack(features)
