"""Lays the teacher's decisions over marked papers. Nothing is judged again, and no verdict changes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tracer.core.errors import InputError, located, quoted, suggestion
from tracer.marking.classes.choices_and_points import read_points
from tracer.marking.classes.class_list import folded
from tracer.marking.classes.notices import Notice
from tracer.marking.classes.papers import Award, Line, Paper
from tracer.marking.classes.rulings import Ruling, Rulings
from tracer.marking.classes.same_answers import gives
from tracer.marking.explanations.exchanges import EXCHANGED
from tracer.marking.explanations.slips import ANY_METHOD
from tracer.marking.key import tidy_id
from tracer.problem.reading import listed

_PRECEDENCE = ("mistake", "answer", "student", "points", "void")  # the last prevails


class Ruled(NamedTuple):
    papers: list[Paper]
    notices: list[Notice]
    reach: list[int]  # for each ruling, the number of scripts in which it has the last word


class _Claim(NamedTuple):
    """An award that fits an answer."""

    standing: tuple[int, bool, int]  # its precedence; then one for a version, and for fewer answers, prevails
    credit: float
    award: Award


@dataclass(frozen=True)
class _Loss:
    """A ruling fitted a student's answer, and something else had the last word."""

    index: int
    winner: Award
    student: str
    is_conflict: bool  # nothing but the points decided


def with_points(paper: Paper, cells: Mapping[str, str]) -> Paper:
    """With the points that the table's `points` columns give, by part. A single answer's prevail over its part's."""
    parts, remarks = {name: paper.lines_by_name.get(name, []) for name in cells}, []
    awards: dict[str, Award] = {}
    for name, lines in sorted(parts.items(), key=lambda part: -len(part[1])):
        called, most = lines[0].id if len(lines) == 1 else name, paper.most_for(lines)
        try:
            award = Award("points", called, read_points(cells[name], most), most)
            awards |= {line.id: award for line in lines if most}
        except InputError as error:
            remarks.append(f"the points for {called} were set aside, and the marker's stand for now: {error.fault}")
    lines = [line._replace(ruling=awards[line.id]) if line.id in awards else line for line in paper.lines]
    return replace(paper, lines=lines).remarked(*remarks)


def apply_rulings(papers: Sequence[Paper], rulings: Rulings) -> Ruled:
    """A ruling that can't be right is refused. One that decides nothing, or meets another, gets a notice."""
    claims: list[dict[str, list[_Claim]]] = [defaultdict(list) for _ in papers]  # by the line's id
    remarks: list[tuple[int, str]] = []
    for index, ruling in enumerate(rulings.rulings):
        with located(f"ruling {index + 1}"):
            fitting = list(_fitting(ruling, papers))
        if not fitting:
            remarks.append((index, _why_nobody(ruling, papers)))
        if ruling.answer and len({lines[0].written for _, lines, _ in fitting if not lines[0].question.key}) > 1:
            remarks.append((index, "names a letter that is another choice in each version. Give the choice's words."))
        for at, lines, most in fitting:
            points = most if ruling.points is None else min(ruling.points, most)
            award = Award(ruling.by, _name(ruling), points, most, ruling.reason, index)
            for line in lines:
                claims[at][line.id].append(_claim(award, ruling.version is not None, len(lines)))

    ruled = [_settled(paper, found) if found else paper for paper, found in zip(papers, claims)]
    deciding = [{line.ruling.index for line in paper.lines if line.ruling} for paper in ruled]
    reach = [sum(index in found for found in deciding) for index in range(len(rulings.rulings))]
    losses = list(_losses(ruled, claims))
    remarks += [*_conflicts(losses), *_overridden(losses, reach), *_lowering(ruled)]
    notices = [
        Notice(f"ruling {index + 1}, on {rulings.rulings[index].part}, {text}", ruling=index)
        for index, text in sorted(remarks)
    ]
    return Ruled(ruled, notices, reach)


def _name(ruling: Ruling) -> str:
    """The paper's 1 (a) is q1a."""
    return re.sub(r"^q?(\d+)\(?([a-z]*)\)?(?=\.|$)", r"q\1\2", tidy_id(ruling.part))


def _fitting(ruling: Ruling, papers: Sequence[Paper]) -> Iterator[tuple[int, Sequence[Line], float]]:
    """The index of each paper that the ruling is for, with the part's lines there and their most points."""
    name, sat = _name(ruling), [paper for paper in papers if paper.has_score]
    if not sat:
        return
    most = _checked_against(sat[0], ruling)
    authors = _called(ruling.student, papers) if ruling.student else range(len(papers))
    if ruling.student and len(authors) > 1:
        mend = "Give the id of one of them, or their `version`."
        if len(authors := [at for at in authors if ruling.version in (None, papers[at].version)]) > 1:
            raise InputError(f"{len(authors)} students are called {quoted(ruling.student)}. {mend}", "student")
    for at in authors:
        lines = papers[at].lines_by_name.get(name, [])
        if ruling.version in (None, papers[at].version) and any(_fits(ruling, line) for line in lines):
            yield at, lines, most


