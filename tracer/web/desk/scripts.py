"""What the page needs to show one script: where the sheet has what, the paper's parts in order, and a version's key."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from pydantic import Field

from tracer.core.arrays import entries, entrywise
from tracer.core.errors import InputError, located
from tracer.exam.papers.documents import plain_title
from tracer.exam.papers.question_view import QuestionView
from tracer.exam.papers.writers import Style
from tracer.exam.schema.manifest import Front, manifest_of
from tracer.exam.versions.drawn_question import questions_of
from tracer.marking.classes.answer_files import Entry
from tracer.marking.classes.class_table import read_layout
from tracer.marking.classes.papers import Column, Question
from tracer.render.output.terminal import html_to_text
from tracer.web.desk.class_work import THE_EXAM, ClassWork, SetPaper, row_at
from tracer.web.problems import Reply

DIGITS = 5  # of a key's value as a decimal


class Writer(SetPaper):
    """As much of a script's author as tells their version."""

    student: str = ""
    id: str = ""
    version: str = ""
    asked: list[str] = Field(default=[])  # the ids, outside an exam


class _Asked(NamedTuple):
    column: Column
    question: Question
    id: str  # within its question


@dataclass(frozen=True)
class Part:
    name: str
    letter: str
    out_of: float
    points: str  # the name of the column for the teacher's own; a part that is marked by hand needs none
    answers: list[dict[str, str]]


@dataclass(frozen=True)
class Layout:
    """Rows and columns count from 0."""

    header: int
    left_out: list[int]  # the rows under it that are no student's
    mended: dict[int, list[str]]  # the rows whose answers had fallen apart at their commas
    columns: dict[str, int]  # by the name that the page knows each by
    names: list[str]  # the columns that make up a student's
    has_roster: bool
    versions: int
    questions: list[Reply]


def layout(work: ClassWork) -> Layout:
    setting = work.setting
    with work.sheet() as path:
        found = read_layout(path, setting.resolve, setting.parts, "utf-8")
    students, header = found.students, row_at(found.students.header.place)
    asked = _in_order(setting.questions(Entry("", "1", {}))[1], found.answers.values())
    names = {each.question.prefix + each.id: each.column.name for each in asked}
    own = {students.header.cells[column]: column for column in students.names}
    columns = {
        **{names.get(id, id): column for column, id in found.answers.items()},
        **{f"{names.get(part, part)} points": column for column, part in found.points.items()},
        **{name: column for name, column in (("id", students.id), ("version", found.version)) if column is not None},
        **own,
    }
    rows = {row_at(person.line.place): person.line.cells for person in students.people}
    return Layout(
        header,
        [row for row, cells in enumerate(work.cells) if row > header and "".join(cells).strip() and row not in rows],
        {row: cells for row, cells in rows.items() if len(cells) < len(work.cells[row])},
        columns,
        list(own),
        bool(setting.roster),
        len(work.manifest["versions"]) if work.manifest else 0,
        [_question(number, list(own)) for number, own in groupby(asked, lambda each: each.column.question)],
    )


def _in_order(questions: Sequence[Question], ids: Collection[str]) -> list[_Asked]:
    """As on the paper. Outside an exam, the `ids` are what was asked."""
    asked = [_Asked(column, question, id) for question in questions for id, column in question.columns.items()]
    if not asked:
        return [_Asked(Column(id, 0, ""), questions[0], id) for id in ids]
    return sorted(asked, key=lambda each: (each.column.question, each.column.part.rjust(2)))


def _question(number: int, asked: Sequence[_Asked]) -> Reply:
    titles = (each.question.title or (each.question.key and each.question.key.problem.spec.title) for each in asked)
    return {"number": number, "title": _plain(next(filter(None, titles), "")), "parts": list(_parts(asked))}


def _parts(asked: Sequence[_Asked]) -> Iterator[Part]:
    for _, group in groupby(asked, lambda each: each.column.part or each.id):
        answers = list(group)
        column, question, id = answers[0]
        name = f"q{column.question}{column.part}" if column.part else id
        out_of = sum(question.marks.get(each.id, question.points) for each in answers)
        points = f"{name} points" if question.key or column.pick else ""
        listed = [{"name": each.column.name, "meaning": _meaning(each)} for each in answers]
        yield Part(name, column.part, out_of, points, listed)


def _meaning(asked: _Asked) -> str:
    column, question, id = asked
    if column.pick:
        return f"a letter, A to {ascii_uppercase[len(column.pick.options) - 1]}"
    if not question.key:
        return f"your points, out of {question.points:g}"
    return question.meaning(id)


def key(writer: Writer) -> Reply:
    setting = writer.setting
    with located("version"):
        version, questions = setting.questions(Entry(writer.student, writer.version, {}, id=writer.id))
    asked = _in_order(questions, writer.asked)
    for question in questions:
        if question.key:  # one replay finds them all
            question.key.moments([each.id for each in asked if each.question is question])
    answers = {
        each.column.name: {
            "meaning": _meaning(each),
            "label": _plain(each.column.label),
            **right_answer(each.question, each.id)._asdict(),
        }
        for each in asked
    }
    for name, text in _model_answers(writer, version):
        answers[name]["about"] = text
    return {"version": version, "answers": answers}


def _model_answers(paper: SetPaper, version: int | None) -> Iterator[tuple[str, str]]:
    """Of the parts that are marked by hand, by column. An exam that was sat is marked even if one can't be printed."""
    if paper.manifest is None:
        return
    manifest = manifest_of(paper.manifest, THE_EXAM)
    for drawn in questions_of(next(each for each in manifest.versions if each.version == version), manifest):
        letters = [letter for letter, part in drawn.parts.items() if part.answer and part.kind in ("prose", "drawing")]
        with suppress(InputError):
            for part in QuestionView(drawn, Style(manifest), "text").parts if letters else ():
                if part.letter in letters:
                    yield f"q{drawn.number}{part.letter}", " ".join(html_to_text(part.model_answer).split())


class RightAnswer(NamedTuple):
    value: str
    about: str = ""  # its decimals, or a choice's words


def right_answer(question: Question, id: str) -> RightAnswer:
    if not question.key:
        if pick := question.columns[id].pick:
            return RightAnswer(pick.right_letter, _plain(pick.options[pick.correct - 1]))
        return RightAnswer(f"{question.points:g} {'point' if question.points == 1 else 'points'}.")
    if not (moment := question.key.moments([id]).get(id)):
        return RightAnswer("none")
    kind, value = question.key.kind(id), moment.value
    if not kind.is_calculated:
        return RightAnswer(kind.spell(value))
    rounded = entrywise(_rounded)(value)
    sign = "=" if all(float(a) == b for a, b in zip(entries(value), entries(rounded))) else "≈"
    exact, decimals = _as_on_paper(kind.spell(value)), _as_on_paper(kind.spell(rounded))
    return RightAnswer(exact, f"{sign} {decimals}" if set(exact) & set("/√") else "")


def _as_on_paper(spelt: str) -> str:
    return re.sub(r"\*?sqrt\((\d+)\)", r"√\1", spelt).replace("-", "−")


def _rounded(number: float) -> float:
    return float(f"{float(number):.{DIGITS}g}")


@cache
def _plain(text: str) -> str:
    """A teacher's line, with its formulas as plain text."""
    return plain_title(Front(title=text, instructions="")) if text else ""
