"""Which other answers are optimal too."""

from tracer.authoring import Claim, Equivalent, Moment, Run, number
from tracer.core.arrays import Vector, add, dot, is_exact, multiply, subtract
from tracer.core.numbers import Scalar, divide, same
from tracer.solvers.quadratic import can_rest_on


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
    if same(low, high) or not subtract(low, slack) <= b <= add(high, slack):
        return None
    return Equivalent(min(max(b, low), high))


def other_support(moment: Moment, claim: Claim, key: Run) -> Equivalent | None:
    """A set of rows is right if some optimum rests on just those."""
    if "alpha-not-unique" not in key.notes or not is_exact(key["alpha"]) or not is_exact(key["signed_gram"]):
        return None
    conserved = (*key["signed_gram"], labels(moment), (1,) * len(key["alpha"]))
    rows = [row - 1 for row in claim.value]
    return Equivalent(None) if can_rest_on(rows, key["alpha"], conserved, upper_bound(moment)) else None


def as_scored(moment: Moment, claim: Claim, _: Run) -> bool:
    """Rounding can move a row off the margin, so the rows may be read from the student's own y × score."""
    rows, level = range(1, len(moment.data.rows) + 1), moment.seen.get("rho", 1)
    on_margin = {row for row in rows if moment.seen[f"row{row}.signed_score"] == level}
    return bool(on_margin) and set(claim.value) == on_margin


def other_rho(moment: Moment, claim: Claim, key: Run) -> Equivalent | None:
    """Where the sides of the margin can move, ρ is whatever puts both within their limits, given the student's b."""
    b, (slack,) = number(moment.seen["b"]), claim.slack
    pos, neg = (key.get(f"level.{side}_range", (key[f"level.{side}"],) * 2) for side in ("pos", "neg"))
    low, high = max(pos[0] + b, -neg[1] - b), min(pos[1] + b, -neg[0] - b)
    room = slack and 2 * slack  # b may have been rounded too
    return Equivalent(claim.value) if "b-not-unique" in key.notes and low - room <= claim.value <= high + room else None


def impossible_multipliers(moment: Moment, claim: Claim) -> str | None:
    upper = upper_bound(moment)
    if any(alpha < 0 for alpha in claim.numbers):
        return "a multiplier can’t be negative"
    if upper and any(subtract(alpha, slack) > upper for alpha, slack in zip(claim.numbers, claim.slack)):
        return "a multiplier can’t be above its upper bound"
    if not is_nothing(labels(moment), claim.numbers, claim.slack):
        return "the multipliers of the two classes must have the same sum"
    is_elsewhere = [bool(alpha) for alpha in claim.numbers] != [bool(alpha) for alpha in moment.value]
    if is_elsewhere and not moment.options.nu and not _puts_on_margin(moment, claim):
        return "these multipliers don’t put their own support vectors on the margin"
    return None


def _puts_on_margin(moment: Moment, claim: Claim) -> bool:
    """Whether every row with a free multiplier gives the same bias, as it does after honest work on the wrong rows."""
    y, upper, signed = labels(moment), upper_bound(moment), multiply(claim.numbers, labels(moment))
    free = [i for i, alpha in enumerate(claim.numbers) if alpha and alpha != upper]
    biases = [y[i] - float(dot(signed, moment.seen["gram"][i])) for i in free]
    room = max((float(dot(claim.slack, tuple(map(abs, moment.seen["gram"][i])))) for i in free), default=0)
    return max(biases, default=0) - min(biases, default=0) <= 2 * room + 1e-9
