import numpy as np
import pytest
from methods.samples import SHAPES, codes, exact, floats, points
from scipy.spatial.distance import cdist
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

import tracer
from tracer.render.figures.polls import Poll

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


WEIGHTS = {"uniform": "uniform", "distance": "distance", "squared-distance": lambda d: d**-2}


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
@pytest.mark.parametrize("weights", WEIGHTS)
def test_votes_and_means_agree_with_scikit_learn(metric, weights):
    X, y, queries = points(4, 9, 3, reach=99), list("abc") * 3, points(5, 3, 3, reach=99)
    targets, truths = points(6, 1, 9)[0], [1, 2, 7]
    problem = {"queries": queries, "k": 4, "metric": metric, "weights": weights}
    voted = tracer.run("knn", X, y, **problem)
    averaged = tracer.run("knn", X, targets, regression=True, query_labels=truths, **problem)

    shares = KNeighborsClassifier(4, metric=metric, weights=WEIGHTS[weights]).fit(X, y).predict_proba(queries)
    means = KNeighborsRegressor(4, metric=metric, weights=WEIGHTS[weights]).fit(X, targets).predict(queries)
    votes = floats([voted[f"query{q}.votes"] for q in (1, 2, 3)])
    assert votes / votes.sum(axis=1, keepdims=True) == pytest.approx(shares)
    assert all(share["abc".index(voted[f"query{q}.class"])] == max(share) for q, share in enumerate(shares, start=1))
    assert floats([averaged[f"query{q}.value"] for q in (1, 2, 3)]) == pytest.approx(means)
    assert float(averaged["mse"]) == pytest.approx(np.mean((means - truths) ** 2))


def test_neighbors_at_distance_zero_take_all_the_weight_as_in_scikit_learn():
    X, y = [[1], [1], [2], [5]], [0, 1, 1, 1]
    trace = tracer.run("knn", X, y, queries=[[1]], k=3, weights="distance", regression=True)
    expected = KNeighborsRegressor(3, weights="distance").fit(X, y).predict([[1]])
    assert (float(trace["query1.value"]), codes(trace)) == (expected[0], {"zero-distance"})


def test_weights_that_tie_exactly_are_a_tie():
    trace = tracer.run("knn", [-2, 3, 6], list("abb"), queries=[0], k=3, weights="distance")
    assert (trace["query1.votes"], trace["query1.class"]) == (exact(["1/2", "1/2"]), "a")
    assert "vote-tie" in codes(trace)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_a_list_of_k_in_a_regression_agrees_with_scikit_learn(weights):
    X, y, ks = points(7, 9, reach=999), np.array(points(8, 1, 9)[0]), [1, 2, 4]
    guesses = [cross_val_predict(KNeighborsRegressor(k, weights=weights), X, y, cv=KFold(3)) for k in ks]
    trace = tracer.run("knn", X, y, k=ks, folds=3, regression=True, weights=weights)
    assert list(floats(trace["cv_errors"])) == pytest.approx([np.mean((guess - y) ** 2) for guess in guesses])


def test_given_distances_agree_with_scikit_learn():
    table = cdist(*[points(9, 9, reach=999)] * 2, "cityblock").astype(int)
    names, y = [[name] for name in "ABCDEFGXY"], np.array(list("abbaaba"))
    model = KNeighborsClassifier(3, metric="precomputed").fit(table[:7, :7], y)
    for given in (table, table[7:, :7]):
        trace = tracer.run("knn", names[:7], y, queries=names[7:], k=3, distances=given.tolist())
        assert [trace["query1.neighbors"], trace["query2.neighbors"]] == [
            tuple(rows + 1) for rows in model.kneighbors(table[7:, :7])[1]
        ]
        assert [trace["query1.class"], trace["query2.class"]] == list(model.predict(table[7:, :7]))

    held_out = cross_val_predict(model, table[:7, :7], y, cv=KFold(7))
    trace = tracer.run("knn", names[:7], y, queries=names[:7], k=[3, 3], distances=table[:7, :7].tolist())
    assert [trace[f"query{q}.class"] for q in range(1, 8)] == list(held_out)
    assert float(trace["cv_errors"][0]) == pytest.approx(np.mean(held_out != y))


