"""A class's work as the page sends it, and its marks. The worker remembers what it has judged."""

import csv
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import Field

from tracer.authoring.options import Settings
from tracer.core.errors import InputError, located
from tracer.exam.for_marking import setting_of
from tracer.marking.classes.file_marking import Advance, Marker, Setting
from tracer.marking.classes.overruling import Ruled, apply_rulings
from tracer.marking.classes.rulings import Rulings, Strictness, rulings_of
from tracer.marking.judging import Policy
from tracer.marking.key import Key
from tracer.problem.plain import plain
from tracer.problem.validation import validated
from tracer.problem.workers import cores
from tracer.web.exams import MOST_PROCESSES
from tracer.web.fields import fields_of, read
from tracer.web.problem_form import problem_of
from tracer.web.uploads import as_file

THE_EXAM = Path("The exam")  # as messages call its manifest
RULES = fields_of(Strictness)


class SetPaper(Settings):
    """What was set: an exam's manifest, or else the form of one problem."""

    manifest: dict[str, Any] | None = None
    form: dict[str, str] = Field(default={})

    @property
    def setting(self) -> Setting:
        with located("set"):
            return _setting(json.dumps(self.manifest), json.dumps(self.form))


class ClassWork(SetPaper):
    cells: list[list[str]] = Field(default=[])
    rulings: list[dict[str, Any]] = Field(default=[])
    rules: dict[str, str] = Field(default={})

    @contextmanager
    def sheet(self) -> Iterator[Path]:
        """As a file with a line for each row, even a blank one, so that messages count lines as the page does."""
        text = io.StringIO()
        csv.writer(text).writerows([" ".join(cell.splitlines()) for cell in row] for row in self.cells)
        with located("sheet"), as_file(text.getvalue(), "The sheet.csv") as path:
            yield path

    def decisions(self) -> Rulings:
        rules = {name.replace("-", "_"): text for name, text in self.rules.items()}
        try:
            policy = validated(Strictness, plain(read(rules, RULES)))
            policy.with_flags()
        except InputError as error:
            raise InputError(error.fault, error.place[0].replace("_", "-")) from None
        with _numbering_the_ruling():
            return rulings_of({"rulings": self.rulings}).model_copy(update={"policy": policy})

    def marked(self, advance: Advance = lambda *_: None) -> Ruled:
        decisions = self.decisions()
        with located("set"):
            marker = _marker(json.dumps(self.manifest), json.dumps(self.form), decisions.policy.with_flags())
        with self.sheet() as path:
            papers = marker.mark(path, advance, "utf-8")
        with _numbering_the_ruling():
            return apply_rulings(papers, decisions)


def row_at(place: str) -> int:
    """Of "line 5" or "row 5", counted from 0."""
    return int(place.split()[-1]) - 1


@lru_cache(maxsize=2)
def _setting(manifest: str, form: str) -> Setting:
    if (saved := json.loads(manifest)) is not None:
        return setting_of(saved, THE_EXAM)
    return Setting.of_problem(Key.of(problem_of(json.loads(form))))


@lru_cache(maxsize=2)
def _marker(manifest: str, form: str, policy: Policy) -> Marker:
    return Marker(_setting(manifest, form), policy, cores(MOST_PROCESSES))


@contextmanager
def _numbering_the_ruling() -> Iterator[None]:
    """A ruling has no field for its message to stand by."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{error} You can remove it under “Review”.", "rulings") from None
