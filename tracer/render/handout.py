"""Whole documents: one or more walkthroughs as an HTML page, a PDF, or text for the terminal."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from tracer.render.comparison import comparisons
from tracer.render.environment import blaming, environment
from tracer.render.pdf import html_to_pdf
from tracer.render.terminal import html_to_text
from tracer.render.typeset import font_css
from tracer.render.walkthrough import Walkthrough, Worked
from tracer.sheet import Remark


class Chapter(NamedTuple):
    anchor: str
    title: str
    body: Markup


def to_html(problems: Sequence[Worked], title: str | None = None, templates: Path | None = None) -> str:
    return _page(problems, "screen", title, templates)


def to_pdf(problems: Sequence[Worked], title: str | None = None, templates: Path | None = None) -> bytes:
    return html_to_pdf(_page(problems, "print", title, templates), templates)


def to_text(
    problems: Sequence[Worked], title: str | None = None, templates: Path | None = None, width: int = 100
) -> str:
    return html_to_text(_page(problems, "text", title, templates), width)


def worded_remarks(worked: Worked) -> list[tuple[Remark, str]]:
    """Each remark with its plain text."""
    if not worked.record.remarks:
        return []
    walkthrough = Walkthrough(worked, "text")
    return [(remark, " ".join(html_to_text(walkthrough.word(remark)).split())) for remark in worked.record.remarks]


def _page(problems: Sequence[Worked], medium: str, title: str | None, templates: Path | None) -> str:
    with blaming(templates):
        chapters = []
        for count, worked in enumerate(problems, start=1):
            anchor = f"problem-{count}"
            body = Walkthrough(worked, medium, templates).render(anchor, count if len(problems) > 1 else None)
            chapters.append(Chapter(anchor, _heading(body), body))
        found = comparisons(problems, [chapter.title for chapter in chapters])
        for count, group in enumerate(sorted(found, key=lambda group: group.entries[0].number), start=1):
            anchor, host = f"comparison-{count}", Walkthrough(group.host, medium, templates)
            body = host.render_within("comparison.html.jinja", anchor=anchor, entries=group.entries, added=group.added)
            chapters.append(Chapter(anchor, _heading(body), body))
        page = environment(templates).get_template("page.html.jinja")
        fonts = Markup("" if medium == "text" else font_css(embed=medium == "screen"))
        look = problems[0].problem.spec.display
        html = page.render(chapters=chapters, title=title, look=look, medium=medium, font_css=fonts)
    return (
        html if medium == "text" else "".join(f"{line}\n" for line in html.split("\n") if line.strip())
    )  # Jinja's tags leave blank lines


def _heading(body: Markup) -> str:
    """The text of a walkthrough's first heading, whose default wording only its template knows."""
    return Markup("<h1" + str(body).partition("<h1")[2].partition("</h1>")[0]).striptags()
