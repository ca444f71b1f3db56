"""A plot's marks on a bare square or strip, for a page that draws the axes and the data itself."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tracer.render.figures import marks
from tracer.render.figures.canvas import Canvas
from tracer.render.figures.drawing import Drawing, Style
from tracer.render.figures.geometry import Box
from tracer.render.figures.legend import legend
from tracer.render.figures.number_line import NumberLine
from tracer.render.figures.plane import Plane
from tracer.render.figures.plot import Plot
from tracer.render.figures.scale import Scale

STRIP_HEIGHT, STRIP_LEVEL = 84, 68  # in points; the second is from its top to the line of the points
_HEADROOM = 14  # above the highest arc, for its label
_ADDED = ("ring", "centroid")  # markers that may stand on a row, but are not the row


class Layer(NamedTuple):
    drawing: Drawing
    key: Drawing
    styles: list[Style | None]  # how the plot marks each of the rows, if it does


class _Square(Plane):
    def __init__(self, bounds: Sequence[float], side: float) -> None:
        left, right, bottom, top = bounds
        self.x, self.y = Scale(left, right).onto(0, side), Scale(bottom, top).onto(side, 0)
        self.frame = Box(0, 0, side, side)
        self.canvas = Canvas(self.frame)

    def holds(self, at: marks.Vector) -> bool:
        return self.x.low <= at[0] <= self.x.high and self.y.low <= at[1] <= self.y.high


class _Strip(NumberLine):
    def __init__(self, bounds: Sequence[float], length: float, content: Sequence[marks.Mark]) -> None:
        super().__init__("", Scale(bounds[0], bounds[1]), length, content)
        shrink = min(1, (STRIP_LEVEL - _HEADROOM) / max(self._rises.values(), default=1))
        self._rises = {span: rise * shrink for span, rise in self._rises.items()}
        self.x, self.level = Scale(bounds[0], bounds[1]).onto(0, length), STRIP_LEVEL
        self.frame = Box(0, 0, length, STRIP_HEIGHT)
        self.canvas = Canvas(self.frame)

    def holds(self, at: marks.Vector) -> bool:
        return self.x.low <= at[0] <= self.x.high


def most_telling(plots: Sequence[Plot], titles: Sequence[str]) -> Plot | None:
    """Of those with these axes, the last that divides the plane, or else that shows more than the data."""

    def worth(plot: Plot) -> tuple[bool, ...]:
        kinds = {type(mark) for mark in plot._marks}
        divides = bool(kinds & {marks.Line, marks.Contour, marks.Territories, marks.Curve})
        has_centres = any(mark.style == "centroid" for mark in plot._marks)
        return divides, has_centres, kinds != {marks.Point}, plot._room >= Plot(["x"])._room

    fitting = (plot for plot in reversed(plots) if plot.titles == list(map(str, titles)) and not any(plot._logs))
    return max(fitting, key=worth, default=None)


def layer_of(plot: Plot, bounds: Sequence[float], side: float, rows: Sequence[marks.Vector]) -> Layer:
    """`bounds` are left, right, bottom and top. The markers of the rows and of the queries are left out."""
    view = _Strip(bounds, side, plot._marks) if len(plot.titles) == 1 else _Square(bounds, side)
    own, is_stretched = set(rows), not math.isclose(bounds[1] - bounds[0], bounds[-1] - bounds[-2], rel_tol=0.02)
    styles: dict[marks.Vector, Style] = {}
    painted = []
    for mark in plot._marks:
        if isinstance(mark, marks.RightAngle) and is_stretched:
            continue  # it wouldn't look like one
        if isinstance(mark, marks.Point) and mark.style not in _ADDED and (mark.at in own or mark.style == "query"):
            if mark.style != "query":
                styles.setdefault(mark.at, mark.style)
            if view.holds(mark.at):
                view.canvas.reserve(Box.around(view._place(mark.at), 9, 9))
        else:
            painted.append(mark)
            if not isinstance(mark, marks.Point) or view.holds(mark.at):
                view.paint(mark)
    shapes, height = legend(painted, side, 0, side / 2)
    drawing = Drawing(side, view.frame.bottom, view.canvas.finish())
    return Layer(drawing, Drawing(side, height, shapes), [*map(styles.get, rows)])
