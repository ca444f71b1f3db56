"""Plane geometry on the page, where a position is the complex number x + iy, in points, with y pointing down."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Self

Field = Callable[[complex], float]
"""An affine function of position, which stands for the half-plane where it is not negative."""


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def between(a: complex, b: complex, fraction: float) -> complex:
    return a + (b - a) * fraction


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: complex, width: float, height: float) -> Self:
        x, y = centre.real, centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def corners(self) -> list[complex]:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, at: complex) -> bool:
        return self.left <= at.real <= self.right and self.top <= at.imag <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def nearest(self, to: complex) -> complex:
        return complex(min(max(to.real, self.left), self.right), min(max(to.imag, self.top), self.bottom))

    def distance(self, to: complex) -> float:
        return abs(self.nearest(to) - to)


def zeros(polygon: Sequence[complex], field: Field) -> list[complex]:
    """Where the outline of a polygon passes into or out of a half-plane."""
    return [at for a, b in pairwise([*polygon, *polygon[:1]]) for at in _crossing(a, b, field)]


def clip(polygon: Sequence[complex], field: Field) -> list[complex]:
    """The part of a convex polygon that lies in a half-plane."""
    kept = []
    for a, b in pairwise([*polygon, *polygon[:1]]):
        if field(a) >= 0:
            kept.append(a)
        kept += _crossing(a, b, field)
    return kept


def _crossing(a: complex, b: complex, field: Field) -> list[complex]:
    start, end = field(a), field(b)
    return [between(a, b, start / (start - end))] if (start >= 0) != (end >= 0) else []


def walk(polyline: Sequence[complex], stride: float) -> Iterator[tuple[complex, complex]]:
    """Evenly spaced positions along a polyline, each with the direction of travel there."""
    ahead = 0.0
    for a, b in pairwise(polyline):
        length, direction = abs(b - a), unit(b - a)
        while ahead < length:
            yield a + direction * ahead, direction
            ahead += stride
        ahead -= length


def runs(positions: Iterable[complex | None]) -> list[list[complex]]:
    """The unbroken stretches between the gaps."""
    groups = groupby(positions, key=lambda at: at is None)
    return [[at for at in group if at is not None] for is_gap, group in groups if not is_gap]


def simplify(polyline: Sequence[complex], tolerance: float = 0.1) -> list[complex]:
    """Drop the vertices that no eye would miss (Douglas and Peucker's method)."""
    kept = {0, len(polyline) - 1}
    pending = [(0, len(polyline) - 1)]
    while pending:
        first, last = pending.pop()
        a, b = polyline[first], polyline[last]
        error, worst = max(((_gap(polyline[i], a, b), i) for i in range(first + 1, last)), default=(0, 0))
        if error > tolerance:
            kept.add(worst)
            pending += [(first, worst), (worst, last)]
    return [at for i, at in enumerate(polyline) if i in kept]


def _gap(at: complex, a: complex, b: complex) -> float:
    """The distance from a position to the segment ab."""
    turned = (at - a) / unit(b - a)
    return abs(turned - min(max(turned.real, 0), abs(b - a)))
