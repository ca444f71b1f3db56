"""The widest margin, found geometrically: try each side of the two convex hulls, then join their closest points.

A side is called an edge throughout, though with three features it is a face, and with one an end.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tracer.authoring.data import Dataset, Sample
from tracer.authoring.marking import Marking
from tracer.authoring.options import Method, Options
from tracer.core.arrays import Vector, dot, multiply
from tracer.core.errors import InputError
from tracer.core.expr import Expr, Named, norm, number, stack
from tracer.core.numbers import same
from tracer.core.sheet import Event, Sheet
from tracer.methods.shared import linear, margins
from tracer.solvers.hull import convex_hull
from tracer.solvers.linear import exactly, like
from tracer.solvers.memory import remembered

MOST_ROWS_IN_SPACE = 300


@dataclass(frozen=True)
class HullFound(Event):
    label: str
    corners: tuple[int, ...]  # rows; in the plane, in order round the hull
    sides: tuple[tuple[int, ...], ...]  # the rows at the corners of each edge or face, in order


@dataclass(frozen=True)
class HullEdgeRejected(Event):
    """The other class is not wholly beyond the edge: its row `nearest` is on the edge's line, or on the near side."""

    rows: tuple[int, ...]
    nearest: int
    clearance: Expr


@dataclass(frozen=True)
class HullEdgeKept(Event):
    rows: tuple[int, ...]
    nearest: int
    clearance: Expr
    margin: Expr


@dataclass(frozen=True)
class WidestEdgeChosen(Event):
    edge: int
    rows: tuple[int, ...]
    margin: Expr
    optimal: bool


@dataclass(frozen=True)
class _Edge:
    rows: tuple[int, ...]
    normal: Vector  # points away from the edge's own class
    corner: Sample
    nearest: Sample  # the row of the other class that is least far beyond the edge


def hull_svm(sheet: Sheet, data: Dataset, _: Options) -> None:
    if len(data.features) > 3 or (len(data.features) == 3 and len(data.rows) > MOST_ROWS_IN_SPACE):
        fault = f"hulls are worked with one or two features, or with three and up to {MOST_ROWS_IN_SPACE} rows."
        raise InputError(f'{fault} Choose fewer with `features`, or use method = "svm".', "[data]")
    pos, neg = data.split()
    edges = [
        *hull_edges(sheet, "hull.pos", data.class_of(True), pos, neg),
        *hull_edges(sheet, "hull.neg", data.class_of(False), neg, pos),
    ]
    edges.sort(key=lambda edge: edge.rows)

    candidates: dict[int, Named] = {}
    for count, edge in enumerate(edges, start=1):
        with sheet.at(edge=count):
            if (width := try_edge(sheet, edge)) is not None:
                candidates[count] = width
    sheet.decide("candidates", tuple(edges[count - 1].rows for count in candidates))
    sheet.decide("rejected", tuple(edge.rows for count, edge in enumerate(edges, start=1) if count not in candidates))
    sheet.let("candidate_margins", stack(candidates.values()))

    closest = margins.closest_points(sheet, pos, neg)
    if closest is None:
        return
    p, q = closest
    gap = sheet.let("gap", p - q)
    w = sheet.let("w", 2 / (gap @ gap) * gap)
    b = sheet.let("b", 1 - w @ p)
    margin = sheet.let("margin", 2 / norm(w))
    margins.rows_on_margin(sheet, data.samples(), lambda x: w @ x + b)

    best = max(candidates, key=lambda count: candidates[count].value, default=None)
    optimal = best is not None and _reaches_optimum(edges[best - 1], pos, neg)
    if best is not None:
        sheet.emit(WidestEdgeChosen(best, edges[best - 1].rows, candidates[best], optimal))
    if not optimal:
        sheet.note("edge-method-not-optimal", best=candidates.get(best or 0), margin=margin)
    linear.conclude(sheet, data, w, b)


def hull_edges(sheet: Sheet, name: str, label: str, own: Sequence[Sample], other: Sequence[Sample]) -> Iterator[_Edge]:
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
        edges = [_Edge(rows, facing, corner, _least_far(other, facing)) for facing in facings]
        yield max(edges, key=_clearance)


def try_edge(sheet: Sheet, edge: _Edge) -> Named | None:
    """Condition 2: the other class must lie wholly beyond the edge. If it does, give the edge's margin."""
    normal = sheet.let("normal", number(edge.normal))
    offset = sheet.let("offset", -(normal @ edge.corner.x))
    clearance = sheet.let("clearance", normal @ edge.nearest.x + offset)
    if clearance.value <= 0:
        sheet.emit(HullEdgeRejected(edge.rows, edge.nearest.row, clearance))
        return None
    margin = sheet.let("margin", clearance / norm(normal))
    sheet.emit(HullEdgeKept(edge.rows, edge.nearest.row, clearance, margin))
    return margin


def _least_far(samples: Sequence[Sample], direction: Vector) -> Sample:
    return min(samples, key=lambda sample: dot(direction, sample.x.value))


def _clearance(edge: _Edge) -> float:
    return float(dot(edge.normal, edge.nearest.x.value) - dot(edge.normal, edge.corner.x.value))


def _reaches_optimum(edge: _Edge, pos: Sequence[Sample], neg: Sequence[Sample]) -> bool:
    """Whether the edge is square to the gap between the hulls. Judged on the data, so that rounding can't sway it."""
    gap = margins.gap_between(pos, neg)
    return same(dot(edge.normal, gap) * dot(edge.normal, gap), dot(edge.normal, edge.normal) * dot(gap, gap))


METHOD = Method(
    "hull-svm",
    "The widest margin, found from the two classes' convex hulls",
    Options,
    hull_svm,
    {
        "hull.pos": "the rows at the corners of the positive hull, ascending",
        "hull.neg": "the rows at the corners of the negative hull, ascending",
        "edgeN.normal": "the outward normal of the Nth hull edge, with edges sorted by their rows",
        "edgeN.offset": "the constant in that edge's equation",
        "edgeN.clearance": "the least value of that edge's function over the other class",
        "edgeN.margin": "the distance from that edge to the other class, if it is a candidate",
        "candidates": "the hull edges or faces that have the other class wholly beyond them",
        "rejected": "the other hull edges",
        "candidate_margins": "the margin of each candidate",
        **margins.VALUES,
        "gap": "the vector between the closest points",
        **linear.VALUES,
    },
    Marking(
        lambda _: ["hull.pos", "hull.neg", "candidates", "candidate_margins", "w", "b", "margin", "queryQ.class"],
        margins.MISTAKES,
        any_length=["candidate_margins"],
    ),
)
