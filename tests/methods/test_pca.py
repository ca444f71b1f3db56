import numpy as np
import pytest
from methods.samples import close, codes, exact, floats, points, prose
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

import tracer

# By hand: the mean is (6, 5) and the covariance [[17, 6], [6, 8]], with 20 along (2, 1) and 5 along (1, −2).
FIVE = [[3, 1], [1, 5], [9, 9], [11, 5], [6, 5]]
# 4 along (1, 1, 1), and 1 along every direction at right angles to that.
REPEATED = [[2, 1, 1], [1, 2, 1], [1, 1, 2]]


def verdicts(trace, answers):
    return [answer.verdict for answer in tracer.check(trace, answers).answers]


def components(trace, count):
    return floats([trace[f"component{k}"] for k in range(1, count + 1)])


def agrees_with_scikit_learn(X, kept):
    trace, model = tracer.run("pca", X, components=kept, reconstruct=True), PCA(kept).fit(X)
    signs = np.sign([next(x for x in vector if abs(x) > 1e-9) for vector in model.components_])
    projections, rows = model.transform(X), range(1, len(X) + 1)
    assert floats(trace["covariance"]) == close(np.atleast_2d(np.cov(np.transpose(X))))
    assert floats(trace["eigenvalues"][:kept]) == close(model.explained_variance_)
    assert floats(trace["explained"][:kept]) == close(model.explained_variance_ratio_)
    assert components(trace, kept) == close(model.components_ * signs[:, None], 1e-7)
    assert floats([trace[f"row{i}.projection"] for i in rows]) == close(projections * signs, 1e-7)
    assert floats([trace[f"row{i}.reconstruction"] for i in rows]) == close(model.inverse_transform(projections), 1e-7)
    return trace


@pytest.mark.parametrize("seed", range(12))
def test_random_points_agree_with_scikit_learn(seed):
    width = [1, 2, 3, 3, 4, 10][seed % 6]
    agrees_with_scikit_learn(points(seed, width + 4, width), width if seed < 6 else min(width, 2))


def test_iris_agrees_with_scikit_learn():
    assert "A computer found" in str(agrees_with_scikit_learn(load_iris().data, 2))


def test_labels_are_no_feature():
    assert tracer.run("pca", FIVE, [0, 1, 0, 1, 1])["eigenvalues"] == (20, 5)


def test_short_roots_stay_exact():
    trace = tracer.run("pca", FIVE)
    assert (trace["eigenvalues"], trace["explained"]) == ((20, 5), exact(["4/5", "1/5"]))
    assert trace["component1"] == exact(["2/sqrt(5)", "1/sqrt(5)"])
    assert trace["row1.projection"] == exact(["-2*sqrt(5)", "sqrt(5)"])
    assert codes(trace) == set()


def test_a_root_of_a_root_is_approximate():
    trace = tracer.run("pca", covariance=[[2, 1], [1, 1]])
    assert trace["eigenvalues"] == exact(["(3 + sqrt(5))/2", "(3 - sqrt(5))/2"])
    assert codes(trace) == {"approximate", "inexact-component"}


@pytest.mark.parametrize(
    ("covariance", "eigenvalues", "notes"),
    [
        ([[5, 2, 0], [2, 4, 2], [0, 2, 3]], [7, 4, 1], set()),
        ([[1, -2, 0], [-2, 5, 0], [0, 0, 2]], ["3 + 2*sqrt(2)", 2, "3 - 2*sqrt(2)"], {"inexact-component"}),
        (REPEATED, [4, 1, 1], {"repeated-eigenvalue"}),
        ([[3, -1, -1], [-1, 3, -1], [-1, -1, 3]], [4, 4, 1], {"repeated-eigenvalue"}),
        ([[2, 0], [0, 2]], [2, 2], {"repeated-eigenvalue", "uncorrelated"}),
        ([[1, 0, 0], [0, 5, 0], [0, 0, 0]], [5, 1, 0], {"uncorrelated", "zero-eigenvalue"}),
        (np.ones((4, 4), int) + np.eye(4, dtype=int), [5, 1, 1, 1], {"repeated-eigenvalue"}),
    ],
)
def test_a_given_covariance_is_diagonalised(covariance, eigenvalues, notes):
    trace = tracer.run("pca", covariance=covariance)
    found = components(trace, len(covariance))
    assert (trace["eigenvalues"], codes(trace) - {"approximate"}) == (exact(eigenvalues), notes)
    assert found @ found.T == close(np.eye(len(found)))
    assert found @ floats(covariance) @ found.T == close(np.diag(floats(trace["eigenvalues"])))


