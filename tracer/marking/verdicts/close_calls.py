"""Finds the way that a student went, where their rounding may have tipped a decision."""

from collections.abc import Collection, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, shape
from tracer.core.numbers import UndefinedError
from tracer.marking.attempt import Attempt
from tracer.marking.replay import Replay

TRIALS = 12  # habits
MOST_TURNS = 4  # decisions that are tipped in one attempt
MOST_REPLAYED_STEPS = 8000

Steering = dict[str, Quantity]  # values to go on with, by id


class Turn(NamedTuple):
    tipped: Steering
    untipped: Steering | None = None  # the same, but with a decision that isn't shown held as it was


def as_it_went(attempt: Attempt, right: Collection[str]) -> Attempt:
    """The attempt, steered at its close calls if that leaves fewer answers unexplained. `right` ones need no reason."""

    def unexplained(each: Attempt) -> set[str]:
        return each.unexplained - set(right)

    def steered(values: Steering) -> Attempt:
        return Attempt(attempt.key, attempt.typed, attempt.rule, values)

    def helps(other: Attempt, turn: Turn) -> bool:
        """It must be the decision that explains an answer, and not the values that were moved to tip it."""
        left = unexplained(other)
        return left < wrong and (turn.untipped is None or not unexplained(steered(turn.untipped)) <= left)

    for _ in range(MOST_TURNS):
        if not (wrong := unexplained(attempt)) or not _may_rest_on_a_decision(attempt, wrong):
            break
        turns = islice(_turns(attempt), MOST_REPLAYED_STEPS // (4 * attempt.cost) + 1)
        others = ((steered(turn.tipped), turn) for turn in turns)
        if not (better := next((other for other, turn in others if helps(other, turn)), None)):
            break
        attempt = better
    return attempt


def _may_rest_on_a_decision(attempt: Attempt, ids: set[str]) -> bool:
    before = takewhile(lambda id: id not in attempt.decisions, attempt.own.seen)
    return bool(attempt.decisions) and not ids.issubset(before)


def _turns(attempt: Attempt) -> Iterator[Turn]:
    """The values of a habit that take the run another way, up to where they do."""
    if attempt.rule.exact or not _shows_rounding(attempt):
        return
    tried, most = set(), min(TRIALS, MOST_REPLAYED_STEPS // attempt.cost)
    for values in islice(attempt.witness.likeliest_runs(), most):
        for outcome, turn in _turns_at(attempt, values).items():
            if outcome not in tried:
                tried.add(outcome)
                yield turn


def _shows_rounding(attempt: Attempt) -> bool:
    """Who writes fractions and no decimal has rounded nothing."""
    numbers = [typed for answer in attempt.answers.values() for typed in answer.numbers]
    return any(typed.places or typed.is_rough for typed in numbers) or all(typed.places == 0 for typed in numbers)


def _turns_at(attempt: Attempt, values: Steering) -> dict[object, Turn]:
    """Each step that comes out otherwise with these values, and what leads to it while all before goes as it did."""
    steered = dict(attempt.steered)
    turns: dict[object, Turn] = {}

    def amend(id: str, moment: Moment) -> Quantity:
        if id not in attempt.own.seen:
            turns[id] = Turn(steered)
            raise UndefinedError("takes steps that the habits know nothing of")
        if id in attempt.decisions and attempt.decisions[id].value != moment.value:
            untipped = None if id in attempt.answers else steered | {id: attempt.own.seen[id]}
            turns[id, moment.value] = Turn(dict(steered), untipped)
            steered[id] = attempt.own.seen[id]
        elif id in values and id not in steered and shape(values[id]) == shape(moment.value):
            steered[id] = values[id]
        return steered[id] if id in steered else attempt.carried(id, moment)

    Replay(attempt.key.problem, attempt.typed, amend, most_steps=attempt.own.steps_taken)
    return turns
