"""The manifest. It holds the drawn problems themselves, so that any later release marks the same exam."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tracer.authoring.options import Count, Settings
from tracer.core.errors import InputError, located, quoted
from tracer.exam.roster import Student
from tracer.exam.spec import Weight
from tracer.marking.files import Entry
from tracer.marking.key import Key
from tracer.marking.papers import Question
from tracer.marking.sitting import Setting
from tracer.problem import Problem, work
from tracer.problem.validation import validated

FORMAT = 1
NAME = "manifest.json"


class Asked(Settings):
    points: Weight
    marks: Annotated[dict[str, Weight], Field(min_length=1)]


class Version(Settings):
    version: Count
    student: str
    student_id: str = ""
    problems: list[dict[str, Any]]


class Manifest(Settings):
    format: Annotated[int, Field(strict=True, ge=1, le=FORMAT)]
    title: str
    instructions: str
    seed: str
    questions: Annotated[list[Asked], Field(min_length=1)]
    versions: Annotated[list[Version], Field(min_length=1)]

    def to_json(self) -> str:
        return json.dumps(self.model_dump(), ensure_ascii=False) + "\n"

    def extends(self, earlier: "Manifest") -> bool:
        """Whether this is the same exam, perhaps with further versions."""
        return (
            earlier.model_dump()
            == self.model_copy(update={"versions": self.versions[: len(earlier.versions)]}).model_dump()
        )


def is_manifest(saved: object) -> bool:
    return isinstance(saved, Mapping) and "versions" in saved


def setting_of(saved: Mapping[str, Any], path: Path) -> Setting:
    with located(str(path)):
        manifest = validated(Manifest, saved)
        if any(len(version.problems) != len(manifest.questions) for version in manifest.versions):
            raise InputError("a version lacks some of its problems. Make the exam again, with the same seed.")

    @cache
    def questions(index: int) -> Sequence[Question]:
        problems = [Problem.from_table(table, str(path)) for table in manifest.versions[index].problems]
        return [
            Question(Key(problem, work(problem)), f"q{count}.", asked.points, asked.marks)
            for count, (problem, asked) in enumerate(zip(problems, manifest.questions), start=1)
        ]

    def resolve(id: str) -> str:
        for question in questions(0):
            if id.startswith(question.prefix):
                return question.prefix + question.key.resolve(id.removeprefix(question.prefix))
        last = len(manifest.questions)
        raise InputError(f"{quoted(id)} belongs to no question. Start it with its question, from q1. to q{last}.")

    def of_student(entry: Entry) -> tuple[int, Sequence[Question]]:
        index = _index(manifest.versions, entry)
        return manifest.versions[index].version, questions(index)

    def every_version() -> dict[int, Sequence[Question]]:
        return {version.version: questions(index) for index, version in enumerate(manifest.versions)}

    return Setting(resolve, of_student, every_version)


def _index(versions: Sequence[Version], entry: Entry) -> int:
    """The version that the student gives or, if they give none, their own by the roster."""
    typed = re.fullmatch(r"(?i)(?:v|version)?\s*(\d{1,9})(?:\.0*)?", entry.version)
    for index, version in enumerate(versions):
        is_theirs = len(versions) == 1 or Student(version.student, version.student_id).wrote(entry)
        if (typed and int(typed[1]) == version.version) or (not entry.version and is_theirs):
            return index
    given = f"there is no version {quoted(entry.version)}" if entry.version else "no version is given"
    raise InputError(f"{given}. Set `version` to the number on the paper, from 1 to {len(versions)}.")
