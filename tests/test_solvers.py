import numpy as np
import pytest
import sympy
from methods.samples import exact, points
from scipy.spatial import ConvexHull

from tracer.solvers.hull import convex_hull
from tracer.solvers.linear import rank, row_reduce, solve
from tracer.solvers.nearest import nearest_points


def drawn(*arguments, **keys):
    return tuple(map(tuple, points(*arguments, **keys)))


@pytest.mark.parametrize("seed", range(20))
def test_hulls_agree_with_scipy(seed):
    cloud = drawn(seed, 12, reach=2)
    hull, reference = convex_hull(cloud), ConvexHull(cloud)
    assert sorted(hull.corners) == sorted(cloud.index(cloud[i]) for i in reference.vertices)
    assert len(hull.facets) == len(reference.simplices)
    for facet in hull.facets:
        heights = np.dot(cloud, facet.normal)
        assert {heights[i] for i in facet.corners} == {heights.max()}


@pytest.mark.parametrize("seed", range(20))
def test_elimination_agrees_with_sympy(seed):
    matrix, (target,) = drawn(seed, 3, 2 + seed % 3, reach=1), drawn(seed + 50, 1, 3)
    reference = sympy.Matrix(matrix)
    reduced, pivots = row_reduce(matrix)
    assert (sympy.Matrix(exact(reduced)), tuple(pivots)) == reference.rref()
    solution = solve(matrix, target)
    if reference.row_join(sympy.Matrix(target)).rank() > reference.rank():
        assert solution is None
    else:
        assert tuple(reference * sympy.Matrix(exact(solution))) == target


def test_rounding_noise_adds_no_rank():
    assert rank(((0.1, 0.2), (0.1 + 0.2, 0.6))) == 1


@pytest.mark.parametrize("seed", range(20))
def test_nearest_points_meet_the_conditions_for_an_optimum(seed):
    width = 1 + seed % 4
    first = tuple(tuple(x + seed % 6 for x in point) for point in drawn(seed, 6, width, reach=3))
    second = drawn(seed + 50, 5, width, reach=3)
    found = nearest_points(first, second)
    ends = []
    for cloud, weights in ((first, found.first), (second, found.second)):
        assert sum(weights.values()) == 1
        assert min(weights.values()) > 0
        ends.append(sum(weight * np.array(cloud[i], dtype=object) for i, weight in weights.items()))
    gap = ends[0] - ends[1]
    assert tuple(gap) == found.gap
    assert min(np.dot(first, gap)) - max(np.dot(second, gap)) >= gap @ gap
