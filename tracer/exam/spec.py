"""The exam file, and the questions that it describes."""

import re
import unicodedata
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tracer.authoring.options import Count, Settings
from tracer.core.errors import InputError, InputWarning, located, quoted, suggestion
from tracer.core.resources import EXAMPLES
from tracer.marking.files import tidy_id
from tracer.marking.key import Key
from tracer.problem import Problem, example_names, read_problem, work
from tracer.problem.files import read_toml
from tracer.problem.plain import plain
from tracer.problem.sources import overlaid
from tracer.problem.spec import Display
from tracer.problem.table import is_summary, note_skipped, read_lines
from tracer.problem.validation import validated

FORMAT = 1
MOST_VERSIONS = 999
MOST_EPOCHS_BY_HAND = 10
_NAME_COLUMNS = (
    *((name,) for name in ("student", "students", "studentname", "fullname")),
    *product(("lastname", "surname", "familyname", "last"), ("firstname", "givenname", "first")),
    ("name",),
    ("names",),
)

Weight = Annotated[float, Field(gt=0, le=10_000)]
Bound = Annotated[int, Field(strict=True, ge=-10_000, le=10_000)]


class Vary(Settings):
    range: Annotated[list[Bound], Field(min_length=2, max_length=2)] | None = Field(
        None,
        description="The least and the greatest whole number for a feature. About those of the problem if left out.",
    )
    max_denominator: Count | None = Field(None, description="The greatest denominator in any asked value.")
    want: list[str] = Field([], description='Notes that every version must have, such as ["distance-tie"].')
    same_work: bool = Field(True, description="Whether every version takes as much work as the problem itself.")


class QuestionSpec(Settings):
    problem: Any = Field(
        description="A problem file, relative to the exam file; an example's name; or the problem itself."
    )
    points: Weight = Field(10, description="What the question is worth.")
    ask: Annotated[list[str], Field(min_length=1, max_length=200)] | None = Field(
        None, description="The ids that are asked. Those of the method's worksheet if left out."
    )
    marks: dict[str, Weight] = Field({}, description="Weights for asked ids. The others count 1.")
    vary: Vary | None = Field(None, description="Draw fresh data for each version. Without it, all get the same.")


class ExamSpec(Settings):
    format: Annotated[int, Field(strict=True, ge=1, le=FORMAT)] = Field(
        FORMAT, description="The version of this format."
    )
    title: str = Field("Exam", description="The exam's title.")
    instructions: str = Field("", description="What the paper says under its title.")
    roster: str | None = Field(None, description="A table or list of students, each of whom gets their own version.")
    display: dict[str, Any] = Field({}, description="Keys of [display] for every question, such as course and paper.")
    questions: list[QuestionSpec] = Field(min_length=1, max_length=30, description="A [[questions]] table for each.")


@dataclass(frozen=True)
class Question:
    """Plain data, so that it can be handed to another process."""

    place: tuple[str, ...]  # for messages
    table: Mapping[str, Any]  # the problem
    points: float
    marks: Mapping[str, float]
    vary: Vary | None


@dataclass(frozen=True)
class Exam:
    title: str
    instructions: str
    questions: tuple[Question, ...]
    roster: Path | None = None


def read_exam(path: Path) -> Exam:
    with located(str(path)):
        return exam_of(read_toml(path), path.parent, str(path))


def exam_of(given: Mapping[str, Any], folder: Path | None = None, source: str = "") -> Exam:
    """The exam that a table describes. It may name files only if `folder` is given."""
    spec = validated(ExamSpec, plain(given))
    validated(Display, spec.display, table="display")
    questions = []
    for count, question in enumerate(spec.questions, start=1):
        with located(f"question {count}"):
            problem = _problem(question.problem, folder, {"display": spec.display} if spec.display else {})
            questions.append(question_of(problem, question, (source, f"question {count}")))
    return Exam(
        spec.title, spec.instructions, tuple(questions), folder / spec.roster if folder and spec.roster else None
    )


def _problem(given: object, folder: Path | None, changes: Mapping[str, Any]) -> Problem:
    if isinstance(given, Mapping):
        return Problem.from_table(overlaid(given, changes), folder=folder)
    if isinstance(given, str) and given in example_names() and not (folder and (folder / given).is_file()):
        return read_problem(EXAMPLES / f"{given}.toml", changes)
    if not isinstance(given, str) or folder is None:
        raise InputError(
            f"{quoted(given)} is not a problem that can be used here. {suggestion(str(given), example_names())}",
            "problem",
        )
    return read_problem(folder / given, changes)


