"""Refused answers that rounding may have had a part in."""

from collections.abc import Sequence

from tracer.core.arrays import entries
from tracer.core.numbers import Scalar
from tracer.kinds.digits import Rule, Typed
from tracer.marking.attempt import Attempt

MOST_DOUBTED = 0.5  # of the true value: further off, no teacher would give the marks for any rounding
SMALL = 0.1  # a value that has cancelled to less than this is measured as if it had this size


def doubt_of(attempt: Attempt, id: str, mistakes: Sequence[str], is_caught: bool) -> str:
    """Why a person should look at a refused answer, if they should. One that `is_caught` has a witness too."""
    if is_caught:
        other = "a usual mistake" if mistakes else "leaving the starting value unchanged"
        return f"Rounding on the way can give these digits, but so does {other}."
    is_close = attempt.distance(id, attempt.own.expected(id), at_least=SMALL) <= MOST_DOUBTED
    if not mistakes and is_close and attempt.may_be_rounded(id) and attempt.witness.within_the_spread(id):
        return "Uneven rounding on the way could give about this value."
    return ""


def has_too_few_digits(attempt: Attempt, id: str) -> bool:
    """Whether it is right but for its own digits, or for those of the named values behind it."""
    answer, own = attempt.answers[id], attempt.own.expected(id)
    if not answer.numbers or answer.is_equation or not attempt.is_recognisable(id, own) or attempt.is_unchanged(id):
        return False
    is_shortened = all(_is_shortened(*pair, attempt.rule) for pair in zip(answer.numbers, entries(own)))
    return is_shortened or attempt.witness.by_too_few_digits(id)


def _is_shortened(typed: Typed, true: Scalar, rule: Rule) -> bool:
    """Whether it is the true number, rounded or cut off to the digits that it has."""
    if typed.agrees(true, rule) or typed.places is None:
        return typed.agrees(true, rule)
    shortfall = (float(true) - float(typed.value)) * 10.0**typed.places * (1 if true > 0 else -1)
    return -0.5 <= shortfall < (1 if typed.places else 0.5) and bool(typed.value or typed.places)
