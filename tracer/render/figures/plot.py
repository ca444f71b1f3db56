"""The builder that templates call to describe a plot."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, Literal, SupportsFloat

from tracer.render.figures import marks
from tracer.render.figures.drawing import Drawing, Style
from tracer.render.figures.legend import legend as lay_out_legend
from tracer.render.figures.marks import Affine, Vector
from tracer.render.figures.number_line import NumberLine
from tracer.render.figures.plane import Plane
from tracer.render.figures.scale import Scale, plottable

Number = SupportsFloat | str
Coordinates = Iterable[Number]
Size = Literal["normal", "small", "large", "wide"]

_ROOM = {"normal": (232, 196), "small": (150, 134), "large": (340, 290), "wide": (440, 180)}
_MARGIN = 15  # Points between the outermost mark and the frame: enough for a ring, or a row number.


class Plot:
    """Marks on a plane, or on a number line if there is only one axis.

    A `label` is written beside its mark, a `legend` under the plot. `step` says when the mark appears.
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
    ) -> None:
        if len(axes) not in {1, 2}:
            raise ValueError(f"a plot has one axis or two, not {len(axes)}")
        self._titles = [str(title) for title in axes]
        self._logs = (log_x, log_y)[: len(axes)]
        self._equal = equal and not any(self._logs)
        self._room = _ROOM[size]
        self._marks: list[marks.Mark] = []
        self._extent: list[Vector] = []
        self._data: list[Vector] = []  # The part of the extent that decides whether ticks are whole numbers.
        self._wanted_lines: list[Affine] = []

    def point(
        self,
        at: Coordinates,
        style: Style,
        label: object = None,
        legend: object = None,
        faded: bool = False,
        *,
        step: str | None = None,
    ) -> None:
        """A point of the class with that index, or a "query", "centroid" or "dot"."""
        mark = marks.Point(self._vector(at), faded, **_notes(style, label, legend, step))
        self._add(mark, mark.at)
        if isinstance(style, int):
            self._data.append(mark.at)

    def ring(self, at: Coordinates, legend: object = None, *, step: str | None = None) -> None:
        self.point(at, "ring", legend=legend, step=step)

    def segment(
        self,
        a: Coordinates,
        b: Coordinates,
        style: Style = "solid",
        label: object = None,
        legend: object = None,
        *,
        step: str | None = None,
    ) -> None:
        mark = marks.Segment(self._vector(a), self._vector(b), **_notes(style, label, legend, step))
        self._add(mark, mark.a, mark.b)

    def arrow(
        self,
        a: Coordinates,
        b: Coordinates,
        style: Style = "solid",
        label: object = None,
        legend: object = None,
        *,
        step: str | None = None,
    ) -> None:
        mark = marks.Segment(self._vector(a), self._vector(b), arrow=True, **_notes(style, label, legend, step))
        self._add(mark, mark.a, mark.b)

    def line(
        self,
        w: Coordinates,
        b: Number,
        style: Style = "bold",
        label: object = None,
        legend: object = None,
        *,
        step: str | None = None,
    ) -> None:
        """The line w·x + b = 0, if there is one."""
        if f := _affine(self._vector(w), _float(b)):
            kind = marks.Contour if any(self._logs) else marks.Line  # A log axis bends it.
            self._add(kind(f, **_notes(style, label, legend, step)))

    def side(self, w: Coordinates, b: Number, *, step: str | None = None) -> None:
        """Tint the side where w·x + b > 0."""
        self._region([_affine(self._vector(w), _float(b))], "side", step)

    def band(self, w: Coordinates, b: Number, half: Number, *, step: str | None = None) -> None:
        """Tint |w·x + b| ≤ half, and dash its edges."""
        normal = self._vector(w)
        edges = [([sign * weight for weight in normal], sign * _float(b) + _float(half)) for sign in (1, -1)]
        self._region([_affine(*edge) for edge in edges], "band", step)
        for edge in edges:
            self.line(*edge, "dashed", step=step)

    def polygon(self, points: Iterable[Coordinates], style: int, *, step: str | None = None) -> None:
        """Tint a class's hull, given its corners in order."""
        mark = marks.Polygon([self._vector(at) for at in points], style=style, step=step)
        self._add(mark, *mark.points)

    def circle(self, centre: Coordinates, radius: Number, style: Style = "dotted", *, step: str | None = None) -> None:
        mark = marks.Circle(self._vector(centre), _float(radius), style=style, step=step)
        self._add(mark, *(tuple(value + sign * mark.radius for value in mark.centre) for sign in (1, -1)))

    def right_angle(
        self, at: Coordinates, towards_a: Coordinates, towards_b: Coordinates, *, step: str | None = None
    ) -> None:
        mark = marks.RightAngle(
            self._vector(at), (self._vector(towards_a), self._vector(towards_b)), style="thin", step=step
        )
        if all(map(self._shows, mark.towards)):
            self._add(mark, mark.at)

    def contour(
        self,
        f: Callable[..., Any],
        level: Number = 0,
        style: Style = "bold",
        legend: object = None,
        tint: bool = False,
        *,
        step: str | None = None,
    ) -> None:
        """The curve f = level, where f takes one numpy array per axis. The tint covers f > level."""
        height = _float(level)
        self._add(marks.Contour(lambda *x: f(*x) - height, tint, **_notes(style, None, legend, step)))

    def curve(
        self,
        points: Iterable[Coordinates],
        style: Style = 0,
        label: object = None,
        legend: object = None,
        dots: bool = False,
        *,
        step: str | None = None,
    ) -> None:
        """A polyline, broken wherever a point cannot be shown."""
        mark = marks.Curve([self._vector(at) for at in points], dots, **_notes(style, label, legend, step))
        shown = list(filter(self._shows, mark.points))
        self._add(mark, *shown)
        self._data += shown

    def include(self, at: Coordinates) -> None:
        """Widen the range to hold a point."""
        self._extent += filter(self._shows, [self._vector(at)])

    def include_line(self, w: Coordinates, b: Number) -> None:
        """Widen the range just enough for the line w·x + b = 0 to be seen."""
        if f := _affine(self._vector(w), _float(b)):
            self._wanted_lines.append(f)

    def draw(self) -> Drawing:
        scales = self._scales()
        view = (
            Plane(self._titles, scales[0], scales[1], self._room, self._equal)
            if len(scales) == 2
            else NumberLine(self._titles[0], scales[0], self._room[0], self._marks)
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
        for f in self._wanted_lines:
            extent = [*extent, *filter(self._shows, _reach(f, extent))]
        # Bare curves may run close to the frame, since they have no markers to make room for.
        margin = _MARGIN if has_points or self._wanted_lines else _MARGIN / 2
        return [
            Scale.covering(
                [at[axis] for at in extent],
                log=log,
                whole=bool(self._data) and all(at[axis].is_integer() for at in self._data),
                margin=margin / (self._room[axis] - 60),
            )
            for axis, log in enumerate(self._logs)
        ]

    def _add(self, mark: marks.Mark, *extent: Vector) -> None:
        if all(map(self._shows, extent)):
            self._marks.append(mark)
            self._extent += extent

    def _region(self, bounds: Sequence[Affine | None], style: str, step: str | None) -> None:
        if any(self._logs):
            raise ValueError("a side or a band needs linear axes")
        if all(bounds):
            self._add(marks.Region([bound for bound in bounds if bound], style=style, step=step))

    def _shows(self, at: Vector) -> bool:
        return all(map(plottable, at, self._logs))

    def _vector(self, at: Coordinates) -> Vector:
        vector = tuple(map(_float, at))
        if len(vector) != len(self._titles):
            raise ValueError(f"expected one coordinate for each of the axes {self._titles}, not {vector}")
        return vector


def _affine(w: Sequence[float], b: float) -> Affine | None:
    """w·x + b scaled to weights of at most 1, so that a diverging run cannot overflow; None if it has no line."""
    size = max(map(abs, w))
    if not size or not all(map(math.isfinite, [*w, b / size])):
        return None
    return Affine(tuple(weight / size for weight in w), b / size)


def _stretch(f: Affine, origin: Vector) -> list[Vector]:
    """The ends of a piece of a line that is worth seeing: as far either way as the line is from the origin."""
    foot = f.nearest_zero(origin)
    if len(foot) == 1:
        return [foot]
    (x, y), (a, b) = foot, f.w
    length = (math.dist(foot, origin) or 1) / math.hypot(a, b)
    return [(x - b * length, y + a * length), (x + b * length, y - a * length)]


def _reach(f: Affine, extent: Sequence[Vector]) -> list[Vector]:
    """The point of a line nearest to the box around the extent, unless the line already crosses that box."""
    corners = list(product(*((min(values), max(values)) for values in zip(*extent))))
    if not corners or len({f(*corner) > 0 for corner in corners}) == 2:
        return []
    return [f.nearest_zero(min(corners, key=lambda corner: abs(f(*corner))))]


def _notes(style: Style, label: object, legend: object, step: str | None) -> dict[str, Any]:
    label, legend = (None if text is None else str(text) for text in (label, legend))
    return {"style": style, "label": label, "legend": legend, "step": step}


def _float(number: Number) -> float:
    try:
        return float(number)
    except OverflowError:  # An exact number can outgrow a float.
        return math.nan
