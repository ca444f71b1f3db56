"""Boxes of glyphs and shapes. Lengths are in em, from the left end of the baseline, with y upwards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .fonts import Outline, metrics, outlines

_SEAM = 0.02  # Parts overlap by this much, or viewers show hairlines between them.


@dataclass(frozen=True, slots=True)
class Glyphs:
    text: str
    size: float


@dataclass(frozen=True, slots=True)
class Shape:
    outline: Outline
    x_scale: float
    y_scale: float


class Box(NamedTuple):
    width: float
    ascent: float = 0
    descent: float = 0
    contents: tuple[tuple[float, float, Box | Glyphs | Shape], ...] = ()

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def ink(self, x: float = 0, y: float = 0) -> Iterator[tuple[float, float, Glyphs | Shape]]:
        """Everything to be drawn, and where, in reading order."""
        for dx, dy, item in self.contents:
            if isinstance(item, Box):
                yield from item.ink(x + dx, y + dy)
            else:
                yield x + dx, y + dy, item


def group(width: float, *placed: tuple[float, float, Box]) -> Box:
    """A box round others, each placed at (x, y)."""
    ascent = max([y + box.ascent for _, y, box in placed], default=0)
    descent = max([box.descent - y for _, y, box in placed], default=0)
    return Box(width, ascent, descent, placed)


def beside(*boxes: Box) -> Box:
    placed, x = [], 0.0
    for box in boxes:
        if box.contents:
            placed.append((x, 0.0, box))
        x += box.width
    return group(x, *placed)


def centred(box: Box, axis: float) -> Box:
    """The box, raised or lowered until its middle is at the given height."""
    return group(box.width, (0, axis - (box.ascent - box.descent) / 2, box))


@lru_cache(maxsize=1024)
def glyphs(text: str, size: float) -> Box:
    if not text:
        return Box(0)
    measured = [metrics(char) for char in text]
    return Box(
        size * sum(glyph.advance for glyph in measured),
        size * max(glyph.top for glyph in measured),
        size * -min(glyph.bottom for glyph in measured),
        ((0, 0, Glyphs(text, size)),),
    )


def rule(width: float, thickness: float) -> Box:
    # Clockwise like the font's outlines, so that the two don't cancel where they overlap.
    square = Outline(1, 1, "MLLLZ", [0, 0, 0, 1, 1, 1, 1, 0])
    return Box(width, thickness, 0, ((0, 0, Shape(square, width, thickness)),))


def stretched(char: str, height: float, size: float) -> Box:
    """A bracket or a root sign at least this tall: the plain character, a larger cut of it, or one built of parts."""
    plain, sizes, parts = glyphs(char, size), outlines(char, "sizes"), outlines(char, "parts")
    if plain.height >= height or not sizes:
        return plain
    fitting = next((outline for outline in sizes if outline.height * size >= height), None)
    if fitting or not parts:
        outline = fitting or sizes[-1]
        height = max(height, outline.height * size)
        return Box(outline.advance * size, height, 0, ((0, 0, Shape(outline, size, height / outline.height)),))

    fixed = size * sum(part.height for part in parts if not part.extends)
    extension = (height - fixed) / sum(part.extends for part in parts)
    placed, y = [], 0.0
    for part in parts:
        if not part.extends:
            placed.append((0.0, y, Shape(part, size, size)))
        elif extension > 0:
            placed.append((0.0, y - _SEAM, Shape(part, size, (extension + 2 * _SEAM) / part.height)))
        y += extension if part.extends else part.height * size
    return Box(size * max(part.advance for part in parts), height, 0, tuple(placed))
