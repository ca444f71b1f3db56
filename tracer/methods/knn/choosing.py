"""Choosing k from a list, by predicting held-out rows from the others."""

from collections.abc import Sequence
from functools import cache

from tracer.authoring import Dataset, Expr, InputError, Sheet, number, option, total
from tracer.core.expr import deferred
from tracer.core.numbers import Scalar
from tracer.methods.knn.distances import Table, distance
from tracer.methods.knn.options import KnnOptions
from tracer.methods.knn.voting import average, nearest, vote, weigh
from tracer.methods.shared.by_hand.roots import roughly
from tracer.methods.shared.evaluation import selection
from tracer.methods.shared.evaluation.rescaling import Rescaler

MOST_EXACT_WEIGHTS = 5000  # in the whole cross-validation, where each is 1 over a root


def choose_k(sheet: Sheet, data: Dataset, table: Table | None, targets: Sequence[Scalar], options: KnnOptions) -> int:
    if not options.k[1:]:
        return options.k[0]
    from tracer.methods.knn.screening import Screen, near_rows

    scratch, classes = Sheet(), data.classes  # the held-out rows' ties and votes aren't part of the handout
    source, rescaler = table or Screen(data, options), Rescaler(data)

    @cache
    def closest(i: int, held_out: range) -> dict[int, Expr]:
        """The rows that could be neighbors under any k. Floats find them quickly; exact distances rank them."""
        x = data.rows[i]
        if isinstance(source, Table):
            return {j + 1: number(source.to(x, j + 1)) for j in range(len(data.rows)) if j not in held_out}
        if options.metric != "hamming" and (scaling := rescaler.without(held_out)):
            if options.metric == "cosine" and any(row.value == scaling.shift for row in data.unscaled):
                fault = "standardised without the held-out rows, a row is 0 in every feature, and so has no cosine."
                raise InputError(f"{fault} Use another metric, or give one value of k.", option("metric"))
            rows, x = rescaler.in_floats(scaling), scaling.row(i)
            near = near_rows(rows, rows[i], max(options.k), held_out, options)
            return {j + 1: deferred(distance, x, scaling.row(j), options) for j in near}
        return {j + 1: deferred(distance, x, data.rows[j], options) for j in source.near(x, max(options.k), held_out)}

    def error(i: int, distances: dict[int, Expr], k: int) -> Expr | int:
        neighbors = {row: distances[row] for row in nearest(scratch, distances, k, options)}
        if options.falloff == 1 and len(data.rows) * sum(options.k) > MOST_EXACT_WEIGHTS:
            neighbors = {row: roughly(number(d.value)) for row, d in neighbors.items()}
        weights = weigh(scratch, neighbors, options)
        if options.regression:
            return (average(scratch, weights, targets, options) - targets[i]) ** 2
        return int(vote(scratch, weights, data.labels, classes, options) != data.labels[i])

    def errors(k: int, held_out: range) -> Scalar:
        summed: Scalar = total(error(i, closest(i, held_out), k) for i in held_out).value
        return summed

    return selection.choose(sheet, "k", options.k, len(data.rows), options.folds, errors)
