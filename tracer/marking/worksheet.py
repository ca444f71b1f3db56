"""A problem as a question: on paper with blanks, or as an answers file to fill in."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tracer.core.errors import InputError, located
from tracer.marking.key import Key
from tracer.render.output.document import Chapter, Document, Writers
from tracer.render.page.environment import environment
from tracer.render.page.walkthrough import Walkthrough, Worked


class Blank(NamedTuple):
    id: str
    meaning: str
    points: float | None = None


def blanks(key: Key, points: Mapping[str, float] | None = None) -> list[Blank]:
    return [Blank(id, key.meaning(id), points[id] if points else None) for id in points or key.usually_asked()]


def worksheet(worked: Worked, templates: Path | None = None) -> Document:
    if not (asked := blanks(Key(worked.problem, worked.record))):
        with located(worked.problem.source):
            raise InputError("this problem leaves nothing to ask. Add rows or queries.")

    def chapters(medium: str) -> list[Chapter]:
        return [Chapter("worksheet", Walkthrough(worked, medium, templates).render(anchor="worksheet", blanks=asked))]

    return Document(chapters, worked.problem.spec.display, templates=templates)


def answers_file(worked: Worked, templates: Path | None = None) -> str:
    template = environment(templates).overlay(trim_blocks=True).get_template("marking/answers.txt.jinja")
    question = worksheet(worked, templates).text(96).partition("\nYour answers")[0]
    key = Key(worked.problem, worked.record)
    kinds = {id: key.kind(id) for id in key.usually_asked()}
    return template.render(
        question=question,
        blanks=blanks(key),
        prompts={id: kind.prompt(key.run.get(id)) for id, kind in kinds.items()},
        has_numbers=any(kind.is_calculated for kind in kinds.values()),
        source=worked.problem.source,
    )


def worksheet_writers(worked: Worked, templates: Path | None = None) -> Writers:
    return {**worksheet(worked, templates).writers(), ".txt": lambda: answers_file(worked, templates)}
