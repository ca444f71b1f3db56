"""A class's marks, as the desk shows them: the gradebook, each answer's verdict, the review queue and the rulings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from tracer.core.errors import InputError
from tracer.marking.classes.feedback import feedback
from tracer.marking.classes.file_marking import Advance
from tracer.marking.classes.notices import class_cautions, notices_of
from tracer.marking.classes.papers import Award, Line, Paper
from tracer.marking.classes.review import Group, review_groups
from tracer.marking.classes.rulings import Ruling
from tracer.problem.reading import note
from tracer.render.page.grammar import sentence
from tracer.render.page.vocabulary import mistake_words
from tracer.web.desk.class_work import ClassWork, row_at
from tracer.web.desk.scripts import right_answer
from tracer.web.guide import guide_to
from tracer.web.messages import plainly
from tracer.web.problems import Reply

_WITHHELD = {
    "trivial": "the slip leaves nothing to work out",
    "unfounded": "too few of the earlier answers can be traced to this version’s data",
}


class OneScript(ClassWork):
    row: int


@dataclass(frozen=True)
class Student:
    row: int | None  # of the sheet, from 0; a student of the roster may have none
    name: str
    id: str
    flags: list[str]
    is_absent: bool
    has_score: bool = False
    points: float = 0
    out_of: float = 0
    score: float = 0
    subtotals: dict[int, float] = field(default_factory=dict)  # by question
    parts: dict[str, float] = field(default_factory=dict)
    answers: dict[str, dict[str, str]] = field(default_factory=dict)  # by column, but for plain ticks and blanks


class _OwnPoints(NamedTuple):
    """The teacher's, for a part. They stay when its answers are corrected, which must not go unseen."""

    last: Line
    given: float
    markers: float

    @property
    def is_lower(self) -> bool:
        return self.given < self.markers

    def __str__(self) -> str:
        return f"your {self.given:g} counts in place of the marker’s {self.markers:g}."


def gradebook(work: ClassWork, advance: Advance) -> Reply:
    papers, on_rulings, reach = work.marked(advance) if _has_students(work) else ([], [], [0] * len(work.rulings))
    for caution in class_cautions(papers):
        note(sentence(caution))
    flags = defaultdict(list)
    for notice in notices_of(papers):
        flags[notice.student, notice.place].append(_worded(notice.text))
    words, scores = _Words(), [paper.score for paper in papers if paper.has_score]
    indexes = {id(paper): index for index, paper in enumerate(papers)}
    lines = next((paper.lines_by_name for paper in papers if paper.has_score), {})
    rulings = [
        {
            "title": _ruled_on(ruling, lines.get(ruling.part, []), words),
            "reach": reach[index],
            "notices": [_worded(notice.text) for notice in on_rulings if notice.ruling == index],
        }
        for index, ruling in enumerate(work.decisions().rulings)
    ]
    return {
        "mean_score": sum(scores) / max(len(scores), 1),
        "students": [vars(_student(paper, flags[paper.student, paper.place], words)) for paper in papers],
        "groups": [_group(group, indexes, words) for group in review_groups(papers) if not group.is_decided],
        "rulings": rulings,
    }


def report(work: ClassWork, advance: Advance) -> Reply:
    return {"html": feedback(work.marked(advance).papers, is_class=True, each=False).html()}


def feedback_on(script: OneScript, advance: Advance) -> Reply:
    papers = [paper for paper in script.marked(advance).papers if paper.place and row_at(paper.place) == script.row]
    if not papers:
        raise InputError("this line doesn't count, so it has no feedback. Open the student's other line.")
    return {"html": feedback(papers, is_class=False).html()}


def _has_students(work: ClassWork) -> bool:
    """A sheet with only its headings is where the work starts, and no fault."""
    return sum(bool("".join(row).strip()) for row in work.cells) > 1


@cache
def _worded(text: str) -> str:
    return sentence(plainly(text, guide_to(None, "exam")))


class _Words:
    """What each usual mistake did. All versions of a question have the same words."""

    def __init__(self) -> None:
        self._by_question: dict[str, Mapping[str, Any]] = {}

    def did(self, line: Line, *codes: str) -> str:
        prefix, problem = line.question.prefix, line.question.problem
        if problem and prefix not in self._by_question:
            self._by_question[prefix] = mistake_words(problem, None)
        known = self._by_question.get(prefix, {})
        return "as if they " + ", or ".join(known[code].did if code in known else code for code in codes)


