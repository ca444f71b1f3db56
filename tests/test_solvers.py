import numpy as np
import pytest
import sympy
from methods.samples import exact, floats, points
from scipy.optimize import linprog
from scipy.spatial import ConvexHull
from sklearn.datasets import load_breast_cancer

from tracer.core.arrays import matmul
from tracer.core.numbers import Rational
from tracer.solvers.hull import convex_hull
from tracer.solvers.lasso import solve_lasso
from tracer.solvers.linear import null_space, pseudoinverse, rank, row_reduce, solve
from tracer.solvers.nearest import lie_in_half_space, nearest_points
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


@pytest.mark.parametrize("seed", range(6))
def test_many_vectors_lie_in_a_half_space_just_where_a_linear_program_says(seed):
    """The last seeds pin two directions, so that the best w has many of the vectors on its boundary."""
    random = np.random.default_rng(seed)
    vectors = random.integers(-9, 10, (45, 6)) + np.array([3 * seed, 0, 0, 0, 0, 0])
    if seed > 3:
        vectors = np.r_[vectors, np.eye(6, dtype=int)[1:3], -np.eye(6, dtype=int)[1:3]]
    best = linprog(-vectors.sum(axis=0), A_ub=-vectors, b_ub=np.zeros(len(vectors)), bounds=(-1, 1))
    assert lie_in_half_space([tuple(row) for row in vectors.tolist()]) == (best.fun < -1e-9)


@pytest.mark.parametrize("strength", [0, 40, 400])
def test_a_wide_lasso_meets_its_conditions_exactly(strength):
    X, y = np.random.default_rng(strength).integers(-9, 10, (30, 12)), np.arange(30) - 15
    gram, moments = tuple(map(tuple, (X.T @ X).tolist())), tuple((X.T @ y).tolist())
    weights = solve_lasso(gram, moments, (strength,) * 12)
    for weight, row, moment in zip(weights, gram, moments):
        left = moment - sum(entry * each for entry, each in zip(row, weights))
        assert left == (strength if weight > 0 else -strength) if weight else abs(left) <= strength


def test_a_large_product_is_exact():
    whole = np.random.default_rng(0).integers(-9999, 10_000, (60, 50))
    matrix = tuple(tuple(Rational(entry, 1000) for entry in row) for row in whole.tolist())
    product = matmul(matrix, tuple(zip(*matrix)))
    assert [[entry * 10**6 for entry in row] for row in product] == (whole @ whole.T).tolist()


def test_a_large_product_is_exact_beyond_64_bits():
    rows = tuple(tuple(Rational(10**12 + i * j, 10**7) for j in range(20)) for i in range(30))
    product = matmul(rows, tuple(zip(*rows)))
    assert product[3][29] == Rational(sum((10**12 + 3 * j) * (10**12 + 29 * j) for j in range(20)), 10**14)


def test_a_narrow_gap_between_far_points_is_exact():
    X, y = load_breast_cancer(return_X_y=True)  # barely separable, with features from 0.001 to 4,000
    first, second = ([tuple(Rational(repr(x)) for x in row) for row in X[y == side].tolist()] for side in (0, 1))
    gap = nearest_points(first, second).gap

    def along(point):
        return sum(a * b for a, b in zip(gap, point))

    assert min(map(along, first)) - max(map(along, second)) == along(gap) > 0
