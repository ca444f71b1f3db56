"""How students get nearest neighbors wrong."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice

from tracer.authoring import Mistake, Moment
from tracer.core.arrays import Quantity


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
        votes = Counter(moment.data.labels[row - 1] for row in moment.here("neighbors"))
        yield from (label for label in votes if label != moment.value and votes[label] == votes[moment.value])


MISTAKES = [
    Mistake("root-omitted", _root_omitted),
    Mistake(
        "wrong-metric",
        options=[{"metric": name, "p": None} for name in ("euclidean", "manhattan", "chebyshev", "hamming")],
    ),
    Mistake("tie-ignored", _tie_broken_otherwise, options=[{"distance_ties": "all"}]),
]
