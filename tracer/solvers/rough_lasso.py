"""The lasso in floats, and whether floats can be trusted with a Gram matrix."""

from typing import Any, TypeAlias

import numpy

Array: TypeAlias = Any

WORST_CONDITION = 1e8  # at which a solution keeps half a float's digits
_MARGIN = 1e-9


class RoughGram:
    def __init__(self, gram: Any) -> None:
        self.matrix = numpy.array(gram, dtype=float)
        self.condition = condition(self.matrix)

    def lasso(self, moments: Any, thresholds: Any, start: Any = None, worst: float = WORST_CONDITION) -> Array | None:
        """Minimise ½ wᵀGw − m·w + Σ tⱼ|wⱼ|, quickly if `start` is near. None unless the optimum is clearly unique."""
        G, is_regular = self.matrix, self.condition < worst
        moments, thresholds = numpy.array(moments, dtype=float), numpy.array(thresholds, dtype=float)
        start = numpy.array(start, dtype=float) if is_regular and start is not None else numpy.zeros(len(G))
        try:
            weights = _followed(G, moments, thresholds, start)
        except numpy.linalg.LinAlgError:
            return None
        if is_regular or weights is None:
            return weights
        # Every optimum has these correlations, so only the columns at their thresholds can have any weight.
        tight = (weights != 0) | (abs(moments - G @ weights) >= thresholds * (1 - 1e-4))
        return weights if condition(G[numpy.ix_(tight, tight)]) < WORST_CONDITION else None


def condition(gram: Array) -> float:
    """Once its features are of one scale, which costs no digits."""
    scales = numpy.sqrt(gram.diagonal())
    if not scales.all():
        return numpy.inf
    sizes = numpy.linalg.eigvalsh(gram / numpy.outer(scales, scales)) if len(gram) else [1]
    return float(sizes[-1] / sizes[0]) if sizes[0] > 0 else numpy.inf


def _followed(G: Array, moments: Array, thresholds: Array, start: Array) -> Array | None:
    """`start` is the optimum for moments that exceed these by a surplus. Follow the optimum as that shrinks to nothing.

    It moves in a straight line until a weight reaches 0, or the correlation of one that is 0 reaches its threshold.
    """
    signs = numpy.sign(start)
    active, surplus = (signs != 0) | (thresholds == 0), G @ start + signs * thresholds - moments
    for _ in range(10 * len(G)):
        weights, drift = numpy.zeros((2, len(G)))
        sides = numpy.column_stack([moments - signs * thresholds, surplus])
        weights[active], drift[active] = numpy.linalg.solve(G[active][:, active], sides[active]).T
        correlations = moments - G @ weights
        excess = numpy.where(active, -weights * signs * thresholds, abs(correlations) - thresholds * (1 + _MARGIN))
        if not (excess > 0).any():
            return weights
        with numpy.errstate(all="ignore"):
            joins = (numpy.sign(correlations) * thresholds - correlations) / (surplus - G @ drift)
            j = numpy.where(excess > 0, numpy.where(active, -weights / drift, joins), -numpy.inf).argmax()
        signs[j], active[j] = 0 if active[j] else numpy.sign(correlations[j]), not active[j]
    return None
