"""Collects a plot's shapes in layers, and labels them once everything that could be in the way is known."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from tracer.render.figures.drawing import Fill, Marker, Shape, Stroke, Style, Text, arrow
from tracer.render.figures.geometry import Box, unit, walk
from tracer.render.figures.labels import Space, Spot, spots_along, spots_apart, spots_around
from tracer.render.figures.lettering import shorten
from tracer.render.figures.marks import Mark, Point

_RADII: dict[Style, float] = {"ring": 6.6, "query": 4.6, "centroid": 4.6, "dot": 2.2}
_CLASS_RADIUS = 3.5
_MERGED_LABELS = 3
_CROWD = 30  # With more labelled points than this, labels are kept only if most of them fit.

_Request = tuple[str, str | None, Iterable[Spot]]  # A label's text, its step and the places where it could go.


class Canvas:
    def __init__(self, bounds: Box) -> None:
        self.axes: list[Shape] = []
        self._space = Space(bounds)
        self._label_limit = 0.7 * (bounds.right - bounds.left)
        self._fills: list[Fill] = []
        self._strokes: list[Stroke] = []
        self._arrows: list[tuple[Sequence[complex], Mark]] = []
        self._points: defaultdict[complex, list[Point]] = defaultdict(list)
        self._line_labels: list[_Request] = []
        self._callouts: list[tuple[complex, str, str | None]] = []

    def fill(self, outlines: Sequence[Sequence[complex]], style: Style, step: str | None) -> None:
        if outlines := [outline for outline in outlines if len(outline) > 2]:
            self._fills.append(Fill(outlines, style, step))

    def stroke(
        self, polylines: Sequence[Sequence[complex]], mark: Mark, *, head: bool = False, label_at: float = 0.5
    ) -> None:
        if not (polylines := [polyline for polyline in polylines if len(polyline) > 1]):
            return
        if head:
            self._arrows.append((polylines[0], mark))
        else:
            self._strokes.append(Stroke(polylines, mark.style, mark.step))
        self.avoid(polylines)
        if mark.label:
            text = shorten(mark.label, self._label_limit)
            self._line_labels.append((text, mark.step, spots_along(text, max(polylines, key=len), label_at)))

    def dot(self, at: complex, mark: Mark) -> None:
        """A bead on a curve, in the curve's own colour."""
        octagon = [at + 1.7 * 1j ** (i / 2) for i in range(8)]
        self._strokes.append(Stroke([octagon], mark.style, mark.step, solid=True))

    def point(self, at: complex, point: Point) -> None:
        self._points[_snapped(at)].append(point)

    def callout(self, at: complex, label: str, step: str | None) -> None:
        """A label that stands off in the clear, with a leader to its place."""
        self._callouts.append((at, shorten(label, self._label_limit), step))

    def name_area(self, at: complex, label: str, step: str | None) -> None:
        text = shorten(label, self._label_limit)
        self._line_labels.append((text, step, chain(spots_around(text, at, 0, []), spots_apart(text, at))))

    def avoid(self, polylines: Iterable[Sequence[complex]]) -> None:
        """Keep labels off these lines, where that is possible."""
        for polyline in polylines:
            self._space.ink(polyline)

    def reserve(self, box: Box) -> None:
        self._space.occupy(box)

    def finish(self) -> list[Shape]:
        markers = [marker for at, points in self._points.items() for marker in _markers(at, points)]
        for at, points in self._points.items():
            radius = _radius(points)
            for width, height in (2, 1), (1.4, 1.4), (1, 2):  # Together, nearly a disc.
                self._space.occupy(Box.around(at, width * radius, height * radius))
        markers.sort(key=lambda marker: isinstance(marker.style, str))  # A query or centroid is never buried.
        arrows = [
            stroke for shaft, mark in self._arrows for stroke in arrow(self._stopped(shaft), mark.style, mark.step)
        ]
        labels = [*self._place_labels(), *self._place_callouts()]
        backings = [
            Fill([box.corners], "backing", text.step) for box, text in labels if self._space.ink_in(box.grown(-1))
        ]
        return [*self._fills, *self.axes, *self._strokes, *arrows, *backings, *markers, *(text for _, text in labels)]

    def _stopped(self, shaft: Sequence[complex]) -> list[complex]:
        """An arrow ends at the rim of the marker that it points to, which would otherwise hide its head."""
        *tail, tip = shaft
        points = self._points.get(_snapped(tip))
        setback = min(_radius(points), abs(tip - tail[-1]) / 2) if points else 0
        return [*tail, tip + setback * unit(tail[-1] - tip)]

    def _place_callouts(self) -> Iterator[tuple[Box, Text]]:
        for at, text, step in self._callouts:
            spots = (Spot(box, cost + self._blocked(at, box.nearest(at))) for box, cost in spots_apart(text, at))
            if box := self._space.claim(spots):
                leader = [box.nearest(at), at]
                self._strokes.append(Stroke([leader], "thin", step))
                self._space.ink(leader)
                yield box, Text(box.centre, text, step=step)

    def _blocked(self, a: complex, b: complex) -> int:
        """How much of the way from a to b is under markers or labels."""
        return sum(not self._space.is_free(Box.around(at, 2, 2)) for at, _ in walk([a, b], 1.5))

    def _place_labels(self) -> list[tuple[Box, Text]]:
        # Data points go last: in a crowd, a row number is the label that is missed least.
        special: list[_Request] = []
        data: list[_Request] = []
        positions = list(self._points)
        for at, points in self._points.items():
            if labelled := [point for point in points if point.label]:
                text = shorten(_merged(point.label for point in labelled if point.label), self._label_limit)
                request = text, labelled[0].step, spots_around(text, at, _radius(points), positions)
                (data if all(isinstance(point.style, int) for point in labelled) else special).append(request)
        essential, optional = self._claim([*special, *self._line_labels]), self._claim(data)
        crowded = len(data) > _CROWD and len(optional) < 0.6 * len(data)
        return essential if crowded else essential + optional

    def _claim(self, requests: Iterable[_Request]) -> list[tuple[Box, Text]]:
        claims = ((self._space.claim(spots), text, step) for text, step, spots in requests)
        return [(box, Text(box.centre, text, step=step)) for box, text, step in claims if box]


def _snapped(at: complex) -> complex:
    return complex(round(at.real, 1), round(at.imag, 1))


def _markers(at: complex, points: Sequence[Point]) -> Iterator[Marker]:
    """The distinct markers at one place. Only the lowest is opaque, so that all can be seen."""
    distinct = dict.fromkeys(Marker(at, point.style, point.step, point.faded) for point in points)
    for i, marker in enumerate(distinct):
        yield replace(marker, hollow=i > 0)


def _radius(points: Sequence[Point]) -> float:
    return max(_RADII.get(point.style, _CLASS_RADIUS) for point in points)


def _merged(labels: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(labels))
    return ", ".join(distinct if len(distinct) <= _MERGED_LABELS else [*distinct[:2], "…"])
