"""What the quiz formats share: HTML that needs nothing of ours, such as a style sheet, to be read."""

import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from tracer.exam.item import Item
from tracer.render.environment import environment
from tracer.render.vocabulary import mistake_words
from tracer.render.walkthrough import Walkthrough

_DRAWING = re.compile(r'<svg [^>]*aria-label="([^"]*)".*?</svg>', re.DOTALL)
_FORMULA_OR_TAG = re.compile(r'(<span class="tex">.*?</span>|<[^>]*>)', re.DOTALL)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_CELL = 'style="border: 1px solid #999; padding: 0.2em 0.6em; text-align: center"'
_RESTYLED = {
    r"</?(?:article|section)\b[^>]*>": "",
    r"<h1>(.*?)</h1>": r"<h3>\1</h3>",
    r"<h2>(.*?)</h2>": r"<h4>\1</h4>",
    r'<p class="label">(.*?)</p>': r"<p><strong>\1</strong></p>",
    r"<table\b[^>]*>": '<table style="border-collapse: collapse; margin: 0.7em 0">',
    r"<(t[dh])\b": rf"<\1 {_CELL}",
    r'<tr class="marked[^>]*>': '<tr style="background-color: #ececec">',
    r"<aside\b[^>]*>(.*?)</aside>": r"<blockquote>\1</blockquote>",
    r"<(/?)fig(?:ure|caption)\b[^>]*>": r"<\1div>",
    r"\s*\n\s*": "\n",
}


class Page:
    """A question or its worked solution, with its figures taken out as files."""

    def __init__(self, html: str, folder: str) -> None:
        """`folder` is how the platform's links to attached files begin."""
        self.images: dict[str, bytes] = {}
        html = _DRAWING.sub(lambda drawing: self._attach(drawing, folder), _NOT_IN_XML.sub("", html))
        for pattern, replacement in _RESTYLED.items():
            html = re.sub(pattern, replacement, html, flags=re.DOTALL)
        self.html = inert(html.strip())

    def _attach(self, drawing: re.Match[str], folder: str) -> str:
        svg = re.sub(r"\s*\n\s*", "\n", drawing[0]).encode()
        name = f"figure-{digest(svg)}.svg"
        self.images[name] = svg
        description = re.sub(r"\\[][()]", "", drawing[1]).replace("$", "&#36;")  # no delimiters of mathematics
        return f'<img src="{folder}/{name}" alt="{description}" style="max-width: 100%">'


def pages(item: Item, folder: str, templates: Path | None) -> tuple[Page, Page]:
    """The question, without its blanks, and the worked solution."""
    question, solution = (
        Page(Walkthrough(item.worked, "quiz", templates).render(anchor="quiz", blanks=blanks), folder)
        for blanks in (item.blanks, None)
    )
    return question, solution


def inert(html: str) -> str:
    """Outside our formulas, no delimiter can start mathematics: MathJax doesn't read one across elements."""
    parts = _FORMULA_OR_TAG.split(html)
    parts[::2] = [re.sub(r"[\\$]", r"<span>\g<0></span>", text) for text in parts[::2]]
    return "".join(parts)


def wording(item: Item, templates: Path | None) -> Any:
    """The macros that word a quiz's prompts, options and feedback."""
    words = mistake_words(item.worked.problem, templates)
    return environment(templates).get_template("quiz/wording.html.jinja").make_module({"mistake_words": words})


def xml(template: str, variables: Mapping[str, Any]) -> bytes:
    text = environment().get_template(f"quiz/{template}.xml.jinja").render(variables)
    return _NOT_IN_XML.sub("", text).strip().encode()


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
