"""A rooted tree of labelled boxes: from the top down or, where that would be too wide, as an indented outline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from tracer.render.figures.drawing import Drawing, Fill, Shape, Stroke, Style, Text
from tracer.render.figures.geometry import Box, between
from tracer.render.figures.lettering import LINE_HEIGHT, shorten, text_width

_MAX_WIDTH = 460
_LEAST_ZOOM = 0.8
_MOST_NODES = 45  # An outline of so many fills a page.
_MOST_LEVELS = 8  # From the top down.
_LONGEST_TEXT = 110
_PADDING, _MARGIN, _GAP, _DROP = 4, 2, 14, 30
_INDENT, _ROW = 15, 14.5

Outline = list[tuple[float, float]]  # How far each level of a subtree reaches, to the left and right of its root.


@dataclass(eq=False)
class Vertex:
    """`name` is written beside the box, and `edge` on the line from the parent, which may be bold.

    The edge and the empty box appear at `edge_step`, the `lines` at `step`, and the boldness at `bold_step`.
    """

    name: str
    lines: Sequence[str]
    edge: str = ""
    tint: Style | None = None
    is_bold: bool = False
    edge_step: str | None = None
    step: str | None = None
    bold_step: str | None = None
    children: list["Vertex"] = field(default_factory=list)
    is_cut: bool = False  # Some of its children aren't drawn.

    @property
    def texts(self) -> list[str]:
        return [*self.lines, *["…"] * self.is_cut]

    @property
    def width(self) -> float:
        return max(map(text_width, self.texts)) + 2 * _PADDING

    def descendants(self, depth: int = 0) -> Iterator[tuple["Vertex", int]]:
        """Itself first, each with its depth."""
        yield self, depth
        for child in self.children:
            yield from child.descendants(depth + 1)


class Tree:
    """Add the root first, and each other node after its parent. Of a great many, the first ones are drawn."""

    def __init__(self) -> None:
        self._nodes: dict[str, Vertex] = {}
        self.left_out = 0

    def add(self, node: Vertex, parent: str) -> None:
        if self._nodes and (len(self._nodes) >= _MOST_NODES or parent not in self._nodes):
            self.left_out += 1
            if parent in self._nodes:
                self._nodes[parent].is_cut = True
            return
        node.lines, node.edge = [shorten(line, _LONGEST_TEXT) for line in node.lines], shorten(node.edge, _LONGEST_TEXT)
        if self._nodes:
            self._nodes[parent].children.append(node)
        self._nodes[node.name] = node

    def draw(self) -> Drawing:
        root = next(iter(self._nodes.values()))
        if max(depth for _, depth in root.descendants()) < _MOST_LEVELS:
            drawing = _top_down(root)
            if drawing.zoom >= _LEAST_ZOOM:
                return drawing
        return _indented(root)


def _top_down(root: Vertex) -> Drawing:
    offsets: dict[Vertex, float] = {}
    lefts, rights = zip(*_packed(root, offsets))
    tall = LINE_HEIGHT * max(len(node.texts) for node, _ in root.descendants()) + _PADDING
    edges: list[Shape] = []
    boxes: list[Shape] = []

    def place(node: Vertex, top: complex) -> None:
        height = LINE_HEIGHT * len(node.texts) + _PADDING
        box = Box.around(top + 0.5j * height, node.width, height)
        boxes.extend(_boxed(node, box))
        boxes.append(Text(complex(box.left - 2, box.top + 4), node.name, "tick", node.edge_step, "end"))
        for row, line in enumerate(node.texts):
            at = top + 1j * (_PADDING / 2 + LINE_HEIGHT * (row + 0.5))
            boxes.append(Text(at, line, "tick" if row else "label", node.step))
        for child in node.children:
            start, end = top + 1j * height, top + offsets[child] + 1j * (tall + _DROP)
            edges.extend(_edge(child, [start, end]))
            at = between(start, end, 0.6)
            backing = Box.around(at, text_width(child.edge) + 2, LINE_HEIGHT)
            boxes.extend([Fill([backing.corners], "backing", child.edge_step)] * 2)  # One would let the line through.
            boxes.append(Text(at, child.edge, step=child.edge_step))
            place(child, end)

    place(root, complex(_MARGIN - min(lefts), _MARGIN))
    return _drawing(max(rights) - min(lefts), len(lefts) * (tall + _DROP) - _DROP, edges + boxes)


def _packed(node: Vertex, offsets: dict[Vertex, float]) -> Outline:
    """Moves the subtrees as close together as they go, and notes how far each child stands from its parent."""
    below: Outline = []
    places: list[float] = []
    for before, child in zip([node, *node.children], node.children):
        outline = _packed(child, offsets)
        place = max((right - left + _GAP for (_, right), (left, _) in zip(below, outline)), default=0)
        if places:  # The edges' labels stand where the edges have only partly spread.
            place = max(place, places[-1] + (text_width(before.edge) + text_width(child.edge) + 2 * _GAP) / 1.2)
        places.append(place)
        moved = [(left + place, right + place) for left, right in outline]
        below = [((old or new)[0], (new or old)[1]) for old, new in zip_longest(below, moved)]
    middle = (places[0] + places[-1]) / 2 if places else 0
    offsets.update((child, place - middle) for child, place in zip(node.children, places))
    half = max(node.width, text_width(node.edge)) / 2
    own = (min(-half, -node.width / 2 - text_width(node.name) - 2), half)
    return [own, *((left - middle, right - middle) for left, right in below)]


def _indented(root: Vertex) -> Drawing:
    shapes: list[Shape] = []
    starts = {
        node: complex(_MARGIN + _INDENT * depth, _MARGIN + _ROW * (row + 0.5))
        for row, (node, depth) in enumerate(root.descendants())
    }
    width = 0.0
    for node, start in starts.items():
        first, rest = node.texts[0], "  ".join(node.texts[1:])
        lead = f"{node.edge}: node {node.name}" if node.edge and node.name else node.edge or node.name
        left = start.real + text_width(lead) + 3
        box = Box(left, start.imag - 6, left + text_width(f"{first}  {rest}") + 2 * _PADDING, start.imag + 6)
        shapes += [Text(complex(left - 3, start.imag), lead, step=node.edge_step, anchor="end"), *_boxed(node, box)]
        shapes.append(Text(complex(left + _PADDING, start.imag), first, step=node.step, anchor="start"))
        shapes.append(Text(complex(box.right - _PADDING, start.imag), rest, "tick", node.step, "end"))
        for child in node.children:
            corner = complex(start.real + 3, starts[child].imag)
            shapes += _edge(child, [start + 3 + 6j, corner, starts[child] - 2])
        width = max(width, box.right)
    return _drawing(width, _ROW * len(starts), shapes)


def _boxed(node: Vertex, box: Box) -> Iterator[Shape]:
    if node.tint is not None:
        yield Fill([box.corners], node.tint, node.step)
    yield Stroke([[*box.corners, *box.corners[:2]]], "thin", node.edge_step)


def _edge(child: Vertex, polyline: Sequence[complex]) -> Iterator[Shape]:
    yield Stroke([polyline], "thin", child.edge_step)
    if child.is_bold:
        yield Stroke([polyline], "bold", child.bold_step)


def _drawing(width: float, height: float, shapes: Sequence[Shape]) -> Drawing:
    width, height = width + 2 * _MARGIN, height + 2 * _MARGIN
    return Drawing(width, height, shapes, min(1, _MAX_WIDTH / width))
