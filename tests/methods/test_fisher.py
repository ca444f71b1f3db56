import numpy as np
import pytest
from methods.samples import close, codes, exact, floats, two_classes
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score, roc_curve

import tracer


@pytest.mark.parametrize("seed", range(10))
def test_agrees_with_scikit_learn(seed):
    X, y = two_classes(seed, count=10, width=1 + seed % 5, apart=2)
    trace, model = tracer.run("fisher", X, y, scatter="mean"), LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    assert floats(trace["within"]) == close(model.covariance_)
    assert floats([*trace["w"], trace["b"]]) == close([*model.coef_[0], *model.intercept_])
    assert trace["errors"] == sum(model.predict(X) != y)


@pytest.mark.parametrize("scatter", ["sum", "per-class", "mean", "pooled"])
def test_each_scatter_convention_agrees_with_numpy(scatter):
    X, y = map(np.array, two_classes(3, count=7, apart=2))
    pos, neg = X[y > 0], X[y < 0]
    each = np.cov(pos.T, bias=True), np.cov(neg.T, bias=True)
    summed = 4 * each[0] + 3 * each[1]
    within = {"sum": summed, "per-class": sum(each), "mean": summed / 7, "pooled": summed / 5}[scatter]
    trace, w = tracer.run("fisher", X, y, scatter=scatter), np.linalg.solve(within, pos.mean(0) - neg.mean(0))
    assert floats(trace["within"]) == close(within)
    assert floats([*trace["w"], trace["b"]]) == close([*w, -w @ (pos.mean(0) + neg.mean(0)) / 2])


@pytest.mark.parametrize("seed", range(12))
def test_the_roc_curve_agrees_with_scikit_learn_despite_ties(seed):
    X, y = two_classes(seed, count=11, width=1 + seed % 2, reach=1, apart=seed % 3)
    trace = tracer.run("fisher", X, y, threshold="roc")
    projections = floats([sum(w * x for w, x in zip(trace["w"], row)) for row in X])
    fpr, tpr, _ = roc_curve(y, projections, drop_intermediate=False)
    assert float(trace["auc"]) == close(roc_auc_score(y, projections))

    def rates(threshold):
        return [np.mean(projections[np.array(y) == side] > float(threshold)) for side in (1, -1)]

    for count, point in enumerate(zip(tpr, fpr), start=1):
        assert floats([trace[f"cut{count}.tpr"], trace[f"cut{count}.fpr"]]) == close(point)
        assert rates(trace[f"cut{count}.threshold"]) == close(point)
    assert np.subtract(*rates(-trace["b"])) == close(max(tpr - fpr))


def test_a_given_threshold_is_minus_the_bias():
    """The means are 1 and 5 and the scatter is 4, so w is 1."""
    trace = tracer.run("fisher", [[0], [2], [4], [6]], [0, 0, 1, 1], threshold="9/2")
    assert (trace["w"], trace["b"], trace["errors"]) == exact([[1], "-9/2", 1])


def test_a_repeated_feature_changes_no_score():
    X, y = two_classes(0, apart=2)
    plain, singular = tracer.run("fisher", X, y), tracer.run("fisher", [[*row, 2 * row[0]] for row in X], y)
    assert "singular" in codes(singular) - codes(plain)
    assert all(plain[f"row{i}.score"] == singular[f"row{i}.score"] for i in range(1, len(X) + 1))


def test_a_direction_without_spread_parts_the_classes():
    trace = tracer.run("fisher", [(0, 0), (4, 0), (1, 1), (5, 1)], [0, 0, 1, 1])
    assert (trace["w"][0], trace["errors"], trace["auc"]) == (0, 0, 1)
    assert "singular" in codes(trace)


def test_equal_means_are_an_outcome():
    assert "centroids-coincide" in codes(tracer.run("fisher", [(0, 0), (1, 1), (0, 1), (1, 0)], [0, 0, 1, 1]))
