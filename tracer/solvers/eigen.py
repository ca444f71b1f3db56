"""Eigenvalues and eigenvectors of symmetric matrices: exact where a fraction or one square root writes them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import mpmath

from tracer.core import sympy
from tracer.core.arrays import Matrix, Vector, add, entries, identity, multiply, subtract, transpose
from tracer.core.numbers import Rational, Scalar, UndefinedError, divide, scalar, sqrt
from tracer.core.precision import precise, solved
from tracer.core.rationals import parts
from tracer.solvers.linear import for_sympy, is_rational, null_space, rank

MOST_EXACT = 8  # the size of a matrix whose characteristic polynomial is worth factorising
_NOISE = 1e-10
_CROWDED = 1e-5  # eigenvalues this near each other or 0, beside the greatest, lose digits in floats
_DIGITS = 80
_FINE_NOISE = 1e-50
_NEARLY_REAL = 0.05  # rounded coefficients can turn a double root into two complex ones


def roots(coefficients: Vector) -> Vector:
    """The roots of a polynomial that has only real ones, greatest first. Its highest power comes first."""
    return _exact_roots(coefficients) if is_rational(coefficients) else _rough_roots(coefficients)


@lru_cache(maxsize=256)
def _exact_roots(coefficients: tuple[int | Rational, ...]) -> Vector:
    found: list[Scalar] = []
    polynomial = sympy.Poly([sympy.QQ(*parts(c)) for c in coefficients], sympy.Dummy(), domain=sympy.QQ)
    for factor, times in polynomial.factor_list()[1]:
        match tuple(map(scalar, factor.all_coeffs())):
            case a, b:
                found += [divide(-b, a)] * times
            case a, b, c if (discriminant := b * b - 4 * a * c) > 0:
                found += [divide(add(-b, sign * sqrt(discriminant)), 2 * a) for sign in (1, -1)] * times
            case _:
                found += _rough_roots(tuple(map(float, factor.monic().all_coeffs()))) * times
    return tuple(sorted(found, reverse=True))


def _rough_roots(coefficients: Vector) -> Vector:
    import numpy  # it is slow to import

    found = numpy.roots([float(c) for c in coefficients])
    if any(abs(root.imag) > _NEARLY_REAL * abs(root) for root in found):
        raise UndefinedError("has a characteristic equation whose roots aren't all real")
    return tuple(sorted((float(root.real) for root in found), reverse=True))


def eigenvalues(matrix: Matrix) -> Vector:
    """Greatest first. Approximate ones that differ by noise alone are made equal."""
    rough = _decomposed(matrix)[0]
    if len(matrix) > MOST_EXACT or not is_rational(matrix) or matrix != transpose(matrix):
        return rough
    exact = _exact_eigenvalues(matrix)
    return tuple(close if isinstance(root, float) else root for root, close in zip(exact, rough))


def has_real_eigenvalues(matrix: Matrix) -> bool:
    """Of any square matrix. Where one is repeated, floats may stray from the real line by a root of their noise."""
    import numpy

    found = numpy.linalg.eigvals([[float(entry) for entry in row] for row in matrix])
    return bool(max(abs(found.imag)) <= 1e-4 * max(abs(found)))


@lru_cache(maxsize=64)
def _exact_eigenvalues(matrix: Matrix) -> Vector:
    return roots(tuple(divide(*parts(c)) for c in for_sympy(matrix).charpoly()))


def eigenspace(matrix: Matrix, near: Scalar) -> list[Vector]:
    """A basis for the eigenvalue that is nearest to the given number."""
    values = eigenvalues(matrix)
    value = min(values, key=lambda each: abs(float(each) - float(near)))
    if is_rational((value,)):
        return null_space(subtract(matrix, multiply(value, identity(len(matrix)))))
    return [vector for each, vector in zip(values, _decomposed(matrix)[1]) if each == value]


def projected(vector: Vector, basis: Sequence[Vector]) -> tuple[float, ...]:
    """The nearest point of the space that the basis spans."""
    import numpy

    columns = numpy.array([[float(entry) for entry in each] for each in basis]).T
    return tuple(map(float, columns @ numpy.linalg.lstsq(columns, [*map(float, vector)], rcond=None)[0]))


@lru_cache(maxsize=64)
def _decomposed(matrix: Matrix) -> tuple[Vector, Matrix]:
    import numpy

    rough = numpy.array([[float(entry) for entry in row] for row in matrix])
    values, vectors = numpy.linalg.eigh((rough + rough.T) / 2)
    if _loses_digits(matrix, values.tolist()):
        return _finely_decomposed(matrix)
    noise = 1e-13 * max(abs(values))
    tidied: list[float] = []
    for value in map(float, values[::-1]):
        is_repeated = bool(tidied) and math.isclose(value, tidied[-1], rel_tol=_NOISE, abs_tol=noise)
        tidied.append(0.0 if abs(value) <= noise else tidied[-1] if is_repeated else value)
    return tuple(tidied), tuple(tuple(0.0 if abs(x) < 1e-14 else float(x) for x in v) for v in vectors.T[::-1])


def _loses_digits(matrix: Matrix, rising: list[float]) -> bool:
    """Whether more digits would help. Eigenvalues that are truly 0 need none."""

    def are_crowded(values: list[float]) -> bool:
        return any(b - a < _CROWDED * rising[-1] for a, b in pairwise([0, *values]))

    if not are_crowded(rising) or float in map(type, entries(matrix)) or matrix != transpose(matrix):
        return False
    return are_crowded(rising[len(matrix) - rank(matrix) :])


def _finely_decomposed(matrix: Matrix) -> tuple[Vector, Matrix]:
    mp = mpmath.MPContext()
    mp.dps = _DIGITS
    values, vectors = mp.eigsy(mp.matrix([[str(precise(entry).fine) for entry in row] for row in matrix]))

    def kept(x: Any, scale: Any = 1) -> Scalar:
        return solved(Rational(str(x))) if abs(x) > _FINE_NOISE * scale else 0.0

    greatest = max(map(abs, values))
    units = tuple(tuple(map(kept, vector)) for vector in vectors.T.tolist())
    return tuple(kept(value, greatest) for value in values)[::-1], units[::-1]
