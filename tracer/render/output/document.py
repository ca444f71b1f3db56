"""A whole document, which can be written in any medium."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from markupsafe import Markup

from tracer.core.overwriting import signature
from tracer.problem.spec import Display
from tracer.render.output.editable import html_to_latex, html_to_markdown
from tracer.render.output.pdf import html_to_pdf
from tracer.render.output.terminal import html_to_text
from tracer.render.page.environment import blaming, environment
from tracer.render.typeset import font_css

Writers = Mapping[str, Callable[[], str | bytes | IO[bytes]]]  # by file ending; what may be long is a temporary file

DOCUMENT_ENDINGS = (".html", ".pdf", ".tex", ".md")

# What may be wider than a phone, and then has to be scrolled from the keyboard too: a table, or a line with a matrix.
_SCROLLERS = re.compile(r'<div class="(?:table[^"]*"|display"(?=[^\n]*<mtable class="matrix))')


@dataclass(frozen=True)
class Chapter:
    anchor: str
    body: Markup
    order: Sequence[str] | None = None  # for the stepper, if it has one: the ids on the page, as they were worked

    @property
    def title(self) -> str:
        """The text of the first heading, whose default wording only the template knows."""
        return Markup("<h1" + str(self.body).partition("<h1")[2].partition("</h1>")[0]).striptags()


@dataclass(frozen=True)
class Document:
    chapters: Callable[[str], Sequence[Chapter]]  # for a medium: "screen", "print", "text", "latex" or "markdown"
    look: Display
    title: str | None = None
    templates: Path | None = None
    language: str = "en"
    contents: bool = True  # several chapters get a title and a table of contents
    runs_on: bool = False  # chapters share pages, and the last page is never nearly empty
    styles: Sequence[str] = ()  # further style sheets, among the templates

    def html(self, medium: str = "screen") -> str:
        with blaming(self.templates):
            page = environment(self.templates).get_template("page.html.jinja")
            fonts = Markup(font_css(embed=medium == "screen") if medium in ("screen", "print") else "")
            chapters = self.chapters(medium)
            orders = {chapter.anchor: chapter.order for chapter in chapters if chapter.order is not None}
            html = page.render(
                document=self,
                chapters=chapters,
                has_contents=self.contents and len(chapters) > 1,
                orders=orders,
                look=self.look,
                medium=medium,
                font_css=fonts,
            )
        if medium == "text":
            return html
        if self.templates:
            from tracer.render.output.template_pictures import with_template_pictures

            html = with_template_pictures(html, self.templates, medium)
        if medium == "screen" and not orders:  # the stepper's script sees to this, for just those that do scroll
            html = _SCROLLERS.sub(r'\g<0> tabindex="0"', html)
        return "".join(f"{line}\n" for line in html.split("\n") if line.strip())  # Jinja's tags leave blank lines

    def pdf(self) -> bytes:
        return html_to_pdf(self.html("print"), self.templates, self.runs_on)

    def text(self, width: int = 100) -> str:
        return html_to_text(self.html("text"), width)

    def latex(self) -> str:
        with blaming(self.templates):
            preamble = environment(self.templates).get_template("editable/preamble.tex.jinja").render(look=self.look)
        html = self.html("latex")
        return f"{html_to_latex(html, preamble)}% {signature(html)}\n"

    def markdown(self) -> str:
        html = self.html("markdown")
        return f"{html_to_markdown(html)}\n<!-- {signature(html)} -->\n"

    def writers(self) -> dict[str, Callable[[], str | bytes]]:
        return {".html": self.html, ".pdf": self.pdf, ".tex": self.latex, ".md": self.markdown}
