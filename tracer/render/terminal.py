"""A handout as plain text, read off the same HTML, so that templates are written once."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import groupby

_VOID = {"br", "meta", "hr", "img", "link", "col"}
_SKIPPED = {"head", "figure", "svg", "script", "style", "nav"}
_INLINE = {"samp", "span", "em", "strong", "b", "i", "a", "code", "sub", "sup", "br"}
_KEPT_SPACE = "\u00a0"  # holds a formula together while its sentence is wrapped


@dataclass
class _Element:
    tag: str
    classes: list[str] = field(default_factory=list)
    children: list["_Element | str"] = field(default_factory=list)

    def find(self, *tags: str) -> Iterator["_Element"]:
        for child in self.children:
            if isinstance(child, _Element):
                yield from [child] if child.tag in tags else child.find(*tags)

    @property
    def raw(self) -> str:
        return "".join(child if isinstance(child, str) else child.raw for child in self.children)


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, (dict(attrs).get("class") or "").split())
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        while any(element.tag == tag for element in self.open) and self.open.pop().tag != tag:
            pass

    def handle_data(self, data: str) -> None:
        # A control character in a user's text would be a command to the terminal.
        self.open[-1].children.append(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", data))


def html_to_text(html: str, width: int = 100) -> str:
    builder = _TreeBuilder()
    builder.feed(html)
    builder.close()
    return "\n\n".join(filter(None, _blocks(builder.open[0], width))).replace(_KEPT_SPACE, " ") + "\n"


def _blocks(parent: _Element, width: int) -> Iterator[str]:
    for is_inline, run in groupby(parent.children, lambda child: isinstance(child, str) or child.tag in _INLINE):
        if is_inline:
            yield textwrap.fill(_inline(list(run)), width, break_long_words=False, break_on_hyphens=False)
        else:
            yield from (
                _block(child, width) for child in run if isinstance(child, _Element) and child.tag not in _SKIPPED
            )


def _block(element: _Element, width: int) -> str:
    if element.tag in ("h1", "h2"):
        title = _inline(element.children)
        return f"{title}\n{('=' if element.tag == 'h1' else '-') * min(_width(title), width)}"
    if "display" in element.classes:
        return textwrap.indent(element.raw.strip("\n"), "    ")
    if element.tag == "table":
        return _table(element)
    if element.tag in ("ul", "ol"):
        items = ("\n".join(filter(None, _blocks(item, width - 2))) for item in element.find("li"))
        return "\n".join("- " + item.replace("\n", "\n  ") for item in items)
    if element.tag == "aside":
        return textwrap.indent("\n".join(filter(None, _blocks(element, width - 2))), "| ")
    return "\n\n".join(filter(None, _blocks(element, width)))


def _inline(parts: list[_Element | str]) -> str:
    def text(part: _Element | str) -> str:
        if isinstance(part, str):
            return part
        if part.tag == "samp":
            return _KEPT_SPACE.join(part.raw.split()) if len(part.raw) < 60 else part.raw
        return " " if part.tag == "br" else "".join(map(text, part.children))

    return re.sub(r"[ \t\n]+", " ", "".join(map(text, parts))).strip()


def _table(table: _Element) -> str:
    rows = [[_inline(cell.children) for cell in row.find("th", "td")] for row in table.find("tr")]
    columns = max(map(len, rows))
    widths = [max(_width(row[i]) for row in rows if len(row) == columns) for i in range(columns)]
    lines = ["  ".join(cell + " " * (room - _width(cell)) for cell, room in zip(row, widths)) for row in rows]
    lines.insert(1, "  ".join("-" * room for room in widths))
    shading = ["░" if "marked" in row.classes else " " for row in table.find("tr")]
    return "\n".join(f"{shade} {line}".rstrip() for shade, line in zip([" ", *shading], lines))


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
