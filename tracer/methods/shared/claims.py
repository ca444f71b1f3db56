"""Comparing a typed answer with one that would be as good as the key's."""

from collections.abc import Iterable

from tracer.authoring import Claim, Equivalent, Moment, Run, number
from tracer.core.numbers import Scalar


def rounds_to(numbers: Iterable[Scalar], claim: Claim) -> bool:
    """Whether each typed number could have been rounded from its own among these."""
    return all(
        abs(float(typed) - float(exact)) <= float(slack) + 1e-12
        for typed, exact, slack in zip(claim.numbers, numbers, claim.slack or [0] * len(claim.numbers))
    )


def positive_multiple(moment: Moment, claim: Claim, _: Run) -> Equivalent | None:
    """Where a method leaves the scale of w free, any positive multiple draws the same boundary."""
    factors = []
    for typed, slack, expected in zip(claim.numbers, claim.slack, moment.value):
        if expected:
            factors.append(sorted((number(typed) + side) / expected for side in (slack, -slack)))
        elif typed:
            return None
    if not factors:
        return None
    low, high = max(pair[0] for pair in factors), min(pair[1] for pair in factors)
    # A multiple that is barely more or less than 1, and only if rounded, is far more likely a slip.
    if not 0 < low <= high or (any(claim.slack) and abs(float(low + high) / 2 - 1) < 0.1):
        return None
    return Equivalent(((low + high) / 2 * moment.value).value)
