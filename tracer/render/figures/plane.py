"""Lays out a plot with two axes."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from tracer.render.figures import marks
from tracer.render.figures.canvas import Canvas
from tracer.render.figures.drawing import Stroke, Text
from tracer.render.figures.geometry import Box, clip, runs, simplify, unit, zeros
from tracer.render.figures.lettering import LINE_HEIGHT, shorten, text_width
from tracer.render.figures.scale import Scale, plottable

_TOP, _RIGHT, _BOTTOM = 5, 7, 27
_NARROWEST = 0.62  # The least that a frame's short side may be, as a share of the room for it.


class Plane:
    def __init__(
        self, titles: Sequence[str], x: Scale, y: Scale, room: tuple[float, float], equal: bool, ruled: bool = False
    ) -> None:
        width, height = room[0] - _RIGHT, room[1] - _TOP - _BOTTOM
        # The margin depends on the tick labels, which depend on the frame: a second pass settles both.
        left = 26.0
        for _ in range(2):
            self.x, self.y = _fitted(x, y, width - left, height, equal)
            left = 18 + max((text_width(label) for _, label in self.y.ticks(upright=True)), default=0)
            left = min(left, 0.7 * width)
        self.x = self.x.onto(left, left + self.x.end)
        self.y = self.y.onto(_TOP + self.y.start, _TOP)
        self.frame = Box(left, _TOP, self.x.end, self.y.start)
        self.width, self.height = self.frame.right + _RIGHT, self.frame.bottom + _BOTTOM
        self.canvas = Canvas(self.frame.grown(-0.5))
        self._rule(*titles)
        if ruled:
            self._square()

    def paint(self, mark: marks.Mark) -> None:
        canvas = self.canvas
        match mark:
            case marks.Point(at):
                canvas.point(self._place(at), mark)
            case marks.Segment(a, b, arrow):
                canvas.stroke([[self._place(a), self._place(b)]], mark, head=arrow)
            case marks.Curve(points, dots):
                stretches = runs(self._place(at) if self._shows(at) else None for at in points)
                canvas.stroke([simplify(stretch) for stretch in stretches], mark, label_at=0.85)
                for bead in (at for stretch in stretches if dots or len(stretch) == 1 for at in stretch):
                    canvas.dot(bead, mark)
            case marks.Polygon(points):
                canvas.fill([[self._place(at) for at in points]], mark.style, mark.step)
            case marks.RightAngle(at, towards) if at not in towards:
                corner = self._place(at)
                u, v = (5.5 * unit(self._place(end) - corner) for end in towards)
                canvas.stroke([[corner + u, corner + u + v, corner + v]], mark)
            case marks.Line(f, bounds):
                room = reduce(clip, map(self._field, bounds), self.frame.corners)
                ends = sorted(zeros(room, self._field(f)), key=lambda at: (at.real, -at.imag))
                canvas.stroke([ends], mark, label_at=0.85)
            case marks.Region(bounds):
                canvas.fill([reduce(clip, map(self._field, bounds), self.frame.corners)], mark.style, mark.step)
            case marks.Contour(f, tint):
                from tracer.render.figures.contours import trace  # numpy is slow to import.

                curves, outlines = trace(self._field(f), self.frame)
                canvas.fill(outlines if tint else [], "side", mark.step)
                canvas.stroke(curves, mark, label_at=0.85)
            case marks.Territories(winner):
                from tracer.render.figures.contours import heart, territories, trace

                for index, wins in territories(self._field(winner), self.frame):
                    curves, outlines = trace(wins, self.frame)
                    canvas.fill(outlines, index, mark.step)
                    canvas.stroke(curves, mark)
                    if mark.names:
                        canvas.name_area(heart(wins, self.frame), mark.names[index], mark.step)

    def _shows(self, at: marks.Vector) -> bool:
        return plottable(at[0], self.x.log) and plottable(at[1], self.y.log)

    def _place(self, at: marks.Vector) -> complex:
        return complex(self.x.place(at[0]), self.y.place(at[1]))

    def _field(self, f: Callable[..., Any]) -> Callable[[Any], Any]:
        return lambda at: f(self.x.value_at(at.real), self.y.value_at(at.imag))

    def _rule(self, x_title: str, y_title: str) -> None:
        frame = self.frame
        across, up = self.x.ticks(), self.y.ticks(upright=True)
        rules = [([complex(x, frame.top), complex(x, frame.bottom)], label) for x, label in across]
        rules += [([complex(frame.left, y), complex(frame.right, y)], label) for y, label in up]
        through_zero = [rule for rule, label in rules if label == "0"]
        self.canvas.avoid(through_zero)
        x_title = shorten(x_title, frame.right - frame.left)
        y_title = shorten(y_title, frame.bottom - frame.top)
        self.canvas.axes += [
            Stroke([rule for rule, label in rules if label != "0"], "grid"),
            Stroke(through_zero, "zero"),
            Stroke([[*frame.corners, frame.corners[0]]], "frame"),
            *(
                Text(complex(x, frame.bottom + 7.5), label, "tick")
                for x, label in across
                if text_width(label) / 2 <= min(x, self.width - x)
            ),
            *(Text(complex(frame.left - 3.5, y), label, "tick", anchor="end") for y, label in up),
            Text(complex(frame.centre.real, self.height - 0.75 * LINE_HEIGHT), x_title, "title"),
            Text(complex(0.6 * LINE_HEIGHT, frame.centre.imag), y_title, "title", angle=-90),
        ]

    def _square(self) -> None:
        frame = self.frame
        rules = [[complex(x, frame.top), complex(x, frame.bottom)] for x in self.x.units()]
        rules += [[complex(frame.left, y), complex(frame.right, y)] for y in self.y.units(upright=True)]
        axes = [[complex(self.x.place(0), y) for y in (frame.top, frame.bottom)]] * (self.x.low < 0 < self.x.high)
        axes += [[complex(x, self.y.place(0)) for x in (frame.left, frame.right)]] * (self.y.low < 0 < self.y.high)
        self.canvas.axes += [Stroke(rules, "drop"), Stroke(axes, "frame")]


def _fitted(x: Scale, y: Scale, width: float, height: float, equal: bool) -> tuple[Scale, Scale]:
    """Both scales on a frame at the page's origin, no larger than the room given."""
    if equal:
        per_point = max(x.span / width, y.span / height)
        width = max(x.span / per_point, _NARROWEST * width)
        height = max(y.span / per_point, _NARROWEST * height)
        x, y = x.widened(width * per_point), y.widened(height * per_point)
    return x.onto(0, width), y.onto(height, 0)
