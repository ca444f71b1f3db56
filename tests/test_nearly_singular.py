"""Equations that are nearly singular cost no digit that a handout shows."""

from random import Random

import nearly_singular
import pytest
from nearly_singular import FAMILIES, mp
from random_problems import random_problem
from readback import read

import tracer


def entries(value):
    if isinstance(value, list | tuple | mp.matrix) or getattr(value, "shape", ()):
        return [entry for part in value for entry in entries(part)]
    return [value]


def assert_true(trace, truth):
    for id, true in truth(trace).items():
        got, expected = ([*map(float, entries(value))] for value in (trace[id], true))
        assert got == pytest.approx(expected, rel=1e-9, abs=1e-60), id


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 7, 18])
@pytest.mark.parametrize("family", FAMILIES)
def test_hard_problems(family, seed):
    problem, truth = family(Random(seed))
    assert_true(tracer.run(**problem), truth)


@pytest.mark.parametrize("family", FAMILIES)
def test_their_handouts_read_back(family, tmp_path):
    problem, _ = family(Random(4))
    tracer.run(**problem).save(tmp_path / "a.html")
    assert not read((tmp_path / "a.html").read_text(encoding="utf-8")).faults


def test_newton_far_from_the_optimum():
    problem = random_problem("logistic", 7)
    _, truth = nearly_singular.newton_on(problem["X"], [int(label == "Yes") for label in problem["y"]], problem["b"])
    trace = tracer.run(**problem)
    assert 6628.293 in [round(abs(float(weight)), 3) for weight in trace["epoch3.weights"]]
    assert_true(trace, truth)


def test_an_svm_with_more_multipliers_than_are_eliminated():
    points = [[i, j] for i in range(4) for j in range(4)]
    problem, truth = nearly_singular.rbf_on(points, [(-1) ** (i + j) for i, j in points], [0.25, 1], 0.1, None)
    assert_true(tracer.run(**problem), truth)


def test_what_is_zero_by_symmetry_stays_zero():
    problem, _ = nearly_singular.rbf_on([[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1], [0, 3], 1e-4, None)
    trace = tracer.run(**problem)
    assert float(trace["b"]) == float(trace["query1.score"]) == 0


def test_approximate_features_that_are_truly_dependent_stay_so():
    trace = tracer.run("least-squares", [[1], [2], [4], [7]], [3, 1, 4, 1], map=["sigmoid(x1)", "sigmoid(-x1)"])
    assert [*map(float, trace["null_vector"])] == pytest.approx([-1, 1, 1])
