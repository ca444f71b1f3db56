"""The bundled fonts: the CSS that loads them, and the measurements that tools/build_fonts.py took of them."""

import json
import unicodedata
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from tracer.core.resources import TEMPLATES

_FOLDER = TEMPLATES / "fonts"
_FACES = {
    "math": 'font-family: "Tracer Math"',
    "text-regular": 'font-family: "Tracer Text"',
    "text-italic": 'font-family: "Tracer Text"; font-style: italic',
    "text-bold": 'font-family: "Tracer Text"; font-weight: 700',
}


@cache
def font_css(embed: bool) -> str:
    """The fonts, and the rules that formulas need: inlined for a browser if `embed`, else linked for WeasyPrint."""
    rules = []
    for name, descriptors in _FACES.items():
        if embed:
            url = "data:font/woff2;base64," + b64encode((_FOLDER / f"{name}.woff2").read_bytes()).decode()
        else:
            url = (_FOLDER / f"{name}.ttf").as_uri()
        rules.append(f'@font-face {{ {descriptors}; src: url("{url}"); }}')
    rules.append((_FOLDER / ("mathml.css" if embed else "svg.css")).read_text(encoding="utf-8"))
    return "\n".join(rules)


class Metrics(NamedTuple):
    """A character's advance and the edges of its ink, in em, with y upwards."""

    advance: float
    left: float
    bottom: float
    right: float
    top: float
    italic_correction: float
    accent_centre: float


@dataclass(frozen=True, slots=True)
class Outline:
    """A shape that stands on y = 0, as SVG path commands and the x, y, x, y… that they consume."""

    advance: float
    height: float
    commands: str
    points: list[float]
    extends: bool = False


@cache
def _measurements() -> Any:
    return json.loads((_FOLDER / "metrics.json").read_bytes())


@cache
def constant(name: str) -> float:
    """A constant of the OpenType MATH table, in em or as a ratio."""
    return float(_measurements()["constants"][name]) / (100 if "Percent" in name else 1000)


def has_glyph(char: str) -> bool:
    return char in _measurements()["glyphs"]


@cache
def metrics(char: str) -> Metrics:
    """Measured if the math font has the character, and otherwise a generous guess at whichever font will."""
    if has_glyph(char):
        return Metrics(*(value / 1000 for value in _measurements()["glyphs"][char]))
    if unicodedata.category(char) in ("Mn", "Cf"):
        advance = 0.0
    elif unicodedata.east_asian_width(char) in "WF":
        advance = 1.0 if char.isalnum() else 1.25
    else:
        advance = 0.7
    return Metrics(advance, 0, -0.25, advance, 0.9, 0, advance / 2)


@cache
def outlines(char: str, kind: str) -> tuple[Outline, ...]:
    """The "sizes" of a stretchy character, smallest first, or the "parts" of a taller one, lowest first."""
    return tuple(
        Outline(advance / 1000, height / 1000, commands, [value / 1000 for value in points], extends)
        for advance, height, commands, points, extends in _measurements()[kind].get(char, ())
    )
