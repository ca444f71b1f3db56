"""The handout: one or more walkthroughs, and a comparison of those that share their data."""

from collections.abc import Sequence
from pathlib import Path

from tracer.core.sheet import Remark
from tracer.render.lines.cues import order_of_ids
from tracer.render.output.document import Chapter, Document
from tracer.render.output.terminal import html_to_text
from tracer.render.page.comparison import ComparisonView, comparisons
from tracer.render.page.walkthrough import Walkthrough, Worked


def handout(problems: Sequence[Worked], title: str | None = None, templates: Path | None = None) -> Document:
    def chapters(medium: str) -> list[Chapter]:
        found, stepped = [], medium == "screen"
        for count, worked in enumerate(problems, start=1):
            anchor, number = f"problem-{count}", count if len(problems) > 1 else None
            body = Walkthrough(worked, medium, templates, stepped=stepped).render(anchor=anchor, number=number)
            found.append(Chapter(anchor, body, order_of_ids(body, worked.record) if stepped else None))

        groups = sorted(comparisons(problems, [chapter.title for chapter in found]), key=lambda g: g.entries[0].number)
        for count, group in enumerate(groups, start=1):
            anchor, host = f"comparison-{count}", Walkthrough(group.host, medium, templates)
            body = host.render_within("comparison.html.jinja", anchor=anchor, run=ComparisonView(host.page, group))
            found.append(Chapter(anchor, body))
        return found

    return Document(chapters, problems[0].problem.spec.display, title, templates, runs_on=True)


def worded_remarks(worked: Worked) -> list[tuple[Remark, str]]:
    """Each remark with its plain text."""
    if not worked.record.remarks:
        return []
    walkthrough = Walkthrough(worked, "text")
    return [(remark, " ".join(html_to_text(walkthrough.word(remark)).split())) for remark in worked.record.remarks]
