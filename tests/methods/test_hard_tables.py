"""The quicker ways that large tables take, on measurements of three decimals in classes that overlap."""

from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest
from methods.samples import codes, floats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Lasso, Perceptron, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC, NuSVC
from sklearn.tree import DecisionTreeClassifier

import tracer
from tracer.core.expr import number, tanh, unknown
from tracer.methods.network import backpropagation
from tracer.methods.svm import selection
from tracer.methods.tree import splitting
from tracer.render.figures.grids import grid_function

TIGHT = {"tol": 1e-8}


def table(rows, features, classes=2):
    X = np.random.default_rng(rows).normal(size=(rows, features))
    y = np.arange(rows) % classes
    return (X + 0.1 * y[:, None]).round(3), y


def scores(trace, rows):
    return floats([trace[f"row{row}.score"] for row in range(1, rows + 1)])


@pytest.mark.parametrize(
    ("options", "model"),
    [
        ({"kernel": "polynomial", "degree": 3, "coef0": 1, "C": 0.1}, SVC(kernel="poly", gamma=1, coef0=1, C=0.1)),
        ({"kernel": "rbf", "gamma": 0.5, "C": 2}, SVC(gamma=0.5, C=2)),
        ({"kernel": "rbf", "gamma": 0.5}, SVC(gamma=0.5, C=1e6)),
        ({"kernel": "rbf", "gamma": 0.5, "nu": 0.6}, NuSVC(gamma=0.5, nu=0.6)),
    ],
)
def test_an_svm_in_floats_agrees_with_scikit_learn(options, model):
    X, y = table(104, 5)
    trace = tracer.run("svm", X, y, **options)
    assert "solved-in-floats" in codes(trace)
    assert list(trace["support_vectors"]) == sorted(model.set_params(**TIGHT).fit(X, y).support_ + 1)
    assert scores(trace, 104) / float(trace.get("rho", 1)) == pytest.approx(model.decision_function(X), abs=1e-3)


def test_an_svm_in_floats_claims_no_proof_and_no_zero_for_a_short_w():
    trace = tracer.run("svm", *table(32, 12), kernel="polynomial", degree=10, gamma=10, C=1)
    text = " ".join(str(trace).split())
    assert "good evidence, but no proof" in text
    assert not any(claim in text for claim in ("Prove that", "a proof", "second proof", "this is the optimum"))
    assert "w-is-zero" not in codes(trace)
    assert trace["errors"] == 0


def test_a_hard_margin_that_floats_cannot_find_is_refused():
    with pytest.raises(tracer.InputError, match="may overlap under this kernel: set C"):
        tracer.run("svm", *table(160, 5), kernel="polynomial", degree=3)


def test_a_linear_svm_stays_exact_however_the_classes_overlap():
    X, y = table(60, 8)
    trace, model = tracer.run("svm", X, y, C=50), SVC(kernel="linear", C=50, **TIGHT).fit(X, y)
    assert "solved-in-floats" not in codes(trace)
    assert floats(trace["w"]) == pytest.approx(model.coef_[0], abs=1e-3)


def test_an_svm_is_cross_validated_as_scikit_learn_does_or_refused(monkeypatch):
    X, y = table(40, 3)
    held_out = (cross_val_predict(SVC(kernel="linear", C=C, **TIGHT), X, y, cv=KFold(8)) for C in (0.1, 5))
    errors = tracer.run("svm", X, y, C=[0.1, 5], folds=8)["cv_errors"]
    assert list(floats(errors)) == [(each != y).mean() for each in held_out]
    monkeypatch.setattr(selection, "MOST_WORK", 10 * 40**2)
    with pytest.raises(tracer.InputError, match="can fit about 10 machines"):
        tracer.run("svm", X, y, C=[0.1, 5])


@pytest.mark.parametrize("method", ["ridge", "lasso"])
@pytest.mark.parametrize(("rows", "features"), [(32, 10), (14, 20)])
def test_long_held_out_errors_agree_with_scikit_learn(method, rows, features):
    X, y = np.hsplit(table(rows, features + 1)[0], [features])
    trace = tracer.run(method, X, y[:, 0], lambda_=[0.1, 1], penalise_bias=False)
    for choice, strength in enumerate([0.1, 1], start=1):
        model = Ridge(strength) if method == "ridge" else Lasso(strength / (2 * rows - 2), tol=1e-12, max_iter=10**5)
        squares = (cross_val_predict(model, X, y[:, 0], cv=KFold(rows)) - y[:, 0]) ** 2
        assert floats(trace[f"choice{choice}.fold_errors"]) == pytest.approx(squares, abs=1e-8)


