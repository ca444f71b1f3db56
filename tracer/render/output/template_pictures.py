"""Pictures that a teacher's own template shows with <img>. Each goes into the document, or the document is refused."""

import mimetypes
import re
from base64 import b64encode
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from tracer.core.errors import InputError, located
from tracer.problem.files import read_bytes
from tracer.problem.pictures import MOST_BYTES, Picture
from tracer.problem.pictures.lengths import CM

_EDITABLE = ("latex", "markdown")
_SIZE_IN_STYLE = re.compile(r"(?<![-\w])(width|height)\s*:\s*([\d.]+(?:cm|mm|in|px|pt|%))")


class _Tags(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.images: dict[str, dict[str, str]] = {}  # by the tag as it is written
        self.has_svg = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.has_svg |= tag == "svg"
        if tag == "img":
            self.images[self.get_starttag_text() or ""] = {name: value or "" for name, value in attrs}


def with_template_pictures(html: str, folder: Path, medium: str) -> str:
    tags = _Tags(html)
    if tags.has_svg and medium in _EDITABLE:
        fault = "a template draws with <svg>, which this format can't hold."
        raise InputError(f"{fault} Save the drawing as a file, and show it with <img>.", str(folder))
    for written, attributes in tags.images.items():
        source = attributes.get("src", "")
        with located(str(folder), "a picture" if source.startswith("data:") else f"the picture {source}"):
            held = _held(attributes, folder, medium)
        if medium == "print" and not held.get("alt"):  # a tagged PDF takes no picture without words
            held["alt"] = "picture"
        html = html.replace(written, "<img" + "".join(f' {name}="{escape(held[name])}"' for name in held) + ">")
    return html


def _held(attributes: dict[str, str], folder: Path, medium: str) -> dict[str, str]:
    source = attributes.get("src", "")
    if source.startswith("data:"):
        return _sized(Picture.at(source), attributes) if medium in _EDITABLE else attributes
    address = urlsplit(source)
    path = folder / url2pathname(address.path)
    if address.netloc or not path.is_file():
        if medium == "screen":
            return attributes  # a browser may find it on the web, or beside the page
        raise InputError("there is no such file, and nothing is fetched from the web. Save it among your templates.")
    content = read_bytes(path, MOST_BYTES)
    if medium in _EDITABLE:
        return _sized(Picture.of(content), attributes)
    return attributes | {"src": f"data:{mimetypes.guess_type(path)[0]};base64,{b64encode(content).decode()}"}


def _sized(picture: Picture, attributes: dict[str, str]) -> dict[str, str]:
    """As a picture in a teacher's text is written."""
    sizes = {name: attributes[name] for name in ("width", "height") if name in attributes}
    sizes |= dict(_SIZE_IN_STYLE.findall(attributes.get("style", "")))
    options = " ".join(
        f"{name}={size}{'px' * size.isdecimal()}" for name, size in sizes.items() if size[:1].isdecimal()
    )
    return {"class": "picture", "src": picture.address, "width": str(max(round(picture.width(options) / CM["px"]), 1))}
