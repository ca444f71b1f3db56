"""The asked values of a question, cut into the single answers that a quiz can mark."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from tracer.authoring.marking import Moment
from tracer.authoring.values import Kind
from tracer.core.arrays import Quantity, entries
from tracer.core.numbers import round_half_up
from tracer.exam.versions.item import Item
from tracer.marking.worksheet import Blank

DECIMALS = 3
MOST_DECIMALS = 4
SMALL = 0.01  # a smaller answer needs them all

Index = tuple[int, ...]


class Number(NamedTuple):
    value: Decimal
    tolerance: Decimal
    exact: Quantity
    kind: Literal["number"] = "number"


class Choice(NamedTuple):
    """One option to pick or, for a set of rows, several to tick."""

    options: tuple[Quantity, ...]
    right: tuple[Quantity, ...]
    kind: Literal["choice", "rows"] = "choice"


class Phrase(NamedTuple):
    """Sets of rows are typed, because a list of options would give them away."""

    spellings: tuple[str, ...]
    kind: Literal["edges"] = "edges"


Answer = Number | Choice | Phrase


@dataclass(frozen=True)
class Gap:
    blank: Blank
    index: Index  # within a vector or a matrix, counted from 1
    points: float
    answer: Answer


def decimals_for(answers: Iterable[Moment]) -> int:
    calculated = (moment.value for moment in answers if moment.working is not None)
    has_small = any(1e-9 < abs(float(entry)) < SMALL for value in calculated for entry in entries(value))
    return MOST_DECIMALS if has_small else DECIMALS


class Gaps:
    def __init__(self, item: Item, blanks: Sequence[Blank], decimals: int) -> None:
        self._item, self._blanks, self.decimals = item, blanks, decimals

    def __iter__(self) -> Iterator[Gap]:
        """A value's points are shared equally among its entries."""
        for blank in self._blanks:
            moment = self._item.answers[blank.id]
            pieces = self._pieces(blank, moment)
            for index, value in pieces.items():
                answer = self._answer(value, blank.id, moment)
                yield Gap(blank, index, (blank.points or 0) / len(pieces), answer)

    def slips(self, gap: Gap) -> dict[Quantity, list[str]]:
        """The wrong numbers or choices that usual mistakes would put in a gap, each with those mistakes' codes."""
        found: dict[Quantity, list[str]] = {}
        for slip in self._item.slips:
            moment = slip.answers.get(gap.blank.id)
            value = self._pieces(gap.blank, moment).get(gap.index) if moment else None
            wrong = None if value is None else self._as_wrong(value, gap.answer)
            if wrong is not None and slip.code not in found.setdefault(wrong, []):
                found[wrong].append(slip.code)
        return found

    def _as_wrong(self, value: Quantity, answer: Answer) -> Quantity | None:
        """A value as a student would enter it, unless that could be taken for the right answer."""
        if isinstance(answer, Number):
            rounded = self._rounded(value)
            return rounded if abs(rounded - answer.value) > 2 * answer.tolerance else None
        return value if isinstance(answer, Choice) and value in answer.options and value not in answer.right else None

    def _pieces(self, blank: Blank, moment: Moment) -> dict[Index, Quantity]:
        """A set of rows is one piece, and a vector, a matrix or a sequence has one for each entry."""
        is_whole = self._item.key.kind(blank.id) in (Kind.ROWS, Kind.ROW_SETS)
        return {(): moment.value} if is_whole else dict(_indexed(moment.value))

    def _answer(self, value: Quantity, id: str, moment: Moment) -> Answer:
        match kind := self._item.key.kind(id):
            case Kind.TRUTH:
                return Choice((True, False), (value,), "choice")
            case Kind.ROWS:
                return Choice((*range(1, len(moment.data.rows) + 1), None), value or (None,), "rows")
            case _ if kind is Kind.ROW_SETS or value == ():
                return _row_sets(value)
            case Kind.CLASS | Kind.WORD | Kind.WORDS:
                options = tuple(dict.fromkeys([*self._item.key.choices(id, moment), value]))
                return Choice(options if options[1:] else (*options, None), (value,), "choice")  # Moodle wants two
        tolerance = Decimal(1).scaleb(-self.decimals) if kind.is_calculated else Decimal(0)
        return Number(self._rounded(value), tolerance, value)

    def _rounded(self, value: Quantity) -> Decimal:
        """Half away from zero, as by hand."""
        rounded = value if type(value) is int else round_half_up(value, self.decimals)
        units = int(rounded * 10**self.decimals)
        return Decimal(units).scaleb(-self.decimals).normalize()


def _indexed(value: Quantity, index: Index = ()) -> Iterator[tuple[Index, Quantity]]:
    if isinstance(value, tuple) and value:
        for count, entry in enumerate(value, start=1):
            yield from _indexed(entry, (*index, count))
    else:
        yield index, value


def _row_sets(sets: tuple[tuple[int, ...], ...]) -> Phrase:
    ordered = sorted(map(sorted, sets))
    spellings = (
        comma.join(dash.join(map(str, rows)) for rows in ordered) or "none"
        for dash in "-–"
        for comma in (", ", ",", " ")
    )
    return Phrase(tuple(dict.fromkeys(spellings)))
