"""Paints our own formulas and figures. WeasyPrint's painter, which knows all of SVG, takes ten times as long."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from weasyprint.svg import utils

from tracer.render.output.html_tree import squeezed
from tracer.render.output.pdf.lettering import Lettering

_ROUND = 1
_SHARE_OF_WIDTH = {"start": 0, "middle": 0.5, "end": 1}

_Point = tuple[float, float]

# What our own drawings are made of.
_SHAPES = {"title", "text", "path", "ellipse"}
_MEASURES = {"x", "y", "cx", "cy", "rx", "ry", "font-size", "stroke-width", "stroke-dasharray"}
_MEASURES |= {"fill-opacity", "stroke-opacity"}
_OTHERS = {"d", "fill", "fill-rule", "stroke", "text-anchor", "transform", "class", "data-step"}
_OF_THE_WHOLE = {"class", "role", "aria-label", "style", "width", "height", "viewBox", "font-family"}
_OF_THE_WHOLE |= {"fill", "stroke-linejoin"}
_PLAIN_NUMBERS = re.compile(r"[-\d., ]+")


def is_paintable(svg: Element) -> bool:
    """A user's template may have a drawing of its own, or give ours lengths with units. WeasyPrint paints those."""
    return {"viewBox", "font-family"} <= svg.attrib.keys() <= _OF_THE_WHOLE and all(
        _name(shape) in _SHAPES
        and len(shape) == 0
        and all(
            _PLAIN_NUMBERS.fullmatch(value) if name in _MEASURES else name in _OTHERS and value != "currentColor"
            for name, value in shape.items()
        )
        for shape in svg
    )


@dataclass(frozen=True)
class Painting:
    """An <svg> from `typeset/svg.py` or `figures/svg.py`, as the image that WeasyPrint asks to draw itself."""

    svg: Element
    lettering: Lettering

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, float, float]:
        _, _, width, height = _numbers(self.svg, "viewBox")
        return width, height, width / height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        left, top, own_width, own_height = _numbers(self.svg, "viewBox")
        scale = min(width / own_width, height / own_height)
        x, y = (width - scale * own_width) / 2, (height - scale * own_height) / 2
        stream.rectangle(0, 0, width, height)
        stream.clip()
        stream.end()
        stream.transform(scale, 0, 0, scale, x - scale * left, y - scale * top)
        stream.set_line_join(_ROUND)
        for shape in self.svg:
            fill = shape.get("fill")
            if fill != "none":
                stream.set_color(_colour(fill, shape.get("fill-opacity")) if fill else style["color"])
            match _name(shape):
                case "text":
                    self._write(stream, shape)
                case "path":
                    _paint(stream, shape, shape.attrib["d"])
                case "ellipse":
                    _paint(stream, shape, _ellipse(shape))

    def _write(self, stream: Any, text: Element) -> None:
        if transform := text.get("transform"):
            stream.push_state()
            stream.transform(*utils.transform(transform, None, 0, 0).values)
        family, size = self.svg.attrib["font-family"], float(text.get("font-size", 16))
        for piece, x, y in _placed(text):
            word = self.lettering.word(piece, family, stream)
            word.write(stream, x - _SHARE_OF_WIDTH[text.get("text-anchor", "start")] * word.width * size, y, size)
        if transform:
            stream.pop_state()


def _name(shape: Element) -> str:
    return shape.tag.rpartition("}")[2]


def _placed(text: Element) -> Iterator[tuple[str, float, float]]:
    """A text has one place, or one for each letter."""
    letters, xs, ys = squeezed(text.text or "").strip(" "), _numbers(text, "x") or [0], _numbers(text, "y")
    return zip(letters if xs[1:] else [letters], xs, ys)


def _paint(stream: Any, shape: Element, outline: str) -> None:
    is_filled, stroke = shape.get("fill") != "none", shape.get("stroke", "none")
    width = float(shape.get("stroke-width", 1))
    is_stroked = stroke != "none" and width > 0
    if is_stroked:
        stream.set_color(_colour(stroke, shape.get("stroke-opacity")), stroke=True)
        stream.set_line_width(width)
        stream.set_dash(_numbers(shape, "stroke-dasharray"), 0)
    if outline:
        parse_path(outline, _Pen(stream.stream))
        operator = ("B" if is_stroked else "f") if is_filled else ("S" if is_stroked else "n")
        stream.stream.append(operator + "*" * (shape.get("fill-rule") == "evenodd"))


def _ellipse(shape: Element) -> str:
    x, y, rx, ry = (float(shape.attrib[name]) for name in ("cx", "cy", "rx", "ry"))
    return f"M{x - rx} {y}a{rx} {ry} 0 1 0 {2 * rx} 0a{rx} {ry} 0 1 0 {-2 * rx} 0z"


def _numbers(element: Element, name: str) -> list[float]:
    return [float(number) for number in element.get(name, "").replace(",", " ").split()]


@cache
def _colour(name: str, opacity: str | None) -> Any:
    colour = utils.color(name)
    colour.alpha *= float(opacity or 1)
    return colour


class _Pen(BasePen):  # type: ignore[misc]
    """Writes a path as PDF's operators."""

    def __init__(self, operators: list[str]) -> None:
        super().__init__()
        self._add = operators.append

    def _moveTo(self, point: _Point) -> None:
        self._add(f"{_pair(point)} m")

    def _lineTo(self, point: _Point) -> None:
        self._add(f"{_pair(point)} l")

    def _curveToOne(self, first: _Point, second: _Point, end: _Point) -> None:
        self._add(f"{_pair(first)} {_pair(second)} {_pair(end)} c")

    def _closePath(self) -> None:
        self._add("h")


def _pair(point: _Point) -> str:
    return f"{point[0]:.2f} {point[1]:.2f}"
