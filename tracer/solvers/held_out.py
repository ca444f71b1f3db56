"""The many fits of a penalised cross-validation, in floats, for tables whose exact errors would be too long to keep."""

from typing import Literal

import numpy

from tracer.core.arrays import Matrix, Vector
from tracer.solvers.rough_lasso import WORST_CONDITION, Array, RoughGram, condition

_NEARLY_EXACT = 1e-5  # a residual that is this small beside the targets has lost too many digits


class HeldOut:
    def __init__(self, X: Matrix, y: Vector, penalty: Literal["squares", "sizes"]) -> None:
        self._X, self._y = numpy.array(X, dtype=float), numpy.array(y, dtype=float)
        self._solver = _ridge if penalty == "squares" else _lasso
        self._products: dict[range, tuple[RoughGram, Array]] = {}

    def squared_error(self, block: range, penalties: Vector, start: Vector, features: Array = None) -> float | None:
        """On a block, of the fit to all the other rows, with any other `features`. None where floats are too coarse."""
        rows = self._X if features is None else numpy.hstack([self._X[:, : -features.shape[1]], features])
        if block not in self._products:
            X, y = (numpy.delete(side, block, 0) for side in (rows, self._y))
            self._products[block] = RoughGram(X.T @ X), X.T @ y
        weights = self._solver(*self._products[block], numpy.array(penalties, dtype=float), start)
        if weights is None:
            return None
        residuals = self._y[block] - rows[block] @ weights
        return float(residuals @ residuals) if abs(residuals).max() > _NEARLY_EXACT * self._y.std() else None


def _ridge(gram: RoughGram, moments: Array, penalties: Array, _: Vector) -> Array | None:
    regularised = gram.matrix + numpy.diag(penalties)
    is_safe = gram.condition < WORST_CONDITION or condition(regularised) < WORST_CONDITION
    return numpy.linalg.solve(regularised, moments) if is_safe else None


def _lasso(gram: RoughGram, moments: Array, penalties: Array, start: Vector) -> Array | None:
    return gram.lasso(moments, penalties / 2, start)
