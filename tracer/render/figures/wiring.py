"""Draws the edges between two columns of a network, with their labels if these can be made legible."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tracer.render.figures.drawing import Fill, Oval, Shape, Text, arrow
from tracer.render.figures.geometry import Box, between, unit, walk
from tracer.render.figures.labels import label_box
from tracer.render.figures.lettering import LINE_HEIGHT, text_width

SHELF_PITCH = LINE_HEIGHT + 2
_HEAD = 4.5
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
    """Straight edges, each broken by its label at a place that no other edge comes near."""
    shapes = [shape for edge in edges for shape in edge.drawn(edge.ends)]
    inks = [[at for at, _ in walk(edge.ends, 1.5)] for edge in edges]
    taken = [Box.around(node.at, 2 * node.rx, 2 * node.ry) for edge in edges for node in (edge.source, edge.target)]
    taken += [Box.around(edge.ends[1], 3 * _HEAD, 3 * _HEAD) for edge in edges]
    fractions = sorted((i / 40 for i in range(4, 37)), key=lambda fraction: abs(fraction - 0.36))
    for edge, own in zip(edges, inks):
        if not edge.label:
            continue
        others = [at for ink in inks if ink is not own for at in ink]
        start, end = edge.ends
        for fraction in fractions:
            box = label_box(edge.label, between(start, end, fraction))
            clearance = box.grown(2)
            if not any(map(clearance.overlaps, taken)) and not any(map(clearance.holds, others)):
                break
        else:
            return None
        taken.append(box)
        step = edge.target.step
        shapes += [Fill([box.grown(0.5).corners], "paper", step), Text(box.centre, edge.label, step=step)]
    return shapes


def shelved(edges: Sequence[Edge]) -> list[Shape] | None:
    """Edges that level out into a stack of shelves before their target, one label to a shelf.

    All crossings happen before the shelves, so this suits layers too dense for straight edges.
    """
    target = edges[0].target
    length = max(text_width(edge.label) for edge in edges) + 9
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
            box = label_box(edge.label, (bend + end) / 2)
            shapes += [Fill([box.corners], "paper", target.step), Text(box.centre, edge.label, step=target.step)]
    return shapes


def _rim(node: Oval, towards: complex) -> complex:
    direction = unit(towards - node.at)
    return node.at + direction / abs(complex(direction.real / node.rx, direction.imag / node.ry))
