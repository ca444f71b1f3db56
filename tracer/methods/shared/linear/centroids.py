"""The two classes' means."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracer.authoring import Caveat, Dataset, Event, Expr, Kind, Mistake, Moment, Sheet, Value, mean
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
