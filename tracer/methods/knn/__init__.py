"""k nearest neighbors: measure the distance to every row, take the k nearest, and let them vote."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import Field

from tracer.authoring.data import Dataset
from tracer.authoring.options import Count, Method, Number, option
from tracer.core.errors import InputError, counted
from tracer.core.expr import Expr, Named, maximum, number, root, sqrt, total
from tracer.core.sheet import Event, Sheet
from tracer.methods.knn.marking import MARKING
from tracer.methods.shared import assess, selection


class KnnOptions(selection.FoldOptions):
    k: selection.OneOrMore[Count] = Field([1], description="How many neighbors vote. A list is cross-validated.")
    metric: Literal["euclidean", "manhattan", "minkowski", "chebyshev", "hamming"] = Field(
        "euclidean", description="How distance is measured. With hamming, features may be words."
    )
    p: Number | None = Field(None, description="The power of the minkowski metric, from 1 to 20.")
    distance_ties: Literal["first", "all"] = Field(
        "first", description="When rows tie for the last place: take the earlier row, or all of them."
    )
    vote_ties: Literal["nearest", "none"] = Field(
        "nearest", description="When the vote ties: take the tied class with the nearest member, or give no class."
    )

    @property
    def takes_words(self) -> bool:
        return self.metric == "hamming"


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


def knn(sheet: Sheet, data: Dataset, options: KnnOptions) -> None:
    _check(data, options)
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

    approximate = data.rows if options.takes_words else [number(tuple(map(float, x.value))) for x in data.rows]
    scale = 0 if options.takes_words else max(abs(entry) for x in approximate for entry in x.value)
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
    votes = dict(Counter(labels).most_common())  # equal counts stay in order of appearance
    leaders = [label for label, count in votes.items() if count == max(votes.values())]
    winner = leaders[0] if len(leaders) == 1 or options.vote_ties == "nearest" else None
    if len(leaders) > 1:
        sheet.note("vote-tie", classes=leaders, votes=votes[leaders[0]], winner=winner)
    sheet.emit(VotesCounted(votes, winner))
    return winner


def _check(data: Dataset, options: KnnOptions) -> None:
    data.require_rows()
    size = len(data.rows)
    if (k := max(options.k)) > size:
        raise InputError(f"k is {k}, but the data has {counted(size, 'row')}. Use {size} or less.", option("k"))
    if options.k[1:] and k > (left := size - len(selection.blocks(size, options.folds)[0])):
        fault = f"k is {k}, but cross-validation leaves only {counted(left, 'row')} to vote."
        raise InputError(f"{fault} Use {left} or less.", option("k"))
    if not data.queries and not options.k[1:]:
        raise InputError("kNN needs a point to classify. Add `queries` to the problem file, or use --query.", "queries")
    if options.metric != "minkowski" and options.p is not None:
        raise InputError('p belongs to one metric only. Set metric = "minkowski", or remove p.', option("p"))
    if options.metric == "minkowski" and (options.p is None or not 1 <= options.p <= 20):
        mend = 'Set p from 1 to 20. For p = 0 use metric = "hamming", and for p = ∞ "chebyshev".'
        raise InputError(f"the minkowski metric needs its power. {mend}", option("p"))


METHOD = Method(
    "knn",
    "k nearest neighbors, for any number of classes",
    KnnOptions,
    knn,
    {
        **selection.values("k", "number of mistakes"),
        "queryQ.rowI.distance": "the distance from query Q to row I",
        "queryQ.neighbors": "the rows nearest to query Q, nearest first",
        **assess.QUERY_VALUES,
    },
    MARKING,
)