def test_a_constant_feature_is_named():
    notes = dict(tracer.run("pca", [[1, 7], [2, 7], [6, 7]]).notes)
    assert "Feature 2 is constant" in notes["zero-eigenvalue"]


@pytest.mark.parametrize(("share", "kept"), [(0.6, 1), (0.9, 2), (0.91, 3), (1, 3)])
def test_eigenvalues_alone_tell_how_many_to_keep(share, kept):
    trace = tracer.run("pca", eigenvalues=[3, 6, 0, 1], share=share)
    assert (trace["explained"], trace["kept"]) == (exact(["3/5", "3/10", "1/10", 0]), kept)


@pytest.mark.parametrize(
    ("problem", "said"),
    [
        ({}, "no rows"),
        ({"X": [[1, 2]]}, "only one row"),
        ({"X": [[1, 2], [1, 2]]}, "no variance"),
        ({"X": FIVE, "components": 3}, "can't be 3 components"),
        ({"X": FIVE, "share": 90}, "write 0.9"),
        ({"X": FIVE, "covariance": [[1, 0], [0, 1]]}, "in place of a table"),
        ({"covariance": [[1, 2, 3], [2, 1, 3]]}, "square"),
        ({"covariance": [[2, 1], [0, 2]]}, "symmetric"),
        ({"covariance": [[1, 2], [2, 1]]}, "the eigenvalue -1"),
        ({"covariance": [[2, 1], [1, 2]], "centre": [1]}, "has 1 feature"),
        ({"eigenvalues": [2, 1], "queries": [[1, 1]]}, "no direction"),
    ],
)
def test_bad_input_is_refused(problem, said):
    with pytest.raises(tracer.InputError, match=said):
        tracer.run("pca", **problem)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"component1": "(-0.894, -0.447)", "row1.projection": "(4.47, 2.24)"}, ["correct", "correct"]),
        ({"component1": "(-2, -1)/sqrt(5)", "row1.projection": "(-4.47, 2.24)"}, ["correct", "wrong"]),
        ({"component1": "(0.894, 0.447)", "row1.projection": "(4.47, 2.24)"}, ["correct", "wrong"]),
        ({"row1.projection": "(4.47, -2.24)", "row4.projection": "(-4.47, -2.24)"}, ["correct", "correct"]),
        ({"row1.projection": "(-4.47, 2.24)", "row4.projection": "(-4.47, 2.24)"}, ["correct", "wrong"]),
        ({"component1": "(0.894, -0.447)"}, ["wrong"]),
        ({"component1.eigenvector": "(-6, -3)", "component1": "(0.894, 0.447)"}, ["correct", "correct"]),
        ({"component1.eigenvector": "(1, 2)"}, ["wrong"]),
    ],
)
def test_either_sign_is_right_if_it_is_kept_to(answers, expected):
    assert verdicts(tracer.run("pca", FIVE), answers) == expected


@pytest.mark.parametrize(
    ("second", "third", "expected"),
    [
        ("(0, 0.707, -0.707)", "(-0.816, 0.408, 0.408)", ["correct"] * 3),
        ("(0, 1, -1)/sqrt(2)", "(-2, 1, 1)/sqrt(6)", ["correct"] * 3),
        ("(0, 1, -1)/sqrt(2)", "(1, 1, -2)/sqrt(6)", ["correct", "wrong", "follows"]),
    ],
)
def test_any_perpendicular_pair_is_right_for_a_repeated_eigenvalue(second, third, expected):
    trace = tracer.run("pca", covariance=REPEATED, queries=[[0, 2, 0]])
    answers = {"component2": second, "component3": third, "query1.projection": "(1.155, 1.414, 0.816)"}
    assert verdicts(trace, answers) == expected


@pytest.mark.parametrize(
    ("answers", "code"),
    [
        ({"covariance": "[[62, 43.5], [43.5, 39.25]]"}, "not-centred"),
        ({"row1.projection": "3.130", "row2.projection": "3.130", "row3.projection": "12.07"}, "not-centred"),
        ({"covariance": "[[13.6, 4.8], [4.8, 6.4]]", "eigenvalues": "16, 4"}, "wrong-divisor"),
        ({"component1": "(2, 1)", "row1.projection": "-10"}, "not-unit-length"),
        ({"component1": "(1, 0.5)"}, "not-unit-length"),
        ({"component1": "(-0.447, 0.894)"}, "least-eigenvalue"),
    ],
)
def test_a_usual_mistake_is_named_and_charged_once(answers, code):
    first, *later = tracer.check(tracer.run("pca", FIVE, components=1), answers).answers
    assert (first.verdict, code in first.mistakes) == ("wrong", True)
    assert [answer.verdict for answer in later] == ["follows"] * len(later)


