"""The table of distances between clusters, and how each linkage fills in the line of a new one."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from heapq import heappop, heappush
from itertools import combinations
from typing import TypeAlias

from tracer.authoring import Expr, UndefinedError, maximum, mean, minimum, number, sqrt, stack
from tracer.core.numbers import same
from tracer.methods.hierarchical.options import HierarchicalOptions
from tracer.methods.shared.by_hand.roots import has_roots, roughly
from tracer.methods.shared.clustering.answers import Cluster
from tracer.methods.shared.clustering.points import BY_HAND
from tracer.methods.shared.distances import squared_distance

Pair: TypeAlias = tuple[Cluster, Cluster]

MOST_PAIRS = 64  # of points, that anyone would go through by hand
_OVER_PAIRS: dict[str, Callable[[Expr], Expr]] = {"single": minimum, "complete": maximum, "average": mean}


def joined(a: Cluster, b: Cluster) -> Cluster:
    return tuple(sorted(a + b))


class Table:
    """The clusters stand in the order of their first rows, by which they are known here."""

    def __init__(self, distances: Expr, rows: Sequence[Expr], options: HierarchicalOptions) -> None:
        self._start, self._rows, self.options = list(distances), rows, options
        self.is_long = len(distances) > BY_HAND and options.round_steps is None
        self.has_centres = options.is_geometric and bool(rows) and not self.is_long
        self._clusters: dict[int, Cluster] = {row: (row,) for row in range(1, len(distances) + 1)}
        self._centres = dict(enumerate(rows, start=1))
        self._links: dict[tuple[int, int], Expr] = {}  # those that merges have changed
        lines = distances.value
        self._sizes = {(a, b): float(lines[b - 1][a - 1]) for a, b in combinations(self._clusters, 2)}  # to compare
        self._heap = sorted((size, key) for key, size in self._sizes.items())  # it keeps sizes that have been replaced

    def _entry(self, key: tuple[int, int]) -> Expr:
        return self._links[key] if key in self._links else self._between(*key)

    def _between(self, a: int, b: int) -> Expr:
        """Two rows, by the lower half of the first table."""
        return self._start[max(a, b) - 1][min(a, b) - 1]

    @property
    def clusters(self) -> list[Cluster]:
        return list(self._clusters.values())

    @property
    def state(self) -> object:
        """Equal for two ways that have come to the same table."""
        return tuple(self._clusters.values()), tuple(self._sizes.values())

    def __getitem__(self, pair: Pair) -> Expr:
        return self._entry(_key(*pair))

    def others(self, a: Cluster, b: Cluster) -> list[Cluster]:
        return [cluster for first, cluster in self._clusters.items() if first not in (a[0], b[0])]

    def points(self, cluster: Cluster) -> list[Expr]:
        return [self._rows[row - 1] for row in cluster]

    def closest(self) -> list[Pair]:
        """The pairs at the least distance: one, unless there is a tie."""
        keys, bound = set(), math.inf
        while self._heap and self._heap[0][0] <= bound:
            size, key = heappop(self._heap)
            if self._sizes.get(key) == size:
                keys.add(key)
                bound = min(bound, size + 1e-9 * abs(size) + 1e-12)
        for key in keys:
            heappush(self._heap, (self._sizes[key], key))
        near = {key: self._entry(key).value for key in sorted(keys)}
        least = min(near.values())
        return [(self._clusters[i], self._clusters[j]) for (i, j), distance in near.items() if same(distance, least)]

    def pair_in(self, cluster: Cluster) -> Pair:
        rows = set(cluster)
        match [each for each in self._clusters.values() if not rows.isdisjoint(each)]:
            case [a, b]:
                return a, b
        raise UndefinedError("doesn't merge two clusters")

    def link(self, a: Cluster, b: Cluster, other: Cluster, centre: Expr | None) -> Expr:
        """The distance from a and b together, whose centroid may be known, to another cluster."""
        if centre is None:
            return self._from_table(a, b, self[a, other], self[b, other], len(other))
        square, n, m = squared_distance(centre, self._centres[other[0]]), len(a) + len(b), len(other)
        return self._rooted(number(2) * n * m / (n + m) * square if self.options.linkage == "ward" else square)

    def bare_links(self, a: Cluster, b: Cluster) -> Expr:
        """The whole new line at once, as numbers: nobody reads or redoes the working of a long run."""
        others = self.others(a, b)
        from_a, from_b = (number(tuple(self[each, other].value for other in others)) for each in (a, b))
        return number(self._from_table(a, b, from_a, from_b, number(tuple(map(len, others)))).value)

    def _from_table(self, a: Cluster, b: Cluster, from_a: Expr, from_b: Expr, k: int | Expr) -> Expr:
        """Lance and Williams's formulas, which need no centroids. The other cluster has k points."""
        match self.options.linkage:
            case "single":
                return minimum(from_a, from_b)
            case "complete":
                return maximum(from_a, from_b)
            case "average" if len(a) != len(b):
                return (_times(len(a), from_a) + _times(len(b), from_b)) / (len(a) + len(b))
            case "average" | "weighted":
                return (from_a + from_b) / 2
        distances = from_a, from_b, self[a, b]
        from_a, from_b, within = distances if self.options.is_squared else (each**2 for each in distances)
        i, j = len(a), len(b)
        if self.options.linkage == "ward":
            return self._rooted(((i + k) * from_a + (j + k) * from_b - _times(k, within)) / (i + j + k))
        return self._rooted((_times(i, from_a) + _times(j, from_b)) / (i + j) - _times(i * j, within) / (i + j) ** 2)

    def _rooted(self, square: Expr) -> Expr:
        return square if self.options.is_squared else sqrt(roughly(square) if has_roots(square) else square)

    def other_routes(self, a: Cluster, b: Cluster) -> Iterator[Expr]:
        """The new line from the distances between the points themselves, or from this table in place of centroids."""
        over = _OVER_PAIRS.get(self.options.linkage)
        others = self.others(a, b)
        if self.has_centres:
            yield stack(self.link(a, b, other, None) for other in others)
        elif over and len(a + b) * sum(map(len, others)) <= MOST_PAIRS:
            yield stack(over(stack(self._between(i, j) for i in a + b for j in other)) for other in others)

    def merge(self, a: Cluster, b: Cluster, distances: Iterable[Expr], centre: Expr | None = None) -> None:
        for other, distance in zip(self.others(a, b), distances):
            key = _key(a, other)
            self._links[key], self._sizes[key] = distance, float(distance)
            heappush(self._heap, (self._sizes[key], key))
        del self._clusters[b[0]]
        for other in self._clusters.values():
            del self._sizes[_key(b, other)]
        self._clusters[a[0]] = joined(a, b)
        if centre is not None:
            self._centres[a[0]] = centre

    def merge_unseen(self, a: Cluster, b: Cluster) -> None:
        """With no sheet to record the working."""
        centre = number(mean(self.points(a + b)).value) if self.has_centres else None
        self.merge(a, b, [number(self.link(a, b, other, centre).value) for other in self.others(a, b)], centre)

    def after(self, a: Cluster, b: Cluster) -> "Table":
        """A copy in which they are merged."""
        table = copy(self)
        table._clusters, table._centres = dict(self._clusters), dict(self._centres)
        table._links, table._sizes, table._heap = dict(self._links), dict(self._sizes), list(self._heap)
        table.merge_unseen(a, b)
        return table


def _key(a: Cluster, b: Cluster) -> tuple[int, int]:
    return (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])


def _times(count: int | Expr, distance: Expr) -> Expr:
    return distance if count == 1 else count * distance
