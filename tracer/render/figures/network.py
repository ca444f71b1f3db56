"""A layered network, drawn from left to right."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tracer.render.figures import wiring
from tracer.render.figures.drawing import Drawing, Marker, Oval, Shape, Text, arrow
from tracer.render.figures.lettering import shorten, text_width

_MAX_WIDTH = 460
_MAX_UNITS = 8
_MAX_LABELS = 25  # Per layer.
_RADIUS, _BIAS_RADIUS, _MARGIN, _OUTLET = 11, 8, 2, 18
_SPACINGS = [(70, 34), (90, 44), (110, 52), (130, 62)]  # Gaps between columns and between rows, tightest first.


def drawn_units(count: int) -> list[int | None]:
    """With None for the gap in a long layer."""
    return list(range(count)) if count <= _MAX_UNITS else [0, 1, 2, 3, None, count - 1]


@dataclass
class Layer:
    """`weights[j][i]` labels the edge from the previous layer's unit i to unit j; None is no edge."""

    units: Sequence[str]
    weights: Sequence[Sequence[str | None]] = ()
    biases: Sequence[str | None] = ()
    bias_label: str = "1"
    activation: str = ""
    outputs: Sequence[str] = ()
    step: str | None = None

    def __post_init__(self) -> None:
        self.units = [shorten(name, 64) for name in self.units]
        self.outputs = [shorten(name, 90) for name in self.outputs]

    @property
    def rows(self) -> list[int | None]:
        return drawn_units(len(self.units))

    def fan_ins(self, before: "Layer") -> list[int]:
        """How many edges are drawn into each unit that is drawn."""
        sources = [i for i in before.rows if i is not None]
        labels = ([self.biases[j], *(self.weights[j][i] for i in sources)] for j in self.rows if j is not None)
        return [sum(label is not None for label in row) for row in labels]

    @property
    def has_bias(self) -> bool:
        return any(bias is not None for bias in self.biases)

    @property
    def half_width(self) -> float:
        return max([_RADIUS, *(text_width(self.units[i]) / 2 + 4.5 for i in self.rows if i is not None)])


class Network:
    def __init__(self, inputs: Sequence[str], layers: Sequence[Layer]) -> None:
        self._layers = [Layer(inputs), *layers]

    @property
    def labelled(self) -> bool:
        """Whether every edge that is drawn shows its label."""
        return self._lay_out()[1]

    def draw(self) -> Drawing:
        return self._lay_out()[0]

    def _lay_out(self) -> tuple[Drawing, bool]:
        """The smallest layout in which straight edges can carry the labels; failing that, one with shelves."""
        for gap, pitch in _SPACINGS:
            layout = _Layout(self._layers, gap, pitch)
            wires = [wiring.straight(edges) if len(edges) <= _MAX_LABELS else None for edges in layout.edges]
            if all(wire is not None or len(edges) > _MAX_LABELS for wire, edges in zip(wires, layout.edges)):
                break
        else:
            layout = _Layout(self._layers, 125, 44, shelves=True)
            wires = [wiring.shelved(edges) if 0 < len(edges) <= _MAX_LABELS else None for edges in layout.edges]
            if not any(wires):
                layout = _Layout(self._layers, *_SPACINGS[0])
        shapes = [shape for wire, edges in zip(wires, layout.edges) for shape in wire or wiring.bare(edges)]
        drawing = Drawing(layout.width, layout.height, shapes + layout.shapes, min(1, _MAX_WIDTH / layout.width))
        return drawing, all(wire or not edges for wire, edges in zip(wires, layout.edges))


