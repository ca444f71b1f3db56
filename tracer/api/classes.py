"""The Python interface to marking a class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from tracer.api import output
from tracer.api.result import Result
from tracer.api.setting import open_setting
from tracer.core.errors import InputError, counted, located, suggestion
from tracer.marking.classes.answer_files import is_class
from tracer.marking.classes.course_gradebooks import SYSTEMS, course_gradebook
from tracer.marking.classes.feedback import feedback, feedback_writers
from tracer.marking.classes.file_marking import Advance, mark_file
from tracer.marking.classes.notices import Notice, notices_of
from tracer.marking.classes.overruling import apply_rulings
from tracer.marking.classes.papers import Paper
from tracer.marking.classes.rulings import Rulings, read_rulings, rulings_of
from tracer.marking.classes.summary import summarise
from tracer.problem.reading import recorded
from tracer.render.output.document import Writers
from tracer.render.output.notebook import framed

USUAL_RULINGS = "rulings.toml"


@dataclass(frozen=True)
class MarkedFile:
    """A class's table, or one student's answers, after any rulings."""

    path: Path
    papers: Sequence[Paper]
    notices: Sequence[Notice]
    is_class: bool

    def writers(
        self,
        hint: bool = False,
        templates: Path | None = None,
        system: str | None = None,
        advance: Advance = lambda *_: None,
        jobs: int = 1,
    ) -> Writers:
        """With a course `system`, the CSV is the one that it imports."""
        writers = feedback_writers(self.papers, self.is_class, hint, templates, advance, jobs)
        if system is None:
            return writers
        title = self.papers[0].exam or self.path.stem
        return {**writers, ".csv": lambda: course_gradebook(self.papers, system, title)}


def mark_and_rule(
    problem: Path,
    answers: Path,
    rulings: Path | Mapping[str, Any] | None,
    advance: Advance,
    encoding: str | None = None,
    jobs: int = 1,
    **flags: Any,
) -> MarkedFile:
    """`flags` are those of a `Policy`, and override the rulings' own.

    Python's callers get one job: a new process may run their script again, from the top.
    """
    decided = read_rulings(rulings) if isinstance(rulings, Path) else rulings_of(rulings) if rulings else Rulings()
    papers = mark_file(open_setting(problem), answers, decided.policy.with_flags(**flags), advance, encoding, jobs)
    with located(str(rulings) if isinstance(rulings, Path) else ""):
        ruled = apply_rulings(papers, decided)
    notices, whole_class = [*notices_of(ruled.papers), *ruled.notices], is_class(answers)
    if whole_class and rulings is None and (beside := answers.with_name(USUAL_RULINGS)).is_file():
        notices.append(Notice(f"{beside} was not applied. If it is for this class, add --rulings {beside}."))
    return MarkedFile(answers, ruled.papers, notices, whole_class)


def check_system(system: str | None, outputs: Sequence[Path], whole_class: bool) -> None:
    if system and system not in SYSTEMS:
        raise InputError(f"no gradebook can be written for it. {suggestion(system, SYSTEMS)}", system)
    if system and not (whole_class and any(path.suffix.lower() == ".csv" for path in outputs)):
        raise InputError(f"a gradebook for {system} needs a class's table, and an output that ends in .csv.")


@dataclass(frozen=True)
class Script:
    """One student's marks. Without a `score`, they were absent, or the class's `notes` say why."""

    student: str
    id: str
    version: int | None
    absent: bool
    points: float | None  # in an exam
    score: float | None
    answers: Result


class ClassResult:
    """A marked class."""

    def __init__(self, marked: MarkedFile, inputs: Sequence[Path]) -> None:
        self._marked, self._inputs = marked, inputs

    @property
    def students(self) -> tuple[Script, ...]:
        """In the table's order, and then those on the roster who have no line."""
        return tuple(
            Script(
                paper.student,
                paper.student_id,
                paper.version,
                paper.is_absent,
                paper.points if paper.has_score and paper.version else None,
                paper.score if paper.has_score else None,
                Result(paper, self._inputs),
            )
            for paper in self._marked.papers
        )

    @property
    def mean(self) -> float | None:
        """The mean score of those who have one."""
        papers = self._marked.papers
        return summarise(papers).mean if any(paper.has_score for paper in papers) else None

    @property
    def notes(self) -> tuple[str, ...]:
        """What to look into before the marks are final."""
        return tuple(map(str, self._marked.notices))

    def save(
        self, path: str | PathLike[str], *, system: str | None = None, hint: bool = False, force: bool = False
    ) -> None:
        """Write the gradebook or the feedback, as the file's ending says. `system` is the command's `--for`."""
        check_system(system, [Path(path)], whole_class=True)
        output.save(self._marked.writers(hint, system=system), [Path(path)], self._inputs, force)

    def __str__(self) -> str:
        return feedback(self._marked.papers, is_class=True, each=False).text()

    def _repr_html_(self) -> str:
        return framed(feedback(self._marked.papers, is_class=True, each=False), "The class", height=420)

    def __repr__(self) -> str:
        return f"<ClassResult: {counted(len(self._marked.papers), 'student')}, {counted(len(self.notes), 'note')}>"


def check_class(
    problem: str | PathLike[str],
    table: str | PathLike[str],
    *,
    rulings: str | PathLike[str] | Sequence[Mapping[str, Any]] | None = None,
    digits: int | None = None,
    exact: bool = False,
    follow_through: float | None = None,
    strict_rounding: bool = False,
    encoding: str | None = None,
) -> ClassResult:
    """Mark a class's table against an exam's manifest or a problem file.

    `rulings` is a rulings file, or a list of dicts with the same keys. The rest is as for `check`.
    """
    decided = Path(rulings) if isinstance(rulings, str | PathLike) else {"rulings": rulings} if rulings else None
    flags = {"digits": digits, "exact": exact, "follow_through": follow_through, "strict_rounding": strict_rounding}
    with recorded() as reading:
        if not is_class(Path(table)):
            raise InputError("this is no class's table. For one student's answers, use `check`.", str(table))
        marked = mark_and_rule(Path(problem), Path(table), decided, lambda *_: None, encoding, 1, **flags)
    return ClassResult(marked, reading.files)
