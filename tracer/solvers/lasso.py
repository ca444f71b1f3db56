"""The lasso's exact optimum."""

from tracer.core.arrays import Matrix, Vector, dot, entrywise, is_exact, multiply, subtract
from tracer.core.numbers import Rational
from tracer.core.precision import precise, solved
from tracer.solvers.linear import exactly, is_nearly_singular, is_rational, rank, solve
from tracer.solvers.quadratic import Program, minimise

_WORTH_GUESSING = 7  # weights


def solve_lasso(gram: Matrix, moments: Vector, thresholds: Vector) -> Vector:
    """Minimise ½ wᵀGw − m·w + Σ tⱼ|wⱼ|.

    Roots, as z-scores have, multiply at each step of a search, so even a small problem with them starts from a guess.
    """
    is_worth_guessing = len(gram) >= _WORTH_GUESSING or not is_rational(gram)
    guess = _guess(gram, moments, thresholds) if is_worth_guessing else (0,) * len(gram)
    weights = _confirmed(gram, moments, thresholds, guess) or _search(gram, moments, thresholds, guess)
    if is_exact(weights) or not is_nearly_singular(gram) or rank(gram) < len(gram):
        return weights
    # The roots gave way to floats, which are too coarse here. Long fractions stand in for them.
    stand_ins = exactly(entrywise(precise)((gram, moments, thresholds)))
    return tuple(map(solved, solve_lasso(*stand_ins)))


def _confirmed(gram: Matrix, moments: Vector, thresholds: Vector, guess: Vector) -> Vector | None:
    """The optimum, by one linear solve, if it has the signs of the guess."""
    signs = {j: 1 if weight > 0 else -1 for j, weight in enumerate(guess) if weight}
    if not signs:
        return None
    system = tuple(tuple(gram[i][j] for j in signs) for i in signs)
    solution = solve(system, tuple(subtract(moments[j], sign * thresholds[j]) for j, sign in signs.items()))
    if solution is None or any(sign * weight <= 0 for sign, weight in zip(signs.values(), solution)):
        return None
    nonzero = dict(zip(signs, solution))
    weights = tuple(nonzero.get(j, 0) for j in range(len(gram)))
    zeros = (j for j in range(len(gram)) if j not in signs)
    is_optimal = all(abs(subtract(moments[j], dot(gram[j], weights))) <= thresholds[j] for j in zeros)
    return weights if is_optimal else None


def _search(gram: Matrix, moments: Vector, thresholds: Vector, guess: Vector) -> Vector:
    """As a quadratic program, with w written as its positive part less its negative part."""
    size = len(moments)
    upper_half = tuple(row + multiply(-1, row) for row in gram)
    linear = (*(t - m for t, m in zip(thresholds, moments)), *(t + m for t, m in zip(thresholds, moments)))
    start = tuple(max(sign * weight, 0) for sign in (1, -1) for weight in guess)
    parts = minimise(Program(upper_half + multiply(-1, upper_half), linear), start)
    assert parts is not None, "a sum of squares and sizes is never below 0"
    weights: Vector = subtract(parts[:size], parts[size:])
    return weights


def _guess(gram: Matrix, moments: Vector, thresholds: Vector) -> Vector:
    """Floats find which weights aren't 0, and their signs. They only guide the exact solver."""
    from tracer.solvers.rough_lasso import RoughGram

    weights = RoughGram(gram).lasso(moments, thresholds, worst=1e12)
    return (0,) * len(gram) if weights is None else tuple(Rational(f"{weight:.3e}") for weight in weights)
