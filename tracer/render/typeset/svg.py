"""Formulas for WeasyPrint, which has no MathML. It pays for every element and letter, so there are few of each."""

import unicodedata
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby, islice
from typing import NamedTuple

from .boxes import Glyphs, Shape
from .conventions import MEDIUM, gaps, is_invisible, is_tall, shaped
from .fonts import metrics
from .layout import Style, layout
from .nodes import Fenced, Ident, Node, Num, Op, Row, Scripts, Space, Text, items_of
from .speech import to_speech

_UNITS = 100  # to the em
_BLEED = 0.03  # Room for antialiasing at the edges.
_LONGEST_UNBROKEN = 14  # A plain formula longer than this, in em, may wrap with the prose round it.
_POINTS_TAKEN = {"M": 1, "L": 1, "Q": 2, "Z": 0}


class _Letter(NamedTuple):
    char: str
    x: float
    y: float
    size: float


def to_svg(node: Node, display: bool, max_width: float | None = None) -> str:
    """An inline <svg> that sits on the baseline and shrinks to `max_width` em, or a <span> where that is enough."""
    box = layout(node, Style(display))
    if not display and _is_plain(node) and (max_width is None or box.width <= max_width):
        classes = "formula long" if box.width > _LONGEST_UNBROKEN else "formula"
        return f'<span class="{classes}">{_html(node)}</span>'

    ink = list(box.ink())
    letters = list(_letters(ink))
    left = min([0, *(x + size * metrics(char).left for char, x, _, size in letters)]) - _BLEED
    right = max([box.width, *(x + size * metrics(char).right for char, x, _, size in letters)]) + _BLEED
    top, bottom = box.ascent + _BLEED, box.descent + _BLEED
    width, height = right - left, top + bottom
    scale = min(1, max_width / width) if max_width else 1
    style = f"width:{width * scale:.3f}em;height:{height * scale:.3f}em;vertical-align:{-bottom * scale:.3f}em"
    runs = "".join(_text(size, list(run)) for size, run in groupby(letters, key=lambda letter: letter.size))
    runs += "".join(
        _text(item.size, [_Letter(item.text, x, y, item.size)])
        for x, y, item in ink
        if isinstance(item, Glyphs) and _needs_shaping(item.text)
    )
    path = "".join(_path(item, x, y) for x, y, item in ink if isinstance(item, Shape))
    drawing = f'{runs}<path d="{path}"/>' if path else runs
    spoken = escape(to_speech(node))
    return (
        f'<svg class="formula" role="img" style="{style}" viewBox="{_units(left, -top, width, height)}" '
        f'font-family="Tracer Math,Tracer Text,serif" fill="currentColor"><title>{spoken}</title>{drawing}</svg>'
    )


def _needs_shaping(text: str) -> bool:
    """Placing its letters one by one would garble Arabic, Hebrew, Hindi or Thai."""
    return not text.isascii() and any(
        unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char).startswith("M") for char in text
    )


def _units(*lengths: float) -> str:
    return " ".join([f"{length * _UNITS:.1f}" for length in lengths])


def _letters(ink: Iterable[tuple[float, float, Glyphs | Shape]]) -> Iterator[_Letter]:
    for x, y, item in ink:
        if isinstance(item, Glyphs) and not _needs_shaping(item.text):
            for char in item.text:
                if not char.isspace():  # SVG collapses spaces, which would put the positions out of step.
                    yield _Letter(char, x, y, item.size)
                x += item.size * metrics(char).advance


def _text(size: float, run: list[_Letter]) -> str:
    xs, ys = _units(*(letter.x for letter in run)), _units(*(-letter.y for letter in run))
    return f'<text font-size="{_units(size)}" x="{xs}" y="{ys}">{escape("".join(letter.char for letter in run))}</text>'


def _path(shape: Shape, x: float, y: float) -> str:
    values = shape.outline.points
    points = (_units(x + dx * shape.x_scale, -y - dy * shape.y_scale) for dx, dy in zip(values[::2], values[1::2]))
    return "".join(command + " ".join(islice(points, _POINTS_TAKEN[command])) for command in shape.outline.commands)


def _is_plain(node: Node) -> bool:
    """Whether ordinary HTML can set this: a run of tokens, with nothing stacked."""
    match node:
        case Row(items):
            return all(map(_is_plain, items))
        case Fenced(body=body):
            return _is_plain(body)
        case Scripts(base, script, None) | Scripts(base, None, script):
            return _is_plain(base) and script is not None and _is_plain(script)
    return isinstance(node, Num | Ident | Op | Text | Space) and not is_tall(node)


def _html(node: Node, tight: bool = False) -> str:
    match node:
        case Row():
            items = items_of(node)
            return "".join(_space(gap) + _html(item, tight) for gap, item in zip(gaps(items, tight), items))
        case Fenced(opener, body, closer):
            return opener + _html(body, tight) + closer
        case Scripts(base, sub, None) if sub is not None:
            return f"{_html(base, tight)}<sub>{_html(sub, tight=True)}</sub>"
        case Scripts(base, None, sup) if sup is not None:
            return f"{_html(base, tight)}<sup>{_html(sup, tight=True)}</sup>"
        case Ident():
            return escape(shaped(node))
        case Space(em):
            return "\u2003" * int(em) + _space(em % 1)
        case Num(text) | Op(text) | Text(text) if not is_invisible(node):
            return escape(text)
    return ""


def _space(em: float) -> str:
    """The nearest space character: an ordinary one, a thin one that doesn't break, or none."""
    return " " if em >= MEDIUM else "\u202f" if em > 0.1 else ""
