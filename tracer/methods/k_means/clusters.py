"""Distances, means, and the ways in which one set of clusters can be numbered."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from tracer.authoring import Expr, UndefinedError, mean, norm, stack
from tracer.core.arrays import Matrix, Vector
from tracer.core.numbers import same
from tracer.methods.shared import distances
from tracer.methods.shared.by_hand.roots import has_roots, roughly

Assignment: TypeAlias = tuple[int, ...]  # each row's cluster, from 1


def distance(x: Expr, centre: Expr, metric: str) -> Expr:
    if metric != "euclidean":
        return distances.distance(x, centre, metric)
    return norm(roughly(x) - roughly(centre) if has_roots(x) or has_roots(centre) else x - centre)


def least(lengths: Expr) -> list[int]:
    """The clusters at the least distance: one, unless there is a tie."""
    shortest = min(lengths.value)
    return [cluster for cluster, d in enumerate(lengths.value, start=1) if d is shortest or same(d, shortest)]


def closest(x: Expr, centres: Expr, metric: str) -> list[int]:
    """The same, with no root taken, as exact roots are slow and change no order."""
    rootless = "squared-euclidean" if metric == "euclidean" else metric
    near = _may_be_closest(x.value, centres.value, metric)
    if len(near) == 1:
        return near
    return [near[place - 1] for place in least(stack(distance(x, centres[j - 1], rootless) for j in near))]


def _may_be_closest(x: Vector, centres: Matrix, metric: str) -> list[int]:
    """By floats, with room for their noise."""
    point = [*map(float, x)]
    gaps = ([abs(a - float(b)) for a, b in zip(point, centre)] for centre in centres)
    lengths = [sum(g) if metric == "manhattan" else max(g) if metric == "chebyshev" else math.hypot(*g) for g in gaps]
    reach = min(lengths) * (1 + 1e-6) + 1e-9 * max(map(abs, point)) + 1e-5
    return [cluster for cluster, length in enumerate(lengths, start=1) if length <= reach]


def members(assignment: Sequence[int], k: int) -> tuple[tuple[int, ...], ...]:
    rows = range(1, len(assignment) + 1)
    return tuple(tuple(row for row in rows if assignment[row - 1] == cluster) for cluster in range(1, k + 1))


def means(rows: Sequence[Expr], assignment: Sequence[int], old: Expr | None = None) -> Expr:
    """A cluster with no rows keeps its old centre."""
    groups = members(assignment, max(assignment) if old is None else len(old))
    centres = []
    for j, group in enumerate(groups):
        points = [rows[row - 1] for row in group]
        if old is not None and not points:
            centres.append(old[j])
        else:
            centres.append(mean(points) if points[1:] else points[0])
    return stack(centres)


def are_alike(a: Sequence[int], b: Sequence[int]) -> bool:
    """Whether two assignments group the rows in one way, whatever they call the groups."""
    return len(a) == len(b) and len(set(zip(a, b))) == len(set(a)) == len(set(b))


def renumbered(centres: Expr, old: Assignment, new: Assignment) -> Expr:
    """The centres in the order of the new numbers, if numbers are all that has changed."""
    if old == new or not are_alike(old, new):
        return centres
    numbers, was = range(1, len(centres) + 1), dict(zip(new, old))
    empty = (cluster for cluster in numbers if cluster not in old)
    return stack(centres[(was.get(cluster) or next(empty)) - 1] for cluster in numbers)


def from_sets(sets: Sequence[Sequence[int]], like: Assignment, k: int) -> Assignment:
    """Each row's cluster. A set takes the number that most of its rows have in `like`, if that tells them apart."""
    if sorted(row for rows in sets for row in rows) != list(range(1, len(like) + 1)) or len(sets) > k:
        raise UndefinedError("doesn't put each row in one cluster")
    known = ([like[row - 1] for row in rows] for rows in sets)
    numbers = [max(each, key=each.count) for each in known]
    distinct = numbers if len(set(numbers)) == len(sets) else range(1, k + 1)
    cluster_of = {row: cluster for cluster, rows in zip(distinct, sets) for row in rows}
    return tuple(cluster_of[row] for row in sorted(cluster_of))


def places_in(listed: Matrix, centres: Matrix) -> list[int]:
    """Where each centre stands in a list that may have them rounded, and in another order."""
    places = list(range(len(listed)))
    nearest = [min(places, key=lambda j: math.dist(listed[j], centre)) for centre in centres]
    return nearest if sorted(nearest) == places else places


def own_centres(rows: Sequence[Expr], assignment: Assignment, centres: Expr) -> list[Expr]:
    """The centre of each row's cluster, even if the centres are listed in another order than the clusters."""
    ordered = [centres[j] for j in places_in(centres.value, means(rows, assignment, centres).value)]
    return [ordered[cluster - 1] for cluster in assignment]
