from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np
import pytest
from methods.samples import close, codes, exact, floats, points, prose
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

import tracer
from tracer.authoring import Dice
from tracer.methods.shared.clustering.points import draw_distances

LINKAGES = ["single", "complete", "average", "centroid", "ward", "weighted"]
# By hand: rows 1 and 2 merge at 1, rows 4 and 5 at 2, and then row 3 joins the first two, which are 4 and 3 from it.
LINE = [[0], [1], [4], [10], [12]]
# By hand, with complete linkage: {C, E} at 2, {B, D} at 5, {A, B, D} at 9, and all at 11.
NAMED = {"distances": [[9], [3, 7], [6, 5, 8], [11, 10, 2, 4]], "names": list("ABCDE"), "linkage": "complete"}


def verdicts(trace, answers):
    return [(answer.verdict, *answer.mistakes) for answer in tracer.check(trace, answers).answers]


def groups(labels):
    return {frozenset(np.flatnonzero(np.array(labels) == label)) for label in labels}


@pytest.mark.parametrize("how", LINKAGES)
def test_random_points_and_their_distances_agree_with_scipy(how):
    for seed in range(4):
        X = points(seed, 7 + seed, 2 + seed % 2, reach=500)
        tree = linkage(X, how)
        members = [(row,) for row in range(1, len(X) + 1)]
        for a, b, *_ in tree.astype(int):
            members.append(tuple(sorted(members[a] + members[b])))
        cut = round(tree[:, 2].mean())
        trace = tracer.run("hierarchical", X, linkage=how, cut=cut)
        assert floats(trace["heights"]) == close(tree[:, 2])
        assert [trace[f"merge{merge}.cluster"] for merge in range(1, len(X))] == members[len(X) :]
        assert groups(trace["assignment"]) == groups(fcluster(tree, cut, "distance"))
        given = tracer.run("hierarchical", distances=squareform(pdist(X)).round(9).tolist(), linkage=how)
        assert floats(given["heights"]) == close(tree[:, 2])


@pytest.mark.parametrize("how", LINKAGES)
def test_a_long_table_agrees_with_scipy(how):
    X = points(0, 40, 2, reach=5000)
    assert floats(tracer.run("hierarchical", X, linkage=how)["heights"]) == close(linkage(X, how)[:, 2])


def test_on_a_long_table_rounding_is_allowed_and_a_mistake_is_named():
    X = points(0, 70, 2, reach=5000)
    trace = tracer.run("hierarchical", X, linkage="average")
    last = [f"{linkage(X, how)[-1, 2]:.4g}" for how in ("average", "complete")]
    found = [verdicts(trace, {"merge69.height": height}) for height in last]
    assert found == [[("correct",)], [("wrong", "wrong-linkage")]]


@pytest.mark.parametrize(
    ("metric", "name"),
    [("squared-euclidean", "sqeuclidean"), ("manhattan", "cityblock"), ("chebyshev",) * 2, ("cosine",) * 2],
)
def test_other_metrics_agree_with_scipy(metric, name):
    X = points(3, 7, 3, reach=500)
    trace, tree = (
        tracer.run("hierarchical", X, linkage="average", metric=metric, clusters=3),
        linkage(X, "average", name),
    )
    assert floats(trace["heights"]) == close(tree[:, 2])
    assert groups(trace["assignment"]) == groups(fcluster(tree, 3, "maxclust"))


def test_words_are_compared_by_hamming_distance():
    X = [["red", "big", "round"], ["red", "big", "flat"], ["blue", "small", "flat"]]
    assert tracer.run("hierarchical", X, metric="hamming", linkage="complete")["heights"] == (1, 3)


def test_wards_increases_add_up_to_the_sum_of_squared_errors():
    trace = tracer.run("hierarchical", LINE, linkage="ward")
    increases = [trace[f"merge{merge}.increase"] for merge in range(1, 5)]
    assert (increases[:3], float(sum(increases))) == (list(exact(["1/2", 2, "49/6"])), close(5 * np.var(LINE)))


def test_a_merge_may_be_lower_than_the_one_before():
    X = [[0, 0], [10, 0], [5, 9]]
    trace = tracer.run("hierarchical", X, linkage="centroid", cut=9.5)
    assert (trace["heights"], trace["assignment"], codes(trace)) == ((10, 9), (1, 2, 3), {"inversion"})


def outcomes(between, clusters, link):
    """Every sequence of merges and heights that the ties allow, from the linkage's definition."""
    if not clusters[1:]:
        yield ()
    pairs = {(a, b): link([between(i, j) for i in a for j in b]) for a, b in combinations(clusters, 2)}
    for (a, b), height in pairs.items():
        if height == min(pairs.values()):
            left = sorted([*(cluster for cluster in clusters if cluster not in (a, b)), tuple(sorted(a + b))])
            yield from (((tuple(sorted(a + b)), height, left), *rest) for rest in outcomes(between, left, link))


