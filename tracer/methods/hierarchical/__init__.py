"""Agglomerative clustering: start with a cluster for each point, and merge the closest two until one is left."""

from dataclasses import dataclass

from tracer.authoring import Caveat, Dataset, Event, Expr, Sheet, mean, method, stack
from tracer.methods.hierarchical import versions
from tracer.methods.hierarchical.linkage import Table, joined
from tracer.methods.hierarchical.mistakes import mistakes
from tracer.methods.hierarchical.options import HierarchicalOptions, check
from tracer.methods.hierarchical.values import FIRST_FEW, asked, values
from tracer.methods.shared.by_hand.factors import let_quotient
from tracer.methods.shared.clustering import points
from tracer.methods.shared.clustering.answers import Cluster, assignment_of


@dataclass(frozen=True)
class Merged(Event):
    left: Cluster
    right: Cluster
    ties: int  # how many other pairs were as close


@method(
    "hierarchical",
    summary="Hierarchical clustering, merge by merge, with its dendrogram",
    data=points.table_kind,
    options=HierarchicalOptions,
    values=values,
    ask=asked,
    notes=[Caveat("merge-tie", is_a="outcome"), Caveat("inversion", is_a="outcome"), points.QUERIES_UNUSED],
    mistakes=mistakes,
    solving=lambda data: len(data.rows) ** 2,
    effort=["cluster_count"],
    degenerate=versions.too_plain,
    draw=points.draw_distances,
)
def hierarchical(sheet: Sheet, data: Dataset, options: HierarchicalOptions) -> None:
    check(data, options)
    table = Table(points.measure(sheet, data, options), data.rows, options)
    heights: list[Expr] = []
    stages = [table.clusters]

    for merge in range(1, len(table.clusters)):
        with sheet.at(merge=merge):
            closest, *tied = table.closest()
            a, b = table.pair_in(sheet.decide("cluster", joined(*closest)))
            heights.append(sheet.let("height", table[a, b]))
            review(sheet, a, b, len(tied), heights, options)
            update(sheet, table, a, b)
        stages.append(table.clusters)
    heights = list(sheet.let("heights", stack(heights)))

    if options.is_cut:
        clusters = stages[options.merges_kept(heights)]
        sheet.decide("cluster_count", len(clusters))
        sheet.decide("assignment", assignment_of(clusters, len(stages)))


def update(sheet: Sheet, table: Table, a: Cluster, b: Cluster) -> None:
    """Puts the new cluster in place of a and b, with its distance to each of the others."""
    if not (others := table.others(a, b)):
        table.merge(a, b, [])
        return
    centre = let_quotient(sheet, "centre", mean(table.points(joined(a, b)))) if table.has_centres else None
    if not table.is_long or sheet.place["merge"] <= FIRST_FEW or sheet.wants("distances"):
        links = stack(table.link(a, b, other, centre) for other in others)
        links = sheet.let("distances", links, routes=lambda: table.other_routes(a, b))
    else:
        links = table.bare_links(a, b)
    table.merge(a, b, links, centre)


def review(sheet: Sheet, a: Cluster, b: Cluster, ties: int, heights: list[Expr], options: HierarchicalOptions) -> None:
    sheet.emit(Merged(a, b, ties))
    if ties:
        sheet.note("merge-tie")
    if heights[1:] and options.linkage == "centroid" and float(heights[-1]) < float(heights[-2]) * (1 - 1e-9):
        sheet.note("inversion")
    if options.linkage == "ward":
        sheet.let("increase", (heights[-1] if options.is_squared else heights[-1] ** 2) / 2)
