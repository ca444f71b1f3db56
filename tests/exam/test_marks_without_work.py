"""Quick subsets of what tools/marks_without_work.py measures."""

import runpy
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

import tracer

tool = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "tools" / "marks_without_work.py")))

PROBLEMS = ["naive-bayes", "k-means", "metrics", "perceptron"]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return tool.Exam(PROBLEMS, versions=5, seed=0, folder=tmp_path_factory.mktemp("exam") / "out")


def test_another_versions_script_earns_little_and_is_flagged(exam):
    papers = exam.marked(exam.copied())
    assert tool.share_earned(papers) <= 0.3
    assert [paper.other_version.version for paper in papers] == [1, 2, 3, 4, 5]


def test_one_copied_question_is_flagged(exam):
    own, other = exam.keys[:2]
    (paper,) = exam.marked([own | {column: cell for column, cell in other.items() if column.startswith("q2.")}])
    assert paper.other_version.version == 2


@pytest.mark.long
@pytest.mark.parametrize("student", [tool.sound, tool.slipping, tool.guessing])
def test_honest_scripts_are_not_flagged(exam, student):
    assert tool.flagged(exam.marked(exam.sat_by(student, 4, Random(0)))) == 0


def test_simple_fractions_that_another_version_has_are_no_proof(tmp_path):
    exam = tool.Exam(["naive-bayes"], versions=8, seed=0, folder=tmp_path / "out")
    priors = [{"version": "1", **{id: cell for id, cell in key.items() if "prior" in id}} for key in exam.keys]
    papers = exam.marked(priors)
    assert any(paper.has_errors for paper in papers)
    assert tool.flagged(papers) == 0


def test_versions_differ_in_their_priors_and_their_bias(exam):
    assert len({key["q1.class1.prior"] for key in exam.keys}) > 1
    assert sum(key["q4.b"] != "0" for key in exam.keys) >= 2


def test_a_count_that_all_versions_share_is_not_asked(exam):
    assert not {"q2.rounds", "q4.updates", "q4.epochs"} & set(exam.keys[0])


def bayes(yes, no, score):
    """In the example, the priors are 4/9 and 5/9, and the likelihoods 3/4, 1/4, 1/2 and 1/5, 2/5, 4/5."""
    answers = {"class1.prior": "4/9", "class2.prior": "5/9", "query1.class1.score": score}
    for c, likelihoods in enumerate([yes, no], start=1):
        answers |= {f"query1.class{c}.feature{j}.likelihood": p for j, p in enumerate(likelihoods.split(), start=1)}
    return tracer.check(tracer.load("naive-bayes"), answers)["query1.class1.score"].verdict


def test_likelihoods_that_are_invented_earn_no_follow_through():
    assert bayes("1/2 1/2 1/2", "1/2 1/2 1/2", score="1/18") == "wrong"


def test_miscounts_keep_their_follow_through():
    assert bayes("1/4 3/4 3/4", "1/5 2/5 4/5", score="1/16") == "follows"
    assert bayes("1/2 1/4 1/2", "1/5 3/5 4/5", score="1/36") == "follows"


def test_a_covariance_matrix_of_easy_numbers_earns_no_follow_through():
    answers = {"covariance": "((2, 1), (1, 2))", "eigenvalues": "(3, 1)"}
    assert tracer.check(tracer.load("pca"), answers)["eigenvalues"].verdict == "wrong"


def test_no_version_is_one_slip_from_another(tmp_path):
    """With this seed, the first two draws differ only in two likelihoods that have changed places."""
    exam = tool.Exam(["naive-bayes"], versions=2, seed=3, folder=tmp_path / "out")
    assert sum(exam.keys[0][id] != exam.keys[1][id] for id in exam.keys[0] if id.startswith("q1.")) >= 5
    assert tool.flagged(exam.marked(exam.copied())) == 2


@pytest.mark.parametrize(
    ("output", "pooled", "verdict"),
    [
        ("((9, 2, 3), (4, 5, 6), (7, 8, 19))", "((9, 6), (8, 19))", "follows"),
        ("((9, 3, 4), (5, 6, 7), (8, 9, 19))", "((9, 7), (9, 19))", "wrong"),
    ],
)
def test_two_wrong_cells_are_a_slip_and_a_whole_wrong_map_is_not(output, pooled, verdict):
    options = dict(tracer.load("convolution")._worked.problem.spec.options)
    options |= {"input": [[1, 2, 3], [4, 5, 6], [7, 8, 9]], "kernel": [[1]], "bias": 0}
    trace = tracer.run("convolution", **options)
    assert tracer.check(trace, {"output": output, "pooled": pooled})["pooled"].verdict == verdict
