"""A student's marked paper, which may hold several questions, and a class's summary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tracer.marking.key import Key
from tracer.marking.verdicts import Judged, Marked, Policy, judge


@dataclass(frozen=True)
class Question:
    key: Key
    prefix: str = ""  # of its ids, as in "q1."
    points: float = 1
    marks: Mapping[str, float] = field(default_factory=dict)  # the ids that are asked, with their weights; else any


class Line(NamedTuple):
    id: str  # with its question's prefix
    question: Question
    judged: Judged
    worth: float  # its share of the whole paper
    earned: float

    @property
    def marked(self) -> Marked:
        return self.judged.marked


@dataclass(frozen=True)
class Paper:
    lines: Sequence[Line]
    student: str = ""
    version: int | None = None
    fault: str = ""  # why it could not be marked at all
    student_id: str = ""
    other_version: "Paper | None" = None  # the same answers, marked on a version that they fit better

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
    def first_error(self) -> str | None:
        return next((line.id for line in self.lines if line.marked.verdict == "wrong"), None)

    @property
    def has_errors(self) -> bool:
        return bool(self.fault) or any(line.marked.verdict in ("wrong", "unreadable") for line in self.lines)


def mark(questions: Sequence[Question], typed: Mapping[str, str], policy: Policy) -> list[Line]:
    """Answers beyond those asked earn nothing, but are still followed through."""
    credit = {"correct": 1, "follows": policy.follow_through}
    all_points = sum(question.points for question in questions)
    lines = []
    for question in questions:
        own = {id.removeprefix(question.prefix): text for id, text in typed.items() if id.startswith(question.prefix)}
        marks = question.marks or dict.fromkeys(own, 1)
        for judged in judge(question.key, dict.fromkeys(question.marks, "") | own, policy):
            worth = marks.get(judged.marked.id, 0) / sum(marks.values()) * question.points / all_points
            lines.append(
                Line(
                    question.prefix + judged.marked.id,
                    question,
                    judged,
                    worth,
                    worth * credit.get(judged.marked.verdict, 0),
                )
            )
    return lines


@dataclass(frozen=True)
class Summary:
    verdicts: dict[str, Counter[str]]  # by id
    first_slips: Counter[str]
    mistakes: Counter[str]  # how many students made each
    mean: float


def summarise(papers: Sequence[Paper]) -> Summary:
    verdicts: dict[str, Counter[str]] = {}
    for paper in papers:
        for line in paper.lines:
            verdicts.setdefault(line.id, Counter())[line.marked.verdict] += 1
    marked = [paper for paper in papers if not paper.fault]
    return Summary(
        verdicts,
        Counter(paper.first_error for paper in papers if paper.first_error),
        Counter(
            code for paper in papers for code in dict.fromkeys(c for line in paper.lines for c in line.marked.mistakes)
        ),
        sum(paper.score for paper in marked) / max(len(marked), 1),
    )