def _checked_against(paper: Paper, ruling: Ruling) -> float:
    """The most points that the ruling may give."""
    lines = paper.lines_by_name.get(_name(ruling), [])
    if not (most := paper.most_for(lines)):
        asked = dict.fromkeys(name for line in paper.lines if line.worth for name in (line.part_name, line.id) if name)
        raise InputError(f"no points are given for {quoted(ruling.part)}. {suggestion(ruling.part, asked)}", "part")
    if ruling.points is not None and ruling.points > most + 1e-6:
        raise InputError(f"{ruling.points:g} is more than {ruling.part} has. Give from 0 to {most:g}.", "points")
    if ruling.answer and lines[1:]:
        several = listed([line.id for line in lines])
        raise InputError(f"{ruling.part} has several answers. Name the one that is meant: {several}.", "part")
    if ruling.mistake:
        usual = [each for line in lines if line.question.problem for each in line.question.problem.mistakes]
        codes = [*(each.code for each in (*usual, *ANY_METHOD)), EXCHANGED, "rounded-early"]
        if ruling.mistake not in codes:
            fault = f"{ruling.part} has no mistake {quoted(ruling.mistake)}."
            raise InputError(f"{fault} {suggestion(ruling.mistake, codes)}", "mistake")
    return most


def _fits(ruling: Ruling, line: Line) -> bool:
    if ruling.refused_only and not line.is_refused:
        return False
    if ruling.mistake:
        return ruling.mistake in line.marked.mistakes
    return gives(line, ruling.answer) if ruling.answer else True


def _called(student: str, papers: Sequence[Paper]) -> Sequence[int]:
    """By id or by name, as it stands. Failing that, without the zeros that a spreadsheet drops, and in any order."""

    def loosely(text: str) -> list[str]:
        return sorted(folded(text).lstrip("0").replace(",", "").split())

    for spelt in (str, folded, loosely):
        wanted = spelt(student)
        found = [at for at, each in enumerate(papers) if wanted in (spelt(each.student_id), spelt(each.student))]
        if wanted and found:
            return found
    return []


def _why_nobody(ruling: Ruling, papers: Sequence[Paper]) -> str:
    named = [papers[at] for at in _called(ruling.student, papers)] if ruling.student else papers
    if not named:
        why = f"no student has the name or id {quoted(ruling.student)}"
    elif not any(paper.has_score for paper in named):
        why = f"{quoted(ruling.student)} has no marked script" if ruling.student else "no script was marked"
    elif not any(paper.has_score and ruling.version in (None, paper.version) for paper in named):
        why = f"{'that student did not sit' if ruling.student else 'no script is of'} version {ruling.version}"
    else:
        what = f"is {quoted(ruling.answer)}" if ruling.answer else f"shows {ruling.mistake}"
        why = f"no {'refused ' * ruling.refused_only}answer {'is theirs' if ruling.student else what}"
    return f"matches nobody: {why}."


def _claim(award: Award, has_version: bool = False, answers: int = 1) -> _Claim:
    return _Claim((_PRECEDENCE.index(award.by), has_version, -answers), award.points / award.out_of, award)


def _settled(paper: Paper, claims: Mapping[str, Sequence[_Claim]]) -> Paper:
    """Of two claims with the same standing, the student gets the better."""

    def settled(line: Line) -> Line:
        rivals = [*claims[line.id], *([_claim(line.ruling)] if line.ruling else [])]
        return line._replace(ruling=max(rivals, key=lambda claim: (claim.standing, claim.credit)).award)

    return replace(paper, lines=[settled(line) if line.id in claims else line for line in paper.lines])


def _losses(ruled: Sequence[Paper], claims: Sequence[Mapping[str, Sequence[_Claim]]]) -> Iterator[_Loss]:
    for paper, found in zip(ruled, claims):
        for line in paper.lines if found else ():
            rivals = found.get(line.id, ())
            winner = next((claim for claim in rivals if claim.award is line.ruling), None)
            for claim in rivals:
                if claim is not winner and line.ruling and claim.award.index is not None:
                    is_tie = winner is not None and winner.standing == claim.standing and winner.credit > claim.credit
                    yield _Loss(claim.award.index, line.ruling, paper.student, is_tie)


def _conflicts(losses: Sequence[_Loss]) -> Iterator[tuple[int, str]]:
    students: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
    for loss in losses:
        if loss.is_conflict:
            students[loss.index, loss.winner.source][loss.student] = None
    for (index, winner), names in students.items():
        yield index, f"conflicts with {winner} for {listed(list(map(quoted, names)))}. The higher points count."


def _overridden(losses: Sequence[_Loss], reach: Sequence[int]) -> Iterator[tuple[int, str]]:
    winners: dict[int, dict[str, None]] = defaultdict(dict)
    for loss in losses:
        if not reach[loss.index] and not loss.is_conflict:
            winners[loss.index][loss.winner.source] = None
    for index, sources in winners.items():
        yield index, f"changes nothing: wherever it fits, it gives way to {listed(list(sources))}."


def _lowering(ruled: Sequence[Paper]) -> Iterator[tuple[int, str]]:
    """A ruling that was meant as partial credit may fit an answer which had more, as one that follows has."""
    students: dict[int, list[str]] = defaultdict(list)
    for paper in ruled:
        losses: dict[int, float] = defaultdict(float)
        for line in paper.lines:
            if line.ruling and line.ruling.index is not None and line.ruling.by in ("answer", "mistake"):
                losses[line.ruling.index] += line.worth * line.credit - line.earned
        for index in (index for index, loss in losses.items() if loss > 1e-9):
            students[index].append(quoted(paper.student))
    for index, names in students.items():
        mend = "If it is meant only for answers that the marker refused, add refused_only = true."
        yield index, f"takes points from {listed(names)}. {mend}"
