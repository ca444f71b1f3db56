"""Marks a file of answers against what was set: one problem, or the versions of an exam."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tracer.core.errors import InputError, counted, located, quoted
from tracer.marking.classes.answer_files import Entry, is_class, read_answers
from tracer.marking.classes.attempts import counting
from tracer.marking.classes.class_table import read_layout
from tracer.marking.classes.other_parts import Working, judge_together
from tracer.marking.classes.other_versions import better_fit
from tracer.marking.classes.overruling import with_points
from tracer.marking.classes.papers import Paper, Question
from tracer.marking.classes.scoring import Verdicts, mark, workings_of
from tracer.marking.classes.ticks import answered, is_dash, left_blank, shows_absence, ticks_in, without_dashes
from tracer.marking.judging import Policy
from tracer.marking.key import Key
from tracer.problem.workers import shared_out

Advance = Callable[[int, int], object]

_BLANK = "the script was handed in blank, and scores 0. If the student was absent, type `absent`."


class Enrolled(NamedTuple):
    """A student on an exam's roster."""

    name: str
    id: str
    version: int


@dataclass(frozen=True)
class Setting:
    """`questions` takes what a student gives as their version, and gives its number and its questions."""

    resolve: Callable[[str], str]
    questions: Callable[[Entry], tuple[int | None, Sequence[Question]]]
    every_version: Callable[[], Mapping[int, Sequence[Question]]] = dict
    roster: Sequence[Enrolled] = ()
    author: Callable[[Entry], Enrolled | None] = lambda _: None
    parts: Collection[str] = ()  # an exam's, such as q1a
    title: str = ""  # likewise

    @classmethod
    def of_problem(cls, key: Key) -> "Setting":
        questions = [Question(key)]
        return cls(key.resolve, lambda _: (None, questions))


