"""A student's marked paper, which may hold several questions, and a class's summary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tracer.core.errors import InputError
from tracer.marking.classes.choices_and_points import Pick, read_points
from tracer.marking.judging import Judged, Marked, Policy, judge
from tracer.marking.key import Key

_BY_HAND = {"correct": "by-hand", "missing": "not-marked"}


class Column(NamedTuple):
    """Where an answer stands in an exam."""

    name: str
    question: int
    part: str
    pick: Pick | None = None


@dataclass(frozen=True)
class Question:
    """Answers that are marked together. Without a key, it is one choice, or one part that is marked by hand."""

    key: Key | None
    prefix: str = ""  # of its ids, as in "q1."
    points: float = 1
    marks: Mapping[str, float] = field(default_factory=dict)  # the ids that are asked, with their weights; else any
    columns: Mapping[str, Column] = field(default_factory=dict)  # by id
    picked: Mapping[str, Pick] = field(default_factory=dict)  # the values that are chosen in other parts, by id


class Line(NamedTuple):
    id: str  # with its question's prefix, or as its column is called
    question: Question
    judged: Judged
    worth: float  # its share of the whole paper
    earned: float
    order: int  # in the working

    @property
    def marked(self) -> Marked:
        return self.judged.marked

    @property
    def column(self) -> Column | None:
        return self.question.columns.get(self.marked.id)

    @property
    def is_by_hand(self) -> bool:
        return self.question.key is None and not (self.column and self.column.pick)

    @property
    def verdict(self) -> str:
        """Points that are given by hand are neither right nor wrong, and their lack is not the student's omission."""
        return _BY_HAND.get(self.marked.verdict, self.marked.verdict) if self.is_by_hand else self.marked.verdict

    @property
    def part(self) -> str:
        """As the paper numbers it, such as "2 (b)". A worksheet has no parts."""
        return f"{self.column.question} ({self.column.part})" if self.column else ""

    @property
    def title(self) -> str:
        return f"{self.part}, {self.meaning}" if self.part else self.meaning

    def hinted(self) -> "Line":
        """Without what would tell a student what they did wrong."""
        return self._replace(judged=replace(self.judged, marked=replace(self.marked, mistakes=(), doubt="")))

    @property
    def meaning(self) -> str:
        if self.question.key:
            return self.question.key.meaning(self.marked.id).replace("`", "")
        return "marked by hand" if self.is_by_hand else "multiple choice"


class Subtotal(NamedTuple):
    points: float
    out_of: float


@dataclass(frozen=True)
class Paper:
    lines: Sequence[Line]
    student: str = ""
    version: int | None = None
    fault: str = ""  # why it could not be marked at all
    student_id: str = ""
    other_version: "Paper | None" = None  # the same answers, marked on a version that they fit better
    rostered: int | None = None  # the version that the roster gives this student, if it is another

    @property
    def not_marked(self) -> list[Line]:
        """The parts that still lack their points by hand."""
        return [line for line in self.lines if line.verdict == "not-marked"]

    @property
    def doubts(self) -> list[Line]:
        """The refused answers that may be sound."""
        return [line for line in self.lines if line.marked.doubt]

    @property
    def tally(self) -> Counter[str]:
        """The verdicts of the answers that aren't marked by hand."""
        return Counter(line.verdict for line in self.lines if not line.is_by_hand)

    @property
    def cautions(self) -> list[str]:
        """What the teacher should look into before this score is final."""
        spoilt = (line for line in self.lines if line.is_by_hand and line.marked.verdict == "unreadable")
        found = [f"{line.id} counts as 0 for now: {line.marked.reason}" for line in spoilt]
        if waiting := self.not_marked:
            found.append(
                f"no points by hand yet for {', '.join(line.id for line in waiting)}, so 0 are counted for now."
            )
        if self.rostered:
            found.append(f"marked on version {self.version}, as entered, though the roster gives {self.rostered}.")
        return found

    @property
    def out_of(self) -> float:
        return sum({line.question.prefix: line.question.points for line in self.lines}.values())

    @property
    def points(self) -> float:
        return round(self.out_of * sum(line.earned for line in self.lines), 6)

    @property
    def score(self) -> float:
        return round(sum(line.earned for line in self.lines), 10)

    @property
    def by_question(self) -> dict[int, Subtotal]:
        asked = [(line.column.question, line) for line in self.lines if line.column]
        return {number: self.subtotal([line for of, line in asked if of == number]) for number, _ in asked}

    def subtotal(self, lines: Sequence[Line]) -> Subtotal:
        earned, worth = sum(line.earned for line in lines), sum(line.worth for line in lines)
        return Subtotal(round(self.out_of * earned, 6), round(self.out_of * worth, 6))

    @property
    def first_slip(self) -> Line | None:
        """In the first question that has one, and there in the order of the working."""
        wrong = (line for line in self.lines if line.marked.verdict == "wrong")
        return min(wrong, key=lambda line: (_place_on_paper(line)[0], line.order), default=None)

    @property
    def first_error(self) -> str | None:
        return self.first_slip.id if self.first_slip else None

    def parts_of(self, question: int) -> dict[str, list[Line]]:
        """By letter."""
        asked = [(line.column.part, line) for line in self.lines if line.column and line.column.question == question]
        return {letter: [line for of, line in asked if of == letter] for letter in sorted(dict(asked))}

    @property
    def mistakes(self) -> list[str]:
        """The codes of those that are named, each once."""
        return list(dict.fromkeys(code for line in self.lines for code in line.marked.mistakes))

    @property
    def has_errors(self) -> bool:
        return bool(self.fault) or any(line.marked.verdict in ("wrong", "unreadable") for line in self.lines)


