"""WeasyPrint's layout, with shortcuts for the bundled styles. Every box gets the place and style that it would have."""

import re
from functools import cache, partial
from typing import Any

import weasyprint
from weasyprint.css import StyleFor
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES, Dimension
from weasyprint.css.targets import TargetCollector
from weasyprint.html import UA, UA_COUNTER_STYLE
from weasyprint.images import get_image_from_uri

from tracer.render.output.pdf.measuring import Context

_FORMULA_SIZE = re.compile(r"width:([\d.]+)em;height:([\d.]+)em;vertical-align:([-\d.]+)em")
_SIZE = "data-size"  # holds a formula's three lengths, where WeasyPrint won't parse them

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
    for element in html.etree_element.iterfind(".//*[@style]"):
        if size := _FORMULA_SIZE.fullmatch(element.get("style")):
            element.attrib |= {"style": "", _SIZE: " ".join(size.groups())}
    return _Document._render(html, fonts, None, None, weasyprint.DEFAULT_OPTIONS | options | {"stylesheets": sheets})


class _Document(weasyprint.Document):  # type: ignore[misc]
    @classmethod
    def _build_layout_context(cls, html: Any, fonts: Any, counters: Any, profiles: Any, options: Any) -> Any:
        counters.update(UA_COUNTER_STYLE)
        sheets = [(_defaults(), "user agent", None), *((sheet, "author", None) for sheet in options["stylesheets"])]
        targets = TargetCollector()
        images = partial(get_image_from_uri, cache={}, url_fetcher=html.url_fetcher, options=options)
        styles = _Styles(html, sheets, False, fonts, targets)
        for formula in html.etree_element.iterfind(f".//*[@{_SIZE}]"):
            styles.size(formula)
        return Context(styles, images, fonts, counters, targets)


@cache
def _defaults() -> Any:
    """With a `max-width`, a table comes to `measuring.py` knowing its room. WeasyPrint makes no other use of it."""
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
        if not any(name.startswith("border_") for name in style.cascaded):
            known |= _NO_BORDERS
        for name in style.cascaded:
            known.pop(name, None)
        style.update(known)
        style.anonymous_style.update(_UNSET | {name: style[name] for name in _HANDED_DOWN})

    def size(self, formula: Any) -> None:
        """Formulas differ in three lengths only, so they share the rest, and no CSS is parsed for them."""
        style = self.get_computed_styles()[formula, None] = self(formula).copy()
        width, height, rise = (float(em) * style["font_size"] for em in formula.get(_SIZE).split())
        style.update(width=Dimension(width, "px"), height=Dimension(height, "px"), vertical_align=rise)
