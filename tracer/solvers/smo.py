"""A quick guess at the SVM's dual, by sequential minimal optimisation. It only guides the exact solver."""

from collections.abc import Sequence
from math import inf

from tracer.core.arrays import Matrix, Vector


def guess_multipliers(
    kernel: Matrix, y: Sequence[int], start: Vector, upper: float, per_class: bool
) -> tuple[list[float], bool]:
    """Improve the worst pair of multipliers, over and over. Gives the multipliers, and whether they settled.

    With `per_class` (the ν-SVM), each class keeps its own sum of multipliers, and the cost has no linear term.
    """
    import numpy

    K, signs = numpy.array(kernel, dtype=float), numpy.array(y, dtype=float)
    beta: list[float] = (signs * numpy.array(start, dtype=float)).tolist()  # y α, whose sum the equality fixes
    low, high = numpy.minimum(0, signs * upper).tolist(), numpy.maximum(0, signs * upper).tolist()
    gradient = K @ beta - (0 if per_class else signs)
    tolerance = 1e-7 * float(numpy.abs(gradient).max() or 1)
    diagonal = K.diagonal()
    curvatures = list(numpy.maximum(diagonal + diagonal[:, None] - 2 * K, 1e-12 * (diagonal.max() or 1)))

    # Added to the gradient, these put out of the running each row that can't rise, or can't fall, in its group.
    group_of = [int(per_class and label < 0) for label in y]
    barriers = [(numpy.full(len(y), inf), numpy.full(len(y), -inf)) for _ in range(2 if per_class else 1)]

    def place(row: int, value: float) -> None:
        cannot_rise, cannot_fall = barriers[group_of[row]]
        beta[row] = value
        cannot_rise[row], cannot_fall[row] = 0 if value < high[row] else inf, 0 if value > low[row] else -inf

    for row, value in enumerate(beta):
        place(row, value)
    rows, zeros = list(K), numpy.zeros(len(y))  # numpy is slow to take a row, and to spread a number
    for _ in range(50 * len(y)):
        settled = True
        for cannot_rise, cannot_fall in barriers:
            rising = gradient + cannot_rise
            i = int(rising.argmin())
            gain = numpy.maximum(gradient + cannot_fall - rising.item(i), zeros)
            j = int((gain * gain / curvatures[i]).argmax())
            if gain.item(j) <= tolerance and gain.max() <= tolerance:
                continue
            step = min(gain.item(j) / curvatures[i].item(j), high[i] - beta[i], beta[j] - low[j])
            place(i, min(beta[i] + step, high[i]))
            place(j, max(beta[j] - step, low[j]))
            gradient += step * (rows[i] - rows[j])
            settled = False
        if settled:
            break
    return list(map(abs, beta)), settled
