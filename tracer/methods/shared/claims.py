"""Comparing a typed answer with one that would be as good as the key's."""

from collections.abc import Iterable

from tracer.authoring import Claim
from tracer.core.numbers import Scalar


def rounds_to(numbers: Iterable[Scalar], claim: Claim) -> bool:
    """Whether each typed number could have been rounded from its own among these."""
    return all(
        abs(float(typed) - float(exact)) <= float(slack) + 1e-12
        for typed, exact, slack in zip(claim.numbers, numbers, claim.slack or [0] * len(claim.numbers))
    )