@pytest.mark.parametrize(
    ("how", "link"), [("single", min), ("complete", max), ("average", lambda all: Fraction(sum(all), len(all)))]
)
def test_every_way_through_the_ties_is_right_and_no_other(how, link):
    X, rows = [[0, 0], [1, 0], [2, 0], [2, 1], [4, 1], [4, 3]], range(1, 7)
    table = squareform(pdist(X, "cityblock")).astype(int).tolist()
    ways = list(outcomes(lambda i, j: table[i - 1][j - 1], [(row,) for row in rows], link))
    trace = tracer.run("hierarchical", X, linkage=how, metric="manhattan", clusters=4)
    assert "merge-tie" in codes(trace) and len(ways) > 3
    for way in Random(0).sample(ways, 2):
        shown = {f"merge{m}.cluster": cluster for m, (cluster, _, _) in enumerate(way, start=1)}
        heights = {"heights": [str(height) for _, height, _ in way]}
        assert tracer.check(trace, shown | heights).score == tracer.check(trace, heights).score == 1
    right = {tuple(way[1][2]) for way in ways}
    for a, b in combinations(combinations(rows[:5], 2), 2):
        merged = [tuple(sorted({*a, *b}))] if {*a} & {*b} else [a, b]
        clusters = tuple(sorted([*merged, *((row,) for row in rows if row not in a + b)]))
        if clusters in right or (a, b) in [((1, 2), (1, 5)), ((1, 4), (2, 3))]:
            typed = ", ".join(str(set(cluster)) for cluster in clusters)
            assert tracer.check(trace, {"assignment": typed}).score == (clusters in right), typed


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("how", "link"), [("complete", max), ("average", lambda all: Fraction(sum(all), len(all)))])
def test_any_way_through_a_grid_of_ties_is_right_unshown(seed, how, link):
    dice = Random(seed)
    X = dice.sample([[x, y] for x in range(4) for y in range(4)], 11)
    table, clusters, heights = squareform(pdist(X, "cityblock")).astype(int).tolist(), [(i,) for i in range(11)], []
    while clusters[1:]:
        pairs = {(a, b): link([table[i][j] for i in a for j in b]) for a, b in combinations(clusters, 2)}
        heights.append(min(pairs.values()))
        a, b = dice.choice([pair for pair in pairs if pairs[pair] == heights[-1]])
        clusters = [*(cluster for cluster in clusters if cluster not in (a, b)), a + b]
        if len(clusters) == 3:
            cut = ", ".join(str({i + 1 for i in cluster}) for cluster in clusters)
    trace = tracer.run("hierarchical", X, linkage=how, metric="manhattan", clusters=3)
    assert tracer.check(trace, {"assignment": cut, "heights": [*map(str, heights)]}).score == 1


def test_a_cut_through_many_ties_may_fall_anywhere():
    trace = tracer.run("hierarchical", [[x] for x in range(12)], clusters=2)
    assert verdicts(trace, {"assignment": "{1}, {2-12}"}) == [("correct",)]


@pytest.mark.parametrize(
    ("id", "spellings"),
    [
        (
            "assignment",
            ["{C, E}, {A, B, D}", "ABD, CE", "a b d; c e", "0, 0, 1, 0, 1", "(2, 2, 1, 2, 1)", "1-2-4, 3-5"],
        ),
        (
            "assignment",
            ["{{A,B,D},{C,E}}", "C1 = {1, 2, 4}, C2 = {3, 5}", "(A, B, D) and (C, E)", r"\{A,B,D\} \{C,E\}"],
        ),
        ("merge3.cluster", ["{A, B, D}", "DBA", "A + BD", "{A} ∪ {B, D}", "(A, (B, D))", "A and {B, D}", "4, 2, 1"]),
    ],
)
def test_clusters_are_read_as_they_are_written(id, spellings):
    trace = tracer.run("hierarchical", **NAMED, clusters=2)
    assert [text for text in spellings if verdicts(trace, {id: text}) != [("correct",)]] == []


def test_points_on_a_line_may_go_by_their_values():
    answers = {"merge1.cluster": "{0, 1}", "merge3.cluster": "0, 1, 4", "assignment": "{0, 1, 4}, {10, 12}"}
    assert set(verdicts(tracer.run("hierarchical", LINE, clusters=2), answers)) == {("correct",)}


def test_lone_points_are_clusters_too():
    trace = tracer.run("hierarchical", **NAMED, clusters=4)
    assert {verdicts(trace, {"assignment": text})[0] for text in ("CE, A, B, D", "{C, E}, A, B, D")} == {("correct",)}
    assert verdicts(trace, {"assignment": "{C, E}, {A}"}) == [("unreadable",)]


