"""Names the usual mistakes that reproduce a wrong answer, by making them in a replay."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tracer.authoring.marking import Mistake, Moment
from tracer.core.arrays import Quantity, entries, shape
from tracer.core.expr import value_id
from tracer.kinds.digits import Rule
from tracer.marking.explanations.slips import ANY_METHOD
from tracer.marking.replay import Replay
from tracer.marking.rounding.rounding import MOST_DRIFT
from tracer.marking.verdicts.attempt import Script

MOST_REPLAYED_STEPS = 8000  # for one mistake at single steps; a long run tries only the latest of them


class Diagnosis(NamedTuple):
    codes: dict[str, list[str]]  # for each wrong answer, of every mistake that gives it
    together: list[list[str]]  # the wrong answers that one mistake gives, made once or throughout


def diagnose(script: Script, wrong: Sequence[str]) -> Diagnosis:
    found = Diagnosis({id: [] for id in wrong}, [])
    if not wrong:
        return found
    problem = script.key.problem
    solving = problem.method.solving(problem.data) if problem.method.solving else 0
    mistakes = [*problem.mistakes, *ANY_METHOD]
    openings, length = _openings(script, mistakes, wrong)
    for mistake, sites in zip(mistakes, openings):
        given = {id for id in wrong if _is_made_there(script, mistake, id)}
        most = MOST_REPLAYED_STEPS // (length + (solving if mistake in ANY_METHOD else 0)) + 1
        for make in _ways_of_making(script, mistake, sites, most):
            replay = make(until=wrong)
            reproduced = [id for id in wrong if _reproduces(script, replay, id)]
            if (reproduced[1:] or not given.issuperset(reproduced)) and _is_allowed(script, make):
                given.update(reproduced)
                found.together.append(reproduced)
        for id in filter(given.__contains__, wrong):
            # Some slip in the arithmetic can tip nearly any decision, so a wrong one is no sign of which.
            is_told = mistake not in ANY_METHOD or script.key.kind(id).is_calculated
            if is_told and mistake.code not in found.codes[id]:
                found.codes[id].append(mistake.code)
    return found


def _is_made_there(script: Script, mistake: Mistake, id: str) -> bool:
    """A test of the answer, or a slip at the answer's own step, needs no replay."""
    moment, answer = script.own.moments.get(id), script.answers[id]
    if moment is None or not (answer.is_set or shape(answer.value) == shape(moment.value)):
        return False
    if mistake.test:
        return mistake.test(moment, answer.claim(script.rule))
    return mistake in ANY_METHOD and any(answer.agrees(way, _lenient(script)) for way in mistake.ways(moment))


def _lenient(script: Script) -> Rule:
    """A mistake is worth naming even in an answer that has too few digits besides."""
    return Rule(printed=script.rule.printed)


def _site(id: str, moment: Moment, mistake: Mistake) -> str:
    """A slip of habit, made once, takes in all that is worked at its place."""
    return value_id(moment.at, "") if mistake.habitual and moment.at else id


def _openings(
    script: Script, mistakes: Sequence[Mistake], wrong: Sequence[str]
) -> tuple[list[list[tuple[str, int]]], int]:
    """Where each mistake would change a value, and in which of its ways; and how long the run to there is."""
    openings: list[dict[tuple[str, int], None]] = [{} for _ in mistakes]

    def look(id: str, moment: Moment) -> Quantity:
        if id in wrong or id not in script.answers:  # at any other answer, the student's own value would override it
            for mistake, found in zip(mistakes, openings):
                if mistake.rewrite and (mistake.habitual or moment.is_calculated or id in wrong):
                    for way, value in enumerate(mistake.ways(moment)):
                        if value != moment.value:
                            found[_site(id, moment, mistake), way] = None
        return moment.value

    length = script.replay(look, until=wrong).steps_taken
    return [list(found) for found in openings], max(length, 1)


def _ways_of_making(
    script: Script, mistake: Mistake, sites: Sequence[tuple[str, int]], most: int
) -> Iterator[Callable[..., Replay]]:
    options = script.key.problem.options
    for changes in mistake.options:
        if any(getattr(options, name) != value for name, value in changes.items()):
            yield partial(script.replay, options=options.model_copy(update=changes))

    everywhere = [(None, way) for way in {way for _, way in sites}] if mistake.habitual else []
    for site, way in [*everywhere, *sites[-most:]]:
        yield partial(script.replay, partial(_make, mistake, site, way))


def _make(mistake: Mistake, site: str | None, way: int, id: str, moment: Moment) -> Quantity:
    if mistake.rewrite is None or site not in (None, _site(id, moment, mistake)):
        return moment.value
    ways = mistake.ways(moment)
    return ways[way] if way < len(ways) else moment.value


def _reproduces(script: Script, replay: Replay, id: str) -> bool:
    made, own, answer = replay.expected(id), script.own.expected(id), script.answers[id]
    if made is None or made == own:
        return False
    # The mistake may also show at another scale, or through the rounding that sound work would have had.
    if answer.agrees(made, _lenient(script)) or script.equivalent(id, replay.moments[id]):
        return True
    if not script.rounding.shows_calculator or answer.is_equation or shape(made) != shape(own) or not answer.numbers:
        return False
    drifts = [(high - low) / 2 for low, high in script.rounding.ranges(id)]
    spans = [typed.stands_for(_lenient(script)) for typed in answer.numbers]
    return bool(drifts) and all(
        float(low) - min(drift, MOST_DRIFT * abs(x)) <= x <= float(high) + min(drift, MOST_DRIFT * abs(x))
        for (low, high), drift, x in zip(spans, drifts, map(float, entries(made)))
    )


def _is_allowed(script: Script, make: Callable[..., Replay]) -> bool:
    """A mistake that would have changed an answer which is sound wasn't made."""
    if not script.sound:
        return True
    replay = make(until=script.sound)
    changed = (id for id in script.sound if replay.expected(id) != script.own.expected(id))
    return all(id in replay.moments and script.matches(id, replay.moments[id]) for id in changed)
