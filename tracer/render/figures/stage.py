"""Lays out a view with three axes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tracer.render.figures import marks
from tracer.render.figures.camera import best_view, corners, section
from tracer.render.figures.canvas import Canvas
from tracer.render.figures.drawing import Stroke, Style
from tracer.render.figures.geometry import Box
from tracer.render.figures.marks import Affine, Vector
from tracer.render.figures.scale import Scale
from tracer.render.figures.walls import Walls

_LETTERING = 36, 22  # The width and height first set aside for ticks and titles.
_PAD = 3
_MOST_DROPS = 40
_SHORT = 32  # Beside a shorter segment, such as one across a margin, a label would hide the planes.
_FAR_PENS: dict[Style, Style] = {"bold": "thin", "solid": "thin", "dashed": "far-dashed"}


class Stage:
    def __init__(
        self,
        titles: Sequence[str],
        scales: Sequence[Scale],
        sides: Sequence[float],
        room: tuple[float, float],
        content: Sequence[marks.Mark],
    ) -> None:
        self._scales = [scale.onto(-side / 2, side / 2) for scale, side in zip(scales, sides)]
        self._sides = sides
        points = {mark.at: self._boxed(mark.at) for mark in content if isinstance(mark, marks.Point)}
        self._drops = len(points) <= _MOST_DROPS
        self._drawn: set[tuple[frozenset[complex], str | None]] = set()
        # The view suits the last bold plane, or failing that the last of any kind.
        lines = sorted((mark for mark in content if isinstance(mark, marks.Line)), key=lambda m: m.style == "bold")
        planes = [f for line in lines if (f := self._plane(line.f))]
        self._camera = best_view(points.values(), planes[-1] if planes else None, sides)
        self._far = tuple(-math.copysign(side / 2, towards) for side, towards in zip(sides, self._camera.eye))

        shadow = _bounds([self._camera(corner) for corner in corners(sides)])
        self._zoom = min(
            (room[0] - _LETTERING[0]) / (2 * shadow.right), (room[1] - _LETTERING[1]) / (2 * shadow.bottom)
        )
        # The page is cut to fit the lettering, which has to be laid out once to be measured.
        self._origin = 0j
        lettered = Walls(titles, scales, self._far, self._project).lettered
        outermost = [*map(self._project, corners(sides)), *(at for box in lettered for at in box.corners)]
        page = _bounds(outermost).grown(_PAD)
        self.width, self.height = max(page.right - page.left, 0.7 * room[0]), page.bottom - page.top
        self._origin = complex(self.width, self.height) / 2 - page.centre
        walls = Walls(titles, scales, self._far, self._project)
        self.canvas = Canvas(Box(0, 0, self.width, self.height))
        self.canvas.axes += walls.shapes
        for box in walls.lettered:
            self.canvas.reserve(box)

    def paint(self, mark: marks.Mark) -> None:
        canvas = self.canvas
        match mark:
            case marks.Point(at):
                canvas.point(self._place(at), mark)
                if self._drops and mark.style != "ring":
                    foot = self._project((*self._boxed(at)[:2], self._far[2]))
                    self._guide(self._place(at), foot, "drop", mark.step)
                    bead = [
                        foot + complex(1.3 * turn.real, 0.7 * turn.imag) for turn in (1j ** (i / 2) for i in range(8))
                    ]
                    canvas.axes.append(Stroke([bead], "drop", mark.step, solid=True))
            case marks.Segment(a, b):
                start, end = self._place(a), self._place(b)
                if mark.label and abs(end - start) < _SHORT:
                    canvas.callout((start + end) / 2, mark.label, mark.step)
                    mark = replace(mark, label=None)
                canvas.stroke([[start, end]], mark)
            case marks.Polygon(points):
                outline = [self._place(at) for at in points]
                canvas.fill([outline], mark.style, mark.step)
                for start, end in pairwise([*outline, *outline[:1]]):  # A photocopier would lose the tint.
                    self._guide(start, end, "crease", mark.step)
            case marks.Line(f) if plane := self._plane(f):
                self._sheet(section(plane, self._sides), mark)

    def _sheet(self, outline: Sequence[Vector], mark: marks.Mark) -> None:
        """A plane. Its edges on the floor and the far walls are lighter, which tells the eye how it leans."""
        if mark.style != "dashed":
            self.canvas.fill([[self._project(at) for at in outline]], "sheet", mark.step)
        near: list[list[complex]] = []
        far: list[list[complex]] = []
        for a, b in pairwise([*outline, outline[0]]):
            on_wall = any(p == q == wall for p, q, wall in zip(a, b, self._far))
            (far if on_wall else near).append([self._project(a), self._project(b)])
        if near:
            self.canvas.stroke(far, marks.Mark(style=_FAR_PENS.get(mark.style, mark.style), step=mark.step))
        edges = sorted(near or far, key=lambda edge: -abs(edge[1] - edge[0]))  # The first one takes the label.
        self.canvas.stroke([sorted(edge, key=lambda at: -at.imag) for edge in edges], mark, label_at=0.85)

    def _guide(self, a: complex, b: complex, style: str, step: str | None) -> None:
        """A thin line behind the marks, drawn once however many of them share it."""
        if (key := (frozenset((a, b)), step)) not in self._drawn:
            self._drawn.add(key)
            self.canvas.axes.append(Stroke([[a, b]], style, step))

    def _plane(self, f: Affine) -> Affine | None:
        """The same plane in the box's coordinates, with a w of length 1; None if it misses the box."""
        w = [weight * scale.span / side for weight, scale, side in zip(f.w, self._scales, self._sides)]
        size = math.hypot(*w)
        plane = Affine(tuple(weight / size for weight in w), f(*(scale.value_at(0) for scale in self._scales)) / size)
        return plane if section(plane, self._sides) else None

    def _boxed(self, at: Vector) -> Vector:
        return tuple(scale.place(value) for scale, value in zip(self._scales, at))

    def _project(self, at: Vector) -> complex:
        return self._origin + self._zoom * self._camera(at)

    def _place(self, at: Vector) -> complex:
        return self._project(self._boxed(at))


def _bounds(positions: Sequence[complex]) -> Box:
    xs, ys = [at.real for at in positions], [at.imag for at in positions]
    return Box(min(xs), min(ys), max(xs), max(ys))
