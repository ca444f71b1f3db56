import numpy as np
import pytest
from methods.samples import close, codes, exact, floats, points, prose
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.metrics.cluster import contingency_matrix

import tracer

# Han and Kamber's eight points. Round 1 gives the clusters {1}, {3, 4, 5, 6, 8} and {2, 7}.
EIGHT = [[2, 10], [2, 5], [8, 4], [5, 8], [7, 5], [6, 4], [1, 2], [4, 9]]
# By hand: {1} and the rest, with the means 0 and 7; then {1, 2, 3} and {4, 5}, with the means 5/3 and 23/2.
FIVE = [[0], [2], [3], [10], [13]]


def verdicts(trace, answers):
    return [(answer.verdict, *answer.mistakes) for answer in tracer.check(trace, answers).answers]


def test_han_and_kambers_eight_points():
    trace = tracer.run("k-means", EIGHT, start_rows=[1, 4, 7])
    assert trace["round1.row2.distances"] == exact([5, "3*sqrt(2)", "sqrt(10)"])
    assert (trace["rounds"], trace["assignment"], trace["sse"]) == (4, (1, 3, 2, 1, 2, 2, 3, 1), exact("43/3"))
    assert trace["centres"] == exact([["11/3", 9], [7, "13/3"], ["3/2", "7/2"]])
    assert [event.switched for event in trace.events if event.kind == "round_ended"] == [(), (8,), (4,), ()]


@pytest.mark.parametrize("seed", range(8))
def test_random_points_agree_with_scikit_learn(seed):
    k, width = 2 + seed % 3, 1 + seed % 4
    X, queries = points(seed, 12, width, reach=500), points(seed + 50, 2, width, reach=500)
    trace = tracer.run("k-means", X, k=k, queries=queries)
    model = KMeans(k, init=floats(X[:k]), n_init=1, tol=0).fit(X)
    assert trace["assignment"] == tuple(model.labels_ + 1)
    assert (floats(trace["centres"]), float(trace["sse"])) == (close(model.cluster_centers_), close(model.inertia_))
    assert trace["rounds"] == model.n_iter_
    assert [trace["query1.cluster"], trace["query2.cluster"]] == list(model.predict(floats(queries)) + 1)


def test_iris_agrees_with_scikit_learn():
    X, y = load_iris(return_X_y=True)
    trace = tracer.run("k-means", X, y, start_rows=[1, 51, 101])
    model = KMeans(3, init=X[[0, 50, 100]], n_init=1, tol=0).fit(X)
    assert (trace["assignment"], float(trace["sse"])) == (tuple(model.labels_ + 1), close(model.inertia_))
    assert "Cluster 2 has 62 rows" in str(trace)
    assert trace.events[-1].counts == tuple(map(tuple, contingency_matrix(model.labels_, y)))


@pytest.mark.parametrize(
    ("metric", "name"), [("squared-euclidean", "sqeuclidean"), ("manhattan", "cityblock"), ("chebyshev", "chebyshev")]
)
def test_one_round_from_a_partition_agrees_with_scipy(metric, name):
    X, first = floats(EIGHT), np.array([1, 2, 1, 2, 1, 2, 1, 2])
    trace = tracer.run("k-means", EIGHT, assignment=first.tolist(), metric=metric, max_rounds=1)
    distances = cdist(X, [X[first == cluster].mean(axis=0) for cluster in (1, 2)], name)
    assert floats([trace[f"round1.row{row}.distances"] for row in range(1, 9)]) == close(distances)
    assert (trace["assignment"], trace["rounds"]) == (tuple(distances.argmin(axis=1) + 1), 1)
    assert "not-converged" in codes(trace)


def test_a_partition_that_is_settled_takes_one_round():
    trace = tracer.run("k-means", FIVE, assignment=[2, 2, 2, 1, 1])
    assert (trace["rounds"], trace["centres"], codes(trace)) == (1, exact([["23/2"], ["5/3"]]), set())


@pytest.mark.parametrize(("ties", "expected"), [("first", (1, 1, 2)), ("stay", (1, 2, 2))])
def test_a_tie_goes_by_the_rule(ties, expected):
    trace = tracer.run("k-means", [[0], [2], [6]], assignment=[1, 2, 2], ties=ties)
    assert (trace["round1.assignment"], "centre-tie" in codes(trace)) == (expected, True)