def mark(questions: Sequence[Question], typed: Mapping[str, str], policy: Policy) -> list[Line]:
    """Answers beyond those asked earn nothing, but are still followed through."""
    all_points = sum(question.points for question in questions)
    worked = {each.prefix: _worked(each, each.key, typed, policy) for each in questions if each.key}
    following = {name: policy.follow_through for _, names in worked.values() for name in names}
    lines: list[Line] = []
    for question in questions:
        found = worked[question.prefix][0] if question.key else [_unworked(question, typed, following)]
        for judged, share, credit in found:
            column, worth = question.columns.get(judged.marked.id), share * question.points / all_points
            id = column.name if column else question.prefix + judged.marked.id
            lines.append(Line(id, question, judged, worth, worth * credit, len(lines)))
    return sorted(lines, key=_place_on_paper)


class _Outcome(NamedTuple):
    judged: Judged
    share: float  # of its question's points
    credit: float  # from 0 to 1


def _worked(question: Question, key: Key, typed: Mapping[str, str], policy: Policy) -> tuple[list[_Outcome], list[str]]:
    """The outcomes of the typed values, and the names of the choices that follow from an earlier slip."""
    own = {id.removeprefix(question.prefix): text for id, text in typed.items() if id.startswith(question.prefix)}
    marks = question.marks or dict.fromkeys(own, 1)
    chosen = {}
    for id, pick in question.picked.items():
        with suppress(InputError):  # the choice's own line says so
            chosen[id] = pick.options[pick.read(typed.get(pick.name, "")) - 1]
    credit = {"correct": 1, "follows": policy.follow_through}
    outcomes, following = [], []
    for judged in judge(key, dict.fromkeys(question.marks, "") | own | chosen, policy):
        id, verdict = judged.marked.id, judged.marked.verdict
        if id not in chosen:
            outcomes.append(_Outcome(judged, marks.get(id, 0) / sum(marks.values()), credit.get(verdict, 0)))
        elif verdict == "follows":
            following.append(question.picked[id].name)
    return outcomes, following


def _unworked(question: Question, typed: Mapping[str, str], following: Mapping[str, float]) -> _Outcome:
    text, pick = typed.get(question.prefix, "").strip(), question.columns[""].pick
    if not text:
        return _Outcome(Judged(Marked("", "", "missing")), 1, 0)
    try:
        if pick:
            credit = float(pick.read(text) == pick.correct)
        else:
            credit = read_points(text, question.points) / question.points
    except InputError as error:
        return _Outcome(Judged(Marked("", text, "unreadable", reason=error.fault)), 1, 0)
    if not credit and question.prefix in following:
        return _Outcome(Judged(Marked("", text, "follows")), 1, following[question.prefix])
    return _Outcome(Judged(Marked("", text, "wrong" if pick and not credit else "correct")), 1, credit)


def _place_on_paper(line: Line) -> tuple[int, str]:
    """By question and by part. Within one, and on a worksheet, lines keep the order of the working."""
    column = line.column or next(iter(line.question.columns.values()), None)
    if column is None:
        return 0, ""
    return column.question, column.part.rjust(2)


@dataclass(frozen=True)
class Summary:
    verdicts: dict[str, Counter[str]]  # by id
    first_slips: Counter[str]
    mistakes: Counter[str]  # how many students made each
    mean: float
    cautions: dict[str, list[str]]  # the students whom each concerns

    @property
    def worst(self) -> list[str]:
        """The ids of the commonest first slips."""
        return [id for id, count in self.first_slips.items() if count == max(self.first_slips.values())]


def summarise(papers: Sequence[Paper]) -> Summary:
    verdicts: dict[str, Counter[str]] = {}
    cautions: dict[str, list[str]] = {}
    for paper in papers:
        for caution in paper.cautions:
            cautions.setdefault(caution, []).append(paper.student)
        for line in paper.lines:
            verdicts.setdefault(line.id, Counter())[line.verdict] += 1
    marked = [paper for paper in papers if not paper.fault]
    return Summary(
        verdicts,
        Counter(paper.first_error for paper in papers if paper.first_error),
        Counter(code for paper in papers for code in paper.mistakes),
        sum(paper.score for paper in marked) / max(len(marked), 1),
        cautions,
    )
