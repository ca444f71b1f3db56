"""k nearest neighbors: measure the distance to every row, take the k nearest, and let them vote."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tracer.authoring import Dataset, Event, Expr, Sheet, mean, method, stack
from tracer.core.expr import Named, deferred, unknown
from tracer.core.numbers import Scalar
from tracer.methods.knn.choosing import choose_k
from tracer.methods.knn.distances import Table, distance, redraw_table
from tracer.methods.knn.mistakes import mistakes
from tracer.methods.knn.options import KnnOptions, as_numbers, check, data_kind, has_regions
from tracer.methods.knn.values import NOTES, VALUES, asked, degenerate
from tracer.methods.knn.voting import average, nearest, vote, weigh
from tracer.methods.shared.distances import similarity
from tracer.methods.shared.evaluation import assess

FEW_ROWS = 200
MOST_DISTANCES = 10_000  # with more, later queries keep only their nearest rows'
MOST_KEPT = 20_000  # distances; if even those are more, only the queries that a handout may work keep any
MOST_WORKED = 25  # queries, in the fullest handout
RUNNERS_UP = 5  # the rows after the neighbors that a handout lists


@dataclass(frozen=True)
class DistanceMeasured(Event):
    distance: Expr


@dataclass(frozen=True)
class NeighborFound(Event):
    rank: int
    row: int
    label: str
    distance: Expr


@dataclass(frozen=True)
class TargetsRead(Event):
    """The rows' labels, as the numbers that a regression averages."""

    targets: Expr


@method(
    "knn",
    summary="k nearest neighbors, for any number of classes or for a number",
    data=data_kind,
    options=KnnOptions,
    values=VALUES,
    ask=asked,
    notes=NOTES,
    mistakes=mistakes,
    degenerate=degenerate,
    draw_table=redraw_table,
    draws_table=lambda options: options.distances is not None,
)
def knn(sheet: Sheet, data: Dataset, options: KnnOptions) -> None:
    check(data, options)
    table = Table(options.distances, data, options) if options.distances else None
    targets = as_numbers(data.labels) if options.regression else []
    k = sheet.decide("k", choose_k(sheet, data, table, targets, options))
    classes, predictions = data.classes, []
    rows_for = rows_to_measure(sheet, data, k, options)
    is_large = (len(data.rows) if table else k) * len(data.queries) > MOST_KEPT

    def predict(query: Named) -> str | None:
        is_unseen = is_large and query.at["query"] > MOST_WORKED
        with sheet.unrecorded(is_unseen):
            distances = measure(sheet, query, rows_for(query), table, options)
        own = table and table.own_row(query)
        others = {row: d for row, d in distances.items() if row != own}
        neighbors = sheet.decide("neighbors", nearest(sheet, others, k, options))
        with sheet.unrecorded(is_unseen):
            for rank, row in enumerate(neighbors, start=1):
                sheet.emit(NeighborFound(rank, row, data.labels[row - 1], distances[row]))
            weights = weigh(sheet, {row: distances[row] for row in neighbors}, options)

        if options.regression:
            predictions.append(average(sheet, weights, targets, options, is_unseen))
            return None
        return vote(sheet, weights, data.labels, classes, options, is_unseen)

    told_apart = () if options.regression else tuple(dict.fromkeys(classes + data.query_labels))
    assess.classify_queries(sheet, data, predict, told_apart)
    if options.regression and (squares := assess.score_predictions(sheet, data, predictions)):
        sheet.let("mse", mean(squares))
    describe(sheet, data, table, targets, options)


def rows_to_measure(sheet: Sheet, data: Dataset, k: int, options: KnnOptions) -> Callable[[Named], Iterable[Named]]:
    size = len(data.rows)
    if options.distances or size * len(data.queries) <= MOST_DISTANCES or not sheet.may_abridge():
        return lambda _: data.rows
    from tracer.methods.knn.screening import Screen

    near = Screen(data, options, options.round_steps).near
    in_full = MOST_WORKED if size <= FEW_ROWS else 1  # a handout may list all of a few rows
    return lambda x: data.rows if x.at["query"] <= in_full else [data.rows[i] for i in near(x, k + RUNNERS_UP)]


def measure(
    sheet: Sheet, query: Named, rows: Iterable[Named], table: Table | None, options: KnnOptions
) -> dict[int, Named]:
    distances, own = {}, table and table.own_row(query)
    for x in rows:
        row = x.at["row"]
        with sheet.at(row=row):
            if table:
                distances[row] = sheet.setting("distance", table.to(query, row))
            elif options.metric == "cosine":
                distances[row] = sheet.let("distance", 1 - sheet.let("similarity", similarity(query, x)))
            else:
                distances[row] = sheet.let("distance", deferred(distance, query, x, options))
            if row != own:
                sheet.emit(DistanceMeasured(distances[row]))
    return distances


def describe(sheet: Sheet, data: Dataset, table: Table | None, targets: list[Scalar], options: KnnOptions) -> None:
    """What the handout's tables and figures need, beside the working."""
    if table:
        sheet.emit(table.as_given)
    if targets:
        sheet.emit(TargetsRead(stack(targets)))
    if has_regions(data, options):
        width = len(data.features)
        both = list(unknown(2 * width))  # a place on the figure and a row, side by side
        sheet.define("distance", distance(stack(both[:width]), stack(both[width:]), options))
