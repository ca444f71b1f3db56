"""Keys, schemes and feedback are written as the paper is. The expected lines are worked here from the rows."""

import re
from pathlib import Path

import pytest
from readback import read

from tracer.exam.papers import documents
from tracer.exam.papers.writers import Style
from tracer.exam.schema.roster import Student
from tracer.exam.schema.spec import exam_of
from tracer.exam.versions.drawn_question import questions_of
from tracer.exam.versions.planning import plan
from tracer.problem.keys import to_toml_file

ROWS = [[2, 1, -1], [-1, -2, 1], [1, -3, -1]]


def problem(method, notation, rows=ROWS, **options):
    return {
        "method": method,
        "data": {"rows": rows},
        "options": options,
        "display": {notation: True, "notation": "slides"},
    }


def document(name, given):
    drawn = plan(exam_of({"questions": [{"problem": given}]}), [Student()], "1", map, lambda _: None)
    (version,) = drawn.versions
    return documents.of_version(version, questions_of(version, drawn), Style(drawn))[name]


def working(given):
    return document("key", given).text(200).partition("(a)")[2]


def test_an_augmented_key_updates_one_vector():
    key = working(problem("perceptron", "augmented", zero="mistake"))
    assert "w̃ ← w̃ + ηyx̃ = (0, 0, 0) + 1 × (−1) × (1, 2, 1)" in key
    assert "b ←" not in key


@pytest.mark.parametrize(
    ("method", "options", "line"),
    [
        ("perceptron", {"zero": "mistake"}, "= −1 × 1 − 2 × (−1) − 1 × (−2) = −1 + 2 + 2 = 3"),
        ("lms", {"rate": 0.1, "epochs": 1}, "e′ = 1 − w̃ ⋅ z = 1 − 0.3 = 0.7"),
        ("logistic", {"rate": 0.5, "epochs": 1}, "δ′ = 1 − σ(w̃ ⋅ z) = 1 − σ(0.75) ≈ 0.321"),
    ],
)
def test_a_sign_normalised_key_works_with_the_negated_rows(method, options, line):
    given = problem(method, "sign_normalised", **options)
    key = working(given)
    assert "w̃ ⋅ z = 0 × (−1) + 0 × (−2) + 0 × (−1) = 0" in key
    assert line in key
    assert "w ⋅ x + b" not in key


@pytest.mark.parametrize("notation", ["augmented", "sign_normalised"])
@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("perceptron", {"form": "batch", "max_epochs": 3}),
        ("perceptron", {"form": "dual", "max_epochs": 2}),
        ("perceptron", {"visits": [2, 1, 3], "pocket": True}),
        ("lms", {"rate": 0.17, "epochs": 1, "round_steps": 2}),
        ("logistic", {"rate": 0.5, "epochs": 1, "form": "batch"}),
    ],
)
def test_no_restated_line_is_false(method, options, notation):
    given = problem(method, notation, **options)
    given["display"]["symbols"] = {"error": "d"}  # the reader takes e for Euler's number
    key = document("key", given).html()
    report = read(key.partition('class="mistakes"')[0])  # the wrong answers follow
    assert report.counts
    assert not report.faults


def test_the_layers_of_an_augmented_network_are_all_worked_alike():
    key = working("network-momentum")
    assert "+ Wv =" in key
    assert "s = w₀ + wh" in key


def test_a_multiclass_key_moves_two_classes():
    rows = [[2, 1, "A"], [-1, 2, "B"], [-1, -2, "C"]]
    key = working(problem("perceptron", "figures", rows, form="multiclass"))
    assert "Add the row to B, and subtract it from A" in key
    assert "w_A = (0, 0) + 1 × (−1) × (−1, 2) = (1, −2)" in key
    assert "ηu" not in key


def test_feedback_works_a_signed_score_from_the_students_own_weights(cli):
    Path("p.toml").write_text(to_toml_file(problem("perceptron", "sign_normalised", zero="mistake")), encoding="utf-8")
    Path("a.txt").write_text("epoch1.row1.weights = (1, -2, -1)\nepoch1.row2.signed_score = 7", encoding="utf-8")
    feedback = cli("check", "p.toml", "a.txt").output
    assert "(0, 0, 0) + 1 × (−1, −2, −1) = (−1, −2, −1)" in feedback
    assert "1 × 1 − 2 × (−1) − 1 × (−2) = 5" in feedback


def test_a_long_wrong_answer_is_broken_to_fit_the_scheme():
    rows = re.findall(r"(?s)<tr class=\"new-group\">.*?</tr>", document("scheme", "adaboost").html())
    likely = rows[0].rpartition("<td>")[2]
    assert "<mtable" in likely


def test_a_key_does_not_call_the_signed_targets_the_margins():
    key = working(problem("least-squares", "sign_normalised", margins=[1, 2, 3]))
    assert "X⁺y" in key and "X⁺m" not in key
