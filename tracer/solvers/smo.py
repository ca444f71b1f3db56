"""A quick guess at the SVM's dual, by sequential minimal optimisation. It only guides the exact solver."""

from collections.abc import Sequence

from tracer.core.arrays import Matrix, Vector


def guess_multipliers(
    kernel: Matrix, y: Sequence[int], start: Vector, upper: float, per_class: bool
) -> tuple[list[float], bool]:
    """Improve the worst pair of multipliers, over and over. Gives the multipliers, and whether they settled.

    With `per_class` (the ν-SVM), each class keeps its own sum of multipliers, and the cost has no linear term.
    """
    import numpy

    K, signs = numpy.array(kernel, dtype=float), numpy.array(y, dtype=float)
    beta = signs * numpy.array(start, dtype=float)  # y α, whose sum the equality fixes
    low, high = numpy.minimum(0, signs * upper), numpy.maximum(0, signs * upper)
    gradient = K @ beta - (0 if per_class else signs)
    diagonal = K.diagonal()
    groups = [signs > 0, signs < 0] if per_class else [numpy.ones(len(y), dtype=bool)]
    tolerance = 1e-7 * (numpy.abs(gradient).max() or 1)
    flat = 1e-12 * (diagonal.max() or 1)

    for _ in range(50 * len(y)):
        settled = True
        for group in groups:
            rising = numpy.where(group & (beta < high), gradient, numpy.inf)
            i = rising.argmin()
            gain = numpy.where(group & (beta > low), gradient - rising[i], 0)
            if gain.max() <= tolerance:
                continue
            curvature = numpy.maximum(diagonal + diagonal[i] - 2 * K[i], flat)
            j = (numpy.maximum(gain, 0) ** 2 / curvature).argmax()
            step = min(gain[j] / curvature[j], high[i] - beta[i], beta[j] - low[j])
            beta[i], beta[j] = min(beta[i] + step, high[i]), max(beta[j] - step, low[j])
            gradient += step * (K[i] - K[j])
            settled = False
        if settled:
            break
    return numpy.abs(beta).tolist(), settled