def _student(paper: Paper, flags: list[str], words: _Words) -> Student:
    who = row_at(paper.place) if paper.place else None, paper.student, paper.student_id, flags, paper.is_absent
    if not paper.has_score:
        return Student(*who)
    total = paper.most_for(paper.lines)
    parts: dict[str, float] = defaultdict(float)
    subtotals: dict[int, float] = defaultdict(float)
    for line in paper.lines:
        parts[line.part_name or line.id] += total * line.earned
        subtotals[line.place_on_paper[0]] += total * line.earned
    own = list(_own_points(paper))
    flags += [f"{sentence(each.last.part or each.last.meaning)}: {each}" for each in own if each.is_lower]
    replaced = {each.last.id: sentence(str(each)) for each in own}
    answers = {
        line.id: {
            "typed": line.marked.typed,
            "verdict": line.verdict,
            "remark": f"{_remark(line, words)} {replaced.get(line.id, '')}".strip(),
        }
        for line in paper.lines
        if line.ruling or (line.marked.typed and not line.is_tick)
    }
    return Student(*who, True, total * paper.score, total, paper.score, subtotals, parts, answers)


def _own_points(paper: Paper) -> Iterator[_OwnPoints]:
    parts: dict[Award, list[Line]] = defaultdict(list)
    for line in paper.lines:
        if line.ruling and line.ruling.by == "points" and not line.is_by_hand:
            parts[line.ruling].append(line)
    for award, lines in parts.items():
        markers = sum(paper.most_for([line]) * line.credit for line in lines)
        yield _OwnPoints(lines[-1], round(award.points, 2), round(markers, 2))


def _remark(line: Line, words: _Words) -> str:
    award = line.ruling
    if not award or award.index is None:
        return _verdict(line, words)
    ruled = "voids the part" if award.by == "void" else f"gives {award.points:g} of {award.out_of:g}"
    return f"{_verdict(line, words)} Ruling {award.index + 1} {ruled}. {award.reason}".strip()


def _verdict(line: Line, words: _Words) -> str:
    marked = line.marked
    if marked.verdict == "unreadable":
        return _worded(marked.reason)
    if marked.verdict == "follows":
        return "Follows from an earlier slip."
    if marked.verdict != "wrong":
        return ""
    wrong = f"Wrong, {words.did(line, *marked.mistakes)}." if marked.mistakes else "Wrong."
    if (withheld := line.judged.withheld) and not marked.mistakes:
        wrong = f"Follows from an earlier slip, but earns nothing: {withheld.detail or _WITHHELD[withheld.why]}."
    return f"{wrong} {marked.doubt}".strip()


def _group(group: Group, indexes: Mapping[int, int], words: _Words) -> Reply:
    first = next((line for _, line in group.members if line.marked.doubt), group.members[0].line)
    if first.marked.verdict == "unreadable":
        kind = "unreadable"
    else:
        kind = "doubt" if first.marked.doubt else "usual" if group.mistake else "wrong"
    why = _verdict(first, words)
    if group.mistake:
        why = f"{sentence(words.did(first, group.mistake))}. {first.marked.doubt}".strip()
    elif kind != "unreadable" and not first.judged.withheld:
        why = first.marked.doubt or "No usual mistake gives this answer."
    members = [
        {
            "student": indexes[id(paper)],
            "typed": line.marked.typed,
            "right": " ".join(right_answer(line.question, line.marked.id)).strip(),
            "ruling": {"part": group.part, "student": paper.student_id or paper.student, "version": paper.version},
        }
        for paper, line in group.members
    ]
    return {
        "title": first.title,
        "part": first.part or first.meaning,
        "kind": kind,
        "why": why,
        "out_of": group.out_of,
        "members": members,
        "ruling": group.ruling(0).model_dump(exclude_defaults=True, exclude={"points"}),
        "void_ruling": {"part": first.part_name or first.id, "void": True},
    }


def _ruled_on(ruling: Ruling, lines: Sequence[Line], words: _Words) -> str:
    part = ruling.part if not lines else lines[0].part if lines[1:] else lines[0].title
    if ruling.mistake:
        whom = words.did(lines[0], ruling.mistake) if lines else ruling.mistake
    else:
        whom = f"the answer {ruling.answer}" if ruling.answer else f"for {ruling.student}" if ruling.student else ""
    version = f", in version {ruling.version}" if ruling.version else ""
    return sentence(": ".join(filter(None, (part, whom)))) + version
