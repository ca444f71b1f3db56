import pytest
from methods.samples import SHAPES, codes, exact, floats, points, two_classes
from sklearn.neighbors import NearestCentroid

import tracer

CHAPTER = {
    "centroid.pos": ["8/3", 7],
    "centroid.neg": [6, "10/3"],
    "direction": ["10/3", "-11/3"],
    "midpoint": ["13/3", "31/6"],
    "w": ["-10/3", "11/3"],
    "b": "-9/2",
    "normalised.w": ["-20/27", "22/27"],
    "normalised.b": -1,
    "slope": "10/11",
    "intercept": "27/22",
    "query1.normalised_score": "47/27",
}


def test_the_chapters_shapes():
    trace = tracer.run("centroid", *SHAPES, queries=[(4, 7)])
    assert {id: trace[id] for id in CHAPTER} == {id: exact(value) for id, value in CHAPTER.items()}
    assert trace["query1.class"] == "Yes"


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_scikit_learn(seed):
    width = 1 + seed % 4
    (X, y), queries = two_classes(seed, 7, width, reach=200), points(seed + 100, 4, width, reach=200)
    trace, model = tracer.run("centroid", X, y, queries=queries), NearestCentroid().fit(X, y)
    assert floats([trace["centroid.neg"], trace["centroid.pos"]]) == pytest.approx(model.centroids_)
    assert [int(trace[f"query{q}.class"]) for q in range(1, 5)] == list(model.predict(queries))
    assert trace["errors"] == sum(model.predict(X) != y)


def test_coinciding_centroids_are_an_outcome():
    trace = tracer.run("centroid", [(0, 0), (2, 2), (0, 2), (2, 0)], [1, 1, 0, 0], queries=[(1, 5)])
    assert trace["w"] == (0, 0)
    assert "centroids-coincide" in codes(trace)
    assert "query1.class" not in trace


def test_a_boundary_through_the_origin_is_not_normalised():
    trace = tracer.run("centroid", [(1, 2), (-1, -2)], [1, 0], queries=[(2, -1)])
    assert (trace["b"], trace["query1.score"], trace["query1.class"]) == (0, 0, "0")
    assert "normalised.w" not in trace


def test_an_upright_boundary_has_a_crossing_and_no_slope():
    trace = tracer.run("centroid", [(1, 3), (4, 3)], [1, 0])
    assert trace["crossing"] == exact("5/2")
    assert "slope" not in trace


def test_one_class_against_the_rest():
    trace = tracer.run("centroid", [0, 4, 8], list("abc"), positive="a")
    assert (trace["centroid.pos"], trace["centroid.neg"], trace["errors"]) == ((0,), (6,), 0)
