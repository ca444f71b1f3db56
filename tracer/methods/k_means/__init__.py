"""k-means: give each row to its nearest centre, move each centre to the mean of its rows, and repeat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tracer.authoring import Caveat, Data, Dataset, Event, Expr, Sheet, method, number, stack, total
from tracer.core import arrays
from tracer.core.expr import Named
from tracer.methods.k_means import clusters, versions
from tracer.methods.k_means.clusters import Assignment, distance, least
from tracer.methods.k_means.mistakes import MISTAKES
from tracer.methods.k_means.options import KMeansOptions, check, starting_rows
from tracer.methods.k_means.values import VALUES, asked
from tracer.methods.shared.by_hand.factors import factor_first, let_quotient
from tracer.methods.shared.distances import squared_distance

BY_HAND = 60  # rows; of a longer table, only the first few have their distances written down
FIRST_FEW = 8
MOST_CLASSES = 10  # to set against the clusters; more labels than this are names or numbers


@dataclass(frozen=True)
class CentresPlaced(Event):
    centres: Expr
    rows: tuple[int, ...]  # at which they stand, if they do
    members: tuple[tuple[int, ...], ...]  # of each cluster, if a first partition is given


@dataclass(frozen=True)
class RoundEnded(Event):
    members: tuple[tuple[int, ...], ...]
    switched: tuple[int, ...]  # the rows that have changed cluster
    is_settled: bool
    before: Expr
    after: Named
    sse: Expr


@dataclass(frozen=True)
class ClustersCompared(Event):
    classes: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]  # for each cluster, its rows of each class


@method(
    "k-means",
    summary="k-means clustering, round by round",
    data=Data.UNLABELLED,
    options=KMeansOptions,
    starting_options={"k": 2},
    values=VALUES,
    ask=asked,
    notes=[Caveat(code, is_a="outcome") for code in ("centre-tie", "empty-cluster", "not-converged")],
    mistakes=MISTAKES,
    trivial=versions.leaves_one_cluster,
    solving=lambda data: 40 * len(data.rows),  # each recorded step holds a distance to every centre
    effort=["rounds"],
    degenerate=versions.lopsided,
    draw=versions.draw_start,
)
def k_means(sheet: Sheet, data: Dataset, options: KMeansOptions) -> None:
    check(data, options)
    centres, assignment = start(sheet, data, options), tuple(options.assignment or ())

    for round in sheet.rounds(options.max_rounds):
        with sheet.at(round=round):
            before = assignment
            assignment, old = assign(sheet, nearest(sheet, data.rows, centres, before, options), centres)
            centres = move(sheet, data.rows, old, before, assignment)
            review(sheet, data.rows, before, assignment, old, centres)
        if clusters.are_alike(assignment, before):
            break
    else:
        sheet.note("not-converged")
    sheet.decide("rounds", round)

    final, centres = assign(sheet, assignment, centres)
    centres = move(sheet, data.rows, centres, assignment, final)
    measure(sheet, data.rows, final, centres)
    if 1 < len(data.classes) <= MOST_CLASSES:
        compare(sheet, data, final, len(centres))
    for query in data.queries:
        with sheet.at(**query.at):
            place(sheet, query, centres, options.metric)


def start(sheet: Sheet, data: Dataset, options: KMeansOptions) -> Expr:
    rows = starting_rows(data, options)
    if options.assignment:
        centres = let_quotient(sheet, "start", clusters.means(data.rows, options.assignment))
    elif options.centres:
        centres = Named("start", number(options.centres).value)
    else:
        points = [data.rows[row - 1] for row in rows]
        centres = Named("start", stack(points).value, drifted=any(x.drifted for x in points))
    members = clusters.members(options.assignment, len(centres)) if options.assignment else ()
    sheet.emit(CentresPlaced(centres, rows, members))
    return centres


def nearest(
    sheet: Sheet, rows: Sequence[Named], centres: Expr, before: Assignment, options: KMeansOptions
) -> Assignment:
    joined, ties = [], []
    for row, x in enumerate(rows, start=1):
        with sheet.at(row=row):
            if len(rows) <= BY_HAND or row <= FIRST_FEW or sheet.wants("distances"):
                tied = least(sheet.let("distances", stack(distance(x, c, options.metric) for c in centres)))
            else:
                tied = clusters.closest(x, centres, options.metric)
        stays = options.ties == "stay" and before and before[row - 1] in tied
        joined.append(before[row - 1] if stays else tied[0])
        if tied[1:]:
            ties.append((row, tied, joined[-1]))
    if ties:
        sheet.note("centre-tie", ties=ties)
    return tuple(joined)


def assign(sheet: Sheet, found: Assignment, centres: Expr) -> tuple[Assignment, Expr]:
    """The clusters as they are written down, which may be in another order, and the centres in that order."""
    assignment = sheet.decide("assignment", found)
    if sheet.wants("clusters"):
        sets = tuple(filter(None, clusters.members(assignment, len(centres))))
        if (written := sheet.decide("clusters", sets)) != sets:
            assignment = clusters.from_sets(written, assignment, len(centres))
    return assignment, clusters.renumbered(centres, found, assignment)


def move(sheet: Sheet, rows: Sequence[Named], centres: Expr, before: Assignment, assignment: Assignment) -> Named:
    if clusters.are_alike(assignment, before):
        return sheet.let("centres", centres, routes=lambda: [factor_first(clusters.means(rows, assignment, centres))])
    if empty := [cluster for cluster in range(1, len(centres) + 1) if cluster not in assignment]:
        sheet.note("empty-cluster", clusters=empty)
    return let_quotient(sheet, "centres", clusters.means(rows, assignment, centres))


def review(sheet: Sheet, rows: Sequence[Named], before: Assignment, now: Assignment, old: Expr, new: Named) -> None:
    if sheet.wants("sse"):
        sheet.let("sse", total(map(squared_distance, rows, clusters.own_centres(rows, now, new))))
    if not sheet.is_heard:
        return
    errors = [arrays.subtract(x.value, new.value[cluster - 1]) for x, cluster in zip(rows, now)]
    sse = Named("sse", arrays.total(map(arrays.dot, errors, errors)), sheet.place, drifted=new.drifted)
    switched = tuple(row for row, (was, joins) in enumerate(zip(before, now), start=1) if was != joins)
    sheet.emit(RoundEnded(clusters.members(now, len(new)), switched, clusters.are_alike(now, before), old, new, sse))


def measure(sheet: Sheet, rows: Sequence[Named], assignment: Assignment, centres: Expr) -> None:
    squares = []
    for x, centre in zip(rows, clusters.own_centres(rows, assignment, centres)):
        with sheet.at(**x.at):
            squares.append(sheet.let("squared_distance", squared_distance(x, centre)))
    sheet.let("sse", total(squares))


def compare(sheet: Sheet, data: Dataset, assignment: Assignment, k: int) -> None:
    found = Counter(zip(assignment, data.labels))
    counts = tuple(tuple(found[cluster, label] for label in data.classes) for cluster in range(1, k + 1))
    sheet.emit(ClustersCompared(data.classes, counts))


def place(sheet: Sheet, query: Expr, centres: Expr, metric: str) -> None:
    tied = least(sheet.let("distances", stack(distance(query, centre, metric) for centre in centres)))
    sheet.decide("cluster", tied[0])
    if tied[1:]:
        sheet.note("centre-tie", ties=[(None, tied, tied[0])])
