import numpy as np
import pytest
from methods.samples import CARS, SHAPES, codes, exact, floats, two_classes
from scipy.optimize import linprog
from sklearn.svm import SVC

import tracer


def separable(X, y):
    signed = np.c_[X, np.ones(len(X))] * np.c_[y]
    return linprog(np.zeros(signed.shape[1]), A_ub=-signed, b_ub=-np.ones(len(X)), bounds=(None, None)).success


def test_the_chapters_shapes():
    trace = tracer.run("hull-svm", *SHAPES)
    assert (trace["hull.pos"], trace["hull.neg"]) == ((2, 4, 5), (1, 3, 6))
    assert trace["candidates"] == ((1, 6), (2, 4), (3, 6))
    assert trace["rejected"] == ((1, 3), (2, 5), (4, 5))
    assert trace["candidate_margins"] == exact(["2*sqrt(2)", "8*sqrt(34)/17", "sqrt(5)"])
    assert (trace["w"], trace["b"], trace["margin"]) == exact([["-1/2", "1/2"], 0, "2*sqrt(2)"])
    assert sum(event.kind == "hull_edge_rejected" for event in trace.events) == 3
    assert "edge-method-not-optimal" not in codes(trace)


def test_the_chapters_cars_are_not_separable():
    trace = tracer.run("hull-svm", *CARS)
    assert "not-separable" in codes(trace)
    assert "w" not in trace


def test_the_optimum_is_found_between_two_corners():
    trace = tracer.run("hull-svm", [(2, 0), (4, 1), (4, -1), (0, 0), (-2, 1), (-2, -1)], [1, 1, 1, 0, 0, 0])
    assert (trace["w"], trace["b"], trace["margin"]) == ((1, 0), -1, 2)
    assert "edge-method-not-optimal" in codes(trace)


@pytest.mark.parametrize("seed", range(40))
def test_separability_agrees_with_linprog_and_the_margin_with_scikit_learn(seed):
    # On so small a grid, repeated and collinear points are the rule.
    X, y = two_classes(seed, count=4 + seed % 7, width=1 if seed % 5 == 0 else 2, reach=2, apart=1 + seed % 4)
    trace = tracer.run("hull-svm", X, y)
    assert ("w" in trace) == separable(X, y) == ("not-separable" not in codes(trace))
    if "w" in trace:
        model = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X, y)
        assert floats([*trace["w"], trace["b"]]) == pytest.approx([*model.coef_[0], *model.intercept_], abs=1e-3)
        assert float(trace["margin"]) == pytest.approx(2 / np.linalg.norm(model.coef_), rel=1e-3)
        assert all(width <= trace["margin"] for width in trace["candidate_margins"])
        assert (trace["margin"] in trace["candidate_margins"]) == ("edge-method-not-optimal" not in codes(trace))
        assert trace["errors"] == 0


@pytest.mark.parametrize(
    ("X", "corners", "margin"),
    [
        ([(0, 0), (1, 1), (2, 2), (5, 5)], (1, 3), "3*sqrt(2)"),
        ([(1, 1), (1, 1), (1, 1), (4, 5)], (1,), 5),
        ([(0, 0), (4, 0), (2, 0), (1, 3)], (1, 2), 3),
        ([3, 1, 2, 7], (1, 2), 4),
    ],
    ids=["all on one line", "repeated", "a flat hull", "one feature"],
)
def test_degenerate_hulls(X, corners, margin):
    trace = tracer.run("hull-svm", X, [1, 1, 1, 0])
    assert (trace["hull.pos"], trace["margin"]) == (corners, exact(margin))


def test_a_point_in_both_classes_is_not_separable():
    assert "not-separable" in codes(tracer.run("hull-svm", [(1, 1), (0, 0), (1, 1)], [1, 1, 0]))


def test_the_chapters_cars_are_separable_in_three_dimensions():
    trace = tracer.run("hull-svm", *CARS, map=["v1^2", "v2^2", "sqrt(2)*v1*v2"])
    assert (trace["w"], trace["b"], trace["margin"]) == exact([["-2/3", "-2/3", "sqrt(2)/3"], "11/3", "3*sqrt(10)/5"])


@pytest.mark.parametrize("seed", range(30))
def test_three_features_agree_with_linprog_and_the_dual(seed):
    X, y = two_classes(seed, count=2 + seed % 13, width=3, reach=1 + seed % 2, apart=1 + seed % 4)
    if seed % 5 == 0:
        X = [(a, b, a - b) if seed % 10 else (a, 2 * a, 1 - a) for a, b, _ in X]
    trace = tracer.run("hull-svm", X, y)
    assert ("w" in trace) == separable(X, y) == ("not-separable" not in codes(trace))
    if "w" in trace:
        dual = tracer.run("svm", X, y)
        assert [trace[name] for name in ("w", "b", "margin")] == [dual[name] for name in ("w", "b", "margin")]
        assert all(width <= trace["margin"] for width in trace["candidate_margins"])
        assert (trace["margin"] in trace["candidate_margins"]) == ("edge-method-not-optimal" not in codes(trace))
