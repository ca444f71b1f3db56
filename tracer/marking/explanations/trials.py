"""Tries a mistake on a script. There are hundreds of such trials, so each ends as soon as it can't succeed."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, shape
from tracer.kinds.digits import Rule
from tracer.marking.attempt import Attempt
from tracer.marking.replay import Replay


class _Fruitless(BaseException):
    """No method may catch it."""


def could_show(attempt: Attempt, id: str, moment: Moment, made: Quantity) -> bool:
    """The work goes on from a typed number, so a mistake at its step shows there or nowhere."""
    answer = attempt.answers.get(id)
    if answer is None or not answer.numbers or answer.is_equation or shape(answer.value) != shape(made):
        return True
    return _may_give(attempt, id, moment._replace(value=made))


def trial(
    attempt: Attempt, making: Mapping[str, Any], tried: Collection[str], settled: Collection[str]
) -> Replay | None:
    """None if the mistake spoils a sound answer, or gives none of those `tried`, or only one that is `settled`."""
    passed = attempt.own.before(making["site"]) if "site" in making else ()
    possible = set(tried).difference(id for id, _, _ in passed)

    def has_hope() -> bool:
        return len(possible) > 1 or not possible.issubset(settled)

    def carried(id: str, moment: Moment) -> Quantity:
        is_changed = moment.value != attempt.own.expected(id)
        if not (is_changed and (id in possible or id in attempt.sound) and _may_give(attempt, id, moment)):
            possible.discard(id)
            if (is_changed and id in attempt.sound) or not has_hope():
                raise _Fruitless
        return attempt.carried(id, moment)

    with suppress(_Fruitless):
        return attempt.replay(until=tried, amend=carried, **making) if has_hope() else None
    return None


def lenient(attempt: Attempt) -> Rule:
    """A mistake is worth naming even in an answer that has too few digits besides."""
    return Rule(printed=attempt.rule.printed)


def _may_give(attempt: Attempt, id: str, made: Moment) -> bool:
    answer, rule = attempt.answers[id], lenient(attempt)
    return answer.agrees(made.value, rule) or answer.is_near(made.value, rule) or bool(attempt.equivalent(id, made))
