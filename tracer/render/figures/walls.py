"""The floor and the two far walls of a 3-D view, with their grid, ticks and titles."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence

from tracer.render.figures.drawing import Fill, Shape, Stroke, Text
from tracer.render.figures.geometry import Box, unit
from tracer.render.figures.labels import label_box
from tracer.render.figures.lettering import LINE_HEIGHT, shorten, text_width
from tracer.render.figures.marks import Vector
from tracer.render.figures.scale import Scale

_TICK = 3
_OVERHANG = 40  # How much longer than its axis a title may be.


class Walls:
    """`far` is the corner where all three meet, in a box centred on the origin, which `project` puts on the page."""

    def __init__(
        self, titles: Sequence[str], scales: Sequence[Scale], far: Vector, project: Callable[[Vector], complex]
    ) -> None:
        self._far, self._project = far, project
        self.shapes: list[Shape] = [Fill([self._outline(2)], "floor")]
        self.lettered: list[Box] = []
        x, y, z = far
        leftmost = min((x, -y, z), (-x, y, z), key=lambda at: project(at).real)
        for axis, corner in (2, leftmost), (0, (x, -y, z)), (1, (-x, y, z)):
            self._rule(axis, corner, titles[axis], scales[axis])
        self.shapes.insert(1, Stroke([self._outline(wall) for wall in range(3)], "faint"))
        self.shapes.sort(key=lambda shape: shape.style not in {"floor", "grid"})

    def _outline(self, wall: int) -> list[complex]:
        u, v = (axis for axis in range(3) if axis != wall)
        far = self._far
        return list(map(self._project, [far, _across(far, u), _across(_across(far, u), v), _across(far, v), far]))

    def _rule(self, axis: int, corner: Vector, title: str, scale: Scale) -> None:
        """Grid the walls for one axis, and letter the edge that runs along it from a corner."""
        half = abs(corner[axis])
        start, end = (self._project(_moved(corner, axis, level)) for level in (-half, half))
        along, length = unit(end - start), abs(end - start)
        outward = along * 1j * math.copysign(1, ((start - self._project((0, 0, 0))) / along).imag)
        u, v = (other for other in range(3) if other != axis)
        grid, pen, depth = [], [[start, end]], 0.0
        for distance, label in _ticks(scale.onto(0, length), along):
            seam = _moved(self._far, axis, half * (2 * distance / length - 1))
            grid.append([self._project(at) for at in (_across(seam, u), seam, _across(seam, v))])
            at = start + along * distance
            pen.append([at, at + outward * _TICK])
            reach = (abs(outward.real) * text_width(label) + abs(outward.imag) * LINE_HEIGHT) / 2
            box = label_box(label, at + outward * (_TICK + 1.5 + reach))
            if not any(map(box.grown(1).overlaps, self.lettered)):  # Two axes meet at a corner.
                self.lettered.append(box)
                self.shapes.append(Text(box.centre, label, "tick"))
                depth = max(depth, 2 * reach)
        self.shapes += [Stroke(grid, "grid"), Stroke(pen, "frame")]
        reading = -1j if axis == 2 else along * math.copysign(1, along.real)
        title = shorten(title, length + _OVERHANG * (axis != 2))
        at = (start + end) / 2 + outward * (_TICK + 4 + depth + LINE_HEIGHT / 2)
        # A title that is longer than its axis slides outwards, away from the corner where it would meet another.
        away = reading.imag if abs(reading.imag) > 0.9 else outward.real
        at += reading * math.copysign(max(text_width(title) - length, 0) / 2, away)
        self.lettered += _footprint(title, at, reading)
        angle = math.degrees(cmath.phase(reading)) if axis == 2 or text_width(title) > 12 else 0
        self.shapes.append(Text(at, title, "title", angle=angle))


def _ticks(scale: Scale, along: complex) -> list[tuple[float, str]]:
    """Ticks spaced as if the axis were shorter, since a grid on three walls soon looks busy."""
    upright = abs(along.imag) > 0.5
    options = (
        [(at / share, label) for at, label in scale.onto(0, share * scale.end).ticks(upright=upright)]
        for share in (0.8, 1, 1.4)
    )
    return next((ticks for ticks in options if len(ticks) > 1), scale.ticks(upright=upright))


def _footprint(text: str, centre: complex, direction: complex) -> Iterator[Box]:
    """Small boxes that together cover a slanting line of text."""
    reach = round(text_width(text) / 2 / 4)
    return (Box.around(centre + 4 * i * direction, LINE_HEIGHT, LINE_HEIGHT) for i in range(-reach, reach + 1))


def _moved(at: Vector, axis: int, level: float) -> Vector:
    return (*at[:axis], level, *at[axis + 1 :])


def _across(at: Vector, axis: int) -> Vector:
    return _moved(at, axis, -at[axis])
