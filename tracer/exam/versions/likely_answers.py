"""The wrong answers that a student is likely to give, for the scheme and for multiple choice."""

from collections.abc import Iterator
from typing import NamedTuple

from tracer.authoring.marking import Claim, Moment
from tracer.authoring.values import Kind
from tracer.core.arrays import Quantity, entries, entrywise, multiply, shape
from tracer.core.numbers import Rational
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
    right = item.answers[id]
    met = {_look(right.value, item.key.kind(id))}
    for value in [*(likely.moment.value for likely in likely_wrong(item, id)), *_near_misses(item, id)]:
        look = _look(value, item.key.kind(id))
        if look not in met and not _is_as_good(item, id, value):
            met.add(look)
            yield value


def _near_misses(item: Item, id: str) -> Iterator[Quantity]:
    right, declared = item.answers[id], item.key.declared(id)
    value, kind = right.value, declared.kind
    if kind is Kind.TRUTH:
        yield not value
    elif kind in (Kind.CLASS, Kind.WORD):
        yield from item.key.choices(id, right)
    elif kind is Kind.WORDS and declared.choices:
        yield from _with_one_changed(value, list(item.key.choices(id, right)))
    elif kind is Kind.ROWS:
        others = [row for row in range(1, len(right.data.rows) + 1) if row not in value]
        yield from _with_one_changed(value, others)
        yield from [value[:-1]] * bool(value) + [(*value, row) for row in others]
    elif kind is Kind.ROW_SETS:
        yield from (value[:i] + value[i + 1 :] for i in range(len(value)))
    elif kind.is_calculated:
        if kind is not Kind.NUMBER:
            yield from (way for slip in ANY_METHOD for way in slip.ways(right))
        yield from (multiply(factor, value) for factor in (2, Rational(1, 2), -1))
        yield from (_shifted(value, by) for by in (1, -1, 2, -2, 3, -3, 4, -4, 5))
    else:
        shifted = (_shifted(value, by) for by in (1, -1, 2, -2, 3, 4, 5, 6, 7, 8, 9))
        yield from (counts for counts in shifted if min(entries(counts), default=0) >= 0)


def _with_one_changed(value: tuple[Quantity, ...], others: list[Quantity]) -> Iterator[Quantity]:
    """Each in turn, so that the right one isn't simply the most typical of the choices."""
    for turn in range(len(others) * len(value)):
        at = -1 - turn % len(value)
        changed = list(value)
        changed[at] = others[(turn + turn // len(value)) % len(others)]
        yield tuple(changed)


def _shifted(value: Quantity, by: int) -> Quantity:
    return entrywise(lambda entry: entry + by)(value)


def _look(value: Quantity, kind: Kind) -> object:
    if kind in (Kind.ROWS, Kind.ROW_SETS):
        return frozenset(value)
    if not kind.is_calculated:
        return value
    scale = next(filter(None, map(float, entries(value))), 1) if kind is Kind.EQUATION else 1
    return tuple(f"{round(float(entry) / scale, 9) + 0.0:.3g}" for entry in entries(value))


def _is_as_good(item: Item, id: str, value: Quantity) -> bool:
    if item.key.kind(id) in (Kind.ROWS, Kind.ROW_SETS) and set(value) == set(item.answers[id].value):
        return True
    claim = Claim(value, (0,) * len(list(entries(value))))
    return (
        shape(value) == shape(item.answers[id].value) and item.key.equivalent(id, item.answers[id], claim) is not None
    )


def _size(value: Quantity) -> float:
    return max((abs(float(entry)) for entry in entries(value) if not isinstance(entry, str)), default=0)
