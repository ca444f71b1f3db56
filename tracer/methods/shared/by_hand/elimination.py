"""Solving as it is done by hand: a route for students, where the handout inverts or leaves the work to the reader."""

from collections.abc import Iterable, Iterator

from tracer.authoring import Expr, total

MOST_UNKNOWNS = 6  # nobody solves for more by hand


def by_hand(matrix: Iterable[Iterable[Expr]], right_side: Iterable[Expr]) -> Iterator[list[Expr]]:
    """The solution by Gaussian elimination, with the pivots in their order and then with the largest first."""
    system = [[*row, side] for row, side in zip(matrix, right_side)]
    if len(system) <= MOST_UNKNOWNS:
        yield _solved(system, largest_first=False)
        yield _solved(system, largest_first=True)


def _solved(system: list[list[Expr]], largest_first: bool) -> list[Expr]:
    """Eliminate the first unknown, solve the rest, and substitute back."""
    if not system:
        return []
    chosen = max(range(len(system)), key=lambda i: abs(float(system[i][0])) if largest_first else bool(system[i][0]))
    pivot, *rest = system[chosen]
    reduced = []
    for first, *others in system[:chosen] + system[chosen + 1 :]:
        factor = first / pivot
        is_clear = not first and not first.args  # a 0 that was calculated may leave a remainder on a calculator
        reduced.append(others if is_clear else [entry - factor * above for entry, above in zip(others, rest)])
    later = _solved(reduced, largest_first)
    return [(rest[-1] - total(entry * x for entry, x in zip(rest, later))) / pivot, *later]
