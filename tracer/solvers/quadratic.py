"""Convex quadratic programs, by an active-set method that is exact on exact numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import mul
from typing import cast

from tracer.core.arrays import Matrix, Vector, add, common_denominator, dot, is_exact, multiply, subtract, total
from tracer.core.numbers import Rational, Scalar, divide
from tracer.solvers.linear import IllConditionedError, is_rational, null_space, row_reduce, solve, solve_closely

_MOST_FLOAT_STEPS = 2000
_STAND_IN_NOISE = 1e-30


@dataclass(frozen=True)
class Program:
    """Minimise ½ xᵀQx + c·x over 0 ≤ x ≤ upper, keeping each equality's dot product with x as it is at the start."""

    quadratic: Matrix
    linear: Vector
    equalities: Matrix = ()
    upper: Scalar | None = None
    stands_in: bool = False  # Q's long fractions only stand in for other numbers, so a close solution will do


def minimise(program: Program, start: Vector) -> Vector | None:
    """An optimal point, reached from a feasible start; None if the cost falls without end.

    From a good guess this is one linear solve and one check. Each further step frees a variable that wants to leave its
    bound, or pins one that reaches it. Where steps stall, the least index goes first, which rules out cycling.
    """
    x = list(start)
    gradient: Vector = add(program.linear, combination(program.quadratic, enumerate(x)))
    free = [i for i, value in enumerate(x) if value and value != program.upper]
    stalled, float_steps = False, 0

    while float_steps < _MOST_FLOAT_STEPS:
        exact = is_exact(gradient) and is_exact(program.quadratic[0])
        float_steps += program.stands_in or not exact
        direction, multipliers = _best_direction(program, free, gradient)
        room = [(length, i) for i, d in zip(free, direction) if (length := _room(x[i], d, program.upper)) is not None]
        length, blocked = min([*room, *([] if multipliers is None else [(1, -1)])], default=(None, -1))
        if length is None:
            return None
        moves = [(i, multiply(length, d)) for i, d in zip(free, direction)]
        for i, move in moves:
            x[i] = add(x[i], move)
        gradient = add(gradient, combination(program.quadratic, moves))
        stalled = not any(move for _, move in moves)

        if blocked >= 0:
            x[blocked] = program.upper if program.upper and direction[free.index(blocked)] > 0 else 0
            free.remove(blocked)
            continue
        reduced = add(gradient, combination(program.equalities, enumerate(multipliers or ())))
        noise = 0 if exact else 1e-13 * (1 + max(abs(float(q)) for q in program.quadratic[0]) * float(total(x)))
        noise += _STAND_IN_NOISE if program.stands_in else 0
        pull = {i: -r if not x[i] else r for i, r in enumerate(reduced) if i not in free}
        if not (eager := [i for i in pull if pull[i] > noise]):
            return tuple(x)
        free = sorted([*free, min(eager) if stalled else max(eager, key=pull.__getitem__)])
    raise IllConditionedError


def _best_direction(program: Program, free: Sequence[int], gradient: Vector) -> tuple[Vector, Vector | None]:
    """The step to the lowest point with only these variables free, and the equalities' multipliers there.

    If there is no lowest point, it is a direction in which the cost falls steadily, and there are no multipliers.
    """
    constraints = len(program.equalities)
    if not free:
        return (), (0,) * constraints
    system = (
        *((*(program.quadratic[i][j] for j in free), *(row[i] for row in program.equalities)) for i in free),
        *((*(row[j] for j in free), *(0,) * constraints) for row in program.equalities),
    )
    downhill = (*(-gradient[i] for i in free), *(0,) * constraints)
    if (solution := (solve_closely if program.stands_in else solve)(system, downhill)) is not None:
        return solution[: len(free)], solution[len(free) :]
    flat = max(null_space(system), key=lambda v: abs(float(dot(v, downhill))))
    return multiply(1 if dot(flat, downhill) > 0 else -1, flat[: len(free)]), None


def _room(value: Scalar, direction: Scalar, upper: Scalar | None) -> Scalar | None:
    """How far a variable can go in a direction before it meets a bound."""
    if direction < 0:
        return divide(value, -direction)
    return divide(subtract(upper, value), direction) if direction and upper is not None else None


def combination(rows: Sequence[Vector], weights: Iterable[tuple[int, Scalar]]) -> Vector | Scalar:
    """Σ weight × row; 0 if all weights are. Rows of one weight are added first, since whole numbers add far quicker."""
    groups = defaultdict(list)
    for i, weight in weights:
        if weight:
            groups[weight].append(rows[i])
    sums = [tuple(map(sum, zip(*group))) if group[1:] else group[0] for group in groups.values()]
    if not (groups and is_rational(tuple(groups)) and is_rational(tuple(sums))):
        return reduce(add, map(multiply, groups, sums), 0)
    # A solved weight can have a thousand digits below the line, and every sum of two such would be reduced.
    scale = common_denominator(groups)
    whole = [cast(Rational, weight * scale).numerator for weight in groups]
    return tuple([Rational(sum(map(mul, whole, column)), scale) for column in zip(*sums)])


def can_rest_on(chosen: Sequence[int], start: Vector, equalities: Matrix, upper: Scalar | None) -> bool:
    """Whether some x from 0 to `upper`, with the same equalities as the start, is above 0 at just these indices."""

    def least(cost: Vector, kept: Sequence[int], x: Vector) -> Vector:
        reduced, pivots = row_reduce(tuple(tuple(row[i] for i in kept) for row in equalities))
        found = minimise(Program(((0,) * len(kept),) * len(kept), cost, reduced[: len(pivots)], upper), x)
        assert found is not None, "the equalities fix the sum"
        return found

    everyone = range(len(start))
    x = least(tuple(int(i not in chosen) for i in everyone), everyone, start)
    if not chosen or any(x[i] for i in everyone if i not in chosen):
        return False
    within = tuple(x[i] for i in chosen)  # if each can be above 0, all are in the mean of those points
    return all(x[i] or least(tuple(-int(j == i) for j in chosen), chosen, within)[k] for k, i in enumerate(chosen))
