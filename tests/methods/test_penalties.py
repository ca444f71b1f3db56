"""Ridge and lasso."""

import numpy as np
import pytest
import sympy
from methods.samples import close, codes, design, exact, floats, regression, weights
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import KFold

import tracer

LOSSES = ["sum", "half-sum", "mean", "half-mean"]
BIASES = {"penalised": {}, "free": {"penalise_bias": False}, "none": {"bias": False}}


def share(loss, rows):
    """What the sum of squared errors is multiplied by."""
    return sympy.Rational(1, {"sum": 1, "half-sum": 2, "mean": rows, "half-mean": 2 * rows}[loss])


def by_scikit_learn(method, X, y, strength, loss, bias):
    """Its ridge adds the penalty to the plain sum, and its lasso to half the mean."""
    alpha, free = strength / float(share(loss, len(X))), bias == "free"
    if method == "ridge":
        model = Ridge(alpha, fit_intercept=free)
    else:
        model = Lasso(alpha / (2 * len(X)), fit_intercept=free, tol=1e-14, max_iter=100_000)
    model.fit(design(X, bias == "penalised"), y)
    return floats([model.intercept_] * free + list(model.coef_))


@pytest.mark.parametrize("method", ["ridge", "lasso"])
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("bias", BIASES)
@pytest.mark.parametrize(("width", "strength"), [(1, 0.5), (2, 7), (4, 2)])
def test_agrees_with_scikit_learn(method, loss, bias, width, strength):
    X, y = regression(width, 8, width)
    trace = tracer.run(method, X, y, loss=loss, **BIASES[bias], **{"lambda": strength})
    assert weights(trace, bias != "none") == close(by_scikit_learn(method, X, y, strength, loss, bias), 1e-7)


@pytest.mark.parametrize("seed", range(36))
def test_lasso_meets_its_subgradient_conditions_exactly(seed):
    X, y = regression(seed, 3 + seed % 5, 1 + seed % 4, dependent=seed % 2)
    loss, bias, strength = LOSSES[seed // 9], list(BIASES)[seed % 3], [0, "1/3", 2, 9, 40, 1, 900][seed % 7]
    trace = tracer.run("lasso", X, y, loss=loss, **BIASES[bias], **{"lambda": strength})
    A = sympy.Matrix([[1] * (bias != "none") + row for row in X])
    w = sympy.Matrix([trace["b"]] * (bias != "none") + list(trace["w"]))
    downhill = 2 * share(loss, len(X)) * A.T * (sympy.Matrix(y) - A * w)
    for j, (weight, pull) in enumerate(zip(w, downhill)):
        bound = 0 if (j, bias) == (0, "free") else exact(strength)
        assert weight.is_Rational
        assert pull == bound * sympy.sign(weight) if weight else abs(pull) <= bound


@pytest.mark.parametrize("seed", range(3))
def test_a_lasso_sweep_is_one_of_scikit_learns(seed):
    X, y = regression(seed, width=3)
    model = Lasso(6 / (2 * len(X)), fit_intercept=False, max_iter=1, tol=0)
    with pytest.warns(UserWarning, match="converge"):
        model.fit(design(X), y)
    assert floats(tracer.run("lasso", X, y, **{"lambda": 6})["sweep1.weights"]) == close(model.coef_)


def test_lasso_says_when_twin_features_can_share_a_weight():
    single, twins = ([[x] * copies for x in (1, 2, 4)] for copies in (1, 2))
    assert "weights-not-unique" in codes(tracer.run("lasso", twins, [2, 5, 9]))
    assert "weights-not-unique" not in codes(tracer.run("lasso", single, [2, 5, 9]))


def test_ridge_is_singular_only_without_a_penalty():
    X, y = regression(0, dependent=True)
    trace = tracer.run("ridge", X, y, **{"lambda": 0})
    assert weights(trace) == close(np.linalg.lstsq(design(X), y)[0])
    assert "singular" in codes(trace) - codes(tracer.run("ridge", X, y))


@pytest.mark.parametrize("method", ["ridge", "lasso"])
@pytest.mark.parametrize(
    ("folds", "loss", "bias"),
    [(None, "sum", "penalised"), (3, "mean", "free"), (2, "half-sum", "none"), (5, "half-mean", "penalised")],
)
def test_cross_validation_agrees_with_a_kfold_loop(method, folds, loss, bias):
    (X, y), strengths = map(np.array, regression(folds or 0)), [0.1, 30, 2]
    errors = np.zeros(len(strengths))
    for train, test in KFold(folds or len(X)).split(X):
        for i, strength in enumerate(strengths):
            fitted = by_scikit_learn(method, X[train], y[train], strength, loss, bias)
            errors[i] += sum((y[test] - design(X[test], bias != "none") @ fitted) ** 2) / len(X)
    options = BIASES[bias] | {"lambda": strengths} | ({"folds": folds} if folds else {})
    trace, best = tracer.run(method, X, y, loss=loss, **options), strengths[errors.argmin()]
    assert floats(trace["cv_errors"]) == close(errors, 1e-7)
    assert float(trace["lambda"]) == best
    assert weights(trace, bias != "none") == close(by_scikit_learn(method, X, y, best, loss, bias), 1e-7)
    assert floats(trace["choice1.weights"]) == close(by_scikit_learn(method, X, y, 0.1, loss, bias), 1e-7)


@pytest.mark.parametrize("strength", [0.1, 15])
def test_a_lasso_on_z_scores_needs_no_search(strength, monkeypatch):
    """A search divides by sums of roots, which takes minutes with a few features."""
    monkeypatch.setattr("tracer.solvers.lasso.minimise", lambda *_: pytest.fail("a search was started"))
    random = np.random.default_rng(0)
    X = random.normal(size=(20, 3)).round(2)
    y = (X @ [1, -2, 0] + random.normal(size=20)).round(2)
    trace = tracer.run("lasso", X, y, standardise="z-score", lambda_=strength, penalise_bias=False)
    expected = Lasso(strength / (2 * len(X)), tol=1e-12).fit((X - X.mean(0)) / X.std(0), y).coef_
    assert [float(weight) for weight in trace["w"]] == pytest.approx(expected)
