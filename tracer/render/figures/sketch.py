"""What a plot and a 3-D view have in common: the marks that are added, and the range that these need."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any, Literal, SupportsFloat, TypedDict, Unpack

from tracer.render.figures import marks
from tracer.render.figures.drawing import Style
from tracer.render.figures.marks import Affine, Vector
from tracer.render.figures.scale import plottable

Number = SupportsFloat | str
Coordinates = Iterable[Number]
Size = Literal["normal", "small", "medium", "large", "wide"]

_ROOM = {"normal": (232, 196), "small": (150, 134), "medium": (190, 150), "large": (340, 290), "wide": (440, 180)}


class Notes(TypedDict, total=False):
    label: object  # written beside the mark
    legend: object  # written under the plot
    step: str | None  # when the mark appears


class Sketch:
    def __init__(self, axes: Sequence[str], logs: Sequence[bool], size: Size) -> None:
        self.titles = [str(title) for title in axes]
        self._logs = logs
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
        mark = marks.Point(self._vector(at), faded, **described(style, label, legend, step))
        self._add(mark, mark.at)
        if isinstance(style, int):
            self._data.append(mark.at)

    def ring(self, at: Coordinates, legend: object = None, *, step: str | None = None) -> None:
        self.point(at, "ring", legend=legend, step=step)

    def segment(self, a: Coordinates, b: Coordinates, style: Style = "solid", **notes: Unpack[Notes]) -> None:
        mark = marks.Segment(self._vector(a), self._vector(b), **described(style, **notes))
        self._add(mark, mark.a, mark.b)

    def line(self, w: Coordinates, b: Number, style: Style = "bold", **notes: Unpack[Notes]) -> None:
        """The line or plane w·x + b = 0, if there is one."""
        if f := affine(self._vector(w), as_float(b)):
            kind = marks.Contour if any(self._logs) else marks.Line  # A log axis bends it.
            self._add(kind(f, **described(style, **notes)))

    def polygon(self, points: Iterable[Coordinates], style: int, *, step: str | None = None) -> None:
        """Tint a class's hull, given its corners in order."""
        mark = marks.Polygon([self._vector(at) for at in points], style=style, step=step)
        self._add(mark, *mark.points)

    def include(self, at: Coordinates) -> None:
        """Widen the range to hold a point."""
        self._extent += filter(self._shows, [self._vector(at)])

    def include_line(self, w: Coordinates, b: Number) -> None:
        """Widen the range just enough for the line w·x + b = 0 to be seen."""
        if f := affine(self._vector(w), as_float(b)):
            self._wanted_lines.append(f)

    def _add(self, mark: marks.Mark, *extent: Vector) -> None:
        if all(map(self._shows, extent)):
            self._marks.append(mark)
            self._extent += extent

    def _with_wanted_lines(self, extent: list[Vector]) -> list[Vector]:
        for f in self._wanted_lines:
            extent = [*extent, *filter(self._shows, _reach(f, extent))]
        return extent

    def _shows(self, at: Vector) -> bool:
        return all(map(plottable, at, self._logs))

    def _vector(self, at: Coordinates) -> Vector:
        vector = tuple(map(as_float, at))
        if len(vector) != len(self.titles):
            raise ValueError(f"expected one coordinate for each of the axes {self.titles}, not {vector}")
        return vector


def affine(w: Sequence[float], b: float) -> Affine | None:
    """w·x + b scaled to weights of at most 1, so that a diverging run cannot overflow; None if it has no line."""
    size = max(map(abs, w))
    if not size or not all(map(math.isfinite, [*w, b / size])):
        return None
    return Affine(tuple(weight / size for weight in w), b / size)


def _reach(f: Affine, extent: Sequence[Vector]) -> list[Vector]:
    """The point of a line nearest to the box around the extent, unless the line already crosses that box."""
    corners = list(product(*((min(values), max(values)) for values in zip(*extent))))
    if not corners or len({f(*corner) > 0 for corner in corners}) == 2:
        return []
    return [f.nearest_zero(min(corners, key=lambda corner: abs(f(*corner))))]


def described(style: Style, label: object = None, legend: object = None, step: str | None = None) -> dict[str, Any]:
    label, legend = (None if text is None else str(text) for text in (label, legend))
    return {"style": style, "label": label, "legend": legend, "step": step}


def as_float(number: Number) -> float:
    try:
        return float(number)
    except OverflowError:  # An exact number can outgrow a float.
        return math.nan
