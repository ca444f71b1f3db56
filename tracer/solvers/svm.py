"""The support vector machine's optimum: guessed in floats, then solved and proved in the numbers of the data.

Where those would be too long, the solution in floats is checked to six digits, and kept.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul

from tracer.core.arrays import Matrix, Vector, add, is_exact, multiply, subtract, total, transpose
from tracer.core.numbers import Rational, Scalar, divide, same
from tracer.core.precision import solved
from tracer.solvers.linear import IllConditionedError, row_reduce
from tracer.solvers.nearest import nearest_points
from tracer.solvers.quadratic import Program, combination, minimise
from tracer.solvers.smo import guess_multipliers

_WORTH_GUESSING = 20  # rows; below this, starting from scratch is quicker than importing numpy
FEW_ROWS = 30  # up to here, the exact search is quick even from a poor guess
CROWD = 40  # free multipliers, which a search by pairs is slow to settle


@dataclass(frozen=True)
class Dual:
    """A hard margin has neither C nor nu."""

    kernel: Matrix
    y: tuple[int, ...]
    C: Scalar | None = None
    nu: Scalar | None = None
    stands_in: bool = False  # the kernel's long fractions only stand in for its values
    in_floats: bool = False
    is_crowded: bool = False  # at another C, it had many free multipliers
    signed_kernel: Matrix | None = field(default=None, compare=False)  # if that is at hand

    @property
    def upper(self) -> Scalar | None:
        return self.C if self.nu is None else Rational(1, len(self.y))


@dataclass(frozen=True)
class Interval:
    """An end is None where there is no bound."""

    low: Scalar | None
    high: Scalar | None

    @property
    def middle(self) -> Scalar:
        ends = [end for end in (self.low, self.high) if end is not None]
        return divide(total(ends), len(ends))

    @property
    def is_point(self) -> bool:
        return self.low is not None and self.high is not None and same(self.low, self.high)


@dataclass(frozen=True)
class Optimum:
    alpha: Vector
    products: Vector  # w·φ(x) for each row: its score without the bias
    b: Scalar
    rho: Scalar  # y × score on the margin: 1, but for the ν-SVM
    free: tuple[int, ...]  # the rows, by index, whose multiplier is strictly between its bounds
    on_margin: tuple[int, ...]
    b_is_unique: bool


def signed(kernel: Matrix, y: Sequence[int]) -> Matrix:
    """Each entry, times the labels of its two rows."""
    signs = {1: y, -1: [-label for label in y]}
    return tuple([tuple(map(mul, row, signs[label])) for label, row in zip(y, kernel)])


def solve_svm(dual: Dual, guess: Sequence[float] | None = None) -> Optimum | None:
    """None if there is no optimum, which means that a hard margin can't separate the classes."""
    y = dual.y
    alpha = _in_floats(dual) if dual.in_floats else minimise(_program(dual), _feasible(dual, guess or _guess(dual)))
    if alpha is None:
        return None
    if approximate := not is_exact(dual.kernel[0]):
        alpha = _snapped(alpha, dual.upper, 1e-12)

    products = add((0,) * len(y), combination(dual.kernel, enumerate(multiply(alpha, y))))
    if dual.stands_in:
        alpha = tuple(a if a == dual.upper else solved(a) for a in _snapped(alpha, dual.upper, 1e-24))
        products = tuple(map(solved, products))
    free = tuple(i for i, a in enumerate(alpha) if a and a != dual.upper)
    rho: Scalar
    if dual.nu is None:
        bias = bias_interval(dual, alpha, products)
        b, rho, unique = bias.middle, 1, bool(free) or bias.is_point
    else:
        pos, neg = (level_interval(dual, alpha, products, side) for side in (1, -1))
        b, rho = divide(-add(pos.middle, neg.middle), 2), divide(subtract(pos.middle, neg.middle), 2)
        unique = all(level.is_point or any(y[i] == side for i in free) for level, side in ((pos, 1), (neg, -1)))
    on_margin = tuple(i for i, product in enumerate(products) if i in free or same(y[i] * (product + b), rho))
    optimum = Optimum(alpha, products, b, rho, free, on_margin, unique)
    if approximate and not _is_accurate(dual, optimum):
        raise IllConditionedError
    return optimum


def _program(dual: Dual) -> Program:
    y, quadratic = dual.y, dual.signed_kernel or signed(dual.kernel, dual.y)
    if dual.nu is None:
        return Program(quadratic, (-1,) * len(y), (y,), dual.upper, dual.stands_in)
    # Σα ≥ ν may be taken as an equality, since scaling α down never raises the cost.
    return Program(quadratic, (0,) * len(y), (y, (1,) * len(y)), dual.upper, dual.stands_in)


def _in_floats(dual: Dual) -> Vector | None:
    from tracer.solvers.rough_svm import multipliers

    alpha = multipliers(dual.kernel, dual.y, dual.upper, dual.nu)
    return None if alpha is None else tuple(alpha)


def _snapped(alpha: Vector, upper: Scalar | None, rounding: float) -> Vector:
    """A multiplier that only rounding keeps from its bound must not pass for a free one, which would fix the bias."""
    noise = rounding * float(max(alpha))
    return tuple(0 if a <= noise else upper if upper is not None and upper - a <= noise else a for a in alpha)


