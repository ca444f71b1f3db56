"""Answers may rest on a choice that was free, such as a sign or a side of a tie, and that the student doesn't show."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from tracer.marking.answers import spelled
from tracer.marking.verdicts.attempt import Script

MOST_REPLAYED_STEPS = 4000


def with_free_choices(script: Script) -> Script:
    """The script, with those choices written in that leave most of its own answers sound."""
    given, best = set(script.answers), script
    most = MOST_REPLAYED_STEPS // (script.own.steps_taken + 1) + 1
    for other in islice(_with_other_choices(script), most):
        best = max(best, other, key=lambda each: len(each.sound & given))
        if given <= best.sound:
            break
    return best


def _with_other_choices(script: Script) -> Iterator[Script]:
    """Those that differ in one choice come first, and then those that differ in a later one too."""
    key, waiting = script.key, deque([(script, 0)])
    while waiting:
        start, settled = waiting.popleft()
        for count, (id, moment) in enumerate(islice(start.decisions.items(), settled, None), start=settled + 1):
            alternatives = key.declared(id).alternatives
            if alternatives and id not in start.typed and script.answers.keys() - script.sound:
                for choice in alternatives(moment):
                    other = Script(key, {**start.typed, id: spelled(key.kind(id), choice)}, script.rule)
                    waiting.append((other, count))
                    yield other