class _Layout:
    """The nodes of a network at one spacing, and the edges of each layer, still to be routed."""

    def __init__(self, layers: Sequence[Layer], gap: float, pitch: float, *, shelves: bool = False) -> None:
        outlet = max((_OUTLET + 3 + text_width(name) for name in layers[-1].outputs), default=0)
        solid = 2 * _MARGIN + outlet + sum(2 * layer.half_width for layer in layers)
        gaps = max(len(layers) - 1, 1)
        gap = max(min(gap, (_MAX_WIDTH - solid) / gaps), 24)

        # A bias node heads the column before the layer that it feeds.
        fed = [layer if layer.has_bias else None for layer in layers[1:]] + [None]
        fan_ins = [[], *(layer.fan_ins(before) for before, layer in pairwise(layers))]
        stacks = [wiring.SHELF_PITCH * max(ins, default=0) * (shelves and sum(ins) <= _MAX_LABELS) for ins in fan_ins]
        profiles = [
            _profile(len(layer.rows), bool(following), pitch, stack)
            for layer, following, stack in zip(layers, fed, stacks)
        ]
        tallest = max(height for _, height in profiles)
        self.width = solid + gap * (len(layers) - 1)
        self.height = tallest + 2 * _MARGIN + 14 * any(layer.activation for layer in layers)
        self.shapes: list[Shape] = []

        columns: list[tuple[Oval | None, dict[int, Oval]]] = []
        left: float = _MARGIN
        for layer, following, (depths, height) in zip(layers, fed, profiles):
            top = complex(left + layer.half_width, _MARGIN + (tallest - height) / 2)
            places = [top + 1j * depth for depth in depths]
            bias = self._bias(places.pop(0), following) if following else None
            columns.append((bias, self._units(layer, places, "unit" if columns else "input")))
            self._caption(layer, top.real, gap + 2 * _RADIUS - 4)
            left += 2 * layer.half_width + gap
        self._outlets(layers[-1], columns[-1][1])
        self.edges = [
            _edges(layer, bias, sources, targets)
            for layer, ((bias, sources), (_, targets)) in zip(layers[1:], pairwise(columns))
        ]

    def _bias(self, at: complex, layer: Layer) -> Oval:
        name = shorten(layer.bias_label, 30)
        node = Oval(at, max(_BIAS_RADIUS, text_width(name) / 2 + 3), _BIAS_RADIUS, "bias", layer.step)
        self.shapes += [node, Text(at, name, step=layer.step)]
        return node

    def _units(self, layer: Layer, places: Sequence[complex], style: str) -> dict[int, Oval]:
        nodes = {}
        for index, at in zip(layer.rows, places):
            if index is None:
                self.shapes.append(Marker(at, "ellipsis", layer.step))
            else:
                nodes[index] = Oval(at, layer.half_width, _RADIUS, style, layer.step)
                self.shapes += [nodes[index], Text(at, layer.units[index], step=layer.step)]
        return nodes

    def _caption(self, layer: Layer, x: float, room: float) -> None:
        if text := shorten(layer.activation, room):
            x = min(x, self.width - text_width(text) / 2 - 1)
            self.shapes.append(Text(complex(x, self.height - 6.5), text, "caption", layer.step))

    def _outlets(self, layer: Layer, nodes: dict[int, Oval]) -> None:
        for index, name in enumerate(layer.outputs):
            if node := nodes.get(index):
                start = node.at + node.rx
                self.shapes += arrow([start, start + _OUTLET], "thin", layer.step, head=4.5)
                self.shapes.append(Text(start + _OUTLET + 3, name, step=layer.step, anchor="start"))


def _profile(rows: int, has_bias: bool, pitch: float, stack: float) -> tuple[list[float], float]:
    """How far down a column each node is, and the column's height, if each unit has a stack of shelves before it."""
    pitch = min(pitch, 250 / (rows + 1))
    unit_pitch, overhang = max(pitch, stack + 7), max(_RADIUS, stack / 2 + 4)
    first = max(overhang, _RADIUS + pitch) if has_bias else overhang
    depths = [first + unit_pitch * row for row in range(rows)]
    return [_RADIUS, *depths] if has_bias else depths, max(depths, default=first) + overhang


def _edges(layer: Layer, bias: Oval | None, sources: dict[int, Oval], targets: dict[int, Oval]) -> list[wiring.Edge]:
    return [
        wiring.Edge(source, target, str(label))
        for j, target in targets.items()
        for source, label in [(bias, layer.biases[j]), *((node, layer.weights[j][i]) for i, node in sources.items())]
        if source and label is not None
    ]
