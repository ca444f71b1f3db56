"""Cross-validation standardises without the held-out rows, as scikit-learn's Pipeline does."""

import numpy
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

import tracer

SCALERS = {"min-max": MinMaxScaler, "z-score": StandardScaler}
MODELS = {
    "knn": ("k", [1, 3], {}, KNeighborsClassifier),
    "knn cosine": (
        "k",
        [2, 3],
        {"metric": "cosine", "regression": True},
        lambda k: KNeighborsRegressor(k, metric="cosine"),
    ),
    "ridge": ("lambda_", [0.5, 4], {"penalise_bias": False}, Ridge),
    "lasso": ("lambda_", [0.1, 0.5], {"penalise_bias": False, "loss": "half-mean"}, lambda a: Lasso(a, tol=1e-12)),
    "svm": ("C", [1, 20], {}, lambda C: SVC(C=C, kernel="linear", tol=1e-9)),
    "svm rbf": ("C", [1, 20], {"kernel": "rbf"}, lambda C: SVC(C=C, gamma=1, tol=1e-9)),
}


def table(rows, has_classes):
    """Its features have long tails, so that the held-out rows matter to the scale."""
    dice = numpy.random.default_rng(rows)
    X = (dice.lognormal(size=(rows, 2)) * [1, 30]).round(2)
    y = (numpy.log(X) @ [1, -1] + dice.normal(size=rows)).round(1)
    return X, numpy.where(y > numpy.median(y), "yes", "no") if has_classes else y


def errors_of(model, X, y, folds):
    predicted = cross_val_predict(model, X, y, cv=KFold(folds))
    return numpy.mean(predicted != y if y.dtype.kind == "U" else (predicted - y) ** 2)


@pytest.mark.parametrize(("scaling", "rows", "folds"), [("z-score", 8, 4), ("min-max", 9, 9), ("z-score", 36, 3)])
@pytest.mark.parametrize("name", MODELS)
def test_errors_are_those_of_a_pipeline(name, scaling, rows, folds):
    option, choices, options, model = MODELS[name]
    X, y = table(rows, has_classes=name in ("knn", "svm", "svm rbf"))
    trace = tracer.run(name.split()[0], X, y, standardise=scaling, folds=folds, **options, **{option: choices})
    expected = [errors_of(make_pipeline(SCALERS[scaling](), model(choice)), X, y, folds) for choice in choices]
    assert [*map(float, trace["cv_errors"])] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(("afresh", "words"), [(True, "standardised afresh"), (False, "with all the rows")])
def test_the_handout_says_which_rows_set_the_scale(afresh, words):
    X, y = numpy.array([[1, 0], [2, 0], [4, 0], [9, 5]]), numpy.array([1.0, 3, 2, 8])  # one feature is nearly constant
    settings = {"standardise": "z-score", "rescale_folds": afresh, "lambda_": [1, 2], "penalise_bias": False}
    trace = tracer.run("ridge", X, y, **settings)
    once = errors_of(Ridge(1), StandardScaler().fit_transform(X), y, 4)
    expected = errors_of(make_pipeline(StandardScaler(), Ridge(1)), X, y, 4) if afresh else once
    assert float(trace["cv_errors"][0]) == pytest.approx(expected)
    assert words in " ".join(str(trace).split())
