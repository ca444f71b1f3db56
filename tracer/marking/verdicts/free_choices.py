"""Answers may rest on a choice that was free, such as a sign or a side of a tie, and that the student doesn't show."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from tracer.marking.attempt import Attempt

MOST_REPLAYED_STEPS = 4000


def with_free_choices(attempt: Attempt) -> Attempt:
    """The attempt, with those choices written in that leave most of its own answers sound."""
    given, best = set(attempt.typed), attempt
    most = MOST_REPLAYED_STEPS // attempt.cost + 1
    for other in islice(_with_other_choices(attempt), most):
        best = max(best, other, key=lambda each: (len(each.sound & given), _close(each)))
        if not best.unexplained:
            break
    return best


def _close(attempt: Attempt) -> int:
    return sum(answer.resembles(attempt.own.expected(id)) for id, answer in attempt.answers.items())


def _with_other_choices(attempt: Attempt) -> Iterator[Attempt]:
    """Those that differ in one choice come first, and then those that differ in a later one too."""
    key, waiting = attempt.key, deque([(attempt, 0)])
    while waiting:
        start, settled = waiting.popleft()
        for count, (id, moment) in enumerate(islice(start.decisions.items(), settled, None), start=settled + 1):
            alternatives = key.declared(id).alternatives
            if alternatives and id not in start.typed and attempt.unexplained:
                for choice in alternatives(moment):
                    other = Attempt(key, {**start.typed, id: key.kind(id).spell(choice)}, attempt.rule)
                    waiting.append((other, count))
                    yield other
