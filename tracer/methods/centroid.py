"""The centroid classifier: the boundary is the perpendicular bisector of the two classes' means."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracer.authoring.data import Dataset
from tracer.authoring.marking import Marking, Mistake, Moment, positive_multiple
from tracer.authoring.options import Method, Options
from tracer.core.arrays import Quantity
from tracer.core.expr import Expr, Named, mean
from tracer.core.sheet import Event, Sheet
from tracer.methods.shared import linear

CENTROIDS = {"centroid.pos": "the mean of the positive rows", "centroid.neg": "the mean of the negative rows"}


@dataclass(frozen=True)
class CentroidComputed(Event):
    label: str
    rows: tuple[int, ...]
    centroid: Expr


def centroid(sheet: Sheet, data: Dataset, _: Options) -> None:
    pos, neg = centroids(sheet, data)
    sheet.let("direction", neg - pos)
    midpoint = sheet.let("midpoint", (pos + neg) / 2)
    w = sheet.let("w", pos - neg)
    b = sheet.let("b", -(w @ midpoint))

    if not w:
        sheet.note("centroids-coincide")
    elif not b:
        linear.conclude(sheet, data, w, b)
    else:
        scaled_w, scaled_b = sheet.let("normalised.w", w / abs(b)), sheet.let("normalised.b", b / abs(b))

        def also_normalised(x: Named, _: Expr) -> None:
            sheet.let("normalised_score", scaled_w @ x + scaled_b)

        linear.conclude(sheet, data, w, b, per_point=also_normalised)


def centroids(sheet: Sheet, data: Dataset) -> list[Named]:
    found = []
    for name, is_positive, samples in zip(CENTROIDS, (True, False), data.split()):
        found.append(sheet.let(name, mean(sample.x for sample in samples)))
        sheet.emit(CentroidComputed(data.class_of(is_positive), tuple(sample.row for sample in samples), found[-1]))
    return found


def _sum_not_mean(moment: Moment) -> Iterator[Quantity]:
    if moment.name in CENTROIDS and moment.working is not None:
        yield moment.working.args[0].value


def _divided_by_all_rows(moment: Moment) -> Iterator[Quantity]:
    if moment.name in CENTROIDS and moment.working is not None:
        yield (moment.working.args[0] / len(moment.data.rows)).value


MISTAKES = (Mistake("sum-not-mean", _sum_not_mean), Mistake("divided-by-all-rows", _divided_by_all_rows))

METHOD = Method(
    "centroid",
    "The boundary halfway between the two classes' centroids",
    Options,
    centroid,
    {
        **CENTROIDS,
        "direction": "the vector from the positive centroid to the negative one",
        "midpoint": "the point halfway between the centroids",
        "normalised.w": "the weights divided by |b|",
        "normalised.b": "the bias divided by |b|",
        "rowI.normalised_score": "the score of row I divided by |b|",
        "queryQ.normalised_score": "the score of query Q divided by |b|",
        **linear.VALUES,
    },
    Marking(
        lambda _: [*CENTROIDS, "midpoint", "w", "b", "queryQ.score", "queryQ.class"], MISTAKES, {"w": positive_multiple}
    ),
)