@pytest.mark.parametrize(("falloff", "weights"), list(enumerate(WEIGHTS.values())))
def test_the_drawn_regions_agree_with_scikit_learn(falloff, weights):
    X, sides = points(10, 12, reach=99), [0, 1, 2] * 4
    places = np.random.default_rng(0).uniform(-99, 99, (400, 2))
    poll = Poll(X, lambda a, b, x, y: np.hypot(a - x, b - y), 4, falloff)
    shares = KNeighborsClassifier(4, weights=weights).fit(X, sides).predict_proba(places)
    is_tied = (shares == shares.max(axis=1, keepdims=True)).sum(axis=1) > 1
    assert list(poll.winner(sides, breaks_ties=False)(*places.T)) == list(np.where(is_tied, -1, shares.argmax(axis=1)))


@pytest.mark.parametrize("options", [{}, {"takes_all_tied": True}])
def test_the_drawn_regions_break_ties_as_the_working_does(options):
    X, places = points(11, 7, reach=2), points(12, 25, reach=3)
    rule = "all" if options else "first"
    trace = tracer.run("knn", X, list("0120120"), queries=places, k=2, metric="manhattan", distance_ties=rule)
    poll = Poll(X, lambda a, b, x, y: abs(a - x) + abs(b - y), 2, **options)
    drawn = poll.winner([0, 1, 2, 0, 1, 2, 0])(*np.transpose(places))
    assert [*map(str, drawn)] == [trace[f"query{q}.class"] for q in range(1, 26)]


NAMED = {"X": [["A"], ["B"], ["C"]], "y": ["a", "b", "b"], "queries": [["Q"]]}
LINE = {"X": [1, 2, 4, 9], "y": [2, 5, 6, 20], "queries": [0], "k": 3, "regression": True}
ANGLES = {"X": [(3, 4), (1, 0), (10, 24)], "y": ["a", "b", "b"], "queries": [(4, 3)], "metric": "cosine"}
SQUARE = [[0, 1, 2], [1, 0, 3], [2, 3, 0]]


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (NAMED | {"distances": [[1, 2]]}, "1 line of 3 numbers, one for each query; or 4 lines of 4"),
        (NAMED | {"distances": [[1, 2, 3]], "k": [1, 2]}, "needs the distances between the rows"),
        (NAMED | {"distances": [[1, 2, 3]], "metric": "manhattan"}, "none is measured"),
        (NAMED | {"distances": [*SQUARE[:2], [2, 4, 0]], "queries": [["A"]]}, "line 3, place 2"),
        (NAMED | {"distances": SQUARE, "queries": [["A"]], "k": 3}, "isn't its own neighbor"),
        (NAMED | {"distances": [[1, 2, 3]], "regions": True}, "regions are drawn for"),
        (ANGLES | {"queries": [(0, 0)]}, "query 1.*no direction"),
        (ANGLES | {"regression": True}, "the label of row 1 isn't a number"),
    ],
)
def test_what_cannot_be_worked_is_refused(problem, message):
    with pytest.raises(tracer.InputError, match=message):
        tracer.run("knn", **problem)


@pytest.mark.parametrize(
    ("problem", "answers", "mistake"),
    [
        (ANGLES, {"query1.row1.similarity": "24"}, "lengths-omitted"),
        (ANGLES, {"query1.row1.distance": "0.96"}, "similarity-as-distance"),
        (LINE, {"query1.value": "13"}, "not-divided-by-weights"),
        (LINE | {"weights": "distance"}, {"query1.value": "13/3"}, "wrong-weights"),
        (LINE | {"weights": "distance"}, {"query1.value": "36/7"}, "weight-not-inverted"),
        (NAMED | {"distances": SQUARE, "queries": [["C"]]}, {"query1.neighbors": "3"}, "own-neighbor"),
    ],
)
def test_usual_mistakes_are_named(problem, answers, mistake):
    [answer] = tracer.check(tracer.run("knn", **problem), answers).answers
    assert mistake in answer.mistakes