def test_the_dual_perceptron_and_its_pocket_on_many_rows():
    X, y = table(40, 3)
    trace = tracer.run("perceptron", X, y, form="dual", pocket=True, zero="mistake", max_epochs=4)
    model = Perceptron(shuffle=False, max_iter=4, tol=None).fit(X, y)
    assert floats(trace["w"]) == pytest.approx(model.coef_[0])
    assert floats(trace["alpha"]) * (2 * y - 1) @ X == pytest.approx(model.coef_[0])
    assert trace["pocket.errors"] == sum((2 * y - 1) * (X @ floats(trace["pocket.w"]) + float(trace["pocket.b"])) <= 0)


@pytest.mark.parametrize(("zero", "errors"), [("negative", 20), ("mistake", 40)])
def test_a_pocket_judges_a_score_of_zero_exactly(zero, errors):
    """0.1 + 0.2 − 0.3 isn't 0 in floats."""
    trace = tracer.run(
        "perceptron", [[0.1, 0.2]] * 40, [1, 0] * 20, w=[1, 1], b=-0.3, visits=[1], pocket=True, zero=zero, rate=0.5
    )
    assert next(event for event in trace.events if event.kind == "pocket_filled").history[0][-1] == errors


@pytest.mark.parametrize("metric", ["chebyshev", "cosine"])
def test_many_queries_keep_their_nearest_rows(metric):
    X, y = table(261, 3)
    queries = np.random.default_rng(1).normal(size=(39, 3)).round(5)
    trace = tracer.run("knn", X, y, k=3, metric=metric, queries=queries)
    lengths, rows = KNeighborsClassifier(3, metric=metric).fit(X, y).kneighbors(queries)
    for query in range(39):
        found = floats([trace[f"query{query + 1}.row{row}.distance"] for row in trace[f"query{query + 1}.neighbors"]])
        assert found == pytest.approx(lengths[query])
    assert f"query2.row{rows[1][0] + 1}.distance" in trace
    assert " ".join(str(trace).split()).count("Of the 261 distances") == 2


def test_long_z_scores_are_floats_that_keep_their_ties():
    X = np.random.default_rng(0).integers(0, 9, size=(252, 4))
    trace = tracer.run("knn", X, np.arange(252) % 2, standardise="z-score", distance_ties="all", queries=[[4.5] * 4])
    assert floats(trace["row7.mapped"]) == pytest.approx(scale(X)[6])
    squares = ((X - 4.5) ** 2 / X.var(0)).sum(1)
    assert sorted(trace["query1.neighbors"]) == list(np.flatnonzero(np.isclose(squares, squares.min())) + 1)


def test_a_large_scatter_agrees_with_numpy():
    X, y = table(202, 15)
    assert floats(tracer.run("fisher", X, y)["scatter.pos"]) == pytest.approx(100 * np.cov(X[y == 1].T))


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_a_large_tree_splits_as_scikit_learn_does(criterion):
    X, y = table(260, 8, classes=5)
    trace = tracer.run("tree", X, y, criterion=criterion, max_depth=2)
    model = DecisionTreeClassifier(criterion=criterion, max_depth=2, random_state=0).fit(X, y)
    assert trace["errors"] == sum(model.predict(X) != y)


@pytest.mark.parametrize(("words", "options"), [(True, {"splits": "binary"}), (False, {"criterion": "gain-ratio"})])
def test_a_tree_is_refused_before_any_split_just_if_it_is_too_large(words, options, monkeypatch):
    X, y = table(260, 8, classes=3)
    X, events = np.char.add("w", X.round().astype(int).astype(str)) if words else X, []
    monkeypatch.setattr(splitting, "ROWS_A_BRANCH", {"classes": 10**6})
    tracer.run("tree", X, y, max_depth=2, on_event=events.append, **options)
    branches = sum(len(event.sizes) for event in events if event.kind == "split_scored" and "candidate" not in event.at)
    monkeypatch.setattr(splitting, "MOST_EFFORT", branches - 1)
    with pytest.raises(tracer.InputError, match="too many splits"):
        tracer.run("tree", X, y, max_depth=2, on_event=lambda event: pytest.fail(event.kind), **options)


