"""From distances to a verdict: who the neighbors are, what each counts for, and their vote or their mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tracer.authoring import Event, Expr, Sheet, UndefinedError, mean, number, stack, total
from tracer.core.expr import Named
from tracer.core.numbers import Scalar, same
from tracer.methods.knn.options import KnnOptions
from tracer.methods.shared.by_hand.roots import roughly

MOST_EXACT_ROOTS = 50  # in the weights of one query, whose sum would be too long to keep exact


@dataclass(frozen=True)
class VotesCounted(Event):
    votes: Mapping[str, int]  # how many neighbors each class has, most first
    winner: str | None


def nearest(sheet: Sheet, distances: Mapping[int, Expr], k: int, options: KnnOptions) -> tuple[int, ...]:
    if k > len(distances):
        raise UndefinedError("has too few rows to choose from")
    lengths = {row: _without_noise(distance.value) for row, distance in distances.items()}
    ranking = sorted(lengths, key=lengths.__getitem__)
    last = distances[ranking[k - 1]]
    tied = [row for row in ranking if lengths[row] == lengths[ranking[k - 1]]]
    if left_out := [row for row in ranking[k:] if lengths[row] == lengths[ranking[k - 1]]]:
        sheet.note("distance-tie", rows=tied, left_out=left_out, distance=last, rule=options.distance_ties)
    return tuple(ranking[:k] + (left_out if options.distance_ties == "all" else []))


def _without_noise(length: Scalar) -> Scalar:
    """A float's last digits must not part two rows that are equally far."""
    return float(f"{length:.12e}") if isinstance(length, float) else length


def weigh(sheet: Sheet, neighbors: Mapping[int, Expr], options: KnnOptions) -> dict[int, Expr]:
    """What each neighbor counts for, given its distance. Any at distance 0 take all the weight, in equal shares."""
    if not neighbors:
        raise UndefinedError("has no neighbors to ask")
    if not options.falloff:
        return dict.fromkeys(neighbors, number(1))
    if touching := [row for row, d in neighbors.items() if same(d.value, 0)]:
        sheet.note("zero-distance", rows=touching)
    weights: dict[int, Expr] = {}
    for row, d in neighbors.items():
        with sheet.at(row=row):
            length = d**2 if options.falloff == 2 else d if len(neighbors) <= MOST_EXACT_ROOTS else roughly(d)
            weight = number(int(row in touching)) if touching else 1 / length
            weights[row] = sheet.let("weight", weight)
    return weights


def vote(
    sheet: Sheet,
    weights: Mapping[int, Expr],
    labels: Sequence[str],
    classes: Sequence[str],
    options: KnnOptions,
    is_unseen: bool = False,
) -> str | None:
    """The class with the most votes. The neighbors are given nearest first."""
    ballots: dict[str, list[Expr]] = {}
    for row, weight in weights.items():
        ballots.setdefault(labels[row - 1], []).append(weight)
    sums = (total(ballots.get(c, [number(0)])) if options.falloff else len(ballots.get(c, ())) for c in classes)
    votes = dict(zip(classes, _let(sheet, "votes", stack(sums), is_unseen)))

    most = max(votes.values())
    leaders = [label for label in dict.fromkeys([*ballots, *classes]) if same(votes[label].value, most.value)]
    winner = leaders[0] if len(leaders) == 1 or options.vote_ties == "nearest" else None
    if len(leaders) > 1:
        sheet.note("vote-tie", classes=leaders, votes=most if options.falloff else most.value, winner=winner)
    by_size = sorted(ballots, key=lambda label: -len(ballots[label]))
    sheet.emit(VotesCounted({label: len(ballots[label]) for label in by_size}, winner))
    return winner


def average(
    sheet: Sheet, weights: Mapping[int, Expr], targets: Sequence[Scalar], options: KnnOptions, is_unseen: bool = False
) -> Named:
    y = {row: Named("y", targets[row - 1], {"row": row}) for row in weights}
    if not options.falloff:
        return _let(sheet, "value", mean(y.values()) if len(y) > 1 else next(iter(y.values())), is_unseen)
    return _let(sheet, "value", total(w * y[row] for row, w in weights.items()) / total(weights.values()), is_unseen)


def _let(sheet: Sheet, name: str, working: Expr, is_unseen: bool) -> Named:
    """Working that no handout shows isn't kept, as it has a term for each of up to thousands of neighbors."""
    return sheet.let(name, Named(name, working.value, drifted=working.has_drifted()) if is_unseen else working)
