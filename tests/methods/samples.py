"""Data for the methods' tests, and ways to read their results."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy

# The chapter's standing and lying shapes, and its cars, which are acceptable if neither cost is above 2.
SHAPES = [(4, 2), (5, 9), (9, 5), (2, 4), (1, 8), (5, 3)], ["No", "Yes", "No", "Yes", "Yes", "No"]
_GRID = [(price, upkeep) for price in range(1, 5) for upkeep in range(1, 5)]
CARS = _GRID, [int(max(car) <= 2) for car in _GRID]


def points(seed, count, width=2, reach=6):
    random = Random(seed)
    return [[random.randint(-reach, reach) for _ in range(width)] for _ in range(count)]


def two_classes(seed, count=8, width=2, reach=6, apart=0):
    """Rows labelled 1 and −1 in turn, the positive ones moved by `apart` along every axis."""
    y = [(-1) ** row for row in range(count)]
    X = [[x + apart * (label > 0) for x in row] for row, label in zip(points(seed, count, width, reach), y)]
    return X, y


def exact(value):
    """sympy's reading of a test's own literals, such as ("8/3", 7)."""
    if isinstance(value, tuple | list):
        return tuple(map(exact, value))
    return sympy.sympify(str(value) if isinstance(value, Fraction) else value)


def floats(value):
    return np.array(value, dtype=float)


def codes(trace):
    return {note.code for note in trace.notes}


def prose(trace):
    """The handout's text, on one line, without the bars beside its notes."""
    return " ".join(word for word in str(trace).split() if word != "|")


def regression(seed, count=8, width=2, dependent=False):
    """Rows and numeric targets. With `dependent`, the last feature is twice the first."""
    X = points(seed, count, width)
    return [[*row, 2 * row[0]] for row in X] if dependent else X, points(seed + 100, 1, count, reach=9)[0]


def design(X, bias=True):
    return floats([[1] * bias + list(row) for row in X])


def weights(trace, bias=True, at=""):
    """The bias, then the weights."""
    return floats([trace[f"{at}b"]] * bias + list(trace[f"{at}w"]))


def close(expected, tolerance=1e-9):
    return pytest.approx(floats(expected), rel=tolerance, abs=tolerance)
