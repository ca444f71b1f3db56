"""A number line's marks on a bare strip, for a page that draws the axis and the data itself."""

from collections.abc import Sequence

from tracer.render.figures import Plot, marks
from tracer.render.figures.canvas import Canvas
from tracer.render.figures.drawing import Drawing, Style
from tracer.render.figures.geometry import Box
from tracer.render.figures.legend import legend
from tracer.render.figures.number_line import NumberLine
from tracer.render.figures.scale import Scale
from tracer.render.figures.window import _ADDED, Layer

HEIGHT, LEVEL = 84, 68  # in points: of the strip, and from its top to the line of the points
_HEADROOM = 14  # above the highest arc, for its label


class _Strip(NumberLine):
    def __init__(self, left: float, right: float, length: float, content: Sequence[marks.Mark]) -> None:
        super().__init__("", Scale(left, right), length, content)
        shrink = min(1, (LEVEL - _HEADROOM) / max(self._rises.values(), default=1))
        self._rises = {span: rise * shrink for span, rise in self._rises.items()}
        self.x, self.level = Scale(left, right).onto(0, length), LEVEL
        self.frame = Box(0, 0, length, HEIGHT)
        self.canvas = Canvas(self.frame)

    def leave_room(self, at: marks.Vector) -> None:
        self.canvas.reserve(Box.around(self._place(at), 9, 9))


def strip_of(plot: Plot, bounds: Sequence[float], length: float, rows: Sequence[marks.Vector]) -> Layer:
    """Of the `bounds`, only left and right count. The markers of the rows and of the queries are left out."""
    left, right = bounds[:2]
    view, own = _Strip(left, right, length, plot._marks), set(rows)
    styles: dict[marks.Vector, Style] = {}
    painted = []
    for mark in plot._marks:
        is_in_view = not isinstance(mark, marks.Point) or left <= mark.at[0] <= right
        if isinstance(mark, marks.Point) and mark.style not in _ADDED and (mark.at in own or mark.style == "query"):
            if mark.style != "query":
                styles.setdefault(mark.at, mark.style)
            if is_in_view:
                view.leave_room(mark.at)
        else:
            painted.append(mark)
            if is_in_view:
                view.paint(mark)
    shapes, height = legend(painted, length, 0, length / 2)
    return Layer(
        Drawing(length, HEIGHT, view.canvas.finish()), Drawing(length, height, shapes), [*map(styles.get, rows)]
    )
