"""The nearest points of two convex hulls, in any dimension, by Wolfe's minimum-norm-point method."""

from collections.abc import Sequence
from typing import NamedTuple

from tracer.core.arrays import Vector, dot, matmul, multiply, subtract
from tracer.core.numbers import Scalar, divide
from tracer.solvers.linear import solve


class Nearest(NamedTuple):
    """A point of each hull, as weights on the given points (by index), and the vector from the second to the first."""

    first: dict[int, Scalar]
    second: dict[int, Scalar]
    gap: Vector


def nearest_points(first: Sequence[Vector], second: Sequence[Vector]) -> Nearest:
    """Find the shortest vector among all differences of a point in one hull and a point in the other."""

    def difference(pair: tuple[int, int]) -> Vector:
        vector: Vector = subtract(first[pair[0]], second[pair[1]])
        return vector

    mix: dict[tuple[int, int], Scalar] = {(0, 0): 1}
    while True:
        gap = matmul(tuple(mix.values()), tuple(map(difference, mix)))
        pair = (
            min(range(len(first)), key=lambda i: dot(gap, first[i])),
            max(range(len(second)), key=lambda j: dot(gap, second[j])),
        )
        if pair in mix or dot(gap, difference(pair)) >= dot(gap, gap):
            return Nearest(_weights(mix, 0), _weights(mix, 1), gap)
        mix[pair] = 0
        while True:
            # Walk towards the best point of the pairs' affine span, and drop any pair whose weight reaches 0.
            goal = dict(zip(mix, _nearest_in_span([difference(pair) for pair in mix])))
            reach = min((divide(mix[p], mix[p] - goal[p]) for p in mix if goal[p] < 0), default=1)
            mix = {p: moved for p in mix if (moved := mix[p] + reach * (goal[p] - mix[p])) > 0}
            if reach == 1:
                break


def _nearest_in_span(points: Sequence[Vector]) -> Vector:
    """Weights that add up to 1 and make the shortest combination of the points."""
    size = len(points)
    system = (*((*(dot(p, q) for q in points), 1) for p in points), (1,) * size + (0,))
    solution = solve(system, (0,) * size + (1,))
    assert solution is not None, "a least-squares problem always has a solution"
    return solution[:size]


def _weights(mix: dict[tuple[int, int], Scalar], side: int) -> dict[int, Scalar]:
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
        # Some vectors cancel, so w must be square to each of them. Take one's direction out of all, and ask again.
        axis = remaining[next(iter(found.first))]
        flattened = (subtract(v, multiply(divide(dot(v, axis), dot(axis, axis)), axis)) for v in remaining)
        remaining = list(dict.fromkeys(v for v in flattened if any(v)))
    return False
