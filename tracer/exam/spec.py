"""The exam file, and the questions that it describes."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tracer.authoring.options import Settings
from tracer.core.errors import InputError, InputWarning, located, quoted, suggestion
from tracer.exam.vary import Vary, check_vary, without_numbered_text
from tracer.marking.key import Key, tidy_id
from tracer.problem import Problem, example_names, read_example, read_problem, work
from tracer.problem.files import read_toml
from tracer.problem.plain import plain
from tracer.problem.sources import overlaid
from tracer.problem.spec import Display
from tracer.problem.validation import validated

FORMAT = 1
MOST_ROUNDS_BY_HAND = 10

Weight = Annotated[float, Field(gt=0, le=10_000)]


class QuestionSpec(Settings):
    problem: Any = Field(
        description="A problem file, relative to the exam file; an example's name; or the problem itself."
    )
    points: Weight = Field(10, description="What the question is worth.")
    ask: Annotated[list[str], Field(min_length=1, max_length=200)] | None = Field(
        None, description="The ids that are asked. Those of the method's worksheet if left out."
    )
    marks: dict[str, Weight] = Field({}, description="Weights for asked ids. The others count 1.")
    vary: Vary | None = Field(
        None,
        description="Draw fresh data for each version, and pick any option that is named here from its list "
        "of values. Without it, all get the same.",
    )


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
    only_picks: bool = False  # nothing varies but what `vary` lists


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
        return read_example(given, changes)
    if not isinstance(given, str) or folder is None:
        raise InputError(
            f"{quoted(given)} is not a problem that can be used here. {suggestion(str(given), example_names())}",
            "problem",
        )
    return read_problem(folder / given, changes)


def question_of(problem: Problem, spec: QuestionSpec, place: tuple[str, ...]) -> Question:
    key = Key(problem, work(problem))
    marks = _marks(key, spec)
    name, record = place[-1].capitalize(), key.record
    rounds = max(record.round_of(moment.at, record.rounds) for moment in key.moments(marks).values())
    if rounds > MOST_ROUNDS_BY_HAND:
        warnings.warn(f"{name} takes {rounds} {record.round}s, a lot to do by hand.", InputWarning, stacklevel=1)

    table = problem.to_table()
    if spec.vary is None:
        return Question(place, table, spec.points, marks, None)
    only_picks = not (problem.data.features or problem.method.draw)
    check_vary(spec.vary, problem, only_picks)
    if (varied := without_numbered_text(table)) != table:
        message = f"{name}: its `text` holds numbers that other versions may not share, so it was left out."
        warnings.warn(message, InputWarning, stacklevel=1)
    return Question(place, varied, spec.points, marks, spec.vary, only_picks)


def _marks(key: Key, spec: QuestionSpec) -> dict[str, float]:
    """The asked ids, with their weights."""
    with located("ask"):
        asked = list(map(key.resolve, spec.ask)) if spec.ask else key.usually_asked()
        existing = key.moments(asked)
        if spec.ask and (absent := [id for id in asked if id not in existing]):
            raise InputError(f"this problem has no value {quoted(absent[0])}. {suggestion(absent[0], key.run)}")
    marks = {tidy_id(id): (id, 1.0) for id in asked if id in existing}
    if not marks:
        raise InputError("this problem has none of the values that are usually asked. List some in `ask`.")
    for id, weight in spec.marks.items():
        if tidy_id(id) not in marks:
            raise InputError(f"{quoted(id)} isn't asked. {suggestion(id, asked)}", "marks")
        marks[tidy_id(id)] = (marks[tidy_id(id)][0], weight)
    return dict(marks.values())
