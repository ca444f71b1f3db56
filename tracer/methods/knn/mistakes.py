"""How students get nearest neighbors wrong."""

from collections.abc import Iterator
from itertools import combinations, islice

from tracer.authoring import Mistake, Moment, number
from tracer.core.arrays import Quantity
from tracer.methods.knn.options import KnnOptions


def _root_omitted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "distance" and moment.working is not None and moment.working.op in ("sqrt", "root"):
        yield moment.working.args[0].value


def _tie_broken_otherwise(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "neighbors":
        distances = {row: moment.here("distance", row=row) for row in range(1, len(moment.data.rows) + 1)}
        tied = [row for row in distances if distances[row] == distances[moment.value[-1]]]
        sure = tuple(row for row in moment.value if row not in tied)
        for chosen in islice(combinations(tied[::-1], moment.seen["k"] - len(sure)), 20):
            if set(sure + chosen) != set(moment.value):
                yield sure + chosen
    elif moment.name == "class":
        votes = dict(zip(moment.data.classes, moment.here("votes")))
        yield from (label for label in votes if label != moment.value and votes[label] == votes[moment.value])


def _lengths_omitted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "similarity" and moment.working is not None:
        yield moment.working.args[0].value


def _similarity_as_distance(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "distance" and moment.options.metric == "cosine":
        yield moment.here("similarity")


def _weight_not_inverted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "weight" and moment.is_calculated:
        yield 1 / number(moment.value)


def _not_divided_by_weights(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "value" and moment.working is not None and moment.working.op == "divide":
        yield moment.working.args[0]
        yield moment.working.args[0] / len(moment.here("neighbors"))


def _own_neighbor(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "neighbors" and moment.options.distances:
        query = moment.data.queries[moment.at["query"] - 1]
        own = (row for row, x in enumerate(moment.data.rows, start=1) if x == query and row not in moment.value)
        yield from ((row, *moment.value[:-1]) for row in own)


_ALWAYS = [
    Mistake("root-omitted", _root_omitted, only_as_an_answer=True),
    Mistake(
        "wrong-metric",
        options=[{"metric": name, "p": None} for name in ("euclidean", "manhattan", "chebyshev", "hamming")],
    ),
    Mistake("tie-ignored", _tie_broken_otherwise, options=[{"distance_ties": "all"}]),
    Mistake("lengths-omitted", _lengths_omitted),
    Mistake("similarity-as-distance", _similarity_as_distance),
    Mistake("weight-not-inverted", _weight_not_inverted),
    Mistake("not-divided-by-weights", _not_divided_by_weights),
    Mistake("own-neighbor", _own_neighbor),
]
_OTHER_WEIGHTS = [{"weights": name} for name in ("uniform", "distance", "squared-distance")]


def mistakes(options: KnnOptions) -> list[Mistake]:
    """Nobody weights a vote unasked."""
    return [*_ALWAYS, Mistake("wrong-weights", options=_OTHER_WEIGHTS)] if options.falloff else _ALWAYS
