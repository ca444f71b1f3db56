"""Finding in floats the few rows that can be near a point, so that only those are measured exactly."""

from collections.abc import Sequence
from typing import Any

import numpy

from tracer.authoring import Dataset, Expr
from tracer.core.arrays import subtract
from tracer.methods.knn.options import KnnOptions


class Screen:
    def __init__(self, data: Dataset, options: KnnOptions, places: int | None = None) -> None:
        """Distances that will be rounded to so many `places` may tie, though they differ."""
        self._slack = 0 if places is None else 0.1**places
        self._options, self._origin = options, data.rows[0].value
        self._codes: dict[object, int] = {}
        self._rows = numpy.array([self._rough(x) for x in data.rows])

    def near(self, x: Expr, count: int, without: Sequence[int] = ()) -> list[int]:
        """The indices of the `count` nearest rows, and of any that may be as near as one of those."""
        return near_rows(self._rows, numpy.array(self._rough(x)), count, without, self._options, self._slack)

    def _rough(self, x: Expr) -> list[float]:
        if self._options.metric == "hamming":
            return [self._codes.setdefault(cell, len(self._codes)) for cell in x.value]
        # An offset that all points share would use up a float's digits.
        return [*map(float, x.value if self._options.metric == "cosine" else subtract(x.value, self._origin))]


def near_rows(
    rows: Any, x: Any, count: int, without: Sequence[int], options: KnnOptions, slack: float = 0
) -> list[int]:
    """As `Screen.near`, for points that are in floats already."""
    others = numpy.delete(numpy.arange(len(rows)), list(without))
    lengths = _lengths(rows, x, options)[others]
    noise = 1e-9 * (1 if options.metric in ("cosine", "hamming") else abs(rows).max())
    near: list[int] = others[lengths <= numpy.sort(lengths)[:count][-1] * (1 + 1e-6) + noise + slack].tolist()
    return near


def _lengths(rows: Any, x: Any, options: KnnOptions) -> Any:
    metric = options.metric
    if metric == "hamming":
        return (rows != x).sum(1)
    if metric == "cosine":
        return 1 - rows @ x / numpy.linalg.norm(rows, axis=1) / numpy.linalg.norm(x)
    power = {"euclidean": 2, "manhattan": 1, "chebyshev": numpy.inf}.get(metric) or float(options.p or 2)
    gaps = abs(rows - x)
    widest = gaps.max(1) + 1e-300  # so that no power overflows
    return widest * numpy.linalg.norm(gaps / widest[:, None], power, axis=1)
