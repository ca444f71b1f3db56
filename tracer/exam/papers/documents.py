"""A version's paper, its worked key and its marking scheme."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from markupsafe import Markup

from tracer.exam.papers.desk import Desk, Style
from tracer.exam.papers.views import QuestionView, Rooms
from tracer.exam.schema.manifest import Front, Version
from tracer.exam.versions.posed import Posed
from tracer.render.output.document import Chapter, Document
from tracer.render.output.terminal import html_to_text

SCHEME_COLUMNS = Rooms(right=20, wrong=14)  # as exam.css leaves them


@dataclass(frozen=True)
class Cover:
    title: Markup
    instructions: str
    version: int
    student: str
    student_id: str


def of_version(version: Version, questions: Sequence[Posed], style: Style) -> dict[str, Document]:
    """By the name of its file, which is that of its template too."""
    return {name: _document(name, version, questions, style) for name in ("paper", "key", "scheme")}


def _document(name: str, version: Version, questions: Sequence[Posed], style: Style) -> Document:
    def chapters(medium: str) -> list[Chapter]:
        desk, next_figure = Desk(style, medium), count(1).__next__
        rooms = SCHEME_COLUMNS if name == "scheme" and medium != "text" else Rooms()
        views = [QuestionView(question, style, medium, next_figure, rooms) for question in questions]
        title = desk.say.line(style.front.title, "title")
        cover = Cover(title, style.front.instructions, version.version, version.student, version.student_id)
        front = desk.render("cover", cover=cover, items=views, is_key=name != "paper", is_scheme=name == "scheme")
        return [Chapter("cover", front), *(Chapter(f"question-{view.number}", view.render(name)) for view in views)]

    look = next((question.item().key.problem.spec.display for question in questions if question.table), style.look)
    return Document(chapters, look, templates=style.templates, language=style.front.language, contents=False)


def plain_title(front: Front) -> str:
    return " ".join(html_to_text(Desk(Style(front), "text").say.line(front.title, "title")).split())
