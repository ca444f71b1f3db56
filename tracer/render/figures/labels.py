"""Finds room for labels: each tries a list of positions and takes the cheapest that covers no marker or label."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tracer.render.figures.geometry import Box, walk
from tracer.render.figures.lettering import LINE_HEIGHT, text_width

_CELL = 16
_STRIDE = 1.5
# Upper right first, as on a map; then the other corners, the sides, and the directions in between.
_COMPASS = [cmath.rect(1, math.radians(-angle)) for angle in (45, 135, -45, -135, 0, 180, 90, -90, *range(22, 360, 45))]


class Spot(NamedTuple):
    box: Box
    cost: float


class Space:
    """What has been drawn so far, as far as a label cares."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self._ink: defaultdict[tuple[int, int], list[complex]] = defaultdict(list)

    def occupy(self, box: Box) -> None:
        for cell in _cells(box):
            self._taken[cell].append(box)

    def ink(self, polyline: Sequence[complex]) -> None:
        for at, _ in walk(polyline, _STRIDE):
            self._ink[int(at.real // _CELL), int(at.imag // _CELL)].append(at)

    def ink_in(self, box: Box) -> int:
        return sum(box.holds(at) for cell in _cells(box) for at in self._ink[cell])

    def is_free(self, box: Box) -> bool:
        inside = all(map(self._bounds.holds, box.corners))
        return inside and not any(box.overlaps(other) for cell in _cells(box) for other in self._taken[cell])

    def claim(self, spots: Iterable[Spot]) -> Box | None:
        """Take the best free spot, if there is one. Covering a line is bad; so, a little, is being near one."""
        best, least = None, math.inf
        for box, cost in spots:
            if cost < least and self.is_free(box):
                cost += 3 * self.ink_in(box) + 0.08 * self.ink_in(box.grown(4))
                if cost < least:
                    best, least = box, cost
        if best:
            self.occupy(best.grown(1))
        return best


def label_box(text: str, centre: complex) -> Box:
    return Box.around(centre, text_width(text) + 1, LINE_HEIGHT)


def spots_around(text: str, at: complex, radius: float, rivals: Sequence[complex]) -> Iterator[Spot]:
    """Places for a point's label, leaving out those where it might be read as a rival point's."""
    reach = 2 * radius + text_width(text) + 20
    nearby = [rival for rival in rivals if 0 < abs(rival - at) < reach]
    half_width, half_height = (text_width(text) + 1) / 2, LINE_HEIGHT / 2
    for extra, (rank, direction) in product((0, 3.5), enumerate(_COMPASS)):
        # Stretched to meet a square, the direction picks the corner or side of the box that faces the marker.
        square = direction / max(abs(direction.real), abs(direction.imag))
        offset = complex(square.real * half_width, square.imag * half_height)
        box = label_box(text, at + direction * (radius + 0.5 + extra) + offset)
        if all(box.distance(rival) > box.distance(at) + 2 for rival in nearby):
            yield Spot(box, 0.1 * rank + 0.6 * extra)


def spots_along(text: str, polyline: Sequence[complex], ideal: float) -> Iterator[Spot]:
    """Places on either side of a line, the cheapest at the fraction `ideal` of its length."""
    stations = list(walk(polyline, 3)) or [(polyline[0], 1)]
    thinned = list(enumerate(stations))[:: len(stations) // 80 + 1]
    half_width, half_height = (text_width(text) + 1) / 2, LINE_HEIGHT / 2
    for gap, (i, (at, direction)), side in product((1.5, 5, 9), thinned, (-1j, 1j)):
        normal = direction * side
        reach = abs(normal.real) * half_width + abs(normal.imag) * half_height
        cost = 5 * abs((i + 0.5) / len(stations) - ideal) + 0.8 * gap + 0.2 * normal.imag
        yield Spot(label_box(text, at + normal * (reach + gap)), cost)


def spots_apart(text: str, at: complex) -> Iterator[Spot]:
    """Places for a label that a leader will join to its mark."""
    for distance, direction in product(range(14, 57, 7), _COMPASS):
        offset = complex(direction.real * text_width(text), direction.imag * LINE_HEIGHT) / 2
        yield Spot(label_box(text, at + direction * distance + offset), 0.1 * distance)


def _cells(box: Box) -> Iterable[tuple[int, int]]:
    columns = range(int(box.left // _CELL), int(box.right // _CELL) + 1)
    return product(columns, range(int(box.top // _CELL), int(box.bottom // _CELL) + 1))
