"""The confusion matrix, with the true classes as its rows, and the rates that are read from it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from tracer.authoring import Expr, Sheet, number, total

Confusion: TypeAlias = tuple[tuple[int, ...], ...]


class Outcomes(NamedTuple):
    """One class against the rest: its true positives, false negatives, false positives and true negatives."""

    tp: Expr
    fn: Expr
    fp: Expr
    tn: Expr


# Each is a part and its whole.
RATES: dict[str, Callable[[Outcomes], tuple[Expr, Expr]]] = {
    "precision": lambda o: (o.tp, o.tp + o.fp),
    "recall": lambda o: (o.tp, o.tp + o.fn),
    "specificity": lambda o: (o.tn, o.tn + o.fp),
    "fpr": lambda o: (o.fp, o.fp + o.tn),
    "fnr": lambda o: (o.fn, o.fn + o.tp),
    "npv": lambda o: (o.tn, o.tn + o.fn),
}


def tally(classes: Sequence[str], truths: Iterable[str], predictions: Iterable[str | None]) -> Confusion:
    pairs = Counter(zip(truths, predictions))
    return tuple(tuple(pairs[truth, predicted] for predicted in classes) for truth in classes)


def diagonal(matrix: Confusion) -> Expr:
    return total(line[i] for i, line in enumerate(matrix))


def outcomes(matrix: Confusion, positive: int, undecided: int = 0) -> Outcomes:
    """`undecided` positive cases got no class. They are in no column, but were missed all the same."""
    others = [i for i in range(len(matrix)) if i != positive]
    return Outcomes(
        tp=_added([matrix[positive][positive]]),
        fn=_added([matrix[positive][j] for j in others] + [undecided] * bool(undecided)),
        fp=_added([matrix[i][positive] for i in others]),
        tn=_added([matrix[i][j] for i in others for j in others]),
    )


def _added(counts: Sequence[int]) -> Expr:
    return total(map(number, counts or [0]))


def rates(sheet: Sheet, counts: Outcomes, names: Iterable[str]) -> dict[str, Expr]:
    """Those of these rates that exist: a share of no cases doesn't."""
    shares = {name: RATES[name](counts) for name in names}
    return {name: sheet.let(name, part / whole) for name, (part, whole) in shares.items() if whole}
