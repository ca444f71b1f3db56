"""Stored traces and manifests keep their numbers where a default has changed. The files here are never edited."""

import json
import warnings
from pathlib import Path

import pytest
from sympy import Rational

import tracer

STORED = Path(__file__).parent / "defaults"


def opened(path):
    with warnings.catch_warnings(record=True, action="always") as said:
        traces = tracer.load_all(path)
    assert not [each for each in said if "worked afresh" in str(each.message)]
    return traces


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_traces_of_format_1(cli, is_saved_again):
    path = STORED / "traces-format1.json"
    if is_saved_again:
        cli("explain", path, "-o", path := "again.json")
    convolution, pca, coded, marks, clusters = opened(path)
    assert convolution["output"] == ((14, 30), (57, 99))  # with a zero on every side
    assert pca["covariance"][0][0] == Rational(5, 4)  # of z-scores by n, divided by n − 1
    assert coded["query1.score"] == Rational(12, 5)  # the regression line is 0.3x + 0.6
    assert marks["leaves"] == 3  # Rain, Rain. and the row whose class is a question mark
    assert clusters["centres"] == ((Rational(3, 2),), (8,))


def test_traces_of_format_2():
    convolution, pca = opened(STORED / "traces-format2.json")
    assert (convolution["output"], pca["covariance"][0][0]) == (((54, 45), (72, 54)), 1)


@pytest.mark.parametrize("is_written_again", [False, True])
def test_a_manifest_gives_its_own_key_full_marks(cli, is_written_again):
    manifest = STORED / "manifest.json"
    if is_written_again:
        cli("exam", manifest, "-o", "again", "--formats", "md", "--jobs", 1)
        manifest = "again/manifest.json"
    cli("check", manifest, STORED / "answers.csv", "-o", "out.json")
    assert [student["score"] for student in json.loads(Path("out.json").read_text(encoding="utf-8"))["students"]] == [1]


def test_a_cross_validation_keeps_the_scale_of_all_the_rows(cli):
    """Ridge on x = 0, 1/4 and 1 and y = 1, 3 and 2. Through two points, w = ΔxΔy/(Δx² + 2λ)."""
    x, y = (0, Rational(1, 4), 1), (1, 3, 2)

    def error(strength, held, a, b):
        w = (x[a] - x[b]) * (y[a] - y[b]) / ((x[a] - x[b]) ** 2 + 2 * Rational(strength))
        return (Rational(y[a] + y[b], 2) + w * (x[held] - Rational(x[a] + x[b]) / 2) - y[held]) ** 2

    errors = tuple(sum(error(strength, i, i - 1, i - 2) for i in range(3)) / 3 for strength in (1, 2))
    cli("explain", STORED / "folds-trace.json", "-o", "again.json")
    assert [opened(path)[0]["cv_errors"] for path in (STORED / "folds-trace.json", "again.json")] == [errors] * 2
    cli("exam", STORED / "folds-manifest.json", "-o", "again", "--formats", "moodle", "--jobs", 1)
    Path("one.txt").write_text(f"version = 1\nq1.cv_errors = {errors}", encoding="utf-8")
    manifests = (STORED / "folds-manifest.json", "again/manifest.json")
    assert [cli("check", manifest, "one.txt").exit_code for manifest in manifests] == [0, 0]


def test_true_and_false_stay_the_numbers_that_they_were(cli):
    """In the class Yes, the feature is false, false and true."""
    cli("explain", STORED / "truths-trace.json", "-o", "again.json")
    means = [opened(path)[0]["class1.feature2.mean"] for path in (STORED / "truths-trace.json", "again.json")]
    assert means == [Rational(1, 3)] * 2
