import random
import re

import numpy as np
import pytest
from methods.samples import codes, exact
from scipy.stats import entropy
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import tracer
from tracer.render.figures import Tree
from tracer.render.figures.branching import Vertex
from tracer.render.figures.drawing import Stroke, Text
from tracer.render.figures.geometry import Box

TWINS = [[1, 4], [2, 3], [3, 2], [4, 1]], ["a", "b", "b", "b"]  # either feature sets row 1 apart, on another side


def verdicts(trace, answers):
    return [answer.verdict for answer in tracer.check(trace, answers).answers]


def test_mitchells_play_tennis():
    trace = tracer.load("tree")
    gains = [float(trace[f"node1.feature{j}.gain"]) for j in range(1, 5)]
    assert gains == pytest.approx([0.2467, 0.0292, 0.1518, 0.0481], abs=5e-5)
    assert [trace[f"node{n}.split"] for n in (1, 2, 4)] == ["Outlook", "Humidity", "Wind"]
    assert (trace["node3.class"], trace["query1.class"], trace["leaves"], trace["errors"]) == ("Yes", "No", 5, 0)
    assert [event.nodes for event in trace.events if event.kind == "path_followed"] == [(1, 2, 5)]


def test_counts_give_what_the_table_does():
    counts = {"Outlook": {"Sunny": [2, 3], "Overcast": [4, 0], "Rain": [3, 2]}, "Wind": [[6, 2], [3, 3]]}
    trace = tracer.run("tree", counts=counts, classes=["Yes", "No"], criterion="gini")
    assert (trace["node1.impurity"], trace["node1.feature1.gain"]) == exact(["45/98", "57/490"])
    assert (trace["node1.split"], trace["node2.class"], trace["errors"]) == ("Outlook", "No", 4)
    assert verdicts(trace, {"node1.split": "outlook", "node2.class": "no"}) == ["correct"] * 2


