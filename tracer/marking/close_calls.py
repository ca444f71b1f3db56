"""Finds the way that a student went, where their rounding may have tipped a decision."""

from collections.abc import Collection, Iterator
from itertools import islice

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, shape
from tracer.core.numbers import UndefinedError
from tracer.marking.precision import EXACT, Precision, usual_precision
from tracer.marking.replay import Replay
from tracer.marking.script import Script

TRIALS = 20  # ways of putting the values at the ends of their bounds
MOST_TURNS = 4  # decisions that are tipped in one script
MOST_REPLAYED_STEPS = 8000


def as_it_went(script: Script, right: Collection[str]) -> Script:
    """The script, steered at its close calls if that leaves fewer answers unexplained. `right` ones need no reason."""

    def unexplained(each: Script) -> set[str]:
        return each.answers.keys() - each.sound - set(right)

    for _ in range(MOST_TURNS):
        if not (wrong := unexplained(script)):
            break
        turns = islice(_turns(script), MOST_REPLAYED_STEPS // (4 * script.own.steps_taken + 1) + 1)
        others = (Script(script.key, script.typed, script.rule, steered) for steered in turns)
        fitting = (other for other in others if script.sound & script.decisions.keys() <= other.sound)
        if not (better := next((other for other in fitting if unexplained(other) < wrong), None)):
            break
        script = better
    return script


def _turns(script: Script) -> Iterator[dict[str, Quantity]]:
    """Values within their bounds that take the run another way, up to where they do."""
    if script.rule.exact or (precision := _coarsest(script)) == EXACT:
        return
    tried = set()
    for trial in range(min(TRIALS, MOST_REPLAYED_STEPS // (script.own.steps_taken + 1))):
        if not (extremes := script.rounding.extremes(precision, trial)):
            return
        for turn, steered in _turns_at(script, extremes).items():
            if turn not in tried:
                tried.add(turn)
                yield steered


def _coarsest(script: Script) -> Precision:
    """Who writes fractions and no decimal has rounded nothing."""
    numbers = [typed for answer in script.answers.values() for typed in answer.numbers]
    shown = [typed.precision(script.rule) for typed in numbers if typed.places or typed.is_rough]
    if not shown:
        return EXACT if any(typed.places is None for typed in numbers) else usual_precision(script.rule)
    decimals, significant, is_cut, hundredths = zip(*shown)
    return Precision(min(decimals), min(significant), any(is_cut), any(hundredths))


def _turns_at(script: Script, extremes: dict[str, Quantity]) -> dict[object, dict[str, Quantity]]:
    """Each step that comes out otherwise with these values, and what leads to it while all before goes as it did."""
    steered = dict(script.steered)
    turns: dict[object, dict[str, Quantity]] = {}

    def amend(id: str, moment: Moment) -> Quantity:
        if id not in script.own.seen:
            turns[id] = steered
            raise UndefinedError("takes steps that the bounds know nothing of")
        if id in script.decisions and script.decisions[id].value != moment.value:
            turns[id, moment.value] = dict(steered)
            steered[id] = script.own.seen[id]
        elif id in extremes and id not in steered and shape(extremes[id]) == shape(moment.value):
            steered[id] = extremes[id]
        return steered[id] if id in steered else script.carried(id, moment)

    Replay(script.key.problem, script.typed, amend, most_steps=script.own.steps_taken)
    return turns
