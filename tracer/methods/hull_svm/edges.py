"""The sides of a convex hull, and the test of each. A side is called an edge, though it may be a face or an end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tracer.authoring import Event, Expr, Sheet, norm, number
from tracer.authoring.data import Sample
from tracer.core.arrays import Vector, dot, multiply
from tracer.core.expr import Named
from tracer.core.numbers import same
from tracer.methods.shared.linear.margins import HullFound
from tracer.solvers.hull import convex_hull
from tracer.solvers.linear import exactly, like
from tracer.solvers.memory import remembered


@dataclass(frozen=True)
class HullEdgeRejected(Event):
    """The other class is not wholly beyond the edge: its row `nearest` is on the edge's line, or on the near side."""

    rows: tuple[int, ...]
    nearest: int
    clearance: Named


@dataclass(frozen=True)
class HullEdgeKept(Event):
    rows: tuple[int, ...]
    nearest: int
    clearance: Named
    margin: Named


@dataclass(frozen=True)
class WidestEdgeChosen(Event):
    edge: int
    rows: tuple[int, ...]
    margin: Expr
    optimal: bool


@dataclass(frozen=True)
class Edge:
    rows: tuple[int, ...]
    normal: Vector  # points away from the edge's own class
    corner: Sample
    nearest: Sample  # the row of the other class that is least far beyond the edge


def hull_edges(sheet: Sheet, name: str, label: str, own: Sequence[Sample], other: Sequence[Sample]) -> Iterator[Edge]:
    """Condition 1: the sides of a class's hull are the lines that have the whole class on one side."""
    points = tuple(sample.x.value for sample in own)
    hull = remembered(convex_hull, exactly(points))
    corners = tuple(own[i].row for i in hull.corners)
    sheet.decide(name, tuple(sorted(corners)))
    sheet.emit(HullFound(label, corners, tuple(tuple(own[i].row for i in facet.corners) for facet in hull.facets)))

    for facet in hull.facets:
        rows, corner = tuple(sorted(own[i].row for i in facet.corners)), own[min(facet.corners)]
        normal = like(points, facet.normal)
        facings = [normal, multiply(-1, normal)] if facet.two_sided else [normal]
        edges = [Edge(rows, facing, corner, _least_far(other, facing)) for facing in facings]
        yield max(edges, key=_clearance)


def try_edge(sheet: Sheet, edge: Edge) -> Named | None:
    """Condition 2: the other class must lie wholly beyond the edge. If it does, give the edge's margin."""
    normal = sheet.let("normal", number(edge.normal))
    offset = sheet.let("offset", -(normal @ edge.corner.x))
    clearance = sheet.let("clearance", normal @ edge.nearest.x + offset)
    if clearance <= 0:
        sheet.emit(HullEdgeRejected(edge.rows, edge.nearest.row, clearance))
        return None
    margin = sheet.let("margin", clearance / norm(normal))
    sheet.emit(HullEdgeKept(edge.rows, edge.nearest.row, clearance, margin))
    return margin


def _least_far(samples: Sequence[Sample], direction: Vector) -> Sample:
    return min(samples, key=lambda sample: dot(direction, sample.x.value))


def _clearance(edge: Edge) -> float:
    return float(dot(edge.normal, (edge.nearest.x - edge.corner.x).value))


def name_widest(
    sheet: Sheet, edges: Sequence[Edge], candidates: Mapping[int, Named], margin: Named, gap: Vector
) -> None:
    """Say which candidate is the widest, and whether it reaches the true margin."""
    best = max(candidates, key=candidates.__getitem__, default=None)
    optimal = best is not None and _is_square_to(edges[best - 1], gap)
    if best is not None:
        sheet.emit(WidestEdgeChosen(best, edges[best - 1].rows, candidates[best], optimal))
    if not optimal:
        sheet.note("edge-method-not-optimal", best=candidates.get(best or 0), margin=margin)


def _is_square_to(edge: Edge, gap: Vector) -> bool:
    """The gap between the hulls comes from the data, so that rounding can't sway it."""
    return same(dot(edge.normal, gap) * dot(edge.normal, gap), dot(edge.normal, edge.normal) * dot(gap, gap))
