"""Draws the edges between two columns of a network, with their labels if these can be made legible.

A label sits above its edge, never in a gap in it, where the edge would read as a minus sign.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tracer.render.figures.drawing import Oval, Shape, Text, arrow
from tracer.render.figures.geometry import unit, walk
from tracer.render.figures.labels import label_box
from tracer.render.figures.lettering import LINE_HEIGHT, text_width

SHELF_PITCH = LINE_HEIGHT + 4
_HEAD = 4.5
_LIFT = -5.8j  # From an edge to the middle of its label.
_LEAD_IN, _FAN_IN = 18, 16  # The least room before and after a shelf.


@dataclass(frozen=True)
class Edge:
    source: Oval
    target: Oval
    label: str

    @property
    def ends(self) -> list[complex]:
        return [_rim(self.source, self.target.at), _rim(self.target, self.source.at)]

    def drawn(self, route: Sequence[complex], head: float = _HEAD) -> Sequence[Shape]:
        return arrow(route, "bias" if self.source.style == "bias" else "thin", self.target.step, head)


def bare(edges: Sequence[Edge]) -> list[Shape]:
    return [shape for edge in edges for shape in edge.drawn(edge.ends, head=3.5)]


def straight(edges: Sequence[Edge]) -> list[Shape] | None:
    """Straight edges, each labelled along a stretch that nothing else comes near."""
    shapes = [shape for edge in edges for shape in edge.drawn(edge.ends)]
    inks = [[at for at, _ in walk(edge.ends, 2)] for edge in edges]
    lettering: list[complex] = []
    for edge, own in zip(edges, inks):
        start, end = edge.ends
        direction, length = unit(end - start), abs(end - start)
        # Seen from the edge, which then runs along the real axis, a label's box is upright.
        obstacles = [(at - start) / direction for ink in [*inks, lettering] if ink is not own for at in ink]
        inset = math.ceil(text_width(edge.label) / 2) + 5
        places = sorted(range(inset, int(length - inset - _HEAD), 2), key=lambda x: abs(x - 0.4 * length))
        boxes = (label_box(edge.label, x + _LIFT) for x in places)
        box = next((box for box in boxes if not any(map(box.grown(3).holds, obstacles))), None)
        if box is None:
            return None
        lettering += [start + at * direction for at, _ in walk([*box.corners, box.corners[0]], 2)]
        angle = math.degrees(cmath.phase(direction))
        shapes.append(Text(start + box.centre * direction, edge.label, step=edge.target.step, angle=angle))
    return shapes


def shelved(edges: Sequence[Edge]) -> list[Shape] | None:
    """Edges that level out into a stack of shelves before their target, one label to a shelf.

    All crossings happen before the shelves, so this suits layers too dense for straight edges.
    """
    target = edges[0].target
    length = max(text_width(edge.label) for edge in edges) + 8
    start = max(edge.source.at.real + edge.source.rx for edge in edges)
    spare = target.at.real - target.rx - start - length - _LEAD_IN - _FAN_IN
    if spare < 0:
        return None
    right = target.at.real - target.rx - _FAN_IN - min(spare / 4, 10)
    shapes: list[Shape] = []
    for target, group in groupby(edges, key=lambda edge: edge.target):
        stack = list(group)
        for i, edge in enumerate(stack):
            end = complex(right, target.at.imag + SHELF_PITCH * (i - (len(stack) - 1) / 2))
            bend = end - length
            shapes += edge.drawn([edge.source.at + edge.source.rx, bend, end, _rim(target, end)], head=3.5)
            shapes.append(Text((bend + end) / 2 + _LIFT, edge.label, step=target.step))
    return shapes


def _rim(node: Oval, towards: complex) -> complex:
    direction = unit(towards - node.at)
    return node.at + direction / abs(complex(direction.real / node.rx, direction.imag / node.ry))