def question_of(problem: Problem, spec: QuestionSpec, place: tuple[str, ...]) -> Question:
    key = Key(problem, work(problem))
    asked = list(map(tidy_id, spec.ask)) if spec.ask else key.usually_asked()
    existing = key.moments(asked)
    if spec.ask and (absent := [id for id in asked if id not in existing]):
        raise InputError(
            f"this problem has no value {quoted(absent[0])}. {suggestion(absent[0], key.record.steps)}", "ask"
        )
    asked = [id for id in asked if id in existing]
    if not asked:
        raise InputError("this problem has none of the values that are usually asked. List some in `ask`.")
    weights = {tidy_id(id): weight for id, weight in spec.marks.items()}
    if unasked := [id for id in weights if id not in asked]:
        raise InputError(f"{quoted(unasked[0])} isn't asked. {suggestion(unasked[0], asked)}", "marks")
    if spec.vary and spec.vary.range and spec.vary.range[0] >= spec.vary.range[1]:
        raise InputError("the range is empty. Give the least number, then a greater one.", "vary.range")

    whole_run = max(step.result.at.get("epoch", 0) for step in key.record.steps.values())
    if (epochs := max(existing[id].at.get("epoch", whole_run) for id in asked)) > MOST_EPOCHS_BY_HAND:
        warnings.warn(
            f"{place[-1].capitalize()} takes {epochs} epochs, a lot to do by hand.", InputWarning, stacklevel=1
        )

    table = problem.to_table()
    if spec.vary and re.search(r"\d", table.get("text", "")):
        message = (
            f"{place[-1].capitalize()}: its `text` holds numbers that other versions may not share, so it was left out."
        )
        warnings.warn(message, InputWarning, stacklevel=1)
        del table["text"]
    return Question(place, table, spec.points, {id: weights.get(id, 1) for id in asked}, spec.vary)


def read_roster(path: Path) -> list[str]:
    """The columns that a header gives as names or, failing that, each whole line."""
    with located(str(path)):
        lines = [
            line for line in read_lines(path) if not line.cells[0].startswith("#") or _is_numbered_header(line.cells)
        ]
        start = next((i for i, line in enumerate(lines) if _name_columns(line.cells)), None)
        header = [] if start is None else lines[start].cells
        note_skipped(lines[: start or 0], "a title", path)
        if lines and is_summary(next(filter(None, lines[-1].cells))):
            note_skipped([lines.pop()], "a summary of the class", path)
        names: dict[str, str] = {}
        for place, cells in lines if start is None else lines[start + 1 :]:
            if cells == header:
                continue
            if len(header) > 1 and any(cells[len(header) :]):
                raise InputError("there are more cells than columns. Quote a name that has a comma.", place)
            if not header and len(cells) > 1 and any(cell.isdigit() or "@" in cell for cell in cells):
                raise InputError("no column is called `student` or `name`. Give the table such a header.", place)
            # In a list, a comma is part of the name: Lovelace, Ada.
            parts = [cells[i] for i in _name_columns(header) if i < len(cells)] if len(header) > 1 else cells
            name = " ".join(", ".join(filter(None, parts)).split())
            if not name:
                raise InputError("this student has no name. Give one, or remove the line.", place)
            if any(unicodedata.category(letter) == "Cc" for letter in name):
                raise InputError(f"{quoted(name)} holds a control character. Type the name again.", place)
            if folded(name) in names:
                raise InputError(f"{quoted(name)} is listed twice. Give each student a name of their own.", place)
            names[folded(name)] = name
        if not 0 < len(names) <= MOST_VERSIONS:
            raise InputError(f"there must be from 1 to {MOST_VERSIONS} students. Put each on a line.")
    return list(names.values())


def _is_numbered_header(cells: Sequence[str]) -> bool:
    """A header such as "#, name" is no comment."""
    return cells[0] == "#" and bool(_name_columns(cells))


def _name_columns(cells: Sequence[str]) -> list[int]:
    header = [re.sub(r"[\W_]", "", cell.casefold()) for cell in cells]
    return next(([*map(header.index, names)] for names in _NAME_COLUMNS if set(names) <= set(header)), [])


def folded(name: str) -> str:
    """A name without what varies as it is typed again: case, spacing, accents' encoding, a spreadsheet's apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace(",", ", ").removeprefix("'").split())
