"""Choosing k from a list, by predicting held-out rows from the others."""

from collections.abc import Sequence
from functools import cache

from tracer.authoring import Dataset, Expr, Sheet, number, total
from tracer.core.numbers import Scalar
from tracer.methods.knn.distances import Table, distance
from tracer.methods.knn.options import KnnOptions
from tracer.methods.knn.voting import average, nearest, vote, weigh
from tracer.methods.shared.evaluation import selection


def choose_k(sheet: Sheet, data: Dataset, table: Table | None, targets: Sequence[Scalar], options: KnnOptions) -> int:
    if not options.k[1:]:
        return options.k[0]
    scratch, classes = Sheet(), data.classes  # the held-out rows' ties and votes aren't part of the handout
    rough = data.rows if options.takes_words else [number(tuple(map(float, x.value))) for x in data.rows]
    scale = 0 if options.takes_words else 1 + max(abs(entry) for x in rough for entry in x.value)

    @cache
    def closest(i: int, held_out: range) -> dict[int, Expr]:
        """The rows that could be neighbors under any k. Floats find them quickly; exact distances rank them."""
        others = [j for j in range(len(data.rows)) if j not in held_out]
        if table:
            return {j + 1: number(table.to(data.rows[i], j + 1)) for j in others}
        lengths = {j: float(distance(rough[i], rough[j], options)) for j in others}
        reach = sorted(lengths.values())[max(options.k) - 1] * (1 + 1e-6) + 1e-9 * scale
        return {j + 1: distance(data.rows[i], data.rows[j], options) for j in others if lengths[j] <= reach}

    def error(i: int, distances: dict[int, Expr], k: int) -> Expr | int:
        weights = weigh(scratch, {row: distances[row] for row in nearest(scratch, distances, k, options)}, options)
        if options.regression:
            return (average(scratch, weights, targets, options) - targets[i]) ** 2
        return int(vote(scratch, weights, data.labels, classes, options) != data.labels[i])

    def errors(k: int, held_out: range) -> Scalar:
        summed: Scalar = total(error(i, closest(i, held_out), k) for i in held_out).value
        return summed

    return selection.choose(sheet, "k", options.k, len(data.rows), options.folds, errors)
