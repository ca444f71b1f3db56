import pytest
from methods.samples import CARS, exact, floats, points, two_classes
from scipy.stats import zscore
from sklearn.preprocessing import MinMaxScaler, StandardScaler

import tracer


def mapped(trace, kind, count):
    return floats([trace[f"{kind}{i}.mapped"] for i in range(1, count + 1)])


@pytest.mark.parametrize(("rule", "scaler"), [("min-max", MinMaxScaler), ("z-score", StandardScaler)])
@pytest.mark.parametrize("seed", range(4))
def test_standardising_agrees_with_scikit_learn(rule, scaler, seed):
    (X, y), queries = two_classes(seed, 6, width=1 + seed % 3), points(seed + 50, 2, 1 + seed % 3, reach=20)
    trace, fitted = tracer.run("centroid", X, y, queries=queries, standardise=rule), scaler().fit(X)
    assert mapped(trace, "row", 6) == pytest.approx(fitted.transform(X))
    assert mapped(trace, "query", 2) == pytest.approx(fitted.transform(queries))
    assert floats(trace["centroid.pos"]) == pytest.approx(fitted.transform(X)[::2].mean(axis=0))


def test_the_sample_deviation_after_a_map_agrees_with_scipy():
    X, y = two_classes(1, 5)
    trace = tracer.run("centroid", X, y, map=["v1^2", "v1*v2"], standardise="z-score", deviation="sample")
    assert mapped(trace, "row", 5) == pytest.approx(zscore([(a * a, a * b) for a, b in X], ddof=1))


def test_the_quadratic_map_is_exact():
    trace = tracer.run("centroid", [(1, 2), (3, 1)], [1, 0], queries=[(2, 2)], map=["v1^2", "v2^2", "sqrt(2)*v1*v2"])
    assert (trace["row1.mapped"], trace["query1.mapped"]) == exact([[1, 4, "2*sqrt(2)"], [4, 4, "4*sqrt(2)"]])
    assert trace["b"] == exact("75/2")  # (‖neg‖² − ‖pos‖²)/2, and ‖φ(v)‖ = ‖v‖²


def test_a_scale_gives_what_the_ranks_would():
    words = ["low", "medium", "high", "very high"]
    X = [(words[price - 1].title(), upkeep) for price, upkeep in CARS[0]]
    keys = {"y": CARS[1], "features": ["price", "upkeep"]}
    worded = tracer.run("centroid", X, **keys, scale={"price": words}, queries=[("high", 1)])
    assert dict(worded) == dict(tracer.run("centroid", CARS[0], **keys, queries=[(3, 1)]))
