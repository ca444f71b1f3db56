"""Feedback for each student, and the page on how an exam went.

By hand, the question has centroids (8/3, 7) and (6, 10/3), and w = (-10/3, 11/3).
"""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pypdf
import pytest
from click.testing import CliRunner
from markupsafe import Markup
from scipy import stats

import tracer
from tracer.cli import main
from tracer.marking.classes.statistics import Statistics, chance_correlation

EXAM = r"""
format = 2
title = "Quiz 3"
[[questions]]
title = "Two *means*"
problem = "centroid"
parts = [
  { ask = { "centroid.pos" = "The middle of Yes" }, points = 2 },
  { ask = "centroid.neg", points = 2 },
  { ask = "w", points = 3 },
  { text = "Say why.", points = 1 },
]
"""
# The points of parts (a) to (d), for each student.
POINTS = np.array([[2, 2, 3, 1], [2, 2, 0, 1], [0, 2, 3, 0], [0, 2, 0, 0.5], [2, 2, 3, 0], [0, 2, 0, 0]])


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    (folder / "e.toml").write_text(EXAM)
    CliRunner().invoke(main, ["exam", f"{folder}/e.toml", "--formats", "html", "-o", f"{folder}/out"])
    return folder / "out/manifest.json"


def write_class(*lines):
    Path("class.csv").write_text("\n".join(["student,id,q1a,q1b,q1c,q1d", *lines]), encoding="utf-8")


def words(path):
    return Markup(Path(path).read_text(encoding="utf-8").partition("<main>")[2]).striptags().replace("\u00a0", " ")


def test_facility_and_discrimination_leave_out_the_absent(cli, manifest):
    ticks = [[*("✓" if points else "✗" for points in row[:3]), str(row[3])] for row in POINTS]
    write_class(*(f"S{i},{i},{','.join(row)}" for i, row in enumerate(ticks, start=1)), "S9,9,absent,,,")
    cli("check", manifest, "class.csv", "-o", "out.json", "-o", "out.html")
    summary = json.loads(Path("out.json").read_text())["summary"]
    for name, column, most in zip(["q1a", "q1b", "q1c", "q1d"], POINTS.T, [2, 2, 3, 1]):
        expected = stats.pearsonr(column, POINTS.sum(axis=1) - column)[0] if name != "q1b" else None
        assert summary["parts"][name] == pytest.approx({"facility": column.mean() / most, "discrimination": expected})
    assert summary["versions"] == {"1": pytest.approx(POINTS.sum(axis=1).mean() / 8)}
    assert "S9 was absent" in words("out.html")
    assert "In so small a class" in words("out.html")
    assert "Feedback for S9" not in words("out.html")


def test_a_part_without_its_points_by_hand_has_no_facility(cli, manifest):
    write_class("S1,1,ok,ok,ok,1", "S2,2,ok,ok,ok,")
    cli("check", manifest, "class.csv", "-o", "out.json")
    assert json.loads(Path("out.json").read_text())["summary"]["parts"]["q1d"]["facility"] == 1


@pytest.mark.parametrize("gap", [0, 0.1, 0.3])
def test_whether_a_version_was_harder_agrees_with_an_exact_permutation_test(gap):
    first, second = np.random.default_rng(1).normal(0.6, 0.1, (2, 6)) - [[0], [gap]]
    exact = stats.permutation_test((first, second), lambda a, b, axis: a.mean(axis) - b.mean(axis))
    found = Statistics([], {}, {1: list(first), 2: list(second), 3: [0.0]}).outlier()
    assert found.chance == pytest.approx(exact.pvalue, abs=0.03)
    assert found.gap == pytest.approx(-abs(exact.statistic))


def test_the_worst_of_many_like_versions_is_not_called_harder():
    scores = np.random.default_rng(10).normal(0.6, 0.15, (12, 5))
    assert min(stats.ttest_ind(row, np.delete(scores, i, 0).ravel()).pvalue for i, row in enumerate(scores)) < 0.05
    assert not Statistics([], {}, dict(enumerate(scores.tolist(), start=1))).outlier().is_telling


@pytest.mark.parametrize(("count", "tabled"), [(10, 0.632), (30, 0.361), (100, 0.197)])
def test_the_bound_on_a_chance_correlation_is_that_of_the_tables(count, tabled):
    assert chance_correlation(count) == pytest.approx(tabled, abs=0.003)


def test_feedback_has_the_papers_words_and_the_teachers_reasons(cli, manifest):
    write_class('Ann,0071,"(8, 21)",ok,wrong,1')
    Path("r.toml").write_text('[[rulings]]\npart = "q1a"\nstudent = "0071"\npoints = 1\nreason = "A <b>sum</b>."')
    cli("check", manifest, "class.csv", "--rulings", "r.toml", "-o", "out.html")
    own = words("out.html").partition("Feedback for ")[2]
    for phrase in ("Ann (0071)", "Quiz 3, version 1", "Question 1. Two means", "(a) The middle of Yes"):
        assert phrase in own
    assert "Your teacher gave 1 of 2. A <b>sum</b>." in own
    assert "You wrote wrong" not in own


def test_a_doubt_speaks_of_a_query_as_the_paper_does(cli):
    parts = 'parts = [{ ask = "query1.score", points = 1 }, { ask = "query1.class", points = 1 }]'
    Path("e.toml").write_text(f'format = 2\n[[questions]]\nproblem = "centroid"\n{parts}')
    Path("class.csv").write_text("student,q1a,q1b\nA,wrong,No\n")
    cli("exam", "e.toml", "--formats", "html", "-o", "out")
    cli("check", "out/manifest.json", "class.csv", "-o", "all.html", "-o", "grades.csv")
    for said in (words("all.html"), Path("grades.csv").read_text(encoding="utf-8")):
        assert "the wrong answer for the score of (4, 7)" in said and "query 1" not in said


def test_a_wrong_percentage_is_answered_with_one():
    trace = tracer.run("calculation", steps=[{"name": "share", "formula": "2/3"}])
    assert "about 66.67%" in str(tracer.check(trace, {"share": "75%"}))


def test_no_student_is_handed_anothers_marks(cli, manifest):
    write_class("Ann/../Lee,1,ok,ok,ok,1", "Bo,,ok,ok,wrong,1", "Cy,3,absent,,,")
    cli("check", manifest, "class.csv", "-o", "each.zip", "-o", "all.pdf")
    with zipfile.ZipFile("each.zip") as archive:
        own = {name: pypdf.PdfReader(io.BytesIO(archive.read(name))).pages for name in archive.namelist()}
    assert list(own) == ["1 Ann Lee.pdf", "Bo.pdf"]
    assert "Bo" not in "".join(page.extract_text() for page in own["1 Ann Lee.pdf"])

    pages = [page.extract_text() for page in pypdf.PdfReader("all.pdf").pages]
    for sheet in map("".join, zip(pages[::2], pages[1::2], strict=True)):
        assert sum(title in sheet for title in ("How the exam went", "Feedback for Ann", "Feedback for Bo")) == 1


def test_only_an_earlier_archive_of_feedback_is_replaced(cli, manifest):
    write_class("Cy,3,absent,,,")
    with zipfile.ZipFile("scans.zip", "w") as archive:
        archive.writestr("script.txt", "kept")
    assert [cli("check", manifest, "class.csv", "-o", name).exit_code for name in ("a.zip", "scans.zip")] == [0, 2]
    write_class("Cy,3,ok,ok,ok,1")
    assert cli("check", manifest, "class.csv", "-o", "a.zip").exit_code == 0
    assert zipfile.ZipFile("a.zip").namelist() == ["3 Cy.pdf"]
