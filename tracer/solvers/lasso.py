"""The lasso's exact optimum."""

from tracer.core.arrays import Matrix, Vector, multiply, subtract
from tracer.solvers.quadratic import Program, minimise


def solve_lasso(gram: Matrix, moments: Vector, thresholds: Vector) -> Vector:
    """Minimise ½ wᵀGw − m·w + Σ tⱼ|wⱼ|, by writing w as its positive part less its negative part."""
    size = len(moments)
    upper_half = tuple(row + multiply(-1, row) for row in gram)
    linear = (*(t - m for t, m in zip(thresholds, moments)), *(t + m for t, m in zip(thresholds, moments)))
    parts = minimise(Program(upper_half + multiply(-1, upper_half), linear), (0,) * 2 * size)
    assert parts is not None, "a sum of squares and sizes is never below 0"
    weights: Vector = subtract(parts[:size], parts[size:])
    return weights
