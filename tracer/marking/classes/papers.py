"""A student's marked paper, which may hold several questions."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from tracer.core.arrays import Quantity
from tracer.core.errors import InputError
from tracer.kinds.digits import Rule
from tracer.marking.answers import Answer, read
from tracer.marking.classes.choices_and_points import Pick
from tracer.marking.judging import Judged, Marked
from tracer.marking.key import Key, tidy_id
from tracer.problem import Problem
from tracer.problem.cells import spoilage

_BY_HAND = {"correct": "by-hand", "missing": "not-marked"}


class Column(NamedTuple):
    """Where an answer stands in an exam."""

    name: str
    question: int
    part: str
    pick: Pick | None = None
    label: str = ""  # the teacher's, for the value


@dataclass(frozen=True)
class Question:
    """Answers that are marked together. Without a key, it is one choice, or one part that is marked by hand."""

    key: Key | None
    prefix: str = ""  # of its ids, as in "q1."
    points: float = 1
    marks: Mapping[str, float] = field(default_factory=dict)  # the ids that are asked, with their weights; else any
    columns: Mapping[str, Column] = field(default_factory=dict)  # by id
    picked: Mapping[str, Pick] = field(default_factory=dict)  # the values that are chosen in other parts, by id
    title: str | None = None  # as the paper has it
    chosen_in: Key | None = None  # the working in which a choice among values is judged too
    _values: dict[tuple[str, str], Answer | str | None] = field(default_factory=dict, compare=False, repr=False)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_values": {}}

    def meaning(self, id: str) -> str:
        """In plain words. An exam's paper gives its queries no numbers, though a worksheet's ids do."""
        assert self.key, "only a value has one"
        words = self.key.meaning(id)
        return self.key.naming_queries(words) if self.columns and "query " in words else words

    @property
    def problem(self) -> Problem | None:
        """That whose usual mistakes its answers may show."""
        key = self.key or self.chosen_in
        return key.problem if key else None

    def read(self, id: str, text: str) -> Answer | str | None:
        """What the text stands for at the key's step, or the words of the choice that it names. None if nothing."""
        if (id, text) not in self._values:
            self._values[id, text] = None
            with suppress(InputError):
                if self.key and (moment := self.key.moments([id]).get(id)):
                    self._values[id, text] = read(text, self.key.declared(id), moment, self.key.problem.data, Rule())
                elif not self.key and (pick := self.columns[id].pick):
                    self._values[id, text] = pick.options[pick.read(text) - 1]
        return self._values[id, text]


@dataclass(frozen=True)
class Award:
    """The teacher's last word on a part, or on one answer in it."""

    by: Literal["void", "points", "student", "answer", "mistake"]  # "points" is a column of the class's table
    part: str
    points: float
    out_of: float
    reason: str = ""
    index: int | None = None  # among the rulings

    @property
    def source(self) -> str:
        return f"the points column of {self.part}" if self.index is None else f"ruling {self.index + 1}"


