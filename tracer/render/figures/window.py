"""A plot's marks on a bare square, for a page that draws the axes and the data itself."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tracer.render.figures import marks
from tracer.render.figures.canvas import Canvas
from tracer.render.figures.drawing import Drawing, Style
from tracer.render.figures.geometry import Box
from tracer.render.figures.legend import legend
from tracer.render.figures.plane import Plane
from tracer.render.figures.plot import Plot
from tracer.render.figures.scale import Scale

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


def titles_of(plot: Plot) -> list[str]:
    return plot._titles


def most_telling(plots: Sequence[Plot], titles: Sequence[str]) -> Plot | None:
    """Of those with these axes, the last that divides the plane, or else that shows more than the data."""

    def worth(plot: Plot) -> tuple[bool, ...]:
        kinds = {type(mark) for mark in plot._marks}
        divides = bool(kinds & {marks.Line, marks.Contour, marks.Territories, marks.Curve})
        has_centres = any(mark.style == "centroid" for mark in plot._marks)
        return divides, has_centres, kinds != {marks.Point}, plot._room >= Plot(["x"])._room

    fitting = (plot for plot in reversed(plots) if plot._titles == list(map(str, titles)) and not any(plot._logs))
    return max(fitting, key=worth, default=None)


def layer_of(plot: Plot, bounds: Sequence[float], side: float, rows: Sequence[marks.Vector]) -> Layer:
    """`bounds` are left, right, bottom and top. The markers of the rows and of the queries are left out."""
    view, own = _Square(bounds, side), set(rows)
    styles: dict[marks.Vector, Style] = {}
    painted = []
    for mark in plot._marks:
        if isinstance(mark, marks.RightAngle) and not math.isclose(view.x.span, view.y.span, rel_tol=0.02):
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
    return Layer(Drawing(side, side, view.canvas.finish()), Drawing(side, height, shapes), [*map(styles.get, rows)])
