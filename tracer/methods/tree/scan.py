"""A large table's splits in floats: which are worth working out exactly, and how much work the whole tree will be."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy

from tracer.methods.shared.conditions import Column
from tracer.methods.tree.candidates import MOST_WORKED, smaller_groups
from tracer.methods.tree.options import TreeOptions
from tracer.methods.tree.table import Table

Array: TypeAlias = Any


class Scan:
    def __init__(self, table: Table, options: TreeOptions) -> None:
        self._table, self._options = table, options
        self._outcomes = numpy.array(table.targets or table.labels, dtype=float if table.targets else int)
        self._ranks = {column.number: _ranks(column) for column in table.columns}
        self._groups = cache(self._memberships)
        self._best: dict[tuple[int, bytes], list[int]] = {}  # the exact tree asks again what the rough one did

    def best(self, column: Column, rows: Sequence[int]) -> list[int]:
        """The places, among a feature's candidates, of those that may be the best."""
        array = numpy.array(rows)
        return self._best.get((column.number, array.tobytes())) or _least(self._costs(column, array)[0])

    def splits(self) -> Iterator[tuple[int, int]]:
        """Grows the tree roughly, and gives the branches and the rows of each split that it scores."""
        options, nodes = self._options, [(numpy.arange(self._table.size), 0)]
        for rows, depth in nodes:
            if depth == options.depth_limit or len(rows) < options.min_rows or not numpy.ptp(self._outcomes[rows]):
                continue
            found = [split for column in self._table.columns if (split := self._split(column, rows))]
            for _, branch_of, scorings in found:
                yield from [(int(branch_of.max()) + 1, len(rows))] * scorings
            if found:
                _, branch_of, _ = found[_least(numpy.array([cost for cost, *_ in found]))[0]]
                nodes += [(rows[branch_of == branch], depth + 1) for branch in range(branch_of.max() + 1)]

    def _split(self, column: Column, rows: Array) -> tuple[float, Array, int] | None:
        """A feature's best split: what it costs, each row's branch, and how many scorings it takes to settle."""
        costs, value_of = self._costs(column, rows)
        if not value_of.any():
            return None
        best, *tied = self._best[column.number, rows.tobytes()] = _least(costs)
        scorings = len(tied) + 2 if tied else 1  # each of those that tie, and then the one that is taken
        if not column.words:
            branch_of = (value_of > best).astype(int)
        elif self._options.splits == "binary":
            branch_of = self._groups(column.number, int(value_of.max()) + 1)[best][value_of]
        else:
            branch_of = value_of
        if self._options.criterion != "gain-ratio":
            return costs[best], branch_of, scorings
        gain = self._cost(numpy.bincount(self._outcomes[rows])) - costs[best]
        return -gain / self._cost(numpy.bincount(branch_of)), branch_of, scorings

    def _costs(self, column: Column, rows: Array) -> tuple[Array, Array]:
        """What each candidate leaves of the impurity, and each row's place among the values that are present."""
        values, value_of = numpy.unique(self._ranks[column.number][rows], return_inverse=True)
        outcomes, classes = self._outcomes[rows], len(self._table.classes)
        if classes:
            tallies = numpy.bincount(value_of * classes + outcomes, minlength=len(values) * classes)
            tallies = tallies.reshape(-1, classes)
        else:
            tallies = numpy.array([numpy.bincount(value_of), numpy.bincount(value_of, outcomes - outcomes.mean())]).T
        if len(values) == 1 or (column.words and self._options.splits == "multiway"):
            return self._cost(tallies).sum(keepdims=True), value_of
        firsts = self._groups(column.number, len(values)) @ tallies if column.words else tallies.cumsum(0)[:-1]
        return self._cost(firsts) + self._cost(tallies.sum(0) - firsts), value_of

    def _memberships(self, feature: int, words: int) -> Array:
        groups = smaller_groups(self._table.columns[feature - 1], range(words))
        return numpy.array([[word in group for word in range(words)] for group in groups], dtype=int)

    def _cost(self, tallies: Array) -> Array:
        """Each branch's size times its impurity, but for a factor or a term that all candidates share."""
        if self._options.is_regression:
            return -(tallies[:, 1] ** 2) / tallies[:, 0]
        sizes = tallies.sum(-1)
        if self._options.criterion == "error":
            return sizes - tallies.max(-1)
        if self._options.criterion == "gini":
            return sizes - (tallies**2).sum(-1) / sizes
        n_log_n = _n_log_n(self._table.size)
        return n_log_n[sizes] - n_log_n[tallies].sum(-1)


def _ranks(column: Column) -> Array:
    rank_of = {value: rank for rank, value in enumerate(column.values(range(len(column.cells))))}
    return numpy.array([rank_of[cell] for cell in column.cells])


@cache
def _n_log_n(most: int) -> Array:
    counts = numpy.arange(most + 1)
    return counts * numpy.log(counts.clip(1))


def _least(costs: Array) -> list[int]:
    """The places of the least, and of the first few that only rounding may keep from it."""
    least = costs.min()
    places: list[int] = numpy.flatnonzero(costs <= least + 1e-9 * abs(least) + 1e-18)[:MOST_WORKED].tolist()
    return places
