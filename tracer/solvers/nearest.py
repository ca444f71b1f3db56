"""The nearest points of two convex hulls, in any dimension, by Wolfe's minimum-norm-point method."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from tracer.core.arrays import Matrix, Vector, common_denominator, dot, matmul, multiply, subtract, transpose
from tracer.core.numbers import Scalar, as_rational, divide
from tracer.solvers.linear import is_rational, null_space, solve


class Nearest(NamedTuple):
    """A point of each hull, as weights on the given points (by index), and the vector from the second to the first."""

    first: dict[int, Scalar]
    second: dict[int, Scalar]
    gap: Vector


Pair: TypeAlias = tuple[int, int]  # a first point and a second
Mix: TypeAlias = dict[Pair, Scalar]  # their weights

_WORTH_GUESSING = 40, 4  # points, and features
_MOST_GUESSES = 2000


def nearest_points(first: Sequence[Vector], second: Sequence[Vector]) -> Nearest:
    """Find the shortest vector among all differences of a point in one hull and a point in the other.

    Among many points, a search in floats comes first. The exact one then has little to do but confirm it.
    """
    mix: Mix = {(0, 0): 1}
    if len(first) + len(second) >= _WORTH_GUESSING[0] and len(first[0]) >= _WORTH_GUESSING[1]:
        guess, _ = _search(_RoughHulls(first, second), {(0, 0): 1.0}, range(_MOST_GUESSES))
        shares = {pair: as_rational(weight) for pair, weight in guess.items()}
        mix = {pair: share / sum(shares.values()) for pair, share in shares.items()}
    mix, gap = _search(_Hulls(first, second), mix, count())
    return Nearest(_weights(mix, 0), _weights(mix, 1), gap)


def _search(hulls: "_Hulls", mix: Mix, turns: Iterable[int]) -> tuple[Mix, Vector]:
    for _ in turns:
        reach: Scalar = 0
        while reach != 1:
            # Walk towards the best point of the pairs' affine span, and drop any pair whose weight reaches 0.
            goal = dict(zip(mix, hulls.nearest_in_span(mix)))
            reach, last = min(((divide(mix[p], mix[p] - goal[p]), p) for p in mix if goal[p] < 0), default=(1, None))
            mix = {p: moved for p in mix if p != last and (moved := mix[p] + reach * (goal[p] - mix[p])) > 0}
        gap = hulls.gap(mix)
        if (pair := hulls.closer_pair(gap)) is None or pair in mix:
            break
        mix[pair] = 0
    return mix, gap


class _Hulls:
    def __init__(self, first: Sequence[Vector], second: Sequence[Vector]) -> None:
        self._first, self._second = first, second

    def _differences(self, pairs: Iterable[Pair]) -> Matrix:
        return tuple(subtract(self._first[i], self._second[j]) for i, j in pairs)

    def nearest_in_span(self, pairs: Iterable[Pair]) -> Vector:
        """Weights that add up to 1 and make the shortest combination of the pairs' differences."""
        points = self._differences(pairs)
        system = (*((*line, 1) for line in matmul(points, transpose(points))), (1,) * len(points) + (0,))
        solution = solve(system, (0,) * len(points) + (1,))
        assert solution is not None, "a least-squares problem always has a solution"
        return solution[:-1]

    def gap(self, mix: Mix) -> Vector:
        gap: Vector = matmul(tuple(mix.values()), self._differences(mix))
        return gap

    def closer_pair(self, gap: Vector) -> Pair | None:
        """The points that reach furthest towards the other hull, if they would shorten the gap."""
        along = multiply(common_denominator(gap), gap) if is_rational(gap) else gap  # long fractions are slow to add
        i = min(range(len(self._first)), key=lambda i: dot(along, self._first[i]))
        j = max(range(len(self._second)), key=lambda j: dot(along, self._second[j]))
        return (i, j) if dot(along, subtract(self._first[i], self._second[j])) < dot(along, gap) else None


class _RoughHulls(_Hulls):
    """The same in floats."""

    def __init__(self, first: Sequence[Vector], second: Sequence[Vector]) -> None:
        import numpy

        self._a, self._b = numpy.array(first, dtype=float), numpy.array(second, dtype=float)
        self._noise = 1e-14 * max(abs(self._a).max(), abs(self._b).max())
        self._array, self._least_squares = numpy.array, partial(numpy.linalg.lstsq, rcond=None)

    def _span(self, pairs: Iterable[Pair]) -> tuple[Any, Any]:
        """One of the pairs' differences, and as columns the ways from it to the others."""
        points = self._array([self._a[i] - self._b[j] for i, j in pairs])
        return points[0], (points[1:] - points[0]).T

    def nearest_in_span(self, pairs: Iterable[Pair]) -> Vector:
        origin, ways = self._span(pairs)
        shares = self._least_squares(ways, -origin)[0].tolist()
        return (1.0 - sum(shares), *shares)

    def gap(self, mix: Mix) -> Vector:
        """A narrow gap between far points is what is left when long vectors cancel, so it is made square once more."""
        origin, ways = self._span(mix)
        gap = origin + ways @ list(mix.values())[1:]
        return tuple((gap - ways @ self._least_squares(ways, gap)[0]).tolist())

    def closer_pair(self, gap: Vector) -> Pair | None:
        i, j, length = int((self._a @ gap).argmin()), int((self._b @ gap).argmax()), math.hypot(*gap)
        is_closer = length > self._noise and (self._a[i] - self._b[j]) @ gap < length * (length - self._noise)
        return (i, j) if is_closer else None


def _weights(mix: Mix, side: int) -> dict[int, Scalar]:
    weights: dict[int, Scalar] = {}
    for pair, weight in mix.items():
        weights[pair[side]] = weights.get(pair[side], 0) + weight
    return dict(sorted(weights.items()))


def lie_in_half_space(vectors: Sequence[Vector]) -> bool:
    """Whether some w has w·v ≥ 0 for all the vectors, and w·v > 0 for at least one."""
    remaining = list(dict.fromkeys(v for v in vectors if any(v)))
    while remaining:
        found = nearest_points(remaining, [(0,) * len(remaining[0])])
        if any(found.gap):
            return True
        # Some vectors cancel, so w must be square to each of them. Ask again among the directions that are.
        free = null_space(tuple(remaining[i] for i in found.first))
        flattened = (tuple(dot(v, axis) for axis in free) for v in remaining)
        remaining = list(dict.fromkeys(v for v in flattened if any(v)))
    return False
