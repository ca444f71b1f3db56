"""WeasyPrint's layout, with shortcuts for the bundled styles. Every box gets the place and style that it would have."""

import re
from functools import cache, partial
from math import inf
from typing import Any

import weasyprint
from weasyprint.css import StyleFor
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.css.targets import TargetCollector
from weasyprint.html import UA, UA_COUNTER_STYLE
from weasyprint.images import get_image_from_uri
from weasyprint.layout import LayoutContext
from weasyprint.layout.preferred import block_max_content_width

# Default rules for forms, footnotes, [dir] and the unused margins, which would be tried on every element or page.
_NEEDLESS = re.compile(r"^(@counter|::(foot)?note|input|.*\[dir|.*\[rules|  @(left|right|.*corner)).*", re.MULTILINE)

_HANDED_DOWN = (*INHERITED, "page", "text_decoration_line", "text_decoration_color")
_UNSET = {
    name: value
    for name, value in INITIAL_VALUES.items()
    if name not in {*INHERITED, *INITIAL_NOT_COMPUTED, "position", "float"} and not name.startswith("text_decoration")
}
_NO_BORDERS = {f"border_{side}_width": 0 for side in ("top", "right", "bottom", "left")}
_LOGICAL = re.compile("block|inline|start|end")  # such as margin-inline, which sets other properties than itself


def laid_out(html: Any, sheets: list[Any], fonts: Any, **options: Any) -> Any:
    """As `html.render`, where `sheets` are all the page's styles."""
    return _Document._render(html, fonts, None, None, weasyprint.DEFAULT_OPTIONS | options | {"stylesheets": sheets})


class _Document(weasyprint.Document):  # type: ignore[misc]
    @classmethod
    def _build_layout_context(cls, html: Any, fonts: Any, counters: Any, profiles: Any, options: Any) -> Any:
        counters.update(UA_COUNTER_STYLE)
        sheets = [(_defaults(), "user agent", None), *((sheet, "author", None) for sheet in options["stylesheets"])]
        targets = TargetCollector()
        images = partial(get_image_from_uri, cache={}, url_fetcher=html.url_fetcher, options=options)
        context = LayoutContext(_Styles(html, sheets, False, fonts, targets), images, fonts, counters, targets)
        context.tables = _TableWidths(context)
        return context


@cache
def _defaults() -> Any:
    """With a `max-width`, a table comes to `_TableWidths` knowing its room. WeasyPrint makes no other use of it."""
    lean = _NEEDLESS.sub("", UA).replace("::marker", "li::marker")
    return weasyprint.CSS(string=lean + "table { max-width: 100% }")


class _Styles(StyleFor):  # type: ignore[misc]
    """WeasyPrint works out a hundred properties of each style one by one, though nearly all are inherited or unset."""

    def set_computed_styles(self, element: Any, parent: Any, pseudo_type: str | None = None, **more: Any) -> None:
        super().set_computed_styles(element, parent, pseudo_type=pseudo_type, **more)
        style = self.get_computed_styles()[element, pseudo_type]
        if style.parent_style is None or any(map(_LOGICAL.search, style.cascaded)):
            return
        known = _UNSET | {name: style.parent_style[name] for name in _HANDED_DOWN}
        if not any(name.startswith("border") for name in style.cascaded):
            known |= _NO_BORDERS
        for name in style.cascaded:
            known.pop(name, None)
        style.update(known)
        style.anonymous_style.update(_UNSET | {name: style[name] for name in _HANDED_DOWN})


class _TableWidths(dict[Any, Any]):
    """WeasyPrint's cache of them. It would measure every word to see how narrow a table can be, even one that fits."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def get(self, table: Any, default: Any = None) -> Any:
        if table not in self and (columns := _plain_columns(table)):
            widths = [max(block_max_content_width(self._context, cell) for cell in cells) for cells in columns]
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
