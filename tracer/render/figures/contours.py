"""Where a function of page position changes sign. This is the only module here that needs numpy."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.render.figures.geometry import Box, runs, simplify

Positions = NDArray[np.complex128]
Function = Callable[[Positions], Any]
Node = tuple[int, int]
Edge = tuple[Node, Node]  # From a grid node where f > 0 to a neighbour where it is not.

_CELL = 1.25  # In points: small enough that the corner of a step function looks sharp.
_NOISE = 1e-12


def trace(f: Function, frame: Box) -> tuple[list[list[complex]], list[list[complex]]]:
    """By marching squares, the curves f = 0 and the outlines of the region f > 0."""
    grid = _grid(frame)
    # A border of outside nodes, lying on the frame itself, closes every outline.
    inside = np.pad(_evaluate(f, grid) > 0, 1)
    grid = np.pad(grid, 1, mode="edge")
    curves, outlines = [], []
    for loop in _loops(dict(_links(inside))):
        inner, outer = (np.array([grid[node] for node in nodes]) for nodes in zip(*loop))
        positions, genuine = _bisect(f, inner, outer)
        outlines.append(simplify(positions))
        curves += runs(at if is_zero else None for at, is_zero in zip(positions, genuine))
    return [simplify(curve) for curve in curves if len(curve) > 1], outlines


def scan(f: Function, left: float, right: float) -> tuple[list[float], list[tuple[float, float]]]:
    """Along a horizontal line, the places where f = 0 and the intervals where f > 0."""
    grid = _spaced(left, right).astype(complex)
    inside = np.pad(_evaluate(f, grid) > 0, 1)
    grid = np.pad(grid, 1, mode="edge")
    before = np.flatnonzero(inside[:-1] != inside[1:])
    positions, genuine = _bisect(f, grid[before + inside[before + 1]], grid[before + inside[before]])
    ends = [at.real for at in positions]
    return [x for x, is_zero in zip(ends, genuine) if is_zero], list(zip(ends[::2], ends[1::2]))


def territories(winner: Function, frame: Box) -> Iterator[tuple[int, Function]]:
    """Each class that wins somewhere in the frame, with a function that is positive where it does."""
    grid = _grid(frame)
    on_grid = _evaluate(winner, grid)

    def wins(index: int, at: Positions) -> Any:
        is_grid = at.shape == grid.shape and np.array_equal(at, grid)
        return np.where((on_grid if is_grid else _evaluate(winner, at)) == index, 1, -1)

    return ((index, partial(wins, index)) for index in map(int, np.unique(on_grid)) if index >= 0)


def heart(f: Function, frame: Box) -> complex:
    """The place in the region f > 0 that is nearest to its middle."""
    grid = _grid(frame)
    inside = grid[_evaluate(f, grid) > 0]
    return complex(inside[abs(inside - inside.mean()).argmin()])


def _grid(frame: Box) -> Positions:
    return _spaced(frame.left, frame.right)[None, :] + 1j * _spaced(frame.top, frame.bottom)[:, None]


def _spaced(start: float, end: float) -> NDArray[np.float64]:
    return np.linspace(start, end, round((end - start) / _CELL) + 1, dtype=np.float64)


def _evaluate(f: Function, at: Positions) -> NDArray[np.float64]:
    with np.errstate(all="ignore"):
        return np.broadcast_to(np.asarray(f(at), dtype=float), at.shape)


def _links(inside: NDArray[np.bool_]) -> Iterator[tuple[Edge, Edge]]:
    """For each cell that an outline passes through, the edges by which it enters and leaves."""
    count = inside[:-1, :-1].astype(int) + inside[:-1, 1:] + inside[1:, 1:] + inside[1:, :-1]
    for i, j in np.argwhere(count % 4).tolist():
        sides = list(pairwise([(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j), (i, j)]))
        crossed = [(a, b) for a, b in sides if inside[a] != inside[b]]
        for (a, b), following in pairwise([*crossed, crossed[0]]):
            if inside[b]:
                yield (b, a), following


def _loops(links: dict[Edge, Edge]) -> Iterator[list[Edge]]:
    while links:
        loop = list(links.popitem())
        while loop[-1] in links:
            loop.append(links.pop(loop[-1]))
        yield loop


def _bisect(f: Function, inner: Positions, outer: Positions) -> tuple[list[complex], list[bool]]:
    """Find each change of sign, and tell whether it belongs on the curve.

    Bisection, unlike interpolation, locates a jump exactly. It also exposes a pole, towards which f grows.
    """
    within_frame = inner != outer
    before = abs(_evaluate(f, np.stack([inner, outer])))
    for _ in range(12):
        middle = (inner + outer) / 2
        positive = _evaluate(f, middle) > 0
        inner, outer = np.where(positive, middle, inner), np.where(positive, outer, middle)
    after = abs(_evaluate(f, np.stack([inner, outer])))
    genuine = within_frame & np.isfinite(after).all(axis=0) & (after.min(axis=0) / 16 <= before.min(axis=0) + _NOISE)
    return inner.tolist(), genuine.tolist()
