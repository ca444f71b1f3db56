"""k nearest neighbors: measure the distance to every row, take the k nearest, and let them vote."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from tracer.authoring import (
    Caveat,
    Data,
    Dataset,
    Event,
    Expr,
    Sheet,
    UndefinedError,
    maximum,
    method,
    number,
    sqrt,
    total,
)
from tracer.core.expr import Named, root
from tracer.methods.knn.mistakes import MISTAKES
from tracer.methods.knn.options import KnnOptions, check
from tracer.methods.knn.values import VALUES, asked, unsettled_order
from tracer.methods.shared import assess, selection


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
class VotesCounted(Event):
    votes: Mapping[str, int]  # most first
    winner: str | None


@method(
    "knn",
    summary="k nearest neighbors, for any number of classes",
    data=lambda options: Data.CATEGORICAL if options.metric == "hamming" else Data.LABELLED,
    options=KnnOptions,
    values=VALUES,
    ask=assess.asking(asked),
    notes=[Caveat("distance-tie"), Caveat("vote-tie")],
    mistakes=MISTAKES,
    degenerate=unsettled_order,
)
def knn(sheet: Sheet, data: Dataset, options: KnnOptions) -> None:
    check(data, options)
    k = sheet.decide("k", choose_k(sheet, data, options))

    def classify(query: Named) -> str | None:
        distances = {}
        for row, x in enumerate(data.rows, start=1):
            with sheet.at(row=row):
                distances[row] = sheet.let("distance", distance(query, x, options))
                sheet.emit(DistanceMeasured(distances[row]))

        neighbors = sheet.decide("neighbors", nearest(sheet, distances, k, options))
        for rank, row in enumerate(neighbors, start=1):
            sheet.emit(NeighborFound(rank, row, data.labels[row - 1], distances[row]))
        return vote(sheet, [data.labels[row - 1] for row in neighbors], options)

    assess.classify_queries(sheet, data, classify, tuple(dict.fromkeys(data.classes + data.query_labels)))


def choose_k(sheet: Sheet, data: Dataset, options: KnnOptions) -> int:
    scratch = Sheet()  # the held-out rows' ties and votes aren't part of the handout

    @cache
    def closest(row: int, held_out: range) -> dict[int, Expr]:
        """The rows that could be neighbors under any k. Floats find them quickly; exact distances rank them."""
        others = [other for other in range(len(data.rows)) if other not in held_out]
        rough = {other: float(distance(approximate[row], approximate[other], options)) for other in others}
        reach = sorted(rough.values())[max(options.k) - 1] * (1 + 1e-6) + 1e-9 * scale
        return {other: distance(data.rows[row], data.rows[other], options) for other in others if rough[other] <= reach}

    def mistakes(k: int, held_out: range) -> int:
        labels = ([data.labels[i] for i in nearest(scratch, closest(row, held_out), k, options)] for row in held_out)
        return sum(vote(scratch, near, options) != data.labels[row] for row, near in zip(held_out, labels))

    has_words = options.metric == "hamming"
    approximate = data.rows if has_words else [number(tuple(map(float, x.value))) for x in data.rows]
    scale = 0 if has_words else max(abs(entry) for x in approximate for entry in x.value)
    return selection.choose(sheet, "k", options.k, len(data.rows), options.folds, mistakes)


def distance(u: Expr, v: Expr, options: KnnOptions) -> Expr:
    if options.metric == "hamming":
        return total(int(a != b) for a, b in zip(u.value, v.value))
    differences = list(u - v)
    match options.metric, options.p:
        case "manhattan", _:
            return total(map(abs, differences))
        case "chebyshev", _:
            return maximum(*map(abs, differences))
        case "minkowski", p if p:
            return root(total(abs(difference) ** p for difference in differences), p)
    return sqrt(total(difference**2 for difference in differences))


def nearest(sheet: Sheet, distances: Mapping[int, Expr], k: int, options: KnnOptions) -> tuple[int, ...]:
    ranking = sorted(distances, key=lambda row: distances[row].value)
    last = distances[ranking[k - 1]]
    tied = [row for row in ranking if distances[row].value == last.value]
    if left_out := [row for row in tied if row not in ranking[:k]]:
        sheet.note("distance-tie", rows=tied, left_out=left_out, distance=last, rule=options.distance_ties)
    return tuple(ranking[:k] + (left_out if options.distance_ties == "all" else []))


def vote(sheet: Sheet, labels: list[str], options: KnnOptions) -> str | None:
    """The commonest of the neighbors' labels, which are given nearest first."""
    if not labels:
        raise UndefinedError("has no neighbors to vote")
    votes = dict(Counter(labels).most_common())  # equal counts stay in order of appearance
    leaders = [label for label, count in votes.items() if count == max(votes.values())]
    winner = leaders[0] if len(leaders) == 1 or options.vote_ties == "nearest" else None
    if len(leaders) > 1:
        sheet.note("vote-tie", classes=leaders, votes=votes[leaders[0]], winner=winner)
    sheet.emit(VotesCounted(votes, winner))
    return winner
