"""The text of formulas and figures. Pango sets each letter or label once, and its operators are repeated."""

from dataclasses import dataclass
from typing import Any

from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.draw.text import draw_emojis, draw_first_line
from weasyprint.matrix import Matrix
from weasyprint.svg.text import Style, TextBox
from weasyprint.text.ffi import FROM_UNITS, pango
from weasyprint.text.line_break import create_layout, line_size

_SIZE = 100  # at which all is set, to be scaled afterwards


@dataclass(frozen=True)
class Word:
    width: float  # in em
    operators: bytes  # that choose its fonts and show its glyphs
    emojis: list[Any]  # which are pictures

    def write(self, stream: Any, x: float, y: float, size: float) -> None:
        scale = size / _SIZE
        stream.begin_text()
        stream.stream.append(b"%g 0 0 %g %.2f %.2f Tm %b" % (scale, -scale, x, y, self.operators))
        stream.end_text()
        if self.emojis:
            with stream.stacked():
                stream.transform(scale, 0, 0, scale, x, y)
                draw_emojis(stream, {**INITIAL_VALUES, "font_size": _SIZE}, 0, 0, self.emojis)


class Lettering:
    """For one PDF only, since setting a word is also what puts its glyphs into that PDF's fonts."""

    def __init__(self, fonts: Any) -> None:
        self._fonts = fonts
        self._words: dict[tuple[str, str], Word] = {}

    def word(self, text: str, family: str, stream: Any) -> Word:
        if (text, family) not in self._words:
            self._words[text, family] = self._set(text, family, stream.clone())
        return self._words[text, family]

    def _set(self, text: str, family: str, scratch: Any) -> Word:
        style = Style(INITIAL_VALUES, font_size=_SIZE, font_family=[name.strip("\"' ") for name in family.split(",")])
        style.font_config = self._fonts
        layout = create_layout(text, style, None, None, 0)
        width, _ = line_size(layout.get_first_line()[0], style)
        box = TextBox(layout, style)
        box.baseline = pango.pango_layout_get_baseline(layout.layout) * FROM_UNITS
        emojis = draw_first_line(scratch, box, "none", "none", Matrix())
        return Word(width / _SIZE, b" ".join(scratch.stream[1:]), emojis)  # the first operator only places it
