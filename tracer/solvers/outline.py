"""The convex hull of points in the plane."""

from collections.abc import Sequence

from tracer.core.arrays import Vector
from tracer.core.numbers import Scalar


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
