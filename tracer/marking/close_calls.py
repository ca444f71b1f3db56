"""Finds the way that a student went, where their rounding may have tipped a decision."""

from collections.abc import Collection, Iterator

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, shape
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
        others = (Script(script.key, script.typed, script.rule, steered) for steered in _turns(script))
        if not (better := next((other for other in others if unexplained(other) < wrong), None)):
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
        if (turn := _first_turn(script, extremes)) and turn[0] not in tried:
            tried.add(turn[0])
            yield turn[1]


def _coarsest(script: Script) -> Precision:
    """Who writes fractions and no decimal has rounded nothing."""
    numbers = [typed for answer in script.answers.values() for typed in answer.numbers]
    shown = [typed.precision(script.rule) for typed in numbers if typed.places or typed.is_rough]
    if not shown:
        return EXACT if any(typed.places is None for typed in numbers) else usual_precision(script.rule)
    decimals, significant, is_cut, hundredths = zip(*shown)
    return Precision(min(decimals), min(significant), any(is_cut), any(hundredths))


def _first_turn(script: Script, extremes: dict[str, Quantity]) -> tuple[object, dict[str, Quantity]] | None:
    """The first step that is another than before, or is decided otherwise; and the values that led to it."""
    before, steered = script.own.seen, dict(script.steered)
    turns: list[object] = []

    def amend(id: str, moment: Moment) -> Quantity:
        decided = script.decisions.get(id)
        if not turns and (id not in before or (decided and decided.value != moment.value)):
            turns.append((id, moment.value if moment.working is None else None))
        if not turns and id in extremes and id not in steered and shape(extremes[id]) == shape(moment.value):
            steered[id] = extremes[id]
        return steered[id] if id in steered and not turns else script.carried(id, moment)

    Replay(script.key.problem, script.typed, amend, most_steps=script.own.steps_taken)
    return (turns[0], steered) if turns else None
