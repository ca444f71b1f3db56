"""Finds the way that a student went, where their rounding may have tipped a decision."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, shape
from tracer.core.numbers import UndefinedError
from tracer.kinds.digits import EXACT, Precision, usual_precision
from tracer.marking.replay import Replay
from tracer.marking.verdicts.attempt import Script

TRIALS = 20  # ways of putting the values at the ends of their bounds
MOST_TURNS = 4  # decisions that are tipped in one script
MOST_REPLAYED_STEPS = 8000

Steering = dict[str, Quantity]  # values to go on with, by id


class Turn(NamedTuple):
    tipped: Steering
    untipped: Steering | None = None  # the same, but with a decision that isn't shown held as it was


def as_it_went(script: Script, right: Collection[str]) -> Script:
    """The script, steered at its close calls if that leaves fewer answers unexplained. `right` ones need no reason."""

    def unexplained(each: Script) -> set[str]:
        return each.answers.keys() - each.sound - set(right)

    def steered(values: Steering) -> Script:
        return Script(script.key, script.typed, script.rule, values)

    def helps(other: Script, turn: Turn) -> bool:
        """It must be the decision that explains an answer, and not the values that were moved to tip it."""
        left = unexplained(other)
        return left < wrong and (turn.untipped is None or not unexplained(steered(turn.untipped)) <= left)

    for _ in range(MOST_TURNS):
        if not (wrong := unexplained(script)):
            break
        turns = islice(_turns(script), MOST_REPLAYED_STEPS // (4 * script.own.steps_taken + 1) + 1)
        others = ((steered(turn.tipped), turn) for turn in turns)
        if not (better := next((other for other, turn in others if helps(other, turn)), None)):
            break
        script = better
    return script


def _turns(script: Script) -> Iterator[Turn]:
    """Values within their bounds that take the run another way, up to where they do."""
    if script.rule.exact or (precision := _coarsest(script)) == EXACT:
        return
    tried = set()
    for trial in range(min(TRIALS, MOST_REPLAYED_STEPS // (script.own.steps_taken + 1))):
        if not (extremes := script.rounding.extremes(precision, trial)):
            return
        for outcome, turn in _turns_at(script, extremes).items():
            if outcome not in tried:
                tried.add(outcome)
                yield turn


def _coarsest(script: Script) -> Precision:
    """Who writes fractions and no decimal has rounded nothing."""
    numbers = [typed for answer in script.answers.values() for typed in answer.numbers]
    shown = [typed.precision(script.rule) for typed in numbers if typed.places or typed.is_rough]
    if not shown:
        return EXACT if any(typed.places is None for typed in numbers) else usual_precision(script.rule)
    decimals, significant, is_cut, hundredths = zip(*shown)
    return Precision(min(decimals), min(significant), any(is_cut), any(hundredths))


def _turns_at(script: Script, extremes: Steering) -> dict[object, Turn]:
    """Each step that comes out otherwise with these values, and what leads to it while all before goes as it did."""
    steered = dict(script.steered)
    turns: dict[object, Turn] = {}

    def amend(id: str, moment: Moment) -> Quantity:
        if id not in script.own.seen:
            turns[id] = Turn(steered)
            raise UndefinedError("takes steps that the bounds know nothing of")
        if id in script.decisions and script.decisions[id].value != moment.value:
            untipped = None if id in script.answers else steered | {id: script.own.seen[id]}
            turns[id, moment.value] = Turn(dict(steered), untipped)
            steered[id] = script.own.seen[id]
        elif id in extremes and id not in steered and shape(extremes[id]) == shape(moment.value):
            steered[id] = extremes[id]
        return steered[id] if id in steered else script.carried(id, moment)

    Replay(script.key.problem, script.typed, amend, most_steps=script.own.steps_taken)
    return turns