@pytest.mark.parametrize("seed", range(18))
def test_every_node_agrees_with_scikit_learn(seed):
    """Node by node, since scikit-learn breaks ties by chance. Larger tables go through the shortlist."""
    rng = np.random.default_rng(seed)
    criterion = ["gini", "entropy", "squared-error"][seed % 3]
    X = rng.integers(0, 40, (rng.choice([8, 30]), rng.integers(1, 4)))
    y = rng.integers(0, 50 if criterion == "squared-error" else 3, len(X))
    trace = tracer.run("tree", X, y, criterion=criterion, max_depth=3, min_rows=3)
    model = DecisionTreeRegressor if criterion == "squared-error" else DecisionTreeClassifier
    reached = [event for event in trace.events if event.kind == "node_reached"]
    assert reached[1:]
    for event in reached:
        rows, node = np.array(event.rows) - 1, f"node{event.at['node']}"
        stump = model(criterion=criterion.replace("-", "_"), max_depth=1).fit(X[rows], y[rows]).tree_
        assert float(trace[f"{node}.impurity"]) == pytest.approx(stump.impurity[0], abs=1e-9)
        assert bool(event.stop) == (stump.node_count == 1 or len(event.conditions) == 3 or len(rows) < 3)
        if not event.stop:
            gain = stump.impurity[0] - stump.impurity[1:] @ stump.n_node_samples[1:] / len(rows)
            assert float(trace[f"{node}.feature{trace[f'{node}.split'][-1]}.gain"]) == pytest.approx(gain, abs=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_gains_of_words_are_mutual_information(seed):
    rng = random.Random(seed)
    X, y = [rng.choices("pqrstu", k=3) for _ in range(25)], rng.choices("abc", k=25)
    trace = tracer.run("tree", X, y, criterion="gain-ratio", log_base="e", max_depth=1)
    binary = tracer.run("tree", X, y, splits="binary", log_base="e", max_depth=1)
    for j, column in enumerate(np.array(X).T, start=1):
        _, sizes = np.unique(column, return_counts=True)
        ratio = mutual_info_score(column, y) / entropy(sizes)
        assert float(trace[f"node1.feature{j}.gain_ratio"]) == pytest.approx(ratio)
    column = np.array(X)[:, 0]
    words = np.unique(column)
    groups = ([word for i, word in enumerate(words) if bits >> i & 1] for bits in range(1, 2 ** (len(words) - 1)))
    best = max(mutual_info_score(np.isin(column, group), y) for group in groups)
    assert float(binary["node1.feature1.gain"]) == pytest.approx(best)


def test_iris():
    iris = load_iris()
    trace = tracer.run("tree", iris.data, iris.target, criterion="gini", queries=iris.data[::15])
    assert (trace["node1.feature3.threshold"], trace["node3.feature4.threshold"]) == exact(["49/20", "7/4"])
    assert (trace["leaves"], trace["depth"], trace["errors"]) == (9, 5, 0)
    assert [trace[f"query{q}.class"] for q in range(1, 11)] == list(map(str, iris.target[::15]))


def test_either_tied_split_is_right_with_what_follows_from_it():
    trace = tracer.run("tree", *TWINS, queries=[[1, 1]])
    assert "split-tie" in codes(trace)
    assert (trace["node1.split"], trace["node2.class"], trace["query1.class"]) == ("feature 1", "a", "a")
    other = {"node1.split": "x2", "node2.class": "b", "query1.class": "b"}
    assert verdicts(trace, other) == ["correct"] * 3
    assert verdicts(trace, {"query1.class": "b"}) == ["correct"]


def test_after_a_tie_other_nodes_are_leaves():
    trace = tracer.run("tree", [[1], [2], [3], [4]], ["a", "b", "b", "a"], criterion="gini")
    assert "candidate-tie" in codes(trace)
    assert (float(trace["node1.feature1.threshold"]), trace["node3.split"]) == (1.5, "feature 1")
    other = {"node1.feature1.threshold": 3.5, "node2.feature1.threshold": 1.5, "node3.split": "none"}
    assert verdicts(trace, other) == ["correct"] * 3
    assert verdicts(trace, {"node1.feature1.threshold": 1.5, "node3.split": "none"}) == ["correct", "wrong"]
    assert verdicts(trace, {"node1.feature1.threshold": 2.5, "node1.feature1.gain": 0}) == ["wrong", "follows"]


def test_a_worse_split_is_wrong_and_is_followed_through():
    answers = {"node1.split": "Wind", "node2.impurity": 0.811, "node3.counts": [3, 3]}
    assert verdicts(tracer.load("tree"), answers) == ["wrong", "follows", "follows"]


@pytest.mark.parametrize(
    ("id", "answer", "code"),
    [
        ("node1.impurity", 0.652, "wrong-log-base"),
        ("node1.impurity", 0.283, "wrong-log-base"),
        ("node1.feature1.gain", 0.293, "branches-unweighted"),
        ("node1.feature1.gain", 0.694, "remainder-for-gain"),
        ("node2.feature3.gain", 0.152, "all-rows-used"),
        ("node2.feature2.gain", 0.828, "shares-of-all-rows"),
        ("node1.split", "Temperature", "least-gain-chosen"),
    ],
)
def test_the_usual_mistakes_are_named(id, answer, code):
    assert code in tracer.check(tracer.load("tree"), {id: answer})[id].mistakes


@pytest.mark.parametrize(
    ("X", "y", "query", "code", "label"),
    [
        ([[5, 1], [5, 2]], "ab", [0, 2], "constant-feature", "b"),
        ([["p"], ["q"], ["q"]], "abb", ["r"], "unseen-category", "b"),
        ([[1], [2]], "aa", [3], "one-class", "a"),
        ([[1], [1], [1], [2]], "abba", [1], "rows-alike", "b"),
        ([[1], [1], [2]], "abb", [1], "class-tie", "a"),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], "abba", [1, 0], "no-gain", "b"),
    ],
)
def test_awkward_data_is_explained(X, y, query, code, label, tmp_path):
    trace = tracer.run("tree", X, list(y), queries=[query])
    assert trace["query1.class"] == label
    trace.save(tmp_path / "handout.html")
    assert f'data-note="{code}"' in (tmp_path / "handout.html").read_text(encoding="utf-8")


