"""Convex hulls. Points are named by their index; of repeated points, the first stands for all."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tracer.core.arrays import Vector, multiply, subtract
from tracer.core.numbers import Rational, divide
from tracer.solvers.outline import outline
from tracer.solvers.polyhedron import faces_of


class Facet(NamedTuple):
    """A side of a hull: an end of an interval, an edge of a polygon, or a face of a polyhedron."""

    corners: tuple[int, ...]  # in order round a face
    normal: Vector  # points outwards
    two_sided: bool = False  # the hull is flat, so the opposite normal points outwards too


class Hull(NamedTuple):
    corners: tuple[int, ...]  # in order round a polygon
    facets: list[Facet]


def convex_hull(points: Sequence[Vector]) -> Hull:
    return {1: _interval, 2: _polygon, 3: _polyhedron}[len(points[0])](points)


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


def _polyhedron(points: Sequence[Vector]) -> Hull:
    faces = faces_of(points)
    corners = {corner for face, _ in faces for corner in face} or {points.index(min(points)), points.index(max(points))}
    return Hull(tuple(sorted(corners)), [Facet(face, _simplest(normal), len(faces) == 1) for face, normal in faces])


def _simplest(direction: Vector) -> Vector:
    """The same direction in the smallest whole numbers, where it has such."""
    first = next(filter(None, direction))
    size = max(first, -first)
    ratios = [divide(entry, size) for entry in direction]
    if rational := [ratio for ratio in ratios if isinstance(ratio, int | Rational)]:
        ratios = multiply(math.lcm(*(int(ratio.denominator) for ratio in rational)), tuple(ratios))
    return tuple(ratios)