@pytest.mark.parametrize(
    "options",
    [{}, {"decay": "1/t", "bias": False}, {"decay": "1/t", "rate": 0.25, "round_steps": 2}, {"rate": 10**15}],
)
def test_unrecorded_epochs_of_the_multiclass_perceptron_agree_with_plain_fractions(options):
    def carried(values):
        rounded = np.sign(values) * ((abs(values) * 100 + Fraction(1, 2)) // 1) * Fraction(1, 100)
        return rounded if "round_steps" in options else values

    X, y = table(70, 3, classes=4)
    rows = np.array([[*(Fraction(str(entry)) for entry in x), int(options.get("bias", True))] for x in X])
    weights, updates = np.zeros((4, 4), object), 0
    for epoch in range(1, 8):
        rate = carried(np.array([Fraction(options.get("rate", 1)) / (epoch if "decay" in options else 1)]))
        for x, label in zip(rows, y):
            if (predicted := carried(weights @ x).argmax()) != label:
                weights[[label, predicted]] = carried(weights[[label, predicted]] + np.outer([1, -1], rate * x))
                updates += 1
    trace = tracer.run("perceptron", X, y, form="multiclass", max_epochs=7, **options)
    assert trace["updates"] == updates
    assert list(map(str, np.column_stack([trace["w"], list(trace["b"])]).flat)) == list(map(str, weights.flat))


def test_many_queries_keep_the_rows_that_tie_once_rounded():
    X, y = table(261, 3)
    queries = np.random.default_rng(1).normal(size=(39, 3)).round(5)
    trace = tracer.run("knn", X, y, metric="manhattan", queries=queries, round_steps=0, distance_ties="all")
    for query, x in enumerate(queries, start=1):
        lengths = abs(X - x).sum(1).round()
        assert sorted(trace[f"query{query}.neighbors"]) == list(np.flatnonzero(lengths == lengths.min()) + 1)


def test_k_means_on_many_rows_finds_a_tie_that_floats_miss():
    """In floats, 0.3 is nearer to 0.2 than to 0.4."""
    for offset in (0, 10**12):
        X = [[offset + Fraction(tenths, 10)] for tenths in [2, 4, 9] * 25 + [3]]
        trace = tracer.run("k-means", X, start_rows=[2, 1, 3], max_rounds=1)
        assert list(trace["round1.assignment"]) == [2, 1, 3] * 25 + [1]
        assert "centre-tie" in codes(trace)


def test_a_formula_on_a_large_table_is_in_floats_but_finds_a_row_on_the_boundary(monkeypatch):
    monkeypatch.setattr("tracer.authoring.data.MOST_EXACT_VALUES", 5)
    trace = tracer.run("boundary", [[0.1, 0.1], [0.28, 0.96], [1, 1]], [0, 0, 1], function="sqrt(x1^2 + x2^2) - 1")
    assert list(scores(trace, 3)) == [pytest.approx(0.02**0.5 - 1), 0, pytest.approx(2**0.5 - 1)]
    assert "approximate" in codes(trace)


def test_a_batch_of_more_rows_than_are_recorded_has_the_mean_of_all_their_gradients():
    X, y = table(270, 2)
    trace = tracer.run("network", X, y, layers=[{"w": [[1, -1]]}], form="batch", loss="cross-entropy", momentum=0.5)
    assert floats(trace["epoch1.layer1.grad_w"][0]) == pytest.approx((1 / (1 + np.exp(X @ [-1, 1])) - y) @ X / 270)
    assert "These are the first 200:" in " ".join(str(trace).split())


def test_a_large_network_keeps_few_values_and_changes_none(monkeypatch):
    def run():
        return tracer.run("network", *table(8, 2), layers=[{"units": 2}] * 2 + [{"units": 1}], momentum=0.5)

    whole = run()
    monkeypatch.setattr(backpropagation, "MOST_WEIGHTS_KEPT", 1)
    monkeypatch.setattr(import_module("tracer.methods.network"), "MOST_OUTPUTS_KEPT", 1)
    short = run()
    assert not {"epoch1.row4.loss", "row2.layer1.out"} & set(short)
    assert all(short[id] == whole[id] for id in ("loss", "row8.layer3.out", "row2.layer1.out"))
    assert all(words in " ".join(str(short).split()) for words in ("Update again", "only the earliest"))


def test_every_component_rebuilds_a_row_with_no_error():
    X, _ = table(12, 7)
    trace = tracer.run("pca", X, reconstruct=True)
    assert floats(trace["row5.reconstruction"]) == pytest.approx(X[4])
    assert trace["row5.squared_error"] == 0


def test_a_deep_formula_is_drawn_without_being_spread():
    """Entry by entry, it would have 6¹² terms."""
    weights, grid = np.random.default_rng(0).normal(size=(12, 6, 6)), np.linspace(-1, 1, 8).reshape(2, 4)
    formula, expected = number(weights[0, :, :2]) @ unknown(2), weights[0, :, :2] @ [grid.ravel(), -grid.ravel()]
    for w in weights[1:]:
        formula, expected = number(w) @ tanh(formula) + 1, w @ np.tanh(expected) + 1
    assert grid_function(formula, [])(grid, -grid) == pytest.approx(expected[0].reshape(2, 4))


def test_very_many_neighbors_are_weighed_but_kept_only_for_the_first_queries(monkeypatch):
    monkeypatch.setattr(import_module("tracer.methods.knn"), "MOST_KEPT", 100)
    (X, y), (queries, _) = table(52, 2), table(27, 2)
    trace = tracer.run("knn", X, y, k=52, weights="distance", queries=queries)
    shares = KNeighborsClassifier(52, weights="distance").fit(X, y).predict_proba(queries)[-1]
    assert sorted(floats(trace["query27.votes"]) / floats(trace["query27.votes"]).sum()) == pytest.approx(
        sorted(shares)
    )
    assert "query27.row1.distance" not in set(trace)
    assert float(trace["query27.row1.distance"]) == pytest.approx(np.linalg.norm(X[0] - queries[-1]))
    assert "other queries" in str(trace)


def test_long_sums_over_given_multipliers_agree_with_numpy():
    (X, y), (queries, _) = table(54, 2), table(2, 2)
    trace = tracer.run("svm", X, y, alpha=[0.5] * 54, b=1, kernel="polynomial", degree=2, coef0=1, queries=queries)
    expected = (np.vstack([X, queries]) @ X.T + 1) ** 2 @ (y - 0.5) + 1
    assert [*scores(trace, 54), *floats([trace["query1.score"], trace["query2.score"]])] == pytest.approx(expected)
    assert f"{sum((expected[:54] > 0) != y)} of the 54 rows are misclassified" in str(trace)


def test_many_long_strings_are_solved_in_floats():
    texts = ["".join(letters) for letters in np.random.default_rng(0).choice(list("abcdef"), (102, 30))]
    counts, y = CountVectorizer(analyzer="char", ngram_range=(3, 3)).fit_transform(texts).toarray(), np.arange(102) % 2
    trace = tracer.run("svm", [[text] for text in texts], y, kernel="spectrum", length=3, C=0.05)
    assert "solved-in-floats" in codes(trace)
    expected = SVC(kernel="linear", C=0.05, **TIGHT).fit(counts, y).decision_function(counts)
    assert scores(trace, 102) == pytest.approx(expected, abs=1e-4)


def test_the_dual_perceptron_on_many_rows_goes_by_its_rounded_gram_matrix():
    X, y = table(40, 3)
    signs, gram, alpha, b = 2 * y - 1, np.round(10 * X @ X.T), np.zeros(40), 0
    for row in [*range(40)] * 7:
        if (alpha * signs @ gram[row] + 10 * b > 0) != y[row]:
            alpha[row], b = alpha[row] + 1, b + signs[row]
    trace = tracer.run("perceptron", X, y, form="dual", max_epochs=7, round_steps=1)
    assert list(trace["alpha"]) == list(map(int, alpha))
    assert floats(trace["epoch7.w"]) == pytest.approx(alpha * signs @ X, abs=0.0501)