def test_an_empty_cluster_keeps_its_centre():
    trace = tracer.run("k-means", FIVE, centres=[1, 99, 12])
    assert (trace["centres"], codes(trace)) == (exact([["5/3"], [99], ["23/2"]]), {"empty-cluster"})
    renumbered = {"round1.assignment": "3, 3, 3, 1, 1", "centres": "11.5, 99, 1.67", "sse": "55/6"}
    assert verdicts(trace, renumbered) == [("correct",)] * 3


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "needs a start"),
        ({"k": 6}, "6 clusters, but the data has 5 rows"),
        ({"centres": [1, 2, 3, 4, 5, 6]}, "6 clusters, but the data has 5 rows"),
        ({"centres": [[1, 2]]}, "centre 1 has 2 numbers, for 1 feature"),
        ({"start_rows": [1, 9]}, "no row 9"),
        ({"start_rows": [2, 2]}, "named twice"),
        ({"start_rows": [1, 2], "k": 3}, "makes 2 clusters"),
        ({"start_rows": [1, 2], "centres": [1, 2]}, "Remove one"),
        ({"assignment": [1, 2]}, "2 numbers, for 5 rows"),
        ({"assignment": [1, 3, 3, 1, 1]}, "cluster 2 has no row"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(options, said):
    with pytest.raises(tracer.InputError, match=said):
        tracer.run("k-means", FIVE, **options)


def test_k_alone_starts_at_rows_that_differ():
    assert tracer.run("k-means", [[1], [1], [5]], k=2)["assignment"] == (1, 1, 2)
    with pytest.raises(tracer.InputError, match="only 2 different points"):
        tracer.run("k-means", [[1], [1], [5]], k=3)


BACKWARDS = {
    "round1.assignment": "2, 1, 1, 1, 1",
    "round1.centres": "7, 0",
    "round2.row2.distances": "5, 2",
    "assignment": "2, 2, 2, 1, 1",
    "centres": "11.5, 1.67",
    "sse": "9.17",
}


@pytest.mark.parametrize("shown", [BACKWARDS, ["centres", "sse"], ["assignment"], ["round2.row2.distances"]])
def test_clusters_in_another_order_are_right(shown):
    trace = tracer.run("k-means", FIVE, k=2)
    assert set(verdicts(trace, {id: BACKWARDS[id] for id in shown})) == {("correct",)}


def test_centres_may_be_listed_in_any_order():
    answers = {"assignment": "1, 1, 1, 2, 2", "centres": "23/2, 5/3", "sse": "55/6"}
    assert set(verdicts(tracer.run("k-means", FIVE, k=2), answers)) == {("correct",)}


@pytest.mark.parametrize("fixing", [{"k": 2, "numbering": "fixed"}, {"assignment": [1, 2, 2, 2, 2]}])
def test_an_order_that_the_question_fixes_is_kept_to(fixing):
    trace = tracer.run("k-means", FIVE, **fixing)
    assert [verdicts(trace, {id: BACKWARDS[id]})[0][0] for id in ("assignment", "centres")] == ["wrong"] * 2


@pytest.mark.parametrize("numbering", ["free", "fixed"])
def test_a_querys_cluster_is_not_any_number(numbering):
    trace = tracer.run("k-means", FIVE, k=2, queries=[[9]], numbering=numbering)
    assert verdicts(trace, {"query1.cluster": 1})[0][0] == "wrong"
    shown = verdicts(trace, {"assignment": BACKWARDS["assignment"], "query1.cluster": 1})
    assert [verdict for verdict, *_ in shown] == (["correct"] * 2 if numbering == "free" else ["wrong", "follows"])


def test_clusters_may_be_written_as_sets():
    trace = tracer.run("k-means", FIVE, k=2)
    assert verdicts(trace, {"assignment": "{4, 5}, {1, 2, 3}", "sse": "55/6"}) == [("correct",)] * 2
    slipped = {"assignment": "{1, 2}, {3, 4, 5}", "centres": "1, 26/3"}
    assert [verdict for verdict, *_ in verdicts(trace, slipped)] == ["wrong", "follows"]


def test_either_side_of_a_tie_is_right_unless_the_order_is_fixed():
    problem = {"X": [[0], [3], [6]], "start_rows": [1, 3]}
    assert verdicts(tracer.run("k-means", **problem), {"centres": "0, 4.5"}) == [("correct",)]
    fixed = tracer.run("k-means", **problem, numbering="fixed")
    assert verdicts(fixed, {"round1.assignment": "1, 2, 2"})[0][:2] == ("wrong", "tie-ignored")


@pytest.mark.parametrize(
    ("id", "typed", "code"),
    [
        ("round1.centres", "(2, 10), (35/6, 19/3), (4/3, 3)", "old-centre-counted"),
        ("round1.centres", "(4/3, 3), (35/6, 19/3), (2, 10)", "old-centre-counted"),
        ("assignment", "1, 3, 2, 2, 2, 2, 3, 1", "stopped-early"),
        ("rounds", "3", "last-round-uncounted"),
        ("sse", "9.881", "sse-unsquared"),  # (√34 + √10 + √25 + √4 + √10 + √1)/3 + 2√2.5
        ("round1.row2.distances", "25, 18, 10", "root-omitted"),
        # Row 3 draws centre 2 to (8, 4), and row 4 is then nearer to centre 1.
        ("round1.assignment", "1, 3, 2, 1, 2, 2, 3, 1", "moved-after-each-row"),
    ],
)
def test_a_usual_mistake_is_named(id, typed, code):
    [(verdict, *named)] = verdicts(tracer.run("k-means", EIGHT, start_rows=[1, 4, 7]), {id: typed})
    assert (verdict, code in named) == ("wrong", True)


def test_one_cluster_for_all_earns_nothing_later():
    answers = {"round1.assignment": "1, 1, 1, 1, 1", "round1.centres": "5.6, 2"}
    assert [verdict for verdict, *_ in verdicts(tracer.run("k-means", FIVE, k=2), answers)] == ["wrong"] * 2


@pytest.mark.parametrize(
    ("problem", "sentence"),
    [
        ({"X": EIGHT, "k": 2, "metric": "manhattan"}, "least sum of squared Euclidean distances"),
        ({"X": EIGHT, "k": 2, "metric": "chebyshev"}, "is its squared Euclidean distance from"),
        ({"X": EIGHT, "centres": [[0, 0], [1, 1]], "standardise": "min-max"}, "(1, 1) in the new features"),
        ({"X": [[0], [2], [1.01]], "k": 2, "round_steps": 1}, "centres 1 and 2, to the digits that are kept"),
        ({"X": points(0, 20), "assignment": [1] * 18 + [2] * 2}, "16, 17, 18 in cluster 1"),
        ({"X": FIVE, "k": 2, "max_rounds": 1}, "stops after one round, as the problem says"),
    ],
)
def test_the_prose_claims_only_what_is_so(problem, sentence):
    assert sentence in prose(tracer.run("k-means", **problem))
