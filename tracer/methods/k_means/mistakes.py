"""How students get k-means wrong."""

from collections.abc import Iterator

from tracer.authoring import Expr, Mistake, Moment, mean, number, sqrt, stack, total
from tracer.core.arrays import Quantity
from tracer.methods.k_means import clusters
from tracer.methods.k_means.clusters import Assignment
from tracer.methods.k_means.options import starting_rows
from tracer.methods.k_means.values import ties_broken_otherwise


def _old_centres(moment: Moment) -> Expr:
    """Those that the moment's round began with."""
    rows = [moment.data.rows[row - 1].value for row in starting_rows(moment.data, moment.options)]
    earlier = moment.here("centres", round=moment.at["round"] - 1)
    return number(earlier or moment.seen.get("start") or moment.options.centres or rows)


def _moved_after_each_row(moment: Moment) -> Iterator[Assignment]:
    """To the mean of the rows so far: with the centre as one of them, or without."""
    for counts_centre in (True, False) if moment.name == "assignment" and moment.at else ():
        centres, joined = list(_old_centres(moment)), []
        groups = [[centre] * counts_centre for centre in centres]
        for x in moment.data.rows:
            joined.append(cluster := clusters.closest(x, stack(centres), moment.options.metric)[0])
            groups[cluster - 1].append(x)
            centre, size = centres[cluster - 1], len(groups[cluster - 1])
            centres[cluster - 1] = number((centre + (x - centre) / size).value)
        yield tuple(joined)


def _old_centre_counted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "centres" and moment.at and moment.is_calculated:
        old = _old_centres(moment)
        nearest = tuple(clusters.closest(x, old, moment.options.metric)[0] for x in moment.data.rows)
        in_order = clusters.renumbered(old, nearest, moment.here("assignment"))
        groups, rows = clusters.members(moment.here("assignment"), len(moment.value)), moment.data.rows
        yield stack(mean([centre, *(rows[row - 1] for row in group)]) for centre, group in zip(in_order, groups))


def _stopped_early(moment: Moment) -> Iterator[Quantity]:
    """Before the last round that changes anything."""
    if moment.name in ("rounds", "assignment") and not moment.at:
        rounds = sum(id.endswith(".assignment") for id in moment.seen)
        if (earlier := moment.here("assignment", round=rounds - 2)) and rounds < moment.options.max_rounds:
            yield from [rounds - 1, rounds - 2] if moment.name == "rounds" else [earlier] * 2


def _last_round_uncounted(moment: Moment) -> Iterator[int]:
    if moment.name == "rounds" and moment.value > 1:
        yield moment.value - 1


def _unsquared(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "sse" and moment.working is not None:
        squares = moment.working.args if moment.working.op == "total" else [moment.working]
        yield total(sqrt(float(square)) for square in squares)


def _root_omitted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "distances" and moment.options.metric == "euclidean":
        yield number(moment.value) ** 2


def _tie_ignored(moment: Moment) -> Iterator[Assignment]:
    if moment.name == "assignment" and moment.at:
        yield from ties_broken_otherwise(moment, moment.value)


MISTAKES = [
    Mistake("moved-after-each-row", _moved_after_each_row),
    Mistake("old-centre-counted", _old_centre_counted),
    Mistake("stopped-early", _stopped_early),
    Mistake("last-round-uncounted", _last_round_uncounted),
    Mistake("sse-unsquared", _unsquared),
    Mistake("root-omitted", _root_omitted, only_as_an_answer=True),
    Mistake("wrong-metric", options=[{"metric": "euclidean"}, {"metric": "manhattan"}]),
    Mistake("tie-ignored", _tie_ignored),
]
