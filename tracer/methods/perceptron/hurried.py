"""The multiclass perceptron's epochs on a large table, once their visits are no longer recorded.

Over a common denominator the work is in whole numbers, which numpy multiplies many times quicker than fractions.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tracer.authoring import Expr
from tracer.authoring.data import Sample
from tracer.core.arrays import Matrix, Vector, common_denominator, entries
from tracer.core.numbers import LARGEST, Rational, divide
from tracer.methods.perceptron.options import PerceptronOptions


class HurriedEpochs:
    def __init__(self, visits: Sequence[Sample], classes: Sequence[str], options: PerceptronOptions) -> None:
        self._visits, self._options = visits, options
        self._labels = [classes.index(y.value) for _, _, y in visits]

    def __call__(self, w: Expr, b: Expr, rate: Expr) -> tuple[Matrix, Vector, int] | None:
        """The weights and the biases after an epoch, and its mistakes. None unless all are fractions, and stay so."""
        start, step = _whole(tuple((*row, bias) for row, bias in zip(w.value, b.value))), _whole(((rate.value,),))
        if not (self._rows and start and step):
            return None
        (rows, of_rows), (weights, of_weights), ([[push]], of_rate) = self._rows, start, step
        places = self._options.round_steps
        scale = math.lcm(of_weights, of_rate * of_rows, 10 ** (places or 0))
        weights, push = weights * (scale // of_weights), push * (scale // (of_rate * of_rows))
        widest = max(abs(rows).max(), of_rows)
        greatest = (abs(weights).max() + len(rows) * (push * widest + scale)) * widest * rows.shape[1]
        if greatest > LARGEST:
            return None
        if 4 * greatest < 2**63:
            rows, weights = rows.astype("int64"), weights.astype("int64")

        mistakes = 0
        for x, change, label in zip(rows, push * rows, self._labels):
            predicted = _rounded(weights @ x, scale * of_rows, places).argmax()
            if predicted != label:
                weights[label] = _rounded(weights[label] + change, scale, places)
                weights[predicted] = _rounded(weights[predicted] - change, scale, places)
                mistakes += 1

        after = [tuple(divide(entry, scale) for entry in row) for row in weights.tolist()]
        return tuple(row[:-1] for row in after), tuple(row[-1] for row in after), mistakes

    @cached_property
    def _rows(self) -> tuple[Any, int] | None:
        return _whole(tuple((*x.value, int(self._options.bias)) for _, x, _ in self._visits))


def _whole(matrix: Matrix) -> tuple[Any, int] | None:
    """An array of whole numbers, and the denominator over which it is this matrix, if that is of fractions."""
    import numpy

    if not all(isinstance(entry, int | Rational) for entry in entries(matrix)):
        return None
    scale = common_denominator(entries(matrix))
    return numpy.array([int(entry * scale) for entry in entries(matrix)], object).reshape(len(matrix), -1), scale


def _rounded(numerators: Any, denominator: int, places: int | None) -> Any:
    """As `round_half_up`, over the same denominator."""
    if places is None:
        return numerators
    unit = denominator // 10**places
    sizes = (2 * abs(numerators) + unit) // (2 * unit) * unit
    return sizes - 2 * sizes * (numerators < 0)
