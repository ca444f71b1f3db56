import pytest
from methods.samples import points, two_classes
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

import tracer


@pytest.mark.parametrize("seed", range(6))
def test_a_test_set_is_scored_as_by_scikit_learn(seed):
    (X, y), (queries, truth) = (two_classes(s, 11, reach=100, apart=50) for s in (seed, seed + 100))
    trace = tracer.run("centroid", X, y, queries=queries, query_labels=truth)
    predicted = NearestCentroid().fit(X, y).predict(queries)
    assert list(map(list, trace["confusion"])) == metrics.confusion_matrix(truth, predicted, labels=[1, -1]).tolist()
    for id in ("accuracy", "precision", "recall"):
        assert float(trace[id]) == pytest.approx(getattr(metrics, f"{id}_score")(truth, predicted))


def test_three_classes():
    X, queries, labels = points(1, 9, reach=100), points(2, 9, reach=100), list("abc") * 3
    trace = tracer.run("knn", X, labels, queries=queries, query_labels=labels)
    predicted = KNeighborsClassifier(1).fit(X, labels).predict(queries)
    assert list(map(list, trace["confusion"])) == metrics.confusion_matrix(labels, predicted).tolist()


def test_there_is_no_precision_when_nothing_is_predicted_positive():
    trace = tracer.run("centroid", [0, 10], [0, 1], queries=[1, 2], query_labels=[0, 1])
    assert trace["recall"] == 0
    assert "precision" not in trace


def test_a_test_set_and_fishers_curve_agree_with_metrics():
    (X, y), (queries, truth) = two_classes(3, 11), two_classes(4, 9)
    fisher = tracer.run("fisher", X, y, queries=queries, query_labels=truth)
    tested = tracer.run("metrics", [fisher[f"query{q}.class"] for q in range(1, 10)], truth)
    assert all(fisher[id] == tested[id] for id in ("confusion", "accuracy", "precision", "recall"))
    curve = tracer.run("metrics", [fisher[f"row{i}.projection"] for i in range(1, 12)], y)
    assert {id: fisher[id] for id in curve} == dict(curve)