def test_three_features_follow_from_a_slip_in_the_covariance():
    trace, slipped = tracer.run("pca", points(1, 6, 3)), np.cov(np.transpose(points(1, 6, 3))) + np.diag([5, 0, 0])
    values, vectors = np.linalg.eigh(slipped)
    answers = {"covariance": slipped, "eigenvalues": values[::-1], "component1": vectors[:, -1]}
    typed = {id: value.round(4).tolist() for id, value in answers.items()}
    assert verdicts(trace, typed) == ["wrong", "follows", "follows"]


Z_SCORES = {"standardise": "z-score", "deviation": "sample"}
# The third feature is the sum of the others, and the deviations are roots too long to keep exact.
FLAT = [[a, b, a + b] for a, b in [(1234.567, 2.1), (2.3, 987.654), (3111.9, 5.77), (4.01, 9234.5), (77.7, 1.234)]]


@pytest.mark.parametrize(
    ("problem", "true", "false"),
    [
        ({"covariance": [[10**14, 0], [0, 1]]}, "between two features is 0", "eigenvalue is 0"),
        ({"eigenvalues": [10**14, 1], "share": 1}, "reaches 1 at component 2", "at component 1"),
        ({"eigenvalues": [1, 1, 1], "share": 1, "round_steps": 2}, "running total short of 1", "reaches"),
        ({"X": [[1, 0.1], [2, 0.2], [3, 0.1], [7, 0.15]], "round_steps": 2}, "comes out as 0", "is constant"),
        ({"X": [[1, 0], [2, 0.1], [3, 0.01]], "round_steps": 1}, "Once rounded, every covariance", "uncorrelated"),
        ({"covariance": [[2.001, 0], [0, 2]], "round_steps": 1}, "come out equal", "are equal"),
        ({"covariance": REPEATED, "components": 1}, "will do as components", "as good as these"),
        ({"covariance": [[2, 1], [1, 1]], "round_steps": 1}, "the same, but for rounding", "says the same."),
        (
            {"covariance": [[2, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 2]], "components": 1, "round_steps": 2},
            "A computer found an eigenvector",
            "Elimination",
        ),
        (
            {"X": [[1, 2], [2, 4], [4, 8]], "queries": [[1, 7]], "components": 1, "reconstruct": True, **Z_SCORES},
            "is rebuilt, in the new features, as",
            "nothing is lost",
        ),
        ({"X": [[1], [2], [4]], "map": ["x1^2", "2*x1^2"]}, "the mapped data lies on a line", "the data lies"),
        ({"X": [row[:2] for row in FLAT], **Z_SCORES}, "(0.707, −0.707)", "Component 1 has no short exact form"),
        ({"X": FLAT, **Z_SCORES}, "the data lies in a plane", "finds no root"),
        ({"X": [[1], [2], [6]]}, "The eigenvalue is λ = 7.", "eigenvalues are"),
        ({"X": points(0, 60)}, "Some of the rows’ projections", "The rows’ projections are"),
    ],
)
def test_the_prose_claims_only_what_is_so(problem, true, false):
    text = prose(tracer.run("pca", **problem))
    assert true in text
    assert false not in text


def test_small_eigenvalues_are_not_equal_for_being_small():
    assert "repeated-eigenvalue" not in codes(tracer.run("pca", (floats(points(3, 8, 4)) * 1e-8).tolist()))


@pytest.mark.parametrize(
    ("settings", "variance"), [({}, 1), ({"divisor": "population"}, 1), ({"deviation": "population"}, 5 / 4)]
)
def test_z_scores_give_the_correlation_matrix_unless_told_otherwise(settings, variance):
    rows = [[1, 10], [2, 30], [3, 20], [4, 50], [5, 40]]
    trace = tracer.run("pca", rows, standardise="z-score", **settings)
    assert np.array(trace["covariance"], float) == pytest.approx(variance * np.corrcoef(rows, rowvar=False))
