"""Convex hulls. Points are named by their index; of repeated points, the first stands for all."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tracer.arrays import Vector, multiply, subtract
from tracer.numbers import Scalar, divide


class Facet(NamedTuple):
    """A side of a hull: an end of an interval, or an edge of a polygon."""

    corners: tuple[int, ...]
    normal: Vector  # points outwards
    two_sided: bool = False  # the hull is flat, so the opposite normal points outwards too


class Hull(NamedTuple):
    corners: tuple[int, ...]  # in order round a polygon
    facets: list[Facet]


def convex_hull(points: Sequence[Vector]) -> Hull:
    return {1: _interval, 2: _polygon}[len(points[0])](points)


def _interval(points: Sequence[Vector]) -> Hull:
    low, high = points.index(min(points)), points.index(max(points))
    if low == high:
        return Hull((low,), [Facet((low,), (1,), two_sided=True)])
    return Hull((low, high), [Facet((low,), (-1,)), Facet((high,), (1,))])


def _polygon(points: Sequence[Vector]) -> Hull:
    corners = outline(points)

    def edge(start: int, end: int) -> Facet:
        across, up = subtract(points[end], points[start])
        return Facet((start, end), _simplest((up, -across)), two_sided=len(corners) == 2)

    closing = corners[:1] if len(corners) > 2 else ()
    return Hull(corners, [edge(start, end) for start, end in zip(corners, corners[1:] + closing)])


def outline(points: Sequence[Vector]) -> tuple[int, ...]:
    """The corners of a hull in the plane, anticlockwise, by Andrew's monotone chain."""
    first_at = {point: i for i, point in reversed(list(enumerate(points)))}
    order = [first_at[point] for point in sorted(first_at)]

    def half(indices: Sequence[int]) -> list[int]:
        chain: list[int] = []
        for i in indices:
            while len(chain) > 1 and _turn(points[chain[-2]], points[chain[-1]], points[i]) <= 0:
                chain.pop()
            chain.append(i)
        return chain[:-1]

    return tuple(half(order) + half(order[::-1]) or order)


def _turn(a: Vector, b: Vector, c: Vector) -> Scalar:
    """Positive if the path a, b, c turns left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _simplest(direction: Vector) -> Vector:
    """The same direction in the smallest whole numbers, where it has such."""
    first = next(filter(None, direction))
    size = max(first, -first)
    ratios = [divide(entry, size) for entry in direction]
    if rational := [ratio for ratio in ratios if isinstance(ratio, int | Fraction)]:
        ratios = multiply(math.lcm(*(ratio.denominator for ratio in rational)), tuple(ratios))
    return tuple(ratios)
