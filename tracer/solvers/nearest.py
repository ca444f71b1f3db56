"""The nearest points of two convex hulls, in any dimension, by Wolfe's minimum-norm-point method."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from tracer.core.arrays import Vector, dot, entrywise, matmul, subtract
from tracer.core.numbers import Scalar, as_rational, divide
from tracer.solvers.linear import null_space, solve


class Nearest(NamedTuple):
    """A point of each hull, as weights on the given points (by index), and the vector from the second to the first."""

    first: dict[int, Scalar]
    second: dict[int, Scalar]
    gap: Vector


Mix: TypeAlias = dict[tuple[int, int], Scalar]  # weights on pairs of a first point and a second

_WORTH_GUESSING = 40, 4  # points, and features
_MOST_GUESSES = 2000


def nearest_points(first: Sequence[Vector], second: Sequence[Vector]) -> Nearest:
    """Find the shortest vector among all differences of a point in one hull and a point in the other.

    Among many points, a search in floats comes first. The exact one then has little to do but confirm it.
    """
    mix: Mix = {(0, 0): 1}
    if len(first) + len(second) >= _WORTH_GUESSING[0] and len(first[0]) >= _WORTH_GUESSING[1]:
        roughly = entrywise(float)
        guess, _ = _search(roughly(tuple(first)), roughly(tuple(second)), {(0, 0): 1.0}, _nearest_in_span_roughly)
        shares = {pair: as_rational(weight) for pair, weight in guess.items()}
        mix = {pair: share / sum(shares.values()) for pair, share in shares.items()}
    mix, gap = _search(first, second, mix, _nearest_in_span)
    return Nearest(_weights(mix, 0), _weights(mix, 1), gap)


def _search(
    first: Sequence[Vector], second: Sequence[Vector], mix: Mix, nearest_in_span: Callable[[Sequence[Vector]], Vector]
) -> tuple[Mix, Vector]:
    def difference(pair: tuple[int, int]) -> Vector:
        vector: Vector = subtract(first[pair[0]], second[pair[1]])
        return vector

    is_rough = nearest_in_span is _nearest_in_span_roughly
    noise = 1e-12 * max(float(dot(point, point)) for point in (*first, *second)) if is_rough else 0
    for _ in range(_MOST_GUESSES) if is_rough else count():
        reach: Scalar = 0
        while reach != 1:
            # Walk towards the best point of the pairs' affine span, and drop any pair whose weight reaches 0.
            goal = dict(zip(mix, nearest_in_span([difference(pair) for pair in mix])))
            reach, last = min(((divide(mix[p], mix[p] - goal[p]), p) for p in mix if goal[p] < 0), default=(1, None))
            mix = {p: moved for p in mix if p != last and (moved := mix[p] + reach * (goal[p] - mix[p])) > 0}
        gap = matmul(tuple(mix.values()), tuple(map(difference, mix)))
        pair = (
            min(range(len(first)), key=lambda i: dot(gap, first[i])),
            max(range(len(second)), key=lambda j: dot(gap, second[j])),
        )
        if pair in mix or dot(gap, difference(pair)) >= dot(gap, gap) - noise:
            break
        mix[pair] = 0
    return mix, gap


def _nearest_in_span(points: Sequence[Vector]) -> Vector:
    """Weights that add up to 1 and make the shortest combination of the points."""
    size = len(points)
    system = (*((*(dot(p, q) for q in points), 1) for p in points), (1,) * size + (0,))
    solution = solve(system, (0,) * size + (1,))
    assert solution is not None, "a least-squares problem always has a solution"
    return solution[:size]


def _nearest_in_span_roughly(points: Sequence[Vector]) -> Vector:
    import numpy

    origin, *others = numpy.array(points)
    shares = numpy.linalg.lstsq((others - origin).T, -origin, rcond=None)[0].tolist() if others else []
    return (1.0 - sum(shares), *shares)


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
