"""The asked values of a question, cut into the single answers that a quiz can mark."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import isfinite
from typing import Literal, NamedTuple

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity
from tracer.core.numbers import round_half_up
from tracer.exam.item import Item
from tracer.marking.worksheet import Blank

DECIMALS = 3
MOST_DECIMALS = 4  # Canvas keeps no more
SMALL = 0.01  # a smaller answer needs them all

Index = tuple[int, ...]


class Number(NamedTuple):
    value: Decimal
    tolerance: Decimal
    kind: Literal["number"] = "number"


class Choice(NamedTuple):
    """One option to pick or, for a set of rows, several to tick."""

    options: tuple[Quantity, ...]
    right: tuple[Quantity, ...]
    kind: Literal["choice", "rows"]


class Phrase(NamedTuple):
    """A list of edges is typed, because options would give the hulls away."""

    spellings: tuple[str, ...]
    kind: Literal["edges"] = "edges"


Answer = Number | Choice | Phrase


@dataclass(frozen=True)
class Gap:
    blank: Blank
    index: Index  # within a vector or a matrix, counted from 1
    points: float
    answer: Answer


class Gaps:
    def __init__(self, item: Item) -> None:
        self._item = item
        values = [value for moment in item.answers.values() for value in self._pieces(moment).values()]
        has_small = any(_is_number(value) and 1e-9 < abs(float(value)) < SMALL for value in values)
        self.decimals = MOST_DECIMALS if has_small else DECIMALS

    def __iter__(self) -> Iterator[Gap]:
        """A value's points are shared equally among its entries."""
        for blank in self._item.blanks:
            moment = self._item.answers[blank.id]
            pieces = self._pieces(moment)
            for index, value in pieces.items():
                yield Gap(blank, index, (blank.points or 0) / len(pieces), self._answer(value, moment))

    def slips(self, gap: Gap) -> dict[Quantity, list[str]]:
        """The wrong numbers or choices that usual mistakes would put in a gap, each with those mistakes' codes."""
        found: dict[Quantity, list[str]] = {}
        for slip in self._item.slips:
            moment = slip.answers.get(gap.blank.id)
            value = self._pieces(moment).get(gap.index) if moment else None
            wrong = self._as_wrong(value, gap.answer)
            if wrong is not None and slip.code not in found.setdefault(wrong, []):
                found[wrong].append(slip.code)
        return found

    def _as_wrong(self, value: Quantity, answer: Answer) -> Quantity | None:
        """A value as a student would enter it, unless that could be taken for the right answer."""
        if isinstance(answer, Number) and _is_number(value):
            rounded = self._rounded(value)
            return rounded if abs(rounded - answer.value) > 2 * answer.tolerance else None
        return value if isinstance(answer, Choice) and value in answer.options and value not in answer.right else None

    def _pieces(self, moment: Moment) -> dict[Index, Quantity]:
        """A list of rows or edges is one piece, and a vector or a matrix has one for each entry."""
        is_decided = moment.working is None and moment.name not in self._item.worked.problem.method.marking.positional
        return {(): moment.value} if is_decided else dict(_indexed(moment.value))

    def _answer(self, value: Quantity, moment: Moment) -> Answer:
        if isinstance(value, bool):
            return Choice((True, False), (value,), "choice")
        if _is_number(value):
            is_count = moment.working is None and isinstance(value, int)
            return Number(self._rounded(value), Decimal(0) if is_count else Decimal(1).scaleb(-self.decimals))
        if not isinstance(value, tuple):
            options = tuple(dict.fromkeys([*self._classes(), value]))
            return Choice(options if options[1:] else (*options, None), (value,), "choice")  # Moodle wants two
        if moment.name in ("candidates", "rejected", "candidate_margins"):
            return _edges(value)
        rows = range(1, max([len(moment.data.rows), *value]) + 1)
        return Choice((*rows, None), value or (None,), "rows")

    def _classes(self) -> tuple[str, ...]:
        """A boundary has two sides, however many labels the rows have."""
        data = self._item.worked.problem.data
        if data.positive and data.negative and ({"w", "b"} & self._item.key.values.keys() or not data.classes[1:]):
            return data.positive, data.negative
        return data.classes

    def _rounded(self, value: Quantity) -> Decimal:
        """Half away from zero, as by hand."""
        units = int(round_half_up(value, self.decimals) * 10**self.decimals)
        return Decimal(units).scaleb(-self.decimals).normalize()


def _is_number(value: Quantity) -> bool:
    if isinstance(value, float):
        return isfinite(value)
    return value is not None and not isinstance(value, bool | str | tuple)


def _indexed(value: Quantity, index: Index = ()) -> Iterator[tuple[Index, Quantity]]:
    if isinstance(value, tuple) and value:
        for count, entry in enumerate(value, start=1):
            yield from _indexed(entry, (*index, count))
    else:
        yield index, value


def _edges(edges: tuple[tuple[int, ...], ...]) -> Phrase:
    ordered = sorted(map(sorted, edges))
    spellings = (
        comma.join(dash.join(map(str, edge)) for edge in ordered) or "none"
        for dash in "-–"
        for comma in (", ", ",", " ")
    )
    return Phrase(tuple(dict.fromkeys(spellings)))
