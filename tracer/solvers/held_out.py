"""The many fits of a penalised cross-validation, in floats, for tables whose exact errors would be too long to keep."""

from typing import Any, Literal, TypeAlias

import numpy

from tracer.core.arrays import Matrix, Vector
from tracer.solvers.lasso import descend

Array: TypeAlias = Any

_NEARLY_EXACT = 1e-5  # a residual that is this small beside the targets has lost too many digits


class HeldOut:
    def __init__(self, X: Matrix, y: Vector, penalty: Literal["squares", "sizes"]) -> None:
        self._X, self._y = numpy.array(X, dtype=float), numpy.array(y, dtype=float)
        self._solver = _ridge if penalty == "squares" else _lasso

    def squared_error(self, block: range, penalties: Vector, start: Vector, features: Array = None) -> float | None:
        """On a block, of the fit to all the other rows, with any other `features`. None where floats are too coarse."""
        rows = self._X if features is None else numpy.hstack([self._X[:, : -features.shape[1]], features])
        X, y = (numpy.delete(side, block, 0) for side in (rows, self._y))
        weights = self._solver(X.T @ X, X.T @ y, numpy.array(penalties, dtype=float), numpy.array(start, dtype=float))
        if weights is None:
            return None
        residuals = self._y[block] - rows[block] @ weights
        return float(residuals @ residuals) if abs(residuals).max() > _NEARLY_EXACT * y.std() else None


def _ridge(gram: Array, moments: Array, penalties: Array, _: Array) -> Array | None:
    regularised = gram + numpy.diag(penalties)
    return numpy.linalg.solve(regularised, moments) if _is_well_conditioned(regularised) else None


def _lasso(gram: Array, moments: Array, penalties: Array, start: Array) -> Array | None:
    if not _is_well_conditioned(gram):
        return None
    weights, settled = descend(gram, moments, penalties / 2, start)
    return weights if settled else None


def _is_well_conditioned(gram: Array) -> bool:
    """Once its features are of one scale, which costs no digits."""
    scales = numpy.sqrt(gram.diagonal())
    if not scales.all():
        return False
    sizes = numpy.linalg.eigvalsh(gram / numpy.outer(scales, scales))
    return bool(sizes[0] > 1e-8 * sizes[-1])
