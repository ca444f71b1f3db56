"""Which other answers are optimal too."""

from tracer.authoring import Claim, Equivalent, Moment, Run
from tracer.core.arrays import Vector, add, dot, subtract
from tracer.core.numbers import Scalar, divide, same


def labels(moment: Moment) -> Vector:
    return tuple(sample.y.value for sample in moment.data.samples())


def upper_bound(moment: Moment) -> Scalar | None:
    return divide(1, len(moment.data.rows)) if moment.options.nu else moment.seen.get("C")


def is_nothing(weights: Vector, change: Vector, slack: Vector) -> bool:
    """Whether weights · change is 0, but for the rounding of what was typed."""
    size = abs(float(dot(weights, change)))
    return same(size, 0) or size <= sum(abs(float(weight) * float(room)) for weight, room in zip(weights, slack))


def other_multipliers(moment: Moment, claim: Claim, key: Run) -> Equivalent | None:
    """Feasible multipliers are optimal if they give the same w and the same sum."""
    change, upper = subtract(claim.numbers, moment.value), upper_bound(moment)
    for row, (alpha, slack, moved) in enumerate(zip(claim.numbers, claim.slack, change), start=1):
        if alpha < 0 or (upper and alpha > upper + slack):
            return None
        if row not in key["on_margin"] and abs(moved) > slack:
            return None
    conserved = (*moment.seen["signed_gram"], labels(moment), (1,) * len(change))
    is_optimal = all(is_nothing(weights, change, claim.slack) for weights in conserved)
    return Equivalent(None) if is_optimal and "alpha-not-unique" in key.notes else None


def other_bias(_: Moment, claim: Claim, key: Run) -> Equivalent | None:
    b, (slack,) = claim
    low, high = key.get("b_range", (0, 0))
    return (
        Equivalent(min(max(b, low), high))
        if not same(low, high) and subtract(low, slack) <= b <= add(high, slack)
        else None
    )
