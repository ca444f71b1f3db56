"""Long runs report their progress, and those that are too long are refused before any slow work."""

from importlib import import_module
from random import Random

import pytest

import tracer
from tracer.core.sheet import Sheet

X = [[1], [2], [3], [4]]


def test_cross_validation_reports_each_held_out_block(monkeypatch):
    reports = []
    monkeypatch.setattr(Sheet, "progress", lambda _, done, most: reports.append((done, most)))
    tracer.run("ridge", X, [2, 3, 5, 9], lambda_=[1, 2])
    assert reports == [(done, 8) for done in range(1, 9)]


def test_too_many_epochs_are_refused_before_the_search_for_an_optimum(monkeypatch):
    logistic = import_module("tracer.methods.logistic")
    monkeypatch.setattr(logistic, "lie_in_half_space", lambda _: pytest.fail("the search was started"))
    with pytest.raises(tracer.InputError, match="would take too long"):
        tracer.run("logistic", X * 20, [0, 1] * 40, epochs=100_000)


def test_a_perceptron_that_can_never_stop_is_refused_too_many_epochs():
    random = Random(0)
    rows = [[round(random.gauss(0, 1), 3)] for _ in range(400)]
    with pytest.raises(tracer.InputError, match=r"training isn't stopping\. Use 9803 or less"):  # 2e8 / (400 × 51)
        tracer.run("perceptron", rows, [-1, 1] * 200, max_epochs=100_000, decay="1/t")


def test_a_perceptron_that_stops_may_be_allowed_any_number_of_epochs():
    rows = [[side * size] for size in range(1, 201) for side in (-1, 1)]
    assert tracer.run("perceptron", rows, [-1, 1] * 200, max_epochs=100_000)["converged"]
