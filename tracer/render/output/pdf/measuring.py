"""Shortcuts in how WeasyPrint measures tables and their words. They hold for one layout, and change no result."""

import re
from math import inf
from typing import Any

from weasyprint.css.properties import INHERITED
from weasyprint.layout import LayoutContext, inline, preferred
from weasyprint.text.line_break import split_first_line

_SHORT = 24  # letters; a longer text seldom comes twice
_OF_TYPE = re.compile("font|hyphen|word|letter|white|overflow|direction|lang|tab")
_SETTING = [*filter(_OF_TYPE.match, INHERITED), "text_decoration_line"]  # all that a text's measures depend on


class Context(LayoutContext):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.tables = _TableWidths(self)
        self._lines: dict[tuple[object, ...], Any] = {}

    def first_line(self, text: str, style: Any, room: float | None, **how: bool) -> Any:
        """A cell's text is measured for its column, and again for its row, and the next cell's is often the same."""
        _, _, rest, width, _, _ = whole = self._measured(text, style, None)
        return whole if room is None or (rest is None and width <= room) else self._measured(text, style, room, **how)

    def _measured(self, text: str, style: Any, room: float | None, **how: bool) -> Any:
        if not hasattr(style, "setting"):
            style.setting = str([style[name] for name in _SETTING])
        key = (text, style.setting, room, *how.items())
        if key not in self._lines:
            self._lines[key] = split_first_line(text, style, self, room, 0, **how)
        return self._lines[key]


def _first_line(text: str, style: Any, context: Any, room: float | None, spacing: float, **how: bool) -> Any:
    if isinstance(context, Context) and len(text) <= _SHORT and not spacing:
        return context.first_line(text, style, room, **how)
    return split_first_line(text, style, context, room, spacing, **how)


# WeasyPrint has no hook for this. Other documents in the process pass straight through.
inline.split_first_line = preferred.split_first_line = _first_line


class _TableWidths(dict[Any, Any]):
    """WeasyPrint's cache of them. It would measure every word to see how narrow a table can be, even one that fits."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def get(self, table: Any, default: Any = None) -> Any:
        if table not in self and (columns := _plain_columns(table)):
            widths = [
                max(preferred.block_max_content_width(self._context, cell) for cell in cells) for cells in columns
            ]
            width, unconstrained = sum(widths), [0] * len(widths)
            if width < table.max_width < inf:
                least_and_most = (width, width, widths, widths)
                self[table] = dict.fromkeys((False, True), (*least_and_most, unconstrained, unconstrained, 0, columns))
        return super().get(table, default)


def _plain_columns(table: Any) -> list[tuple[Any, ...]]:
    """Its cells, if it is about to be laid out and only their contents decide its widths."""
    rows = [row.children for group in table.children for row in group.children]
    is_plain = (
        getattr(table, "width", None) == "auto"
        and table.style["border_collapse"] == "collapse"
        and len(set(map(len, rows))) == 1
        and all(cell.colspan == cell.rowspan == 1 and cell.style["width"] == "auto" for row in rows for cell in row)
    )
    return list(zip(*rows)) if is_plain else []
