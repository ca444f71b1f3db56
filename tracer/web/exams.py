"""An exam as the page orders it, made in a temporary folder and handed back as a zip."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from pydantic import Field

from tracer.authoring.options import Settings
from tracer.core.errors import InputError, located
from tracer.exam.making import FORMATS, Order, make_exam
from tracer.exam.roster import Student
from tracer.exam.spec import exam_of
from tracer.problem.typed import parts_of, value_of
from tracer.web.form import problem_of
from tracer.web.jobs import Download

MOST_VERSIONS = 50


class QuestionForm(Settings):
    problem: str | dict[str, str]  # an example's name, or a form
    points: str = ""
    vary: bool = False
    same_work: bool = True
    range: str = ""


class ExamForm(Settings):
    title: str = ""
    instructions: str = ""
    versions: Annotated[int, Field(ge=1, le=MOST_VERSIONS)] = 1
    seed: str = "1"
    formats: list[str]
    questions: list[QuestionForm]


def zipped_exam(form: ExamForm) -> Download:
    if not form.questions:
        raise InputError("there are no questions yet. Add your problem, or an example.", "question")
    if not (formats := [name for name in FORMATS if name in form.formats]):
        raise InputError("no format is chosen. Tick one or more.", "formats")
    questions = [_question(question, count) for count, question in enumerate(form.questions, start=1)]
    exam = exam_of({"title": form.title or "Exam", "instructions": form.instructions, "questions": questions})
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "exam")
        make_exam(exam, Order([Student()] * form.versions, form.seed, formats), folder)
        return Download("exam.zip", Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes())


def _question(form: QuestionForm, count: int) -> dict[str, Any]:
    with located(f"question {count}"):
        problem = form.problem if isinstance(form.problem, str) else problem_of(form.problem).to_table()
    bounds = [value_of(bound) for bound in parts_of(form.range)] if form.range.strip() else None
    vary = {"range": bounds, "same_work": form.same_work}
    return {"problem": problem, "points": value_of(form.points or "10"), "vary": vary if form.vary else None}
