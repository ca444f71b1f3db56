"""How neighbors are measured and counted."""

from typing import Literal

from pydantic import Field

from tracer.authoring import Count, Dataset, InputError, Number, option
from tracer.core.errors import counted
from tracer.methods.shared import selection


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


def check(data: Dataset, options: KnnOptions) -> None:
    data.require_rows()
    if options.metric != "hamming" and any(isinstance(cell, str) for x in data.rows + data.queries for cell in x.value):
        raise InputError('words have no such distance. Set metric = "hamming".', option("metric"))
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
