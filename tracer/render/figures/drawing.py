"""What a figure becomes once it is laid out: shapes on a page, with styles that a `Palette` interprets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tracer.render.figures.geometry import unit

Style = str | int
"""A name in the tables of `figures/styles.jinja`, or the index of a class or a series."""


@dataclass(frozen=True)
class Fill:
    """The region inside an odd number of the outlines."""

    outlines: Sequence[Sequence[complex]]
    style: Style
    step: str | None = None


@dataclass(frozen=True)
class Stroke:
    """Polylines drawn with one pen. A solid stroke is a shape filled with the pen's colour, such as an arrowhead."""

    polylines: Sequence[Sequence[complex]]
    style: Style
    step: str | None = None
    solid: bool = False


@dataclass(frozen=True)
class Oval:
    at: complex
    rx: float
    ry: float
    style: str
    step: str | None = None


@dataclass(frozen=True)
class Marker:
    at: complex
    style: Style
    step: str | None = None
    faded: bool = False
    hollow: bool = False  # Lets another marker in the same place show through.


@dataclass(frozen=True)
class Text:
    """One line of text. `at` is halfway up its figures, and `angle` turns it clockwise, in degrees."""

    at: complex
    text: str
    style: str = "label"
    step: str | None = None
    anchor: Literal["start", "middle", "end"] = "middle"
    angle: float = 0


Shape = Fill | Stroke | Oval | Marker | Text


@dataclass(frozen=True)
class Drawing:
    """Shapes in painting order, on a page measured in points and printed at `zoom` times that size."""

    width: float
    height: float
    shapes: Sequence[Shape]
    zoom: float = 1


def arrow(polyline: Sequence[complex], style: Style, step: str | None, head: float = 6.5) -> list[Stroke]:
    """A shaft and its head. The shaft stops inside the head, so that a thick pen does not blunt the tip."""
    *shaft, tip = polyline
    head = min(head, abs(tip - shaft[0]))
    while len(shaft) > 1 and abs(tip - shaft[-1]) < head:
        shaft.pop()
    back = unit(shaft[-1] - tip) * head
    notch = tip + 0.8 * back
    barbs = [tip, tip + back * (1 + 0.36j), notch, tip + back * (1 - 0.36j)]
    return [Stroke([[*shaft, notch]], style, step), Stroke([barbs], style, step, solid=True)]
