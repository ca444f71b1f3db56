"""Linear equations, solved as on paper: drop one unknown at a time, then substitute back.

`eliminate` gives the steps for a handout, and `by_hand` the workings that a student may have followed instead.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tracer.authoring import Expr, number, total
from tracer.core.arrays import Matrix, Vector, multiply, subtract
from tracer.core.expr import Named, Unknown
from tracer.core.numbers import Scalar, divide, same

MOST_UNKNOWNS = 6  # nobody solves for more by hand


@dataclass(frozen=True)
class Equation:
    """It may come of an earlier one, `source`, less `factor` times `pivot`, which rids it of an unknown."""

    number: int
    unknowns: Sequence[Unknown]
    coefficients: Vector
    right: Scalar
    source: int | None = None
    factor: Scalar = 0
    pivot: int | None = None
    dropped: Unknown | None = None

    @property
    def left(self) -> Expr:
        return total(_term(c, x) for c, x in zip(self.coefficients, self.unknowns) if c)


class Found(NamedTuple):
    equation: int
    unknown: Named
    working: Expr


class Elimination(NamedTuple):
    equations: list[Equation]  # the given ones, and then those that are derived
    found: list[Found]  # nothing, if the equations have many solutions


def eliminate(
    matrix: Matrix, right_side: Vector, name: str, indices: Sequence[int], others: Sequence[str] = ()
) -> Elimination | None:
    """Solves for these entries of a named vector. Any other unknowns are only dropped. None if there are too many."""
    if len(matrix) > MOST_UNKNOWNS:
        return None
    unknowns = [*(Unknown(name, math.nan, index=(i,)) for i in indices), *(Unknown(each, math.nan) for each in others)]
    equations = [Equation(n, unknowns, *each) for n, each in enumerate(zip(matrix, right_side), start=1)]
    open_ones, pivots = list(equations), {}
    for j in reversed(range(len(unknowns))):
        if not (having := [each for each in open_ones if each.coefficients[j]]):
            return Elimination(equations[: len(matrix)], [])
        pivots[j] = pivot = min(having, key=lambda each: _awkwardness(each, j))
        open_ones.remove(pivot)
        for each in having:
            if each is not pivot:
                equations.append(_without(j, each, pivot, len(equations) + 1))
                open_ones[open_ones.index(each)] = equations[-1]

    found: list[Found] = []
    for j in range(len(indices)):
        working = _solved(pivots[j], j, [each.unknown for each in found])
        found.append(Found(pivots[j].number, Named(name, working.value, index=unknowns[j].index), working))
    return Elimination(equations, found)


def _term(coefficient: Scalar, x: Named) -> Expr:
    return x if same(coefficient, 1) else -x if same(coefficient, -1) else number(coefficient) * x


def _awkwardness(equation: Equation, j: int) -> tuple[bool, float]:
    """A coefficient of ±1 brings in no fractions. Failing that, the largest is the safest to divide by."""
    size = abs(float(equation.coefficients[j]))
    return not same(size, 1), -size


def _without(j: int, source: Equation, pivot: Equation, count: int) -> Equation:
    factor = divide(source.coefficients[j], pivot.coefficients[j])
    pairs = zip((*source.coefficients, source.right), multiply(factor, (*pivot.coefficients, pivot.right)))
    *coefficients, right = (0 if same(a, b) else subtract(a, b) for a, b in pairs)
    unknowns = source.unknowns
    return Equation(count, unknowns, tuple(coefficients), right, source.number, factor, pivot.number, unknowns[j])


def _solved(equation: Equation, j: int, known: Sequence[Named]) -> Expr:
    own, sign = equation.coefficients[j], 1 if equation.coefficients[j] > 0 else -1
    rest = [number(sign * equation.right)] if equation.right else []
    rest += [_term(-sign * c, x) for c, x in zip(equation.coefficients, known) if c]
    return total(rest) if same(sign * own, 1) else total(rest) / (sign * own)


def by_hand(matrix: Iterable[Iterable[Expr]], right_side: Iterable[Expr]) -> Iterator[list[Expr]]:
    """The solution by Gaussian elimination, with the pivots in their order and then with the largest first."""
    system = [[*row, side] for row, side in zip(matrix, right_side)]
    if len(system) <= MOST_UNKNOWNS:
        yield _gaussian(system, largest_first=False)
        yield _gaussian(system, largest_first=True)


def _gaussian(system: list[list[Expr]], largest_first: bool) -> list[Expr]:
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
    later = _gaussian(reduced, largest_first)
    return [(rest[-1] - total(entry * x for entry, x in zip(rest, later))) / pivot, *later]
