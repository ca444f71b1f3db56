"""How students get a tree wrong."""

from collections.abc import Iterator

from tracer.authoring import Mistake, Moment, mean, number, total
from tracer.core.arrays import Quantity
from tracer.methods.tree.options import E
from tracer.methods.tree.values import feature_scores


def _terms(moment: Moment) -> list[Quantity]:
    """A remainder's terms: each is a branch's share of the rows, times its impurity."""
    if moment.name != "remainder" or moment.working is None or moment.working.op != "total":
        return []
    return [term.args for term in moment.working.args]


def _unweighted(moment: Moment) -> Iterator[Quantity]:
    if impurities := [impurity for _, impurity in _terms(moment)]:
        yield mean(impurities)
        yield total(impurities)


def _remainder_for_gain(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "gain" and moment.is_calculated and "candidate" not in moment.at:
        yield moment.here("remainder")


def _all_rows(moment: Moment) -> Iterator[Quantity]:
    """The root's gain is taken over, or only its impurity."""
    if moment.name == "gain" and moment.at["node"] > 1 and moment.is_calculated and "candidate" not in moment.at:
        yield moment.here("gain", node=1)
        yield moment.redone(impurity=lambda _: moment.seen["node1.impurity"])


def _shares_of_all_rows(moment: Moment) -> Iterator[Quantity]:
    if (terms := _terms(moment)) and moment.at["node"] > 1:
        yield total(share.args[0] / len(moment.data.rows) * impurity for share, impurity in terms)


def _least_gain(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "split":
        scores = feature_scores(moment)
        yield min(scores, key=lambda name: float(scores[name]))


def _squares_summed(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "impurity" and moment.options.is_regression and moment.working and moment.is_calculated:
        yield moment.working.args[0]


def _purity(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "impurity" and moment.options.criterion in ("gini", "error") and moment.is_calculated:
        yield 1 - number(moment.value)


MISTAKES = [
    Mistake("wrong-log-base", options=[{"log_base": base} for base in (2, E, 10)]),
    Mistake("branches-unweighted", _unweighted),
    Mistake("remainder-for-gain", _remainder_for_gain),
    Mistake("all-rows-used", _all_rows),
    Mistake("shares-of-all-rows", _shares_of_all_rows),
    Mistake("least-gain-chosen", _least_gain),
    Mistake("squares-not-averaged", _squares_summed),
    Mistake("not-taken-from-one", _purity),
]
