"""A page as WeasyPrint holds it before layout, and the shortcuts from there to its PDF."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import weasyprint

from tracer.core.resources import TEMPLATES
from tracer.render.output.pdf.fonts import font_configuration
from tracer.render.output.pdf.lettering import Lettering
from tracer.render.output.pdf.painting import Painting

_SVG = "http://www.w3.org/2000/svg"
_OUR_SVG = re.compile(r'<svg [^>]*class="(?:formula|drawing)" role="img".*?</svg>', re.DOTALL)
_PLACE = "data-lifted"
_TAGGED = {"pdf_variant": "pdf/ua-1", "pdf_tags": True}


class Source:
    """While the page is parsed, styled and laid out, its formulas and figures are empty boxes."""

    def __init__(self, html: str, folder: Path | None) -> None:
        lifted: list[ElementTree.Element] = []

        def lift(svg: re.Match[str]) -> str:
            try:
                lifted.extend(ElementTree.fromstring(f'<g xmlns="{_SVG}">{svg[0]}</g>'))
            except ElementTree.ParseError:  # a label may hold a character that only HTML allows
                return svg[0]
            return f'<svg {_PLACE}="{len(lifted) - 1}"></svg>'

        self._html = parsed(_OUR_SVG.sub(lift, html), folder or TEMPLATES)
        root = self._html.etree_element
        self._svgs = {empty: lifted[int(empty.attrib[_PLACE])] for empty in root.findall(f".//*[@{_PLACE}]")}
        for empty, svg in self._svgs.items():
            empty.attrib = svg.attrib

        self._fonts = font_configuration(shared=folder is None)
        # A user's own page may link to further sheets, so only the bundled styles can be taken out and kept parsed.
        self._styles = None if folder else _taken_out(root.find("head"))
        self._adjustment = ElementTree.SubElement(root.find("head"), "style")

    def lay_out(self, adjustment: str = "") -> Any:
        """`adjustment` is CSS that follows all the page's own."""
        if self._styles is None:
            self._adjustment.text, sheets = adjustment, []
        else:
            sheets = [_sheet(css, self._fonts) for css in (*self._styles, adjustment) if css]
        return self._html.render(self._fonts, stylesheets=sheets, **_TAGGED)

    def pdf(self, laid_out: Any) -> bytes:
        for empty, svg in self._svgs.items():
            empty.extend(svg)  # the tags take its <title> as the alternative text
        lettering = Lettering(self._fonts)
        for page in laid_out.pages:
            for box in page._page_box.descendants(placeholders=True):
                if box.element in self._svgs and hasattr(box, "replacement"):
                    box.replacement = Painting(box.element, lettering)
        pdf: bytes = laid_out.write_pdf(**_TAGGED)
        return pdf


def parsed(html: str, folder: Path) -> Any:
    return weasyprint.HTML(string=html, base_url=f"{folder.resolve().as_uri()}/", url_fetcher=_local_fetcher())


def _local_fetcher() -> Any:
    return weasyprint.URLFetcher(allowed_protocols=("file", "data"))


def _taken_out(head: ElementTree.Element) -> list[str]:
    styles = head.findall("style")
    for style in styles:
        head.remove(style)
    return [style.text or "" for style in styles]


@lru_cache(maxsize=16)
def _sheet(css: str, fonts: Any) -> Any:
    return weasyprint.CSS(string=css, url_fetcher=_local_fetcher(), font_config=fonts)
