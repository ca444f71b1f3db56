"""A version's paper and its key."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from tracer.exam.item import Item
from tracer.render.document import Chapter, Document
from tracer.render.environment import environment
from tracer.render.walkthrough import Walkthrough


@dataclass(frozen=True)
class Cover:
    title: str
    instructions: str
    version: int
    student: str


def paper(cover: Cover, items: Sequence[Item], templates: Path | None = None) -> Document:
    return _document(cover, items, templates, is_key=False)


def key(cover: Cover, items: Sequence[Item], templates: Path | None = None) -> Document:
    return _document(cover, items, templates, is_key=True)


def _document(cover: Cover, items: Sequence[Item], templates: Path | None, is_key: bool) -> Document:
    def question(number: int, item: Item, medium: str) -> Chapter:
        walkthrough, anchor = Walkthrough(item.worked, medium, templates), f"question-{number}"
        shared = {"anchor": anchor, "number": number, "points": item.points, "prefix": f"q{number}."}
        if not is_key:
            return Chapter(anchor, walkthrough.render(blanks=item.blanks, empty_grid=True, **shared))
        solution = walkthrough.render(**shared)
        return Chapter(anchor, solution + walkthrough.render_within("exam/marks.html.jinja", item=item, **shared))

    def chapters(medium: str) -> list[Chapter]:
        template = environment(templates).get_template("exam/cover.html.jinja")
        front = template.render(cover=cover, items=items, is_key=is_key)
        return [Chapter("cover", Markup(front)), *(question(n, item, medium) for n, item in enumerate(items, start=1))]

    return Document(chapters, items[0].worked.problem.spec.display, templates=templates, contents=False)