def test_numbers_may_name_categories():
    trace = tracer.run("tree", [[1], [2], [3]], ["a", "b", "a"], features=["age"], categorical=["age"], queries=[[2]])
    assert (trace["depth"], trace["leaves"], trace["query1.class"]) == (1, 3, "b")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"counts": {"A": [[1, 2], [3, 4]], "B": [[4, 5]]}}, "B: these counts add up to [4, 5], but those of"),
        ({"counts": {"A": [[1, 2], [3]]}}, "has 1 count, for 2 classes"),
        ({"counts": {"A": [[0, 0]]}}, "add up to 0 rows"),
        ({"counts": {"A": [[1, 2]]}, "max_depth": 2}, "only the root"),
        ({"X": [[1], [2]], "y": ["a", "b"], "criterion": "squared-error"}, "the labels are words"),
        ({"X": [[1], [2]], "y": ["a", "b"], "queries": [["tall"]]}, "is a word, but the rows have numbers"),
        ({"X": [[1], [2]], "y": ["a", "b"], "log_base": 1}, "no base for logarithms"),
        ({"X": [[1], [2]], "y": ["a", "b"], "round_steps": 0}, "past a row"),
        ({"X": [[i] for i in range(30)], "y": range(30)}, 'set criterion = "squared-error"'),
        ({"X": [[word] for word in "abcdefghijkl"], "y": [0, 1] * 6, "splits": "binary"}, "at most 10 can be grouped"),
    ],
)
def test_bad_input_is_refused(settings, message):
    with pytest.raises(tracer.InputError, match=re.escape(message)):
        tracer.run("tree", **settings)


def test_a_tree_that_would_take_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("tracer.methods.tree.splitting.MOST_EFFORT", 15)
    with pytest.raises(tracer.InputError, match="Set a small max_depth"):
        tracer.load("tree")


def test_users_words_stay_text(tmp_path):
    X, y = [["<b>$x$"], ["a & b"]], ["<i>", "q&a"]
    tracer.run("tree", X, y, features=["<u>#1"], queries=[["<s>"]]).save(tmp_path / "tree.html")
    page = (tmp_path / "tree.html").read_text(encoding="utf-8")
    assert not re.search("<[bius]>|&amp;(amp|lt);", page)
    assert "&lt;u&gt;#1?</text>" in page


@pytest.mark.parametrize("seed", range(12))
def test_no_two_boxes_of_a_drawn_tree_overlap(seed):
    rng, tree, size = random.Random(seed), Tree(), [3, 9, 15, 60][seed % 4]
    for node in range(size):
        vertex = Vertex(str(node), ["w" * rng.randint(1, 9), "(3, 4)"], "m" * (node % 5))
        tree.add(vertex, str(rng.randrange(node)) if node else "")
    drawing = tree.draw()
    outlines = [shape.polylines[0] for shape in drawing.shapes if isinstance(shape, Stroke)]
    boxes = [Box(a.real, a.imag, c.real, c.imag) for a, _, c, *_ in (line for line in outlines if len(line) == 6)]
    assert len(boxes) + tree.left_out == size
    assert not any(box.overlaps(other) for i, box in enumerate(boxes) for other in boxes[:i])
    page = Box(0, 0, drawing.width, drawing.height)
    assert all(page.holds(corner) for box in boxes for corner in box.corners)
    assert all(page.holds(shape.at) for shape in drawing.shapes if isinstance(shape, Text))
    assert drawing.width * drawing.zoom <= 460.01


def test_a_large_table_grows_a_whole_tree_and_its_handout_stays_true(tmp_path):
    X, y = load_wine(return_X_y=True)
    trace = tracer.run("tree", X, y)
    for j in range(X.shape[1]):
        stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(X[:, [j]], y).tree_
        gain = stump.impurity[0] - stump.n_node_samples[1:] @ stump.impurity[1:] / len(y)
        assert float(trace[f"node1.feature{j + 1}.gain"]) == pytest.approx(gain)
    assert trace["errors"] == 0

    trace.save(tmp_path / "wine.md")
    text = " ".join((tmp_path / "wine.md").read_text(encoding="utf-8").split())
    assert f"Of the {sum(len(set(column)) - 1 for column in X.T)} candidate splits" in text
    assert "only two values" not in text
    assert "no short exact form" in text and "100 digits" not in text  # logarithms are many, but none is long
