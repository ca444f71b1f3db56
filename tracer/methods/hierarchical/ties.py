"""Results of a whole run that come of some other way through its ties.

The marker tries tied merges one by one too, but a grid of ten points has more ways than it has time for. Here the
answer itself rules most of them out.
"""

from collections.abc import Callable
from typing import TypeAlias

from tracer.authoring import Claim, Moment, Run
from tracer.methods.hierarchical.linkage import Pair, Table
from tracer.methods.shared.clustering.answers import clusters_of
from tracer.methods.shared.clustering.points import table_among

MOST_DEAD_ENDS = 3000

Test: TypeAlias = Callable[[Table, Claim], bool]


def through_ties(comes_of: Test) -> Callable[[Moment, Claim, Run], bool]:
    """For one problem. Marking asks about the same answer in every replay."""
    known: dict[Claim, bool] = {}

    def accepts(moment: Moment, claim: Claim, key: Run) -> bool:
        if "merge-tie" in key.notes and claim not in known:
            known[claim] = comes_of(Table(table_among(key, moment.options), moment.data.rows, moment.options), claim)
        return known.get(claim, False)

    return accepts


def gives_clusters(start: Table, claim: Claim) -> bool:
    options, numbers = start.options, claim.value

    def is_cut(table: Table) -> bool:
        return len(table.clusters) <= (options.clusters or 1) or options.is_above_cut(table[table.closest()[0]])

    def may_merge(table: Table, pair: Pair) -> bool:
        return numbers[pair[0][0] - 1] == numbers[pair[1][0] - 1] and not is_cut(table)

    wanted = sorted(clusters_of(numbers))
    return _has_way(start, may_merge, lambda table: table.clusters == wanted and is_cut(table))


def gives_heights(start: Table, claim: Claim) -> bool:
    def may_merge(table: Table, pair: Pair) -> bool:
        done = len(start.clusters) - len(table.clusters)
        return abs(float(table[pair]) - float(claim.numbers[done])) <= float(claim.slack[done]) + 1e-12

    return _has_way(start, may_merge, lambda table: len(table.clusters) == 1)


def _has_way(start: Table, may_merge: Callable[[Table, Pair], bool], is_goal: Callable[[Table], bool]) -> bool:
    waiting: list[tuple[Table, Pair | None]] = [(start, None)]
    seen, dead_ends = set(), 0
    while waiting and dead_ends < MOST_DEAD_ENDS:
        table, pair = waiting.pop()
        table = table.after(*pair) if pair else table
        if is_goal(table):
            return True
        is_new = table.state not in seen and len(table.clusters) > 1
        seen.add(table.state)
        pairs = [pair for pair in table.closest() if may_merge(table, pair)] if is_new else []
        waiting += [(table, pair) for pair in (pairs if table.options.linkage == "centroid" else _rivals(pairs))]
        dead_ends += not pairs
    return False


def _rivals(pairs: list[Pair]) -> list[Pair]:
    """The first, and those that are chained to it by shared clusters. The rest can wait, as no merge comes nearer."""
    chained = pairs[:1]
    for pair in chained:
        chained += [other for other in pairs if other not in chained and not set(pair).isdisjoint(other)]
    return chained
