"""The wrong answers that a student is likely to give, for the scheme and for multiple choice."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from tracer.authoring.marking import Claim, Moment
from tracer.core.arrays import Quantity, entries, shape
from tracer.exam.versions.item import Item, Slip
from tracer.exam.versions.trials import by_hand
from tracer.marking.explanations.slips import ANY_METHOD

MOST_GROWTH = 12  # times the size of the right answer; beyond that, a student would see that something is off


class Likely(NamedTuple):
    code: str
    moment: Moment


def likely_wrong(item: Item, id: str) -> list[Likely]:
    """What each usual mistake gives for a value, unless no student would write that down."""
    found = []
    for slip in item.slips:
        made = slip.answers.get(id)
        if made and _is_plausible(slip, id, item) and not _is_as_good(item, id, made.value):
            found.append(Likely(slip.code, made))
    return found


def _is_plausible(slip: Slip, id: str, item: Item) -> bool:
    made, right = slip.answers[id], item.answers[id]
    if slip.steps > by_hand(len(item.key.run)) and not made.at:
        return False
    return _size(made.value) <= MOST_GROWTH * max(_size(right.value), 1)


def wrong_choices(item: Item, id: str) -> Iterator[Quantity]:
    """Those of the usual mistakes first, then near misses. No two look alike, and none is as good as the answer."""
    right, declared = item.answers[id], item.key.declared(id)
    kind, met = declared.kind, [right.value]
    is_array = kind.is_calculated and isinstance(right.value, tuple)
    slips = [way for slip in ANY_METHOD for way in slip.ways(right)] if is_array else []
    usual = [likely.moment.value for likely in likely_wrong(item, id)]
    for value in chain(usual, slips, kind.near_misses(declared.asked(right))):
        if not any(kind.same(value, other) for other in met) and not _is_as_good(item, id, value):
            met.append(value)
            yield value


def _is_as_good(item: Item, id: str, value: Quantity) -> bool:
    if item.key.kind(id).is_set and item.key.kind(id).same(value, item.answers[id].value):
        return True
    claim = Claim(value, (0,) * len(list(entries(value))))
    return (
        shape(value) == shape(item.answers[id].value) and item.key.equivalent(id, item.answers[id], claim) is not None
    )


def _size(value: Quantity) -> float:
    return max((abs(float(entry)) for entry in entries(value) if not isinstance(entry, str)), default=0)
