"""The asked values of a question, cut into the single answers that a quiz can mark."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, entries
from tracer.exam.versions.exam_key import ExamKey
from tracer.kinds.gaps import Box, Choice, Index, Numeral, rounded
from tracer.marking.worksheet import Blank

DECIMALS = 3
MOST_DECIMALS = 4
SMALL = 0.01  # a smaller answer needs them all


@dataclass(frozen=True)
class Gap:
    blank: Blank
    index: Index
    points: float
    answer: Box


def decimals_for(answers: Iterable[Moment]) -> int:
    calculated = (moment.value for moment in answers if moment.working is not None)
    has_small = any(1e-9 < abs(float(entry)) < SMALL for value in calculated for entry in entries(value))
    return MOST_DECIMALS if has_small else DECIMALS


class Gaps:
    def __init__(self, key: ExamKey, blanks: Sequence[Blank], decimals: int) -> None:
        self._key, self._blanks, self.decimals = key, blanks, decimals

    def __iter__(self) -> Iterator[Gap]:
        """A value's points are shared equally among its entries."""
        for blank in self._blanks:
            declared = self._key.declared(blank.id)
            asked = declared.asked(self._key.answers[blank.id])
            pieces = declared.kind.pieces(asked.expected)
            for index, piece in pieces.items():
                answer = declared.kind.gap(piece, asked, self.decimals)
                yield Gap(blank, index, (blank.points or 0) / len(pieces), answer)

    def slips(self, gap: Gap) -> dict[Quantity, list[str]]:
        """The wrong numbers or choices that usual mistakes would put in a gap, each with those mistakes' codes."""
        found: dict[Quantity, list[str]] = {}
        for slip in self._key.slips:
            made = slip.values.get(gap.blank.id)
            value = None if made is None else self._key.kind(gap.blank.id).pieces(made).get(gap.index)
            wrong = None if value is None else self._as_wrong(value, gap.answer)
            if wrong is not None and slip.code not in found.setdefault(wrong, []):
                found[wrong].append(slip.code)
        return found

    def _as_wrong(self, value: Quantity, answer: Box) -> Quantity | None:
        """A value as a student would enter it, unless that could be taken for the right answer."""
        if isinstance(answer, Numeral):
            entered = answer.value if value == () else rounded(value, self.decimals)
            return entered if abs(entered - answer.value) > 2 * answer.tolerance else None
        return value if isinstance(answer, Choice) and value in answer.options and value not in answer.right else None
