"""The builder with which a view describes a plot."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Unpack

from tracer.render.figures import marks
from tracer.render.figures.drawing import Drawing, Style
from tracer.render.figures.legend import legend as lay_out_legend
from tracer.render.figures.marks import Affine, Vector
from tracer.render.figures.number_line import NumberLine
from tracer.render.figures.plane import Plane
from tracer.render.figures.scale import Scale
from tracer.render.figures.sketch import Coordinates, Notes, Number, Size, Sketch, affine, as_float, described

Limit = tuple[int, Number, bool]  # An axis from 0, a value on it, and whether what is meant lies above that.
OnGrids = Callable[..., Any]  # It takes one numpy array for each axis.

_MARGIN = 15  # Points between the outermost mark and the frame: enough for a ring, or a row number.


class Plot(Sketch):
    """Marks on a plane, or on a number line if there is only one axis.

    A mark with a coordinate that cannot be shown (not finite, or not positive on a log axis) is left out.
    """

    def __init__(
        self,
        axes: Sequence[str],
        *,
        equal: bool = True,
        size: Size = "normal",
        log_x: bool = False,
        log_y: bool = False,
        ruled: bool = False,
    ) -> None:
        """If `ruled`, it is squared paper, with a line at every unit."""
        if len(axes) not in {1, 2}:
            raise ValueError(f"a plot has one axis or two, not {len(axes)}")
        super().__init__(axes, (log_x, log_y)[: len(axes)], size)
        self._ruled = ruled
        self.is_equal = equal and not any(self._logs)  # Both axes have one scale, so a right angle looks like one.

    def arrow(self, a: Coordinates, b: Coordinates, style: Style = "solid", **notes: Unpack[Notes]) -> None:
        mark = marks.Segment(self._vector(a), self._vector(b), arrow=True, **described(style, **notes))
        self._add(mark, mark.a, mark.b)

    def frame_line(self, w: Coordinates, b: Number) -> None:
        """With no data to go by, show the origin, and where the line meets each axis or else a stretch of that."""
        if f := affine(self._vector(w), as_float(b)):
            origin = (0.0,) * len(f.w)
            reach = 2 * math.dist(f.nearest_zero(origin), origin) or 3
            for axis, weight in enumerate(f.w):
                crossing = -f.b / weight if abs(f.b) < 3 * reach * abs(weight) else 0
                for at in (1.25 * crossing, *((-reach / 4, reach / 4) if crossing else (-reach, reach))):
                    self.include([at * (each == axis) for each in range(len(f.w))])

    def side(self, w: Coordinates, b: Number, *, step: str | None = None) -> None:
        """Tint the side where w·x + b > 0."""
        self._region([affine(self._vector(w), as_float(b))], "side", step)

    def band(self, w: Coordinates, b: Number, half: Number, *, step: str | None = None) -> None:
        """Tint |w·x + b| ≤ half, and dash its edges."""
        normal = self._vector(w)
        edges = [([sign * weight for weight in normal], sign * as_float(b) + as_float(half)) for sign in (1, -1)]
        self._region([affine(*edge) for edge in edges], "band", step)
        for edge in edges:
            self.line(*edge, "dashed", step=step)

    def cell(self, limits: Iterable[Limit], style: Style, *, step: str | None = None) -> None:
        """Tint the box within these limits, as far as the frame where it is open."""
        self._add(marks.Region(self._bounds(limits), style=style, step=step))

    def cut(self, axis: int, at: Number, limits: Iterable[Limit] = (), *, step: str | None = None) -> None:
        """The line on which one coordinate has this value, across the box within these limits."""
        [f] = self._bounds([(axis, at, True)])
        self._add(marks.Line(f, self._bounds(limits), style="solid", step=step))

    def _bounds(self, limits: Iterable[Limit]) -> list[Affine]:
        signed = ((axis, as_float(at), 1.0 if is_above else -1.0) for axis, at, is_above in limits)
        axes = range(len(self.titles))
        return [Affine(tuple(sign * (each == axis) for each in axes), -sign * at) for axis, at, sign in signed]

    def right_angle(
        self, at: Coordinates, towards_a: Coordinates, towards_b: Coordinates, *, step: str | None = None
    ) -> None:
        mark = marks.RightAngle(
            self._vector(at), (self._vector(towards_a), self._vector(towards_b)), style="thin", step=step
        )
        if all(map(self._shows, mark.towards)):
            self._add(mark, mark.at)

    def contour(
        self, f: OnGrids, level: Number = 0, style: Style = "bold", tint: bool = False, **notes: Unpack[Notes]
    ) -> None:
        """The curve f = level. The tint covers f > level."""
        height = as_float(level)
        self._add(marks.Contour(lambda *x: f(*x) - height, tint, **described(style, **notes)))

    def regions(self, winner: OnGrids, names: Sequence[object] = (), *, step: str | None = None) -> None:
        """Tint and outline each class's region, and letter it if there are `names`. `winner` gives class indices."""
        self._add(marks.Territories(winner, [str(name) for name in names], style="solid", step=step))

    def curve(
        self, points: Iterable[Coordinates], style: Style = 0, dots: bool = False, **notes: Unpack[Notes]
    ) -> None:
        """A polyline, broken wherever a point cannot be shown."""
        mark = marks.Curve([self._vector(at) for at in points], dots, **described(style, **notes))
        shown = list(filter(self._shows, mark.points))
        self._add(mark, *shown)
        self._data += shown

    def draw(self) -> Drawing:
        scales = self._scales()
        view = (
            Plane(self.titles, scales[0], scales[1], self._room, self.is_equal, self._ruled)
            if len(scales) == 2
            else NumberLine(self.titles[0], scales[0], self._room[0], self._marks)
        )
        for mark in self._marks:
            view.paint(mark)
        key, key_height = lay_out_legend(self._marks, view.width, view.height, view.frame.centre.real)
        return Drawing(view.width, view.height + key_height, [*view.canvas.finish(), *key])

    def _scales(self) -> list[Scale]:
        extent = self._extent
        has_points = any(isinstance(mark, marks.Point) for mark in self._marks)
        if not has_points and not self._data:
            origin = tuple(float(log) for log in self._logs)  # On a log axis, 1.
            views = [at for mark in self._marks if isinstance(mark, marks.Line) for at in _stretch(mark.f, origin)]
            if views or not extent:
                extent = [*extent, origin, *filter(self._shows, views)]
        extent = self._with_wanted_lines(extent)
        # Bare curves may run close to the frame, since they have no markers to make room for.
        margin = _MARGIN if has_points or self._wanted_lines else _MARGIN / 2
        return [
            Scale.covering(
                [at[axis] for at in extent],
                log=log,
                whole=self._is_whole(axis),
                margin=margin / (self._room[axis] - 60),
            )
            for axis, log in enumerate(self._logs)
        ]

    def _is_whole(self, axis: int) -> bool:
        telling = self._extent if self._ruled else self._data
        return bool(telling) and all(at[axis].is_integer() for at in telling)

    def _region(self, bounds: Sequence[Affine | None], style: str, step: str | None) -> None:
        if any(self._logs):
            raise ValueError("a side or a band needs linear axes")
        if all(bounds):
            self._add(marks.Region([bound for bound in bounds if bound], style=style, step=step))


def _stretch(f: Affine, origin: Vector) -> list[Vector]:
    """The ends of a piece of a line that is worth seeing: as far either way as the line is from the origin."""
    foot = f.nearest_zero(origin)
    if len(foot) == 1:
        return [foot]
    (x, y), (a, b) = foot, f.w
    length = (math.dist(foot, origin) or 1) / math.hypot(a, b)
    return [(x - b * length, y + a * length), (x + b * length, y - a * length)]