class Marker:
    """It remembers the scripts of the latest file, so that marking that again judges only those that have changed."""

    def __init__(self, setting: Setting, policy: Policy, jobs: int = 1) -> None:
        self.setting, self.policy, self._jobs = setting, policy, jobs
        self._judged: dict[Hashable, Paper] = {}
        self._earlier: dict[Hashable, Paper] = {}

    def mark(self, path: Path, advance: Advance, encoding: str | None = None) -> list[Paper]:
        if not is_class(path):
            entry = read_answers(path, self.setting.resolve, encoding)
            with located(str(path)):
                return [self._named(self._script(entry.typed, {}, *self.setting.questions(entry)), entry)]

        layout = read_layout(path, self.setting.resolve, self.setting.parts, encoding)
        students = layout.attempts()
        self._earlier, self._judged = self._earlier | self._judged, {}
        known = self._verdicts([entry for entries in students for entry in entries], advance)
        counted_lines = [
            counting([(entry, self._named(self._line(entry, known), entry)) for entry in entries])
            for entries in students
        ]
        self._earlier = {}
        layout.account({entry.place for entry, _ in counted_lines})
        papers = self._with_roster(counted_lines)
        return list(map(_with_ticks_queried, papers)) if layout.is_from_a_form else papers

    def _verdicts(self, entries: Sequence[Entry], advance: Advance) -> dict[Hashable, Verdicts]:
        """Judges all the new answers to each question, on several cores, and equal ones once."""
        waiting: dict[Hashable, list[Working]] = {}
        for entry in entries:
            with suppress(InputError):  # its own line says so
                version, questions = self.setting.questions(entry)
                typed = without_dashes(entry.typed, questions)
                if (version, *typed.items()) not in self._earlier and answered(typed, questions) and not entry.fault:
                    waiting |= workings_of(questions, typed, ticks_in(typed, questions))
        found, results = {}, shared_out(partial(_judged, self.policy), list(waiting.values()), self._jobs)
        for judged, signature in zip(results, waiting):
            found[signature] = judged
            advance(len(found), len(waiting))
        return found

    def _line(self, entry: Entry, known: Mapping[Hashable, Verdicts]) -> Paper:
        """One student's line never stops the class."""
        version, fault = None, entry.fault
        questions: Sequence[Question] = ()
        try:
            version, questions = self.setting.questions(entry)
        except InputError as error:
            fault = fault or str(error)

        answers = answered(entry.typed, questions)
        is_blank = not (answers or entry.points or entry.fault)
        if entry.says_absent or shows_absence(entry.typed, questions) or (is_blank and (fault or not _has_sat(entry))):
            unmarked = f"{entry.place} says absent, so {counted(len(answers), 'answer')} in it went unmarked."
            return Paper([], version=version, is_absent=True, remarks=[unmarked] if answers else [])
        if not fault:
            try:
                typed = without_dashes(entry.typed, questions)
                is_blank &= entry.is_finished or typed != entry.typed  # or else each dash names the negative class
                typed = left_blank(entry.typed, questions) if is_blank else typed
                paper = self._script(typed, ticks_in(typed, questions), version, questions, known)
                return paper.remarked(_BLANK) if is_blank else with_points(paper, entry.points)
            except InputError as error:
                fault = str(error)
        return Paper([], fault=fault)

    def _script(
        self,
        typed: Mapping[str, str],
        ticks: Mapping[str, bool],
        version: int | None,
        questions: Sequence[Question],
        known: Mapping[Hashable, Verdicts] = {},
    ) -> Paper:
        script = version, *typed.items()
        if not (paper := self._judged.get(script) or self._earlier.get(script)):
            paper = Paper(mark(questions, typed, self.policy, ticks, known), version=version)
            other = better_fit(paper, typed, self.setting.every_version, self.policy, ticks)
            paper = replace(paper, other_version=other)
        self._judged[script] = paper
        return paper

    def _named(self, paper: Paper, entry: Entry) -> Paper:
        author = self.setting.author(entry)
        return replace(
            paper,
            student=entry.student,
            student_id=entry.id or (author.id if author else ""),
            rostered=author.version if author and paper.has_score and author.version != paper.version else None,
            place=entry.place,
            exam=self.setting.title,
        )

    def _with_roster(self, lines: Sequence[tuple[Entry, Paper]]) -> list[Paper]:
        """Those who have no line come last, as absent. An empty line gives way to its student's script elsewhere."""
        authored = [(self.setting.author(entry), paper) for entry, paper in lines]
        scripts = Counter((author, paper.student_id) for author, paper in authored if not paper.is_absent)
        present = {author for author, _ in authored}
        missing = [student for student in self.setting.roster if student not in present]
        has_absence = bool(missing) or any(paper.is_absent for _, paper in authored)
        papers = []
        for author, paper in authored:
            count, remark = scripts[author, paper.student_id], ""
            if author and paper.is_absent and count and not paper.remarks:
                continue
            if author and paper.has_score and count > 1:
                remark = f"{count} scripts fit {quoted(author.name)} on the roster. Check whose they are."
            elif not author and paper.has_score and self.setting.roster and has_absence:
                remark = "this fits no one student on the roster. Check whether it is one who is listed as absent."
            papers.append(paper.remarked(remark) if remark else paper)
        absent = Paper([], is_absent=True, exam=self.setting.title)
        return papers + [replace(absent, student=name, student_id=id, version=version) for name, id, version in missing]


def _has_sat(entry: Entry) -> bool:
    """Of one who has no answers. A version is no sign, as the exam's sheet comes with those filled in."""
    return any(map(is_dash, entry.typed.values())) if entry.is_finished is None else entry.is_finished


def _judged(policy: Policy, workings: Sequence[Working]) -> Verdicts:
    with suppress(InputError):  # it comes up again, and is put down to its line
        return judge_together(workings, policy)
    return []


def _with_ticks_queried(paper: Paper) -> Paper:
    if ticked := [line.id for line in paper.lines if line.is_tick and line.credit]:
        return paper.remarked(f"the table seems to come from a form. Check who ticked {', '.join(ticked)}.")
    return paper


def mark_file(
    setting: Setting, path: Path, policy: Policy, advance: Advance, encoding: str | None = None, jobs: int = 1
) -> list[Paper]:
    return Marker(setting, policy, jobs).mark(path, advance, encoding)
