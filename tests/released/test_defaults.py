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
