"""An answer that isn't the true value's digits needs a witness. Each number here is worked by hand or with numpy."""

import csv
import json
from pathlib import Path

import numpy
import pytest

import tracer

HOURS, MARKS = [[2], [3], [5], [7], [9]], [45, 58, 66, 83, 91]
SLOPE, INTERCEPT = numpy.polyfit(numpy.ravel(HOURS), MARKS, 1)


def marked(trace, id, typed, **earlier):
    return tracer.check(trace, {**earlier, id: typed})[id]


def steps(*formulas, **given):
    named = [{"name": name, "formula": formula} for name, formula in zip("abc", formulas)]
    return tracer.run("calculation", given=given, steps=named)


@pytest.mark.parametrize("factor", [0.7, 0.85, 0.9, 1.1, 1.3])
def test_working_that_cancels_excuses_no_answer_that_no_rounding_gives(factor):
    trace = tracer.run("least-squares", HOURS, MARKS, queries=[[6]])
    assert marked(trace, "query1.score", f"{(6 * SLOPE + INTERCEPT) * factor:.1f}").verdict == "wrong"
    assert marked(trace, "w", f"{SLOPE * factor:.3f}").verdict == "wrong"


def test_the_weights_for_another_penalty_are_wrong():
    X = numpy.c_[numpy.ones(5), HOURS]
    _, w = numpy.linalg.solve(X.T @ X + 2 * numpy.eye(2), X.T @ MARKS)
    assert marked(tracer.run("ridge", HOURS, MARKS, lambda_=1), "w", f"{w:.3f}").verdict == "wrong"


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("0.0101", "correct"),  # 100/99 − 1, in full
        ("0.0100", "correct"),  # 1.010 − 1
        ("0.01", "correct"),
        ("0.0105", "wrong"),
        ("0.0110", "wrong"),
    ],
)
def test_a_difference_of_near_numbers(typed, verdict):
    assert marked(steps("100/99", "a - 1"), "b", typed).verdict == verdict


def test_a_steady_habit_is_a_witness_however_far_it_strays():
    """50/7 is 7.14 to three digits, so 100 × (7.14 − 7) is 14.0, where 100/7 is 14.29."""
    trace = steps("50/7", "100 * (a - 7)")
    assert [marked(trace, "b", typed).verdict for typed in ("14.0", "14.3", "13.9")] == ["correct", "correct", "wrong"]


def test_the_habit_must_give_the_earlier_answers_too():
    """Three digits give 3 × 7.14 = 21.4, and then 40.0. Who wrote 21.429 had more."""
    trace = steps("50/7", "3 * a", "100 * (b - 21)")
    assert [marked(trace, "c", "40.0", b=b).verdict for b in ("21.4", "21.429")] == ["correct", "wrong"]


def test_one_may_go_on_from_the_digits_behind_an_answer():
    assert marked(steps("50/7", "100 * (a - 7)", "1000 * b"), "c", "14280", a="7.14").verdict == "correct"  # 7.1428


def test_a_starting_value_handed_back_is_refused_with_a_doubt():
    """One step of LMS: 0.5 + 0.01 × (1.1 − 0.5) × 1 is 0.506."""
    answer = marked(tracer.run("lms", [[1]], [1.1], w=[0.5], rate=0.01), "epoch1.row1.w", "0.50")
    assert (answer.verdict, bool(answer.doubt)) == ("wrong", True)


def test_a_mistake_that_comes_near_is_refused_with_a_doubt():
    """The precision is 4/5 and the recall 2/3. F1 is 0.727, and their plain mean 0.733."""
    trace = tracer.run("metrics", confusion=[[40, 20], [10, 30]])
    answer = marked(trace, "f1", "0.733")
    assert (answer.verdict, answer.mistakes, bool(answer.doubt)) == ("wrong", ("plain-mean-for-f1",), True)
    assert marked(trace, "f1", "0.728").verdict == "correct"


def test_a_plain_slip_gets_no_doubt():
    assert marked(tracer.load("centroid"), "b", "-4.95").doubt == ""


def test_twice_the_weights_are_not_put_down_to_rounding():
    answer = marked(tracer.run("svm", [[1, 4], [3, 2]], [1, -1]), "w", "(-1, 1)")  # they are (−1/2, 1/2)
    assert (answer.verdict, "rounded-early" in answer.mistakes) == ("wrong", False)


def test_the_teacher_is_shown_each_doubt(cli):
    """b is −4.5. Mixing three and four digits moves it by a few hundredths."""
    Path("class.csv").write_text("student,b\nA01,-4.5\nA02,-4.4712\nA03,-9\n")
    done = cli("check", "centroid", "class.csv", "-o", "out.json", "-o", "out.csv")
    assert "1 refused answer may be sound" in done.output
    students = json.loads(Path("out.json").read_text(encoding="utf-8"))["students"]
    assert ["doubt" in student["answers"][0] for student in students] == [False, True, False]
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert [row["doubts"][:2] for row in csv.DictReader(file)] == ["", "b:", ""]
    summary = cli("check", "centroid", "class.csv").output.partition("Answers to look at")[2]
    assert "A02" in summary.partition("Step by step")[0]


@pytest.mark.parametrize("ending", ["json", "csv", "html", "md"])
def test_a_hint_names_no_mistake_in_any_format(cli, ending):
    Path("class.csv").write_text('student,centroid.pos\nA01,"(8, 21)"\n')
    cli("check", "centroid", "class.csv", "-o", f"plain.{ending}")
    cli("check", "centroid", "class.csv", "--hint", "-o", f"hint.{ending}")
    named = ["sum-not-mean" in Path(f"{name}.{ending}").read_text(encoding="utf-8") for name in ("plain", "hint")]
    assert named == [True, False]


@pytest.mark.parametrize("typed", ["0", "0.6", "1"])
def test_a_round_guess_is_not_put_down_to_working_that_cancels(typed):
    """To two decimals, the inverse of XᵀX is so rough that it gives nearly anything."""
    X, y = [[17], [19], [20], [22], [25]], [62, 66, 64, 65, 67]
    slope = numpy.polyfit(numpy.ravel(X), y, 1)[0]
    assert abs(float(typed) / slope - 1) > 0.02
    assert marked(tracer.run("least-squares", X, y), "w", typed).verdict == "wrong"


def test_work_may_go_on_from_the_digits_behind_a_slip():
    """The student has 7.2857 for a, shows three digits of it, and then finds 100 × 0.2857."""
    result = tracer.check(steps("50/7", "100 * (a - 7)"), {"a": "7.29", "b": "28.57"})
    assert [answer.verdict for answer in result.answers] == ["wrong", "follows"]


def test_a_mistake_is_charged_once_though_the_work_goes_on_from_its_full_digits():
    """Natural logarithms throughout, on the weather table: 9 Yes and 5 No, split by temperature."""

    def entropy(*counts):
        return -sum(n / sum(counts) * numpy.log(n / sum(counts)) for n in counts)

    by_temperature = (4 * entropy(2, 2) + 6 * entropy(4, 2) + 4 * entropy(3, 1)) / 14
    gain = f"{entropy(9, 5) - by_temperature:.5f}"
    result = tracer.check(tracer.load("tree"), {"node1.impurity": f"{entropy(9, 5):.2f}", "node1.feature2.gain": gain})
    assert [answer.verdict for answer in result.answers] == ["wrong", "follows"]
