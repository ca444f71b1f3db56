"""The two classes' means, and the free scale of weights that come from them."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracer.authoring import (
    Caveat,
    Claim,
    Dataset,
    Equivalent,
    Event,
    Expr,
    Kind,
    Mistake,
    Moment,
    Run,
    Sheet,
    Value,
    mean,
    number,
)
from tracer.core.arrays import Quantity
from tracer.core.expr import Named

NAMES = ("centroid.pos", "centroid.neg")
VALUES = [
    Value("centroid.pos", Kind.VECTOR, "the mean of the positive rows"),
    Value("centroid.neg", Kind.VECTOR, "the mean of the negative rows"),
]
COINCIDE = Caveat("centroids-coincide")


@dataclass(frozen=True)
class CentroidComputed(Event):
    label: str
    rows: tuple[int, ...]
    centroid: Expr


def find(sheet: Sheet, data: Dataset) -> list[Named]:
    found = []
    for name, is_positive, samples in zip(NAMES, (True, False), data.split()):
        found.append(sheet.let(name, mean(sample.x for sample in samples)))
        sheet.emit(CentroidComputed(data.class_of(is_positive), tuple(sample.row for sample in samples), found[-1]))
    return found


def _sum_not_mean(moment: Moment) -> Iterator[Quantity]:
    if moment.name in NAMES and moment.working is not None:
        yield moment.working.args[0].value


def _divided_by_all_rows(moment: Moment) -> Iterator[Quantity]:
    if moment.name in NAMES and moment.working is not None:
        yield (moment.working.args[0] / len(moment.data.rows)).value


MISTAKES = (Mistake("sum-not-mean", _sum_not_mean), Mistake("divided-by-all-rows", _divided_by_all_rows))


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
