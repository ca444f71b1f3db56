"""How students get a classifier's measures wrong."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, pairwise, takewhile

from tracer.authoring import Expr, Mistake, Moment, number, total
from tracer.methods.shared.evaluation.confusion import Confusion, Outcomes, outcomes


def _misread(change: Callable[[Confusion], Confusion], moment: Moment) -> Iterator[object]:
    """In two ways: the matrix is written so, or it is written rightly and then read so."""
    if moment.name == "confusion" and moment.options.confusion is None:
        yield from (change(moment.value), moment.value)
    elif moment.name in Outcomes._fields and moment.operand(moment.name) is None:
        matrix = change(moment.options.oriented(moment.seen["confusion"]))
        yield from (moment.value, getattr(outcomes(matrix, moment.at.get("class", 1) - 1), moment.name))


def _other_positive(moment: Moment) -> Iterator[object]:
    if moment.name == "auc":
        yield 1 - number(moment.value)
    elif not moment.at:
        yield from _misread(lambda m: tuple(line[::-1] for line in m[::-1]) if len(m) == 2 else m, moment)


def _plain_mean(moment: Moment) -> Iterator[Expr]:
    if moment.name == "f1" and moment.operand("precision") is not None:
        yield (number(moment.operand("precision")) + moment.operand("recall")) / 2


def _two_dropped(moment: Moment) -> Iterator[Expr]:
    if moment.name == "f1" and moment.is_calculated:
        yield number(moment.value) / 2


def _f1_of_means(moment: Moment) -> Iterator[Expr]:
    if moment.name == "macro_f1":
        p, r = number(moment.here("macro_precision")), number(moment.here("macro_recall"))
        yield 2 * p * r / (p + r)


def _complement(moment: Moment) -> Iterator[Expr]:
    if moment.name in ("specificity", "fpr") and not moment.at:
        yield 1 - number(moment.value)


def _over_all_rows(moment: Moment) -> Iterator[Expr]:
    if "cut" in moment.at and moment.working is not None:
        yield moment.working.args[0] / len(moment.data.rows)


def _tie_as_step(moment: Moment) -> Iterator[Expr]:
    """The tied negative rows are taken first, or the positive ones."""
    if moment.name == "auc":
        cuts = takewhile(lambda n: moment.here("fpr", cut=n) is not None, count(1))
        points = [(number(moment.here("fpr", cut=n)), moment.here("tpr", cut=n)) for n in cuts]
        yield total((right - left) * height for (left, height), (right, _) in pairwise(points))
        yield total((right - left) * height for (left, _), (right, height) in pairwise(points))


MISTAKES = [
    Mistake("matrix-transposed", partial(_misread, lambda matrix: tuple(zip(*matrix)))),
    Mistake("wrong-positive-class", _other_positive),
    Mistake("plain-mean-for-f1", _plain_mean),
    Mistake("two-dropped-from-f1", _two_dropped),
    Mistake("f1-of-the-means", _f1_of_means),
    Mistake("specificity-for-fpr", _complement),
    Mistake("share-of-all-rows", _over_all_rows),
    Mistake("tie-as-a-step", _tie_as_step),
    Mistake("threshold-side", options=[{"at_threshold": side} for side in ("negative", "positive")]),
]
