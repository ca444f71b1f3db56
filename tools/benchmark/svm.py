"""The whole exact SVM, from raw rows to its certificate, beside scikit-learn's approximate fit."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median

from measuring import Figure, timed
from sklearn.svm import SVC

import tracer

DATA_SETS = 5


def overlapping_classes(rows: int, seed: int) -> tuple[list[list[int]], list[int]]:
    random = Random(seed)
    y = [1, -1] * (rows // 2)
    return [[round(random.gauss(3 * label, 4)) for _ in range(2)] for label in y], y


def figures() -> Iterator[Figure]:
    for rows in (30, 100, 300):
        data = [overlapping_classes(rows, seed) for seed in range(DATA_SETS)]
        times = [
            timed(partial(tracer.run, "svm", X, y, C=1), partial(SVC(kernel="linear", C=1).fit, X, y), 3)
            for X, y in data
        ]
        ours, theirs = (median(column) for column in zip(*times))
        yield Figure(f"Exact `svm` on {rows} rows, C = 1, against `SVC.fit`", ours, theirs, 10 if rows == 100 else None)
