"""A page as WeasyPrint holds it before layout."""

import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

_SVG = "http://www.w3.org/2000/svg"
_OUR_SVG = re.compile(r'<svg ([^>]*class="(?:formula|drawing)"[^>]*)>(.*?)</svg>', re.DOTALL)
_PLACE = "data-lifted"


def parsed(html: str, folder: Path) -> Any:
    """Half of a page's bytes are formulas and figures, which the XML parser reads far faster than the HTML one does."""
    import weasyprint

    contents: list[ElementTree.Element] = []

    def lift(svg: re.Match[str]) -> str:
        try:
            contents.append(ElementTree.fromstring(f'<g xmlns="{_SVG}">{svg[2]}</g>'))
        except ElementTree.ParseError:  # a label may hold a character that only HTML allows
            return svg[0]
        return f'<svg {_PLACE}="{len(contents) - 1}" {svg[1]}></svg>'

    fetcher = weasyprint.URLFetcher(allowed_protocols=("file", "data"))
    source = weasyprint.HTML(
        string=_OUR_SVG.sub(lift, html), base_url=f"{folder.resolve().as_uri()}/", url_fetcher=fetcher
    )
    for svg in source.etree_element.findall(f".//*[@{_PLACE}]"):
        svg.extend(contents[int(svg.attrib.pop(_PLACE))])
    return source


def last_style(source: Any) -> ElementTree.Element:
    """An empty style sheet that follows all others, whose text can be changed between layouts."""
    return ElementTree.SubElement(source.etree_element.find("head"), "style")