@pytest.mark.parametrize("typed", ["[0; 1 0; 4 3 0]", "[1; 4 3]", "[0 1 4; 1 0 3; 4 3 0]"])
def test_the_table_of_distances_is_typed_whole_or_by_half(typed):
    assert verdicts(tracer.run("hierarchical", LINE[:3]), {"distances": typed}) == [("correct",)]


@pytest.mark.parametrize(
    "table",
    [
        [[1], [4, 3]],
        [[0], [1, 0], [4, 3, 0]],
        [[1, 4], [3]],
        [[0, 1, 4], ["", 0, 3], ["", "", 0]],
        squareform([1, 4, 3]),
    ],
)
def test_distances_are_given_whole_or_by_half(table):
    assert tracer.run("hierarchical", distances=table, linkage="complete")["heights"] == (1, 4)


def test_a_wrong_merge_is_followed():
    answers = {"merge1.cluster": "A, C", "merge1.height": 3, "merge2.cluster": "D, E", "merge2.height": 4}
    assert [v for v, *_ in verdicts(tracer.run("hierarchical", **NAMED), answers)] == ["wrong"] + ["follows"] * 3


@pytest.mark.parametrize(
    ("options", "answers", "code"),
    [
        ({"linkage": "complete"}, {"heights": "1, 2, 3, 6"}, "wrong-linkage"),
        ({"linkage": "complete"}, {"merge1.cluster": "1, 5"}, "farthest-merged"),
        ({"linkage": "average"}, {"merge4.height": "8.75"}, "sizes-ignored"),  # (10.5 + 7)/2
        ({"linkage": "single"}, {"heights": "1, 4, 9, 36"}, "left-squared"),
        ({"linkage": "ward"}, {"merge3.height": "8.17"}, "increase-as-height"),
    ],
)
def test_a_usual_mistake_is_named(options, answers, code):
    [(verdict, *named)] = verdicts(tracer.run("hierarchical", LINE, **options), answers)
    assert (verdict, code in named) == ("wrong", True)


@pytest.mark.parametrize(
    ("problem", "said"),
    [
        ({"X": [[1]]}, "two points or more"),
        ({"X": [[x] for x in range(201)]}, "201 points, and the limit is 200"),
        ({"X": LINE, "clusters": 6}, "only 5 points"),
        ({"X": LINE, "clusters": 2, "cut": 3}, "Remove one"),
        ({"X": LINE, "linkage": "ward", "metric": "manhattan"}, "rests on Euclidean"),
        ({"X": LINE, "metric": "cosine"}, "row 1 is all zeros"),
        ({"X": LINE, "names": ["A", "B"]}, "2 names, for 5 points"),
        ({"X": LINE[:2], "names": ["A", "a"]}, "twice"),
        ({"X": LINE[:2], "names": ["2", "1"]}, "taken for a row's number"),
        ({"distances": [[0, 1], [2, 0]]}, "line 2, place 1 differs"),
        ({"distances": [[0], [2, 1]]}, "line 2 puts a point at 1 from itself"),
        ({"distances": [[1, 2], [3, 4], [5, 6]]}, "neither a square nor a triangle"),
    ],
)
def test_what_does_not_fit_is_refused(problem, said):
    with pytest.raises(tracer.InputError, match=said):
        tracer.run("hierarchical", **problem)


@pytest.mark.parametrize(
    ("problem", "sentence"),
    [
        ({"X": [[0], [1], [2]]}, "There is a tie: rows 2 and 3 are just as close."),
        ({"X": [[0], [1], [2]], "clusters": 2}, "No level line makes this cut"),
        ({"X": LINE, "cut": 0.5}, "Even the first merge is above"),
        ({"X": LINE, "cut": 2}, "Merge 3 is the first that is above 2, so it is undone, with all that follow it."),
        ({"X": points(1, 25, reach=99)}, "Only the first eight of the 25 points are shown."),
        (NAMED | {"clusters": 2}, "The cut leaves two clusters: {A, B, D} and {C, E}."),
    ],
)
def test_the_prose_says_what_happened(problem, sentence):
    assert sentence in prose(tracer.run("hierarchical", **problem))


def test_a_version_has_new_distances_with_no_shortcuts():
    options = {"distances": [[0.9], [0.3, 0.7], [0.6, 0.5, 0.8]]}
    draw_distances(Dice("1"), options)
    table = floats(options["distances"])
    assert (table.max(), (table == table.T).all(), (table == table.round(1)).all()) == (0.9, True, True)
    assert all(table[i, j] <= table[i, k] + table[k, j] + 1e-9 for i, j, k in np.ndindex(4, 4, 4))
