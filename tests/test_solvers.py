import numpy as np
import pytest
import sympy
from methods.samples import exact, floats, points
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from tracer.solvers.hull import convex_hull
from tracer.solvers.linear import null_space, pseudoinverse, rank, row_reduce, solve
from tracer.solvers.nearest import nearest_points
from tracer.solvers.quadratic import Program, minimise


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


def test_polyhedra_agree_with_scipy():
    # On so small a grid, repeated, collinear and coplanar points are the rule. scipy cuts faces into triangles.
    for seed in range(150):
        cloud = drawn(seed, 8 + seed % 20, 3, reach=1 + seed % 3)
        hull, reference = convex_hull(cloud), ConvexHull(cloud)
        corners = {cloud.index(cloud[i]) for i in reference.vertices}
        faces = {
            frozenset(i for i in corners if abs(plane @ (*cloud[i], 1)) < 1e-9): plane[:3]
            for plane in reference.equations
        }
        assert (set(hull.corners), len(hull.facets)) == (corners, len(faces)), seed
        for facet in hull.facets:
            normal = floats(facet.normal)
            assert normal / np.linalg.norm(normal) == pytest.approx(faces[frozenset(facet.corners)]), seed
            sides = np.diff([cloud[i] for i in facet.corners + facet.corners[:2]], axis=0)
            assert min(np.cross(sides[:-1], sides[1:]) @ normal) > 0, seed


@pytest.mark.parametrize("seed", range(10))
def test_a_flat_polyhedron_is_its_polygon(seed):
    shadow = drawn(seed, 10, reach=2)
    hull = convex_hull([tuple(np.roll((a, b, seed % 2 * (a - 2 * b)), seed).tolist()) for a, b in shadow])
    (face,) = hull.facets
    assert face.two_sided
    assert set(hull.corners) == set(face.corners) == {shadow.index(shadow[i]) for i in ConvexHull(shadow).vertices}


@pytest.mark.parametrize(("steps", "corners"), [((1, 3, 0, 3, 2), (1, 2)), ((2, 2, 2), (0,))])
def test_points_on_a_line_in_space_have_no_faces(steps, corners):
    assert convex_hull([(1, -t, 2 * t) for t in steps]) == (corners, [])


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


def gram_of(vectors):
    return tuple(tuple(sum(a * b for a, b in zip(u, v)) for v in vectors) for u in vectors)


@pytest.mark.parametrize("seed", range(12))
def test_pseudoinverses_and_null_spaces_agree_with_sympy(seed):
    matrix = gram_of(drawn(seed, 2 + seed % 3, 1 + seed % 4, reach=seed % 6))
    reference = sympy.Matrix(matrix)
    assert sympy.Matrix(exact(pseudoinverse(matrix))) == reference.pinv()
    assert [sympy.Matrix(exact(v)) for v in null_space(matrix)] == reference.nullspace()


def meets_kkt_conditions(program, x):
    """With at most one equality, whose entries are ±1: some multiplier leaves no variable wanting to move."""
    gradient = np.array(program.quadratic, dtype=object) @ x + program.linear
    signs = program.equalities[0] if program.equalities else (1,) * len(x)
    least, most = ([], []) if program.equalities else ([0], [0])
    for value, slope, sign in zip(x, gradient, signs):
        if value != program.upper:
            (least if sign > 0 else most).append(-slope * sign)
        if value != 0:
            (most if sign > 0 else least).append(-slope * sign)
    return all(low <= high for low in least for high in most)


@pytest.mark.parametrize("upper", [None, 1, 3])
@pytest.mark.parametrize("constrained", [False, True])
def test_degenerate_quadratic_programs_are_solved_exactly(upper, constrained):
    for seed in range(80):
        size = 2 + seed % 6
        vectors, (linear, start) = drawn(seed, size, 1 + seed % 3, reach=1), drawn(seed + 500, 2, size, reach=1)
        start = tuple(abs(value) * (seed % 4 > 1) for value in start)
        equalities = (tuple((-1) ** i for i in range(size)),) * constrained
        program = Program(gram_of(vectors), linear, equalities, upper)
        x, flat = minimise(program, start), [*program.quadratic, *equalities]
        descent = linprog(linear, A_eq=flat, b_eq=[0] * len(flat), bounds=(0, 1)).fun
        assert (x is None) == (upper is None and descent < -1e-9), seed
        if x is not None:
            assert not any(isinstance(value, float) for value in x), seed
            assert 0 <= min(x) <= max(x) <= (upper or max(x)), seed
            assert all(np.dot(row, x) == np.dot(row, start) for row in equalities), seed
            assert meets_kkt_conditions(program, x), seed
