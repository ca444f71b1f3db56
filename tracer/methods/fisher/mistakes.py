"""How students get Fisher's discriminant wrong."""

from collections.abc import Iterator

from tracer.authoring import Mistake, Moment
from tracer.core.arrays import Quantity, entrywise, identity, matmul
from tracer.core.numbers import divide
from tracer.methods.shared.linear import centroids


def _inverse_omitted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "inverse":
        yield from (identity(len(moment.value)), moment.seen["within"])
    elif moment.name == "w":
        yield from (moment.seen["difference"], matmul(moment.seen["within"], moment.seen["difference"]))


def _inverted_entry_by_entry(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "inverse":
        yield entrywise(lambda entry: entry and divide(1, entry))(moment.seen["within"])


MISTAKES = [
    *centroids.MISTAKES,
    Mistake("scatter-scale", options=[{"scatter": how} for how in ("sum", "per-class", "mean", "pooled", "sample")]),
    Mistake("inverse-omitted", _inverse_omitted),
    Mistake("inverse-elementwise", _inverted_entry_by_entry),
]
