"""Finds one slip that the student doesn't show, and that spoils several of the answers that they do."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import TypeAlias

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, entries, entrywise, shape
from tracer.core.expr import Expr, apply, leaf
from tracer.core.numbers import Irrational, Scalar, add, affordable, divide, is_algebraic, multiply, same, subtract
from tracer.marking.attempt import Attempt

Change: TypeAlias = Callable[[Scalar], Quantity]  # what a step gives after a slip of this size, at one place in it

MOST_REPLAYED_STEPS = 6000
MOST_GUESSES = 5  # of the slip's size, each better than the last


def spoiled_together(attempt: Attempt, slips: Sequence[str]) -> set[str]:
    """Two or more of the slips that one wrong number or decision, earlier and unseen, would make sound."""
    order = {id: position for position, id in enumerate(attempt.own.seen)}
    slips = [id for id in slips if id in order]
    if len(slips) < 2:
        return set()
    earlier = [(id, moment) for id, moment in attempt.unentered if order.get(id, len(order)) < order[slips[-2]]]
    places = (
        (id, moment, change)
        for changes_of in (_in_the_result, _in_the_working)
        for id, moment in sorted(earlier, key=lambda pair: -order[pair[0]])
        if moment.is_calculated or isinstance(moment.value, bool)
        for change in changes_of(moment)
    )
    best: set[str] = set()
    for id, moment, change in islice(places, MOST_REPLAYED_STEPS // attempt.cost):
        if (slipped := _slipped(attempt, slips, id, moment, change)) is None:
            continue
        other = Attempt(attempt.key, {**attempt.typed, id: attempt.key.kind(id).spell(slipped)}, attempt.rule)
        mended = {slip for slip in other.exact.intersection(slips) if _is_evidence(other, slip)}
        if len(mended) > max(len(best), 1) and attempt.sound <= other.sound:
            best = mended
    return best


def _is_evidence(attempt: Attempt, id: str) -> bool:
    """Among so many places for a slip, one is bound to give roughly any round number."""
    answer, own = attempt.answers[id], attempt.own.expected(id)
    if answer.is_equation or shape(answer.value) != shape(own):
        return True
    return all(
        typed.is_full or same(typed.value, x) or (typed.places and typed.agrees(x, attempt.rule))
        for typed, x in zip(answer.numbers, entries(own))
    )


def _in_the_result(moment: Moment) -> Iterator[Change]:
    return (partial(_shifted, moment.value, entry) for entry, _ in enumerate(entries(moment.value)))


def _in_the_working(moment: Moment) -> Iterator[Change]:
    """A part with no name of its own, such as a sum of products, can go into several entries of the result."""
    if moment.working is not None and moment.working.rank:
        for working in (moment.working, *moment.routes):
            for part in _parts(working):
                yield from (partial(_redone, working, part, entry) for entry, _ in enumerate(entries(part.value)))


def _parts(working: Expr) -> Iterator[Expr]:
    for arg in working.args:
        if arg.args and arg.op not in ("transpose", "stack"):  # those only arrange numbers
            yield arg
        yield from _parts(arg)


def _redone(working: Expr, part: Expr, entry: int, shift: Scalar) -> Quantity:
    def again(expr: Expr) -> Expr:
        if expr is part:
            return leaf(_shifted(part.value, entry, shift))
        return apply(expr.op, *map(again, expr.args)) if expr.args else expr

    try:
        return again(working).value
    except ArithmeticError:
        return working.value


def _slipped(attempt: Attempt, slips: Sequence[str], id: str, moment: Moment, change: Change) -> Quantity | None:
    """The value that the step must have had, if this change moves several slips, to give the first of them."""

    def expected(value: Quantity) -> dict[str, Quantity]:
        replay = attempt.replay(lambda *_: value, until=slips, site=id)
        return {
            slip: replay.expected(slip)
            for slip in slips
            if replay.expected(slip) not in (None, attempt.own.expected(slip))
        }

    if moment.working is None:
        return not moment.value if len(expected(not moment.value)) > 1 else None
    shift: Scalar = 1
    moved = expected(change(shift))
    target = next(_targets(attempt, moved), None)
    if len(moved) < 2 or target is None:
        return None
    slip, index, typed, start = target
    last: tuple[Scalar, Scalar] = (0, start)
    for _ in range(MOST_GUESSES):  # the secant method, which is exact at once where the steps are linear
        reached = next(islice(entries(moved[slip]), index, None), None) if slip in moved else None
        if reached is None or same(reached, typed) or same(reached, last[1]):
            break
        rise = subtract(reached, last[1])
        slope = divide(subtract(shift, last[0]), float(rise) if isinstance(rise, Irrational) else rise)  # or it is slow
        last, shift = (shift, reached), add(shift, multiply(slope, subtract(typed, reached)))
        if not abs(float(shift)) < 1e12:
            return None
        shift = affordable(shift) if is_algebraic(shift) and len(str(shift)) < 24 else float(shift)
        moved = expected(change(shift))
    fitting = [id for id, value in moved.items() if attempt.answers[id].agrees(value, attempt.rule)]
    return change(shift) if fitting[1:] else None


def _targets(attempt: Attempt, moved: dict[str, Quantity]) -> Iterator[tuple[str, int, Scalar, Scalar]]:
    """Each wrong entry that moves: its answer, its index, what was typed and what was expected."""
    for slip, value in moved.items():
        answer = attempt.answers[slip]
        numbers = () if answer.is_equation else answer.numbers
        triples = zip(numbers, entries(attempt.own.expected(slip)), entries(value))
        for index, (typed, before, after) in enumerate(triples):
            if before != after and not typed.agrees(before, attempt.rule):
                yield slip, index, typed.value, before


def _shifted(value: Quantity, entry: int, shift: Scalar) -> Quantity:
    places = count()
    return entrywise(lambda x: add(x, shift) if next(places) == entry else x)(value)