class Line(NamedTuple):
    id: str  # with its question's prefix, or as its column is called
    question: Question
    judged: Judged
    worth: float  # its share of the whole paper
    credit: float  # the marker's, from 0 to 1
    order: int  # in the working
    is_tick: bool = False  # a grader entered ✓, ✗ or `illegible`, and not what the student wrote
    ruling: Award | None = None

    @property
    def earned(self) -> float:
        """Its share of the whole paper. The answers of a part that is ruled on share its points as they are worth."""
        return self.worth * (self.ruling.points / self.ruling.out_of if self.ruling else self.credit)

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
        if not self.is_by_hand:
            return self.marked.verdict
        return "by-hand" if self.ruling else _BY_HAND.get(self.marked.verdict, self.marked.verdict)

    @property
    def is_refused(self) -> bool:
        return self.marked.verdict in ("wrong", "unreadable")

    @property
    def is_forgiven(self) -> bool:
        return self.ruling is not None and self.ruling.points >= self.ruling.out_of

    @property
    def written(self) -> str:
        """The answer as it was typed. A choice goes by its words, as its letter may be another in each version."""
        choice = None if self.question.key or self.is_tick else self.question.read("", self.marked.typed)
        return choice if isinstance(choice, str) else self.marked.typed

    @property
    def right_value(self) -> Quantity:
        if self.question.key:
            return self.question.key.run.get(self.marked.id)
        pick = self.question.columns[""].pick
        return pick.options[pick.correct - 1] if pick else None

    @property
    def part_name(self) -> str:
        """As tables and rulings have it, such as q2b."""
        return f"q{self.column.question}{self.column.part}" if self.column else ""

    @property
    def place_on_paper(self) -> tuple[int, str]:
        """By question and by part. Within one, and on a worksheet, lines keep the order of the working."""
        column = self.column or next(iter(self.question.columns.values()), None)
        return (column.question, column.part.rjust(2)) if column else (0, "")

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
            return self.question.meaning(self.marked.id)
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
    is_absent: bool = False  # then it has no lines
    place: str = ""  # in the class's table, such as "line 5"
    exam: str = ""  # its title
    remarks: Sequence[str] = ()  # on what the table held for this student

    @cached_property
    def lines_by_name(self) -> dict[str, list[Line]]:
        """Under each name that points can be given by: of a question, of a part, or of one answer."""
        found: dict[str, list[Line]] = {}
        for line in self.lines:
            wholes = (line.part_name, f"q{line.column.question}") if line.column else ()
            for name in {line.id, tidy_id(line.id), line.question.prefix + line.marked.id, *wholes}:
                found.setdefault(name, []).append(line)
        return found

    def remarked(self, *remarks: str) -> "Paper":
        return replace(self, remarks=[*self.remarks, *remarks])

    def most_for(self, lines: Sequence[Line]) -> float:
        """Their points. Outside an exam, each answer has one."""
        return round(self.out_of * sum(line.worth for line in lines), 9) if self.version else len(lines)

    @property
    def has_score(self) -> bool:
        return not (self.fault or self.is_absent)

    @property
    def not_marked(self) -> list[Line]:
        """The parts that still lack their points by hand."""
        return [line for line in self.lines if line.verdict == "not-marked"]

    @property
    def doubts(self) -> list[Line]:
        """The refused answers that may be sound, and that the teacher hasn't settled."""
        return [line for line in self.lines if line.marked.doubt and not line.ruling]

    @property
    def unread(self) -> list[Line]:
        """The answers that lose their points for want of a reading, and that the teacher hasn't settled."""
        unreadable = (line for line in self.lines if line.verdict == "unreadable" and not line.is_by_hand)
        return [line for line in unreadable if line.worth and not (line.ruling or line.is_tick)]

    @property
    def tally(self) -> Counter[str]:
        """The verdicts of the answers that aren't marked by hand."""
        return Counter(line.verdict for line in self.lines if not line.is_by_hand)

    @property
    def _spoilt(self) -> dict[str, str]:
        """The cells that lose points through no fault of the student's, by id, with what is amiss in each."""
        lost = (line for line in self.lines if line.is_refused and line.worth and not (line.is_tick or line.ruling))
        faults = {line.id: line.marked.reason if line.is_by_hand else spoilage(line.marked.typed) for line in lost}
        return {id: fault for id, fault in faults.items() if fault}

    @property
    def is_final(self) -> bool:
        """Whether it has a score, which no part still lacks its points for."""
        return self.has_score and not (self.not_marked or self._spoilt)

    @property
    def cautions(self) -> list[str]:
        """What the teacher should look into before this score is final."""
        found = [*self.remarks, *(f"{id} counts as 0 for now: {fault}" for id, fault in self._spoilt.items())]
        if waiting := self.not_marked:
            found.append(
                f"no points by hand yet for {', '.join(line.id for line in waiting)}, so 0 are counted for now."
            )
        if self.rostered:
            found.append(f"marked on version {self.version}, as entered, though the roster gives {self.rostered}.")
        return found

    @cached_property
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
        """Of each working's first, in its own order, the earliest on the paper. One that was forgiven is none."""
        wrong = (line for line in self.lines if line.marked.verdict == "wrong" and not line.is_forgiven)
        firsts = {line.question.prefix: line for line in sorted(wrong, key=lambda line: -line.order)}
        return min(firsts.values(), key=lambda line: (line.place_on_paper, line.order), default=None)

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
        return bool(self.fault) or any(line.verdict in ("wrong", "unreadable") for line in self.lines)
