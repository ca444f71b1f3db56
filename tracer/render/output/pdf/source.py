"""A page as WeasyPrint holds it before layout, and the way from there to its PDF."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import weasyprint

from tracer.core.resources import TEMPLATES
from tracer.render.output.pdf.fonts import fonts_for
from tracer.render.output.pdf.layout import laid_out
from tracer.render.output.pdf.lettering import Lettering
from tracer.render.output.pdf.painting import Painting, is_paintable

_SVG = "http://www.w3.org/2000/svg"
_OUR_SVG = re.compile(r'<svg [^>]*class="(?:formula|drawing)" role="img".*?</svg>', re.DOTALL)
_PLACE = "data-lifted"
_STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL)
# What the shortcuts don't allow for. No bundled template has it, but a plug-in's may.
_UNUSUAL = re.compile(r"<(style|pre|input|col|table[^>]* (style|rules)=)|stylesheet| dir=|white-space: *pre|display:")
# White space that can't be seen, but would be measured. That between two <p> stays, as they may be set inline.
_BLOCK = "div|section|figure|figcaption|table|thead|tbody|tr|ul|ol|li|h1|h2"
_IDLE_SPACE = re.compile(rf"[ \n]*</?(?:{_BLOCK})\b[^>]*>[ \n]*|<p\b[^>]*>[ \n]+|[ \n]+</p>")
_LONG_WORD = re.compile(r"[^ \n]{16}")
_TAGGED = {"pdf_variant": "pdf/ua-1", "pdf_tags": True}


class Source:
    """While the page is parsed, styled and laid out, its formulas and figures are empty boxes."""

    def __init__(self, html: str, folder: Path | None) -> None:
        html, svgs = _lifted(html)
        self._fonts = fonts_for(html)
        style, unstyled = _STYLE.search(html), _STYLE.sub("", html, count=1)
        # A user's own templates may style anything in any way, so their page takes no shortcut through layout.
        self._bundled_style = style[1] if style and not folder and not _UNUSUAL.search(unstyled) else None
        if self._bundled_style:
            html = _IDLE_SPACE.sub(lambda found: found[0].strip(), unstyled)
        self._html = parsed(html, folder or TEMPLATES)

        root = self._html.etree_element
        self._svgs = {empty: svgs[int(empty.attrib[_PLACE])] for empty in root.findall(f".//*[@{_PLACE}]")}
        for empty, svg in self._svgs.items():
            empty.attrib = svg.attrib
        _mark_short_words(root)
        self._adjustment = ElementTree.SubElement(root.find("head"), "style")

    def lay_out(self, adjustment: str = "") -> Any:
        """`adjustment` is CSS that follows all the page's own."""
        if self._bundled_style:
            sheets = [_sheet(css, self._fonts) for css in (self._bundled_style, adjustment) if css]
            return laid_out(self._html, sheets, self._fonts, **_TAGGED)
        self._adjustment.text = adjustment
        return self._html.render(self._fonts, **_TAGGED)

    def pdf(self, document: Any) -> bytes:
        for empty, svg in self._svgs.items():
            empty.extend(svg)  # the tags take its <title> as the alternative text
        lettering = Lettering(self._fonts)
        for page in document.pages:
            for box in page._page_box.descendants(placeholders=True):
                if box.element in self._svgs and hasattr(box, "replacement"):
                    box.replacement = Painting(box.element, lettering)
        pdf: bytes = document.write_pdf(**_TAGGED)
        return pdf


def parsed(html: str, folder: Path) -> Any:
    return weasyprint.HTML(string=html, base_url=f"{folder.resolve().as_uri()}/", url_fetcher=_local_fetcher())


def _lifted(html: str) -> tuple[str, list[ElementTree.Element]]:
    """The page with a numbered, empty <svg> for each that we paint ourselves, and those."""
    svgs: list[ElementTree.Element] = []

    def lift(found: re.Match[str]) -> str:
        try:
            svg = ElementTree.fromstring(f'<g xmlns="{_SVG}">{found[0]}</g>')[0]
        except ElementTree.ParseError:  # a label may hold a character that only HTML allows
            return found[0]
        if not is_paintable(svg):
            return found[0]
        svgs.append(svg)
        return f'<svg {_PLACE}="{len(svgs) - 1}"></svg>'

    return _OUR_SVG.sub(lift, html), svgs


def _mark_short_words(root: ElementTree.Element) -> None:
    """A cell that may break anywhere is measured letter by letter, so the style sheets let only the others do that."""
    for cell in root.iter("td"):
        if not _LONG_WORD.search("".join(cell.itertext())):
            cell.set("class", f"{cell.get('class', '')} short-words")


def _local_fetcher() -> Any:
    return weasyprint.URLFetcher(allowed_protocols=("file", "data"))


@lru_cache(maxsize=16)
def _sheet(css: str, fonts: Any) -> Any:
    return weasyprint.CSS(string=css, url_fetcher=_local_fetcher(), font_config=fonts)
