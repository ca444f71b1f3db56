"""A drawing as TikZ, in the coordinates of the SVG: points, with y running down the page."""

import cmath
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from tracer.render.figures.drawing import Drawing, Fill, Marker, Oval, Shape, Stroke, Text
from tracer.render.figures.palette import Palette

from .characters import escaped

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def to_tikz(drawing: Drawing, palette: Palette) -> str:
    lines = [
        rf"\scalebox{{{drawing.zoom:.3f}}}{{\begin{{tikzpicture}}[drawing]",
        rf"\useasboundingbox (0,0) rectangle ({round(drawing.width, 1)},{round(drawing.height, 1)});",
        *(_shape(shape, palette) for shape in drawing.shapes),
        r"\end{tikzpicture}}",
    ]
    return "\n".join(filter(None, lines))


def _shape(shape: Shape, palette: Palette) -> str:
    match shape:
        case Fill(outlines):
            colour, opacity = palette.tint(shape)
            return rf"\fill[fill={_colour(colour)}, opacity={opacity}, even odd rule]{_path(outlines, ' -- cycle')};"
        case Stroke(polylines, solid=True):
            return rf"\fill[fill={_colour(palette.pen(shape)[0])}]{_path(polylines, ' -- cycle')};"
        case Stroke(polylines) if polylines:
            colour, width, dashes = palette.pen(shape)
            pattern = " ".join(f"{turn} {n}pt " for turn, n in zip(cycle(("on", "off")), (dashes or "").split()))
            dashing = pattern and f", dash pattern={pattern}"
            return rf"\draw[draw={_colour(colour)}, line width={width}pt{dashing}]{_path(polylines)};"
        case Oval(at, rx, ry):
            inside, edge = map(_colour, palette.styles.nodes[shape.style])
            ellipse = f"{_point(at)} ellipse ({round(rx, 2)} and {round(ry, 2)})"
            return rf"\path[fill={inside}, draw={edge}, line width=0.8pt] {ellipse};"
        case Marker(at):
            outline, inside, edge, width = palette.symbol(shape)
            paint = f"fill={_colour(inside)}, draw={_colour(edge)}, line width={width}pt"
            fading = f", opacity={palette.styles.faded_opacity}" if shape.faded else ""
            return rf"\path[shift={{{_point(at)}}}, {paint}{fading}] {tikz_outline(outline)};"
        case Text(at, text):
            size, colour = palette.styles.letters[shape.style]
            look = f"text={_colour(colour)}, anchor={_ANCHORS[shape.anchor]}"
            turn = f", rotate={round(-shape.angle, 1)}" if shape.angle else ""
            return rf"\node[{look}{turn}] at {_point(at)} {{\lettering{{{size}}}{{{escaped(text)}}}}};"
    return ""


def _path(polylines: Iterable[Sequence[complex]], close: str = "") -> str:
    """With six points to a line of the file."""
    path = ""
    for polyline in polylines:
        lines = (" -- ".join(map(_point, polyline[i : i + 6])) for i in range(0, len(polyline), 6))
        path += "\n  " + "\n  -- ".join(lines) + close
    return path


def _point(at: complex) -> str:
    return f"({round(at.real, 2):g},{round(at.imag, 2):g})"


def _colour(colour: str) -> str:
    """From #rgb or #rrggbb. A name stays as it is."""
    if not colour.startswith("#"):
        return colour
    digits = colour[1:] if len(colour) > 4 else "".join(digit * 2 for digit in colour[1:])
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(digits))


def tikz_outline(path: str) -> str:
    """From an SVG path of relative moves, lines and circular arcs, which starts at the origin."""
    return " ".join(_segments(path))


def _segments(path: str) -> Iterator[str]:
    start = at = 0j
    for command, arguments in re.findall(r"([a-z])([^a-z]*)", path):
        numbers = [float(number) for number in re.findall(r"-?(?:\d*\.\d+|\d+)", arguments)]
        if command == "z":
            at = start
            yield "-- cycle"
            continue
        step = numbers[0] * (1 if command == "h" else 1j) if command in "hv" else complex(*numbers[-2:])
        at += step
        if command == "m":
            start = at
            yield _point(at)
        elif command == "a":
            yield _arc(step, numbers[0], bool(numbers[3]), bool(numbers[4]))
        else:
            yield f"-- {_point(at)}"


def _arc(chord: complex, radius: float, is_large: bool, is_positive: bool) -> str:
    half = math.degrees(math.asin(min(abs(chord) / (2 * radius), 1)))
    turn = (360 - 2 * half if is_large else 2 * half) * (1 if is_positive else -1)
    first = math.degrees(cmath.phase(chord)) - turn / 2 - math.copysign(90, turn)
    return f"arc ({first:.1f}:{first + turn:.1f}:{radius:g})"
