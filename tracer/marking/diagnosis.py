"""Names the usual mistakes that reproduce a wrong answer, by making them in a replay."""

from collections.abc import Iterator, Sequence
from functools import partial

from tracer.authoring.marking import Mistake, Moment
from tracer.core.arrays import Quantity
from tracer.core.expr import value_id
from tracer.marking.replay import Replay
from tracer.marking.script import Script
from tracer.marking.slips import ANY_METHOD

MOST_REPLAYED_STEPS = 20_000  # for one mistake at single steps; a long run tries only the latest of them


def diagnose(script: Script, wrong: Sequence[str]) -> dict[str, list[str]]:
    """For each wrong answer, the code of every mistake that gives it."""
    found: dict[str, list[str]] = {id: [] for id in wrong}
    if not wrong:
        return found
    problem = script.key.problem
    solving = problem.method.solving(problem.data) if problem.method.solving else 0
    mistakes = [*problem.mistakes, *ANY_METHOD]
    openings, length = _openings(script, mistakes, wrong)
    for mistake, sites in zip(mistakes, openings):
        for id in wrong:
            if mistake.code not in found[id] and _is_made_there(script, mistake, id):
                found[id].append(mistake.code)
        cost = length + (solving if mistake in ANY_METHOD else 0)
        most = MOST_REPLAYED_STEPS // cost + 1
        for replay in _replays(script, mistake, sites, most, wrong):
            for id in wrong:
                if mistake.code not in found[id] and _reproduces(script, replay, id):
                    found[id].append(mistake.code)
        if mistake.test is None:
            continue
        for id in wrong:
            moment = script.own.moments.get(id)
            if moment and mistake.test(moment, script.answers[id].claim(script.digits)):
                found[id].append(mistake.code)
    return found


def _is_made_there(script: Script, mistake: Mistake, id: str) -> bool:
    """At the answer's own step, a mistake needs no replay."""
    moment = script.own.moments.get(id)
    if moment is None or mistake.rewrite is None or mistake not in ANY_METHOD:
        return False
    return any(script.answers[id].agrees(way, script.digits or 2) for way in mistake.ways(moment))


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


def _replays(
    script: Script, mistake: Mistake, sites: Sequence[tuple[str, int]], most: int, wrong: Sequence[str]
) -> Iterator[Replay]:
    options = script.key.problem.options
    for changes in mistake.options:
        if any(getattr(options, name) != value for name, value in changes.items()):
            yield script.replay(options=options.model_copy(update=changes), until=wrong)

    everywhere = [(None, way) for way in {way for _, way in sites}] if mistake.habitual else []
    for site, way in [*everywhere, *sites[-most:]]:
        yield script.replay(partial(_make, mistake, site, way), until=wrong)


def _make(mistake: Mistake, site: str | None, way: int, id: str, moment: Moment) -> Quantity:
    if mistake.rewrite is None or site not in (None, _site(id, moment, mistake)):
        return moment.value
    ways = mistake.ways(moment)
    return ways[way] if way < len(ways) else moment.value


def _reproduces(script: Script, replay: Replay, id: str) -> bool:
    if script.answers[id].agrees(replay.expected(id), script.digits or 2):
        return True
    # The mistake may also show at another scale.
    return replay.expected(id) != script.own.expected(id) and script.equivalent(id, replay.moments.get(id)) is not None
