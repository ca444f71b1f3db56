"""Shortcuts through WeasyPrint's cascade. Every box gets the style that it would have had."""

import re
from functools import cache
from typing import Any

import weasyprint
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.html import UA

_HANDED_DOWN = (*INHERITED, "page", "text_decoration_line", "text_decoration_color")
_UNSET = {
    name: value
    for name, value in INITIAL_VALUES.items()
    if name not in {*INHERITED, *INITIAL_NOT_COMPUTED, "position", "float"} and not name.startswith("text_decoration")
}
_NO_BORDERS = {f"border_{side}_width": 0 for side in ("top", "right", "bottom", "left")}
_LOGICAL = re.compile("block|inline|start|end")  # such as margin-inline, which sets other properties than itself

# Lines about forms, footnotes, [dir] and the unused margins, which would be tried on every element or page.
_NEEDLESS = re.compile(r"^(@counter|::(foot)?note|input|.*\[dir|.*\[rules|  @(left|right|.*corner)).*", re.MULTILINE)


class StyledDocument(weasyprint.Document):  # type: ignore[misc]
    """WeasyPrint works out a hundred properties of each style one by one, though nearly all are inherited or unset."""

    @classmethod
    def _build_layout_context(cls, *arguments: Any) -> Any:
        context = super()._build_layout_context(*arguments)
        for style in {id(style): style for style in context.style_for.get_computed_styles().values()}.values():
            if style.parent_style is not None and not any(map(_LOGICAL.search, style.cascaded)):
                _fill(style)
        return context


def _fill(style: Any) -> None:
    known = _UNSET | {name: style.parent_style[name] for name in _HANDED_DOWN}
    if not any(name.startswith("border") for name in style.cascaded):
        known |= _NO_BORDERS
    for name in style.cascaded:
        known.pop(name, None)
    style.update(known)
    style.anonymous_style.update(_UNSET | {name: style[name] for name in _HANDED_DOWN})


class BundledHTML(weasyprint.HTML):  # type: ignore[misc]
    """A page from the bundled templates, which needs few of a browser's default styles."""

    def _ua_stylesheets(self, forms: bool = False) -> list[Any]:
        return [_lean_defaults()]


@cache
def _lean_defaults() -> Any:
    return weasyprint.CSS(string=_NEEDLESS.sub("", UA).replace("::marker", "li::marker"))
