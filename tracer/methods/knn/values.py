"""The values of nearest neighbors, what to ask, and what spoils a question."""

from collections.abc import Iterator

from tracer.authoring import Kind, Run, Value
from tracer.methods.knn.options import KnnOptions
from tracer.methods.shared import assess, selection

VALUES = [
    Value("k", Kind.COUNT, "the k that is used", choices=lambda data, _: range(1, len(data.rows) + 1)),
    *selection.values("k", "number of mistakes"),
    Value("queryQ.rowI.distance", Kind.NUMBER, "the distance from query Q to row I"),
    Value("queryQ.neighbors", Kind.ROWS, "the rows nearest to query Q, nearest first"),
    *assess.QUERY_VALUES,
]


def asked(options: KnnOptions) -> list[str]:
    chosen = ["cv_errors", "k"] if len(options.k) > 1 else []
    return [*chosen, "queryQ.rowI.distance", "queryQ.neighbors", "queryQ.class"]


def unsettled_order(run: Run) -> Iterator[str]:
    """Neighbors at one distance have no order, which matters unless the question is about a tie."""
    for query in range(1, len(run.data.queries) + 1) if "distance-tie" not in run.notes else ():
        distances = [run[f"query{query}.row{row}.distance"] for row in run.get(f"query{query}.neighbors", ())]
        yield from ["two neighbors are equally near"] * (len(distances) - len(set(distances)))
