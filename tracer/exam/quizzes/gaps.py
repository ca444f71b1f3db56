"""The asked values of a question, cut into the single answers that a quiz can mark."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from tracer.core.arrays import Quantity
from tracer.exam.quizzes.leeway import as_good
from tracer.exam.versions.exam_key import ExamKey
from tracer.kinds.gaps import Box, Choice, Index, Phrase

MOST_SPELLINGS = 300


class Gap(NamedTuple):
    id: str
    position: Index
    points: float
    answer: Box
    slips: Mapping[Quantity, Sequence[str]]  # what usual mistakes would put there, each with those mistakes' codes


def gaps_of(key: ExamKey, id: str, points: float) -> Iterator[Gap]:
    """A value's points are shared equally among its entries."""
    kind, asked = key.kind(id), key.declared(id).asked(key.answers[id])
    pieces = kind.pieces(asked.expected)
    for index, piece in pieces.items():
        others = () if index else as_good(key, id)
        answer = _any_of([kind.gap(each, asked) for each in dict.fromkeys([piece, *others])])
        slips: dict[Quantity, list[str]] = {}
        for slip in key.slips:
            if slip.values.get(id) is not None and (made := kind.pieces(slip.values[id]).get(index)) is not None:
                for wrong in _as_wrong(kind.gap(made, asked), answer):
                    slips[wrong] = list(dict.fromkeys([*slips.get(wrong, ()), slip.code]))
        yield Gap(id, index, points / len(pieces), answer, slips)


def _any_of(boxes: Sequence[Box]) -> Box:
    if isinstance(first := boxes[0], Choice):
        return first._replace(right=tuple(each for box in boxes if isinstance(box, Choice) for each in box.right))
    phrases = [box for box in boxes if isinstance(box, Phrase)]
    by_turns = filter(None, chain(*zip_longest(*(phrase.spellings for phrase in phrases))))  # the usual ones first
    beginnings = dict.fromkeys(each for phrase in phrases for each in phrase.beginnings)
    return Phrase(tuple(dict.fromkeys(by_turns))[:MOST_SPELLINGS], first.hint, tuple(beginnings))


def _as_wrong(made: Box, answer: Box) -> list[Quantity]:
    """The usual ways to enter a mistake's result, but for any that is a right answer too."""
    if isinstance(made, Choice) and isinstance(answer, Choice):
        return [option for option in made.right if option in answer.options and option not in answer.right]
    if isinstance(made, Phrase) and isinstance(answer, Phrase):
        return [text for text in made.spellings[:2] if text not in answer.spellings]
    return []
