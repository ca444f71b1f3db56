"""The values of hierarchical clustering, what to ask, and which other answers a tie makes as good."""

from collections.abc import Iterator

from tracer.authoring import Claim, Kind, Moment, Run, Value, number
from tracer.methods.hierarchical.linkage import Table, joined
from tracer.methods.hierarchical.options import HierarchicalOptions
from tracer.methods.hierarchical.ties import gives_clusters, gives_heights, through_ties
from tracer.methods.shared.clustering.answers import DISTANCES, Cluster, Grouping, Points, points
from tracer.methods.shared.clustering.points import BY_HAND, point_count, table_among

MOST_ASKED = 8  # merges; of more, only the first few
FIRST_FEW = 3


def table_at(moment: Moment) -> Table:
    """As it stood before the moment's merge."""
    table = Table(table_among(moment.seen, moment.options), moment.data.rows, moment.options)
    for merge in range(1, moment.at["merge"]):
        a, b = table.pair_in(moment.here("cluster", merge=merge))
        centre, distances = moment.here("centre", merge=merge), moment.here("distances", merge=merge)
        if distances:
            table.merge(a, b, number(distances), centre and number(centre))
        else:
            table.merge_unseen(a, b)
    return table


def _is_tied(moment: Moment, claim: Claim, _: Run) -> bool:
    return any(claim.value == joined(*pair) for pair in table_at(moment).closest())


def _tied_merges(moment: Moment) -> Iterator[Cluster]:
    """Deep in a long run, another choice counts only if it is shown."""
    if moment.at["merge"] <= FIRST_FEW or point_count(moment.data, moment.options) <= BY_HAND:
        yield from (cluster for pair in table_at(moment).closest() if (cluster := joined(*pair)) != moment.value)


def values(options: HierarchicalOptions) -> list[Value]:
    return [
        DISTANCES,
        Value(
            "mergeM.cluster",
            Points(options.names),
            "the cluster that merge M makes",
            choices=points,
            accepts=_is_tied,
            alternatives=_tied_merges,
        ),
        Value("mergeM.height", Kind.NUMBER, "the height of merge M"),
        Value("mergeM.increase", Kind.NUMBER, "what merge M adds to the sum of squared errors"),
        Value("mergeM.centre", Kind.VECTOR, "the centroid of the cluster that merge M makes"),
        Value("mergeM.distances", Kind.VECTOR, "the distances from the new cluster to the others after merge M"),
        Value("heights", Kind.VECTOR, "the heights of all the merges, in order", accepts=through_ties(gives_heights)),
        Value("cluster_count", Kind.COUNT, "the number of clusters that the cut leaves"),
        Value(
            "assignment",
            Grouping(options.names),
            "the clusters that the cut leaves",
            choices=points,
            accepts=through_ties(gives_clusters),
        ),
    ]


def asked(run: Run) -> list[str]:
    """The last merge makes the cluster of all the points, so only its height is asked."""
    last = point_count(run.data, run.options) - 1
    merges = range(1, (last if last <= MOST_ASKED else FIRST_FEW) + 1)
    ids = [f"merge{merge}.{name}" for merge in merges for name in ("cluster", "height")]
    return [id for id in ids if id != f"merge{last}.cluster"] + ["assignment"] * run.options.is_cut
