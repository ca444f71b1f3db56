"""Lays out a plot with one axis."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from tracer.render.figures import marks
from tracer.render.figures.canvas import Canvas
from tracer.render.figures.drawing import Stroke, Style, Text
from tracer.render.figures.geometry import Box, clip, zeros
from tracer.render.figures.lettering import LINE_HEIGHT, shorten, text_width
from tracer.render.figures.scale import Scale

_MARGIN = 6
_STOREY = 13  # Each arc rises this much above the last, which leaves room for a label between them.
_STOREYS = 7


class NumberLine:
    def __init__(self, title: str, x: Scale, width: float, content: Sequence[marks.Mark]) -> None:
        # Short arcs go under long ones, so that arcs from one point nest.
        segments = {mark for mark in content if isinstance(mark, marks.Segment)}
        lengths = sorted({abs(segment.b[0] - segment.a[0]) for segment in segments})
        storey = _STOREY * min(1, _STOREYS / max(len(lengths), 1))
        self._rises = {length: 6 + storey * rank for rank, length in enumerate(lengths, start=1)}
        self.level = max([16, *self._rises.values()]) + 16
        self.x = x.onto(_MARGIN, width - _MARGIN)
        self.frame = Box(self.x.start, 2, self.x.end, self.level + 7)
        self.width, self.height = width, self.level + 33
        self.canvas = Canvas(Box(0, 0, width, self.level + 7))
        self._rule(title)

    def paint(self, mark: marks.Mark) -> None:
        canvas, frame = self.canvas, self.frame
        match mark:
            case marks.Point(at):
                canvas.point(self._place(at), mark)
            case marks.Segment(a, b, arrow) if a != b:
                arc = _arc(self._place(a), self._place(b), self._rises[abs(b[0] - a[0])])
                canvas.stroke([arc], mark, head=arrow)
            case marks.Polygon(points) if points:
                left, right = self._place(min(points)).real, self._place(max(points)).real
                canvas.fill([Box(left, self.level - 6, right, self.level + 6).corners], mark.style, mark.step)
            case marks.Line(f):
                crossings = zeros(frame.corners, self._field(f))
                self._thresholds([at.real for at in crossings[:1]], mark)
            case marks.Region(bounds):
                canvas.fill([reduce(clip, map(self._field, bounds), frame.corners)], mark.style, mark.step)
            case marks.Contour(f, tint):
                self._contour(self._field(f), "side" if tint else None, mark)
            case marks.Territories(winner):
                from tracer.render.figures.contours import territories  # numpy is slow to import.

                for index, wins in territories(self._field(winner), frame):
                    self._contour(wins, index, mark)

    def _contour(self, f: Callable[[Any], Any], tint: Style | None, mark: marks.Mark) -> None:
        """Mark where f = 0, and tint where f > 0."""
        from tracer.render.figures.contours import scan

        frame = self.frame
        roots, intervals = scan(f, frame.left, frame.right)
        if tint is not None:
            outlines = [Box(left, frame.top, right, frame.bottom).corners for left, right in intervals]
            self.canvas.fill(outlines, tint, mark.step)
        self._thresholds(roots, mark)

    def _place(self, at: marks.Vector) -> complex:
        return complex(self.x.place(at[0]), self.level)

    def _field(self, f: Callable[..., Any]) -> Callable[[Any], Any]:
        return lambda at: f(self.x.value_at(at.real))

    def _thresholds(self, places: Sequence[float], mark: marks.Mark) -> None:
        uprights = [[complex(x, self.frame.bottom), complex(x, self.frame.top)] for x in places]
        self.canvas.stroke(uprights, mark, label_at=0.85)

    def _rule(self, title: str) -> None:
        ticks, level = self.x.ticks(), self.level
        axis = [complex(self.x.start, level), complex(self.x.end, level)]
        self.canvas.reserve(Box(0, level - 1, self.width, level + 1))
        self.canvas.axes += [
            Stroke([axis, *([complex(x, level), complex(x, level + 5)] for x, _ in ticks)], "frame"),
            *(
                Text(complex(x, level + 13.5), label, "tick")
                for x, label in ticks
                if text_width(label) / 2 <= min(x, self.width - x)
            ),
            Text(complex(self.width / 2, self.height - 0.75 * LINE_HEIGHT), shorten(title, self.width), "title"),
        ]


def _arc(a: complex, b: complex, rise: float) -> list[complex]:
    """Half an ellipse from just above a to just above b."""
    centre, lift = (a + b) / 2 - 4j, rise - 4
    turns = (math.pi * i / 32 for i in range(33))
    return [centre + (a - b) / 2 * math.cos(turn) - 1j * lift * math.sin(turn) for turn in turns]
