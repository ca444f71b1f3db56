"""What the page can ask for. Each job runs in a worker process, so it takes and gives plain data."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any, NamedTuple

from tracer.core.errors import InputError, located
from tracer.marking.feedback import feedback
from tracer.marking.key import Key
from tracer.marking.papers import Paper, Question, mark
from tracer.marking.verdicts import Policy
from tracer.marking.worksheet import blanks, worksheet
from tracer.problem import Problem, read_example, work
from tracer.problem.cells import Uncalculated
from tracer.problem.files import read_toml
from tracer.problem.keys import to_toml_file
from tracer.problem.lines import SPREADSHEETS
from tracer.problem.table import read_table
from tracer.render.handout import handout
from tracer.render.walkthrough import Worked
from tracer.web.cells import as_file, written_cells
from tracer.web.form import CELLS, Form, form_of, problem_of

Reply = dict[str, Any]


class Download(NamedTuple):
    name: str
    content: bytes


DOWNLOADS: Mapping[str, Callable[[Form], bytes]] = {
    "handout.pdf": lambda form: handout([_worked(form)]).pdf(),
    "handout.html": lambda form: handout([_worked(form)]).html().encode(),
    "worksheet.pdf": lambda form: worksheet(_worked(form)).pdf(),
    "problem.toml": lambda form: to_toml_file(problem_of(form).to_table()).encode(),
}


def example(name: str) -> Reply:
    with located("example"):
        return {"form": form_of(read_example(name))}


def upload(name: str, content: bytes, encoding: str | None = None) -> Reply:
    """A problem file gives a whole form, and a table only its cells. The name tells which, and has no other use."""
    ending = next((known for known in (".toml", *SPREADSHEETS) if PurePath(name).suffix.lower() == known), "")
    with located("upload"), as_file(content, f"upload{ending}") as path:
        if ending == ".toml":
            return {"form": form_of(Problem.from_table(read_toml(path, encoding), folder=None))}
        found = read_table(path, encoding)
        for place, cells in found.lines:
            if any(isinstance(cell, Uncalculated) for cell in cells):
                raise InputError(Uncalculated.fault, place)
    return {"changes": {CELLS: written_cells(found.header, (line.cells for line in found.lines))}}


def walkthrough(form: Form) -> Reply:
    return {"html": handout([_worked(form)]).html()}


def download(name: str, form: Form) -> Download:
    return Download(name, DOWNLOADS[name](form))


def question(form: Form) -> Reply:
    worked = _worked(form)
    asked = blanks(Key(worked.problem, worked.record))
    return {"html": worksheet(worked).html(), "blanks": [blank._asdict() for blank in asked]}


def check(form: Form, answers: Mapping[str, str], hint: bool) -> Reply:
    worked = _worked(form)
    key = Key(worked.problem, worked.record)
    given = {key.resolve(id): text for id, text in answers.items() if text.strip()}
    if not given:
        raise InputError("there are no answers yet. Fill in one or more.")
    paper = Paper(mark([Question(key)], given, Policy()))
    return {
        "html": feedback([paper], is_class=False, hint=hint).html(),
        "score": paper.score,
        "answers": [{"id": line.id, "verdict": line.marked.verdict, "why": line.marked.reason} for line in paper.lines],
    }


def _worked(form: Form) -> Worked:
    problem = problem_of(form)
    return Worked(problem, work(problem))
