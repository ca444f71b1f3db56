"""Names the usual mistakes that reproduce an answer, by making them in a replay."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from tracer.authoring.marking import Mistake, Moment
from tracer.core.arrays import Quantity, shape
from tracer.marking.attempt import Attempt
from tracer.marking.explanations.exchanges import EXCHANGED, exchanges
from tracer.marking.explanations.openings import Openings
from tracer.marking.explanations.slips import ANY_METHOD
from tracer.marking.explanations.trials import could_show, lenient, trial
from tracer.marking.replay import Replay

MOST_REPLAYED_STEPS = 8000  # for one mistake at single steps; a long run tries only the latest of them
MOST_WAYS = 8  # of one mistake on a long table, which may have one for each row


class Diagnosis(NamedTuple):
    codes: dict[str, list[str]]  # for each answer, of every mistake that gives it
    together: list[tuple[str, list[str]]]  # a code, and the answers that it gives when made once or throughout
    only_once: set[tuple[str, str]]  # an answer, and a code that gives it only if it is made at a single earlier step

    def likeliest(self, id: str, tested: Collection[str]) -> list[str]:
        """Those of an answer's codes that explain most of the script. What a test of the answer finds is a fact."""
        groups = [(code, len(ids)) for code, ids in self.together if id in ids]
        reach = {code: max((n for of, n in groups if of == code), default=1) for code in self.codes.get(id, ())}
        return [code for code in reach if code in tested or reach[code] == max(reach.values())]


def diagnose(attempt: Attempt, wrong: Sequence[str], rounded: Collection[str] = ()) -> Diagnosis:
    """An answer that rounding accounts for is put down only to a usual mistake that is made throughout."""
    suspects, problem = [*wrong, *rounded], attempt.key.problem
    found = Diagnosis({id: [] for id in suspects}, [], set())
    if not suspects:
        return found
    mistakes = [*problem.mistakes, *(ANY_METHOD if wrong else ())]
    openings = Openings(mistakes, problem.options)

    def look(id: str, moment: Moment) -> Quantity:
        is_open = id in suspects or id not in attempt.answers  # any other answer would override the mistake
        shows = partial(could_show, attempt, id, moment)
        return openings.look(id, moment, id in suspects, shows) if is_open else moment.value

    length = attempt.replay(look, until=suspects).cost * attempt.weight + attempt.key.solving
    given = {mistake.code: {id for id in wrong if _is_made_there(attempt, mistake, id)} for mistake in mistakes}
    makings = [
        (*each, True)
        for each in openings.throughout(math.inf if attempt.is_by_hand else MOST_WAYS)
        if each[0] not in ANY_METHOD
    ]
    makings += [(*each, False) for each in openings.once(MOST_REPLAYED_STEPS // length + 1) if wrong]
    for mistake, making, is_throughout in makings:
        tried = suspects if is_throughout else wrong
        settled = () if is_throughout else given[mistake.code] | _unnamed(attempt, mistake, wrong)
        if not (replay := trial(attempt, making, tried, settled)):
            continue
        reproduced = [id for id in tried if _reproduces(attempt, replay, id, is_wrong=id in wrong)]
        if reproduced and is_throughout and set(wrong) - set(reproduced):
            # The student may have shown rounded values, but gone on from the full ones.
            full = Replay(problem, wrong, most_steps=attempt.key.most_steps, **making)
            reproduced += [id for id in wrong if id not in reproduced and _reproduces(attempt, full, id, is_wrong=True)]
        if (reproduced[1:] or not given[mistake.code].issuperset(reproduced)) and _is_allowed(attempt, making):
            if not is_throughout and mistake not in ANY_METHOD:
                earlier = (id for id in reproduced if not _is_made_at_its_step(attempt, mistake, id))
                found.only_once.update((id, mistake.code) for id in earlier if id not in given[mistake.code])
            given[mistake.code].update(reproduced)
            found.together.append((mistake.code, reproduced))

    grouped = {id for code, ids in found.together if ids[1:] for id in ids}
    for ring in exchanges(attempt, [id for id in wrong if id not in grouped]):
        given.setdefault(EXCHANGED, set()).update(ring)
        found.together.append((EXCHANGED, ring))

    general = {slip.code for slip in ANY_METHOD}
    for code, ids in given.items():
        for id in ids:
            # Some slip in the arithmetic can tip nearly any decision, so a wrong one is no sign of which.
            if code not in general or attempt.key.kind(id).is_calculated:
                found.codes[id].append(code)
    return found


def _unnamed(attempt: Attempt, mistake: Mistake, ids: Collection[str]) -> set[str]:
    """Some slip in the arithmetic can tip nearly any decision, so a wrong one is no sign of which."""
    return {id for id in ids if mistake in ANY_METHOD and not attempt.key.kind(id).is_calculated}


def _is_made_there(attempt: Attempt, mistake: Mistake, id: str) -> bool:
    """A test of the answer, or a slip at the answer's own step, needs no replay."""
    moment, answer = attempt.own.moments.get(id), attempt.answers[id]
    if moment is None or not (answer.is_set or shape(answer.value) == shape(moment.value)):
        return False
    if mistake.test:
        return mistake.test(moment, answer.claim(attempt.rule))
    return mistake in ANY_METHOD and _is_made_at_its_step(attempt, mistake, id)


def _is_made_at_its_step(attempt: Attempt, mistake: Mistake, id: str) -> bool:
    ways = mistake.ways(attempt.own.moments[id]) if id in attempt.own.moments else ()
    return any(attempt.answers[id].agrees(way, lenient(attempt)) for way in ways)


def _reproduces(attempt: Attempt, replay: Replay, id: str, is_wrong: bool) -> bool:
    made, answer = replay.expected(id), attempt.answers[id]
    if made is None or made == attempt.own.expected(id):
        return False
    if answer.agrees(made, lenient(attempt)):
        return True
    # The mistake may also show at another scale, or through the rounding that sound work would have had.
    is_near = not replay.is_whole and answer.is_near(made, lenient(attempt))
    if is_wrong:
        return is_near or bool(attempt.equivalent(id, replay.moments[id]))
    is_nearer = is_near and answer.distance(made) < answer.distance(attempt.own.expected(id))
    return is_nearer and not attempt.witness.by_a_habit(id)


def _is_allowed(attempt: Attempt, making: Mapping[str, Any]) -> bool:
    """A mistake that would have changed an answer which is sound wasn't made."""
    if not attempt.sound:
        return True
    replay = attempt.replay(until=attempt.sound, **making)
    changed = (id for id in attempt.sound if replay.expected(id) != attempt.own.expected(id))
    return all(_reproduces(attempt, replay, id, is_wrong=True) for id in changed)
