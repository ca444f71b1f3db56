import numpy as np
import pytest
from methods.samples import SHAPES, codes, exact, floats, points
from scipy.spatial.distance import cdist
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

import tracer

METRICS = {
    "euclidean": ({}, lambda q, X: cdist(q, X)),
    "manhattan": ({}, lambda q, X: cdist(q, X, "cityblock")),
    "chebyshev": ({}, lambda q, X: cdist(q, X, "chebyshev")),
    "minkowski": ({"p": 3}, lambda q, X: cdist(q, X, "minkowski", p=3)),
    "hamming": ({}, lambda q, X: cdist(q, X, "hamming") * len(q[0])),
}


def test_the_chapters_shapes():
    trace = tracer.run("knn", *SHAPES, queries=[(4, 7), (3, 4)], k=3)
    assert (trace["query1.row1.distance"], trace["query1.row2.distance"]) == exact([5, "sqrt(5)"])
    assert (trace["query1.neighbors"], trace["query1.class"]) == ((2, 5, 4), "Yes")
    assert (trace["query2.neighbors"], trace["query2.class"]) == ((4, 1, 6), "No")
    assert [event.row for event in trace.events if event.kind == "neighbor_found"] == [2, 5, 4, 4, 1, 6]


@pytest.mark.parametrize(("k", "expected"), [(1, "Green"), (3, "Red")])
def test_introduction_to_statistical_learning_exercise_2_7(k, expected):
    X = [(0, 3, 0), (2, 0, 0), (0, 1, 3), (0, 1, 2), (-1, 0, 1), (1, 1, 1)]
    trace = tracer.run("knn", X, ["Red", "Red", "Red", "Green", "Green", "Red"], queries=[(0, 0, 0)], k=k)
    assert trace["query1.row3.distance"] == exact("sqrt(10)")
    assert trace["query1.neighbors"] == (5, 6, 2)[:k]
    assert trace["query1.class"] == expected


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("seed", range(6))
def test_distances_neighbors_and_ties_agree_with_scipy(metric, seed):
    options, reference = METRICS[metric]
    width, k = 1 + seed % 3, 1 + seed % 4
    X, query = points(seed, 9, width, reach=3), points(seed + 100, 1, width, reach=3)
    distances = reference(query, X)[0].round(9)
    ranking = np.argsort(distances, kind="stable")
    within = int(sum(distances <= distances[ranking[k - 1]]))

    for rule, count in (("first", k), ("all", within)):
        trace = tracer.run("knn", X, list("abc") * 3, queries=query, k=k, metric=metric, distance_ties=rule, **options)
        assert floats([trace[f"query1.row{row}.distance"] for row in range(1, 10)]) == pytest.approx(distances)
        assert trace["query1.neighbors"] == tuple(ranking[:count] + 1)
        assert ("distance-tie" in codes(trace)) == (within > k)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "minkowski"])
def test_classes_agree_with_scikit_learn(metric):
    X, y, queries = points(1, 12, reach=500), list("ab") * 6, points(2, 6, reach=500)
    options = {"metric": metric, **METRICS[metric][0]}
    trace = tracer.run("knn", X, y, queries=queries, k=3, **options)
    expected = KNeighborsClassifier(3, **options).fit(X, y).predict(queries)
    assert [trace[f"query{q}.class"] for q in range(1, 7)] == list(expected)


def test_a_fractional_power_agrees_with_scipy():
    X, query = points(3, 6), [[1, 2]]
    trace = tracer.run("knn", X, list("ab") * 3, queries=query, metric="minkowski", p=1.5)
    found = floats([trace[f"query1.row{row}.distance"] for row in range(1, 7)])
    assert found == pytest.approx(cdist(query, X, "minkowski", p=1.5)[0])


def test_a_tied_vote_goes_to_the_nearest_member_or_to_nobody():
    problem = {"X": [2, 1], "y": ["a", "b"], "queries": [0], "k": 2}
    nearest, nobody = tracer.run("knn", **problem), tracer.run("knn", **problem, vote_ties="none")
    assert nearest["query1.class"] == "b"
    assert "query1.class" not in nobody
    assert "vote-tie" in codes(nearest) & codes(nobody)


def test_a_tie_that_floats_would_miss():
    trace = tracer.run("knn", [0.1, 0.5], ["a", "b"], queries=[0.3], metric="manhattan")
    assert "distance-tie" in codes(trace)


def test_hamming_compares_words():
    X = [("red", "round"), ("green", "long")]
    trace = tracer.run("knn", X, ["apple", "bean"], queries=[("green", "long")], metric="hamming")
    assert (trace["query1.row1.distance"], trace["query1.row2.distance"], trace["query1.class"]) == (2, 0, "bean")


@pytest.mark.parametrize("folds", [None, 3, 4])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_a_list_of_k_agrees_with_scikit_learn(folds, metric):
    X, y, ks = points(folds or 0, 14, reach=999), np.array(["a", "b", "b", "a", "a", "b", "a"] * 2), [5, 1, 3]
    models = [KNeighborsClassifier(k, metric=metric) for k in ks]
    errors = [np.mean(cross_val_predict(model, X, y, cv=KFold(folds or len(X))) != y) for model in models]
    trace = tracer.run("knn", X, y, queries=[(0, 0)], k=ks, metric=metric, **({"folds": folds} if folds else {}))
    best = np.argmin(errors)
    assert list(floats(trace["cv_errors"])) == pytest.approx(errors)
    assert (trace["k"], trace["query1.class"]) == (ks[best], models[best].fit(X, y).predict([(0, 0)])[0])