def _is_accurate(dual: Dual, optimum: Optimum) -> bool:
    """Whether every row meets its condition to six digits, allowing for the rounding of the kernel itself."""
    rounding = math.ulp(max(map(float, dual.kernel[0]))) * float(sum(optimum.alpha))
    allowed = 1e-6 * float(optimum.rho) + 1e-12 - rounding
    excesses = (float(y * (product + optimum.b) - optimum.rho) for y, product in zip(dual.y, optimum.products))
    return all(
        (not a or excess <= allowed) and (a == dual.upper or -excess <= allowed)
        for a, excess in zip(optimum.alpha, excesses)
    )


def limiting_rows(dual: Dual, alpha: Vector) -> tuple[list[int], list[int]]:
    """The rows whose conditions bound the bias from below, and those that bound it from above.

    Below its upper bound, a row must be on or beyond its side of the margin; above 0, it must be on it or inside.
    """
    outside = [a != dual.upper for a in alpha]
    below = [i for i, y in enumerate(dual.y) if (outside[i] if y > 0 else alpha[i])]
    above = [i for i, y in enumerate(dual.y) if (alpha[i] if y > 0 else outside[i])]
    return below, above


def bias_interval(dual: Dual, alpha: Vector, products: Vector) -> Interval:
    below, above = ([dual.y[i] - products[i] for i in rows] for rows in limiting_rows(dual, alpha))
    return Interval(max(below, default=None), min(above, default=None))


def level_interval(dual: Dual, alpha: Vector, products: Vector, side: int) -> Interval:
    """In the ν-SVM, the values that w·φ(x) may have on one class's side of the margin."""
    below, above = ([products[i] for i in rows if dual.y[i] == side] for rows in limiting_rows(dual, alpha))
    return Interval(max(above, default=None), min(below, default=None))


def alpha_is_unique(dual: Dual, optimum: Optimum, features: Matrix | None = None) -> bool:
    """Whether no other multipliers give the same w. The rows of `features` are dependent just as the rows' φ(x) are,
    and so are the kernel's, which serve without them.

    Only the rows on the margin can trade weight: the free ones either way, and the others away from their bound.
    """
    pinned = [i for i in optimum.on_margin if i not in optimum.free]
    rows = [*optimum.free, *pinned]
    if not rows:
        return True
    images = [features[i] if features else [dual.kernel[i][j] for j in rows] for i in rows]
    columns = [(*(dual.y[i] * z for z in x), dual.y[i], int(dual.nu is not None)) for i, x in zip(rows, images)]
    ways = [-1 if optimum.alpha[i] else 1 for i in pinned]
    if dual.nu is not None and same(optimum.rho, 0):  # Σα may then rise above ν: its surplus is one more pinned unknown
        columns.append((*(0 for _ in images[0]), 0, -1))
        ways.append(1)
    reduced, pivots = row_reduce(transpose(tuple(columns)))
    free = len(optimum.free)
    if pivots[:free] != list(range(free)):
        return False
    if len(pivots) in (free, len(columns)):  # the free rows can make up for any other, or none can move at all
        return len(pivots) == len(columns)
    beyond_free = transpose(reduced[free : len(pivots) + 1])[free:]
    moves = [multiply(way, move) for way, move in zip(ways, beyond_free)]
    return any(nearest_points(moves, [(0,) * len(moves[0])]).gap)


def _guess(dual: Dual) -> Sequence[float]:
    nothing = [0.0] * len(dual.y)
    if len(dual.y) < _WORTH_GUESSING:
        return nothing
    if dual.is_crowded and (better := _in_floats(dual)):
        return [*map(float, better)]
    upper = math.inf if dual.upper is None else float(dual.upper)
    guess, settled = guess_multipliers(dual.kernel, dual.y, _feasible(dual, nothing), upper, dual.nu is not None)
    # A guess that hasn't settled can have far too many free multipliers, and each costs an exact solve to be rid of.
    crowded = sum(0 < a < upper for a in guess) > CROWD and is_exact(dual.kernel[0])
    if len(dual.y) > FEW_ROWS and (crowded or not settled) and (better := _in_floats(dual)):
        return [*map(float, better)]
    return guess if settled or not (crowded or dual.upper is None) else nothing


def _feasible(dual: Dual, guess: Sequence[float]) -> Vector:
    """Multipliers near the guess that meet the bounds and the equalities exactly."""
    upper, scale = dual.upper, max(guess)
    grain = Rational(2) ** (math.frexp(scale)[1] - 40)

    def snapped(a: float) -> Scalar:
        if upper is not None and a >= float(upper) * (1 - 1e-9):
            return upper
        return round(a / float(grain)) * grain if a > 1e-9 * scale else 0

    alpha = list(map(snapped, guess))
    sides = [[i for i, y in enumerate(dual.y) if y == side] for side in (1, -1)]
    sums: list[Scalar] = [sum(alpha[i] for i in rows) for rows in sides]
    wanted = min(sums) if dual.nu is None else divide(dual.nu, 2)
    for rows, present in zip(sides, sums):
        missing = wanted - present
        for i in sorted(rows, key=lambda i: alpha[i] in (0, upper)):  # those that are free already take it up first
            moved = max(alpha[i] + missing, 0) if upper is None else min(max(alpha[i] + missing, 0), upper)
            alpha[i], missing = moved, missing - (moved - alpha[i])
    return tuple(alpha)
