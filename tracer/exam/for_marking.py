"""An exam's manifest, as that which a class's answers are marked against."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError, quoted, suggestion
from tracer.exam.papers.documents import plain_title
from tracer.exam.schema.asking import with_options
from tracer.exam.schema.manifest import Manifest, Version, manifest_of
from tracer.exam.schema.parts import Asked, Part
from tracer.exam.schema.roster import Student, author_of
from tracer.marking.classes.answer_files import Entry
from tracer.marking.classes.choices_and_points import Pick
from tracer.marking.classes.file_marking import Enrolled, Setting
from tracer.marking.classes.papers import Column, Question
from tracer.marking.key import Key, tidy_id
from tracer.problem import Problem, work


def setting_of(saved: Mapping[str, Any], path: Path) -> Setting:
    manifest = manifest_of(saved, path)

    @cache
    def questions(index: int) -> Sequence[Question]:
        version, numbered = manifest.versions[index], enumerate(manifest.questions, start=1)
        return [each for number, asked in numbered for each in _marked_together(asked, number, version, str(path))]

    roster = [Enrolled(each.student, each.student_id, each.version) for each in manifest.roster]
    author = _finder(roster)

    def of_student(entry: Entry) -> tuple[int, Sequence[Question]]:
        index = _index(manifest, entry, author)
        return manifest.versions[index].version, questions(index)

    def every_version() -> dict[int, Sequence[Question]]:
        return {version.version: questions(index) for index, version in enumerate(manifest.versions)}

    numbered = enumerate(manifest.questions, start=1)
    parts = [f"q{number}{letter}" for number, asked in numbered for letter in ("", *asked.lettered)]
    resolve = cache(lambda id: _resolved(id, manifest, questions(0)))
    return Setting(resolve, of_student, every_version, roster, author, parts, plain_title(manifest))


def _marked_together(asked: Asked, number: int, version: Version, source: str) -> Iterator[Question]:
    """The parts that share their options are one working, through which a slip is followed. Any other stands alone."""
    parts = asked.lettered
    picks = {
        letter: Pick(name, version.choices[name].options, version.choices[name].correct)
        for letter, part in parts.items()
        if part.kind == "pick" and (name := f"q{number}{letter}")
    }
    worked = list(_workings(asked, number, picks, version, source))
    keys = {pick.name: question.key for question in worked for pick in question.picked.values()}
    for letter, part in parts.items():
        if part.kind != "values":
            name = f"q{number}{letter}"
            columns = {"": Column(name, number, letter, picks.get(letter))}
            yield Question(None, name, part.points, columns=columns, title=asked.title, chosen_in=keys.get(name))
    yield from worked


def _workings(
    asked: Asked, number: int, picks: Mapping[str, Pick], version: Version, source: str
) -> Iterator[Question]:
    parts, table = asked.lettered, version.problems[number - 1]
    for alike in _by_options(parts):
        letter, first = next(iter(alike.items()))
        marks = {id: mark for part in alike.values() if part.kind == "values" for id, mark in part.marks.items()}
        if not marks:
            continue
        problem = with_options(Problem.from_table(table, source), first.set)
        yield Question(
            Key(problem, work(problem)),
            f"q{number}{letter if first.set else ''}.",
            round(sum(marks.values()), 9),
            marks,
            {
                id: Column(name, number, part, label=parts[part].labels.get(id, ""))
                for name, part, id in asked.columns(number)
                if id and part in alike
            },
            {id: picks[name] for name, part in alike.items() if name in picks for id in part.marks},
            asked.title,
        )


def _by_options(parts: Mapping[str, Part]) -> Iterator[dict[str, Part]]:
    met = []
    for part in parts.values():
        if part.set not in met:
            met.append(part.set)
            yield {letter: other for letter, other in parts.items() if other.set == part.set}


def _resolved(typed: str, manifest: Manifest, questions: Sequence[Question]) -> str:
    """A column's name, as the id by which its answer is marked. Values that weren't asked are allowed too."""
    columns = [(question, id, column) for question in questions for id, column in question.columns.items()]
    for question, id, column in columns:
        if tidy_id(column.name) == typed:
            return question.prefix + id
    head, _, rest = typed.partition(".")
    named = [(question, id) for question, id, column in columns if f"q{column.question}{column.part}" == head]
    if len(named) == 1 and not rest:
        return named[0][0].prefix + named[0][1]
    for question in [*(question for question, _ in named), *(q for q in questions if q.prefix == f"{head}.")]:
        if question.key and rest:
            return question.prefix + question.key.resolve(rest)
    if all(asked.lists_ids for asked in manifest.questions):
        last = len(manifest.questions)
        raise InputError(f"{quoted(typed)} belongs to no question. Start it with its question, from q1. to q{last}.")
    raise InputError(f"the exam has no answer {quoted(typed)}. {suggestion(typed, (c.name for *_, c in columns))}")


def _finder(roster: Sequence[Enrolled]) -> Callable[[Entry], Enrolled | None]:
    """Most lines have a student just as the roster does, which spares comparing each with the whole class."""
    students, namesakes = [Student(name, id) for name, id, _ in roster], Counter(each.name for each in roster)
    known: dict[tuple[str, str], Enrolled | None] = {(each.name, each.id): each for each in roster}
    known |= {(each.name, ""): each for each in roster if namesakes[each.name] == 1}

    def author(entry: Entry) -> Enrolled | None:
        if (entry.student, entry.id) not in known:
            index = author_of(entry, students)
            known[entry.student, entry.id] = None if index is None else roster[index]
        return known[entry.student, entry.id]

    return author


def _index(manifest: Manifest, entry: Entry, find: Callable[[Entry], Enrolled | None]) -> int:
    """The version that the student gives or, if they give none, their own by the roster."""
    typed = re.fullmatch(r"(?i)(?:v|version)?\s*(\d{1,9})(?:\.0*)?", entry.version)
    versions, author = manifest.versions, None if entry.version else find(entry)
    for index, version in enumerate(versions):
        is_theirs = len(versions) == 1 or (author and author.version == version.version)
        if (typed and int(typed[1]) == version.version) or (not entry.version and is_theirs):
            return index
    given = f"there is no version {quoted(entry.version)}" if entry.version else "no version is given"
    if not entry.version and manifest.roster:
        given += ", and no one student on the roster has this name"
    raise InputError(f"{given}. Set `version` to the number on the paper, from 1 to {len(versions)}.")
