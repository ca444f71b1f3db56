"""Marks that stand an appeal. The chapter's table has the centroids (8/3, 7) and (6, 10/3)."""

import csv
import itertools
import json
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy
import pytest
from click.testing import CliRunner
from scipy.optimize import linprog

import tracer
from tracer.cli import main

FIRST_STARTER = Path(__file__).parents[1] / "exam" / "inputs" / "first_starter.toml"


def verdicts(trace, answers, **rules):
    trace = tracer.load(trace) if isinstance(trace, str) else trace
    return [answer.verdict for answer in tracer.check(trace, answers, **rules).answers]


def number(value):
    return tracer.run("calculation", steps=[{"name": "x", "formula": value}])


@pytest.mark.parametrize(
    ("true", "typed", "verdict"),
    [
        *[("8/3", typed, "correct") for typed in ("2.7", "2.67", "2.66", "2.666", "2.6666667")],
        *[("8/3", typed, "wrong") for typed in ("3", "2.6", "2.63", "2.70", "2.640")],
        *[("8/3", typed, "correct") for typed in ("2.65", "2.664")],  # 8 × 0.333 is 2.664
        *[("0.0064", typed, "correct") for typed in ("0.006", "6.4e-3", "6.4 × 10⁻³", "6.4 e-3")],
        ("0.0064", "0.01", "correct"),
        *[("0.0064", typed, "wrong") for typed in ("0.02", "0.0062", "0")],
        *[("0.4 * 0.3", typed, "wrong") for typed in ("0.121", "0.119")],  # there is nothing to round
        *[("35 * 35", typed, "wrong") for typed in ("1226", "1224")],
        *[("sigmoid(-30)", typed, "correct") for typed in ("0.000", "9.36e-14", "9.35e-14")],
        *[("sigmoid(-30)", typed, "wrong") for typed in ("5e-13", "9.0e-14", "0.001")],
        ("0.0000031", "0", "wrong"),
        ("1 - sigmoid(35)", "0", "wrong"),
        ("0.0000031", "0.000", "correct"),
        ("0.0002", "0", "correct"),
        *[("125432", typed, "correct") for typed in ("125 000", "125,432.0", "125400", "1.25e5")],
        *[("125432", typed, "wrong") for typed in ("130000", "125431", "126000")],
        ("12345.678", "12 345,678", "correct"),
    ],
)
def test_how_short_an_answer_may_be(true, typed, verdict):
    assert verdicts(number(true), {"x": typed}) == [verdict]


@pytest.mark.parametrize(
    ("flags", "typed", "status"),
    [
        (["--strict-rounding"], "2.666", 1),
        (["--strict-rounding"], "2.667", 0),
        (["--digits", "4"], "2.67", 1),
        (["--digits", "4"], "2.666", 0),
        (["--exact"], "2.667", 1),
    ],
)
def test_a_teacher_may_ask_for_more(cli, flags, typed, status):
    Path("a.txt").write_text(f"centroid.pos = ({typed}, 7)")
    assert cli("check", "centroid", "a.txt", *flags).exit_code == status


def test_feedback_says_when_only_the_precision_is_at_fault():
    assert "rounding to too few digits" in str(tracer.check(tracer.load("centroid"), {"centroid.pos": "(2.6, 7)"}))


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *[(typed, "correct") for typed in ("22 height = 20 width + 27", "x2 = 10/11 x1 + 27/22", "y = 0.909x + 1.23")],
        *[(typed, "correct") for typed in ("f(v) = 20v₁ − 22v₂ + 27 = 0", r"-\frac{20}{27}x_1 + \frac{22}{27}x_2 = 1")],
        *[(typed, "wrong") for typed in ("x2 = x1 + 1", "x2 = 0.95 x1 + 1.23", "22 height = 20 width - 27")],
        *[(typed, "unreadable") for typed in ("x2 = x1^2", "20 x1 + 27", "0 = 0", "x3 = x1", "x2 = 1/x1")],
    ],
)
def test_the_boundary_as_an_equation(typed, verdict):
    assert verdicts("centroid", {"boundary": typed}) == [verdict]


def test_a_class_follows_from_a_wrong_boundary():
    assert verdicts("centroid", {"boundary": "x2 = x1 + 5", "query1.class": "No"}) == ["wrong", "follows"]


@pytest.mark.parametrize("typed", ["5v1 + 99 = 0", "2 width - height = -4.5", "x1 + x2 = -9/2"])
def test_an_equation_is_not_half_read(typed):
    assert verdicts("centroid", {"b": typed}) == ["unreadable"]


@pytest.mark.parametrize("typed", ["(1/3)(8, 21)", "(8, 21)/3", "1/3 × [8; 21]", "-(1/3)(-8, -21)"])
def test_a_factor_before_a_vector(typed):
    assert verdicts("centroid", {"centroid.pos": typed}) == ["correct"]


def test_weights_with_the_bias_inside():
    # Row 2, (5, 9), is the first mistake. Row 3, (9, 5), is the second, and is subtracted.
    assert (
        verdicts("perceptron", {"epoch1.row2.weights": "(1, 5, 9)", "epoch1.row3.w": "(0, -4, 4)"}) == ["correct"] * 2
    )
    assert verdicts("perceptron", {"epoch1.row2.w": "(1, 5, 8)", "epoch1.row3.weights": "(0, -4, 3)"}) == [
        "wrong",
        "follows",
    ]
    assert verdicts("centroid", {"weights": "(-27, -20, 22)", "query1.score": 47}) == ["correct"] * 2


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("(5, 9), (2, 4), (1, 8)", "correct"),
        ("x2, x4, x5", "correct"),
        ("x₂, x₄, x₁", "wrong"),
        ("(5, 9), (7, 7)", "unreadable"),
    ],
)
def test_rows_as_points(typed, verdict):
    assert verdicts("knn", {"query1.neighbors": typed}) == [verdict]


def test_the_support_of_any_optimum_is_right():
    X, y = numpy.array([[0, 0], [0, 1], [0, 3], [2, 0], [2, 2], [2, 3]]), numpy.array([-1, -1, -1, 1, 1, 1])
    trace = tracer.run("svm", X, y)
    for rows in (rows for size in (2, 3, 4) for rows in itertools.combinations(range(6), size)):
        # The optimum is w = (1, 0). Is there an α that gives it, balances, and is above 0 on just these rows?
        sums = numpy.vstack([(X.T * y)[:, rows], y[[*rows]]])
        exists = linprog([0] * len(rows), A_eq=sums, b_eq=[1, 0, 0], bounds=(1e-4, None)).success
        assert verdicts(trace, {"support_vectors": [row + 1 for row in rows]}) == ["correct" if exists else "wrong"], (
            rows
        )


def test_rho_goes_with_the_students_own_b():
    # With ν = 2/3, α is 1/6 on the four nearest rows, so w = 1. The sides may lie from 2 to 4, and from −5 to −2.
    trace = tracer.run("svm", [1, 2, 4, -1, -2, -5], [1, 1, 1, -1, -1, -1], nu="2/3")
    assert verdicts(trace, {"b": 0, "rho": 2}) == verdicts(trace, {"b": "3/2", "rho": "7/2"}) == ["correct"] * 2
    assert verdicts(trace, {"b": "3/2", "rho": 2}) == ["correct", "wrong"]


def test_a_mistake_in_both_centroids_is_charged_once():
    assert verdicts("centroid", {"centroid.pos": "(8, 21)", "centroid.neg": "(18, 10)"}) == ["wrong", "follows"]


def test_a_slip_that_is_not_shown_costs_the_first_answer_that_it_spoils():
    # With (3, 7) for the positive centroid, w = (−3, 11/3), and the midpoint is (9/2, 31/6).
    assert verdicts("centroid", {"w": "(-3, 11/3)", "b": "-49/9"}) == ["wrong", "follows"]
    assert verdicts("centroid", {"w": "(-3, 11/3)", "b": "-7"}) == ["wrong", "wrong"]


@pytest.mark.parametrize(
    ("method", "penalty"), [("least-squares", {}), ("ridge", {"lambda_": 1, "penalise_bias": False})]
)
def test_a_slip_in_a_sum_that_has_no_name_costs_one_answer(method, penalty):
    # Σx = 20, Σx² = 126 and Σy = 47. The student adds Σxy as 251, where it is 261, and then solves soundly.
    trace = tracer.run(method, [[2], [3], [7], [8]], [9, 10, 11, 17], **penalty)
    w = Fraction(4 * 251 - 20 * 47, 4 * (126 + penalty.get("lambda_", 0)) - 20 * 20)
    b = (47 - 20 * w) / 4

    def marks(b):
        return [answer.verdict for answer in tracer.check(trace, {"w": str(w), "b": str(b)}).answers]

    assert marks(b) == ["wrong", "follows"]
    assert marks(b + 1) == ["wrong", "wrong"]


@pytest.mark.parametrize(
    ("alpha", "w", "reason"),
    [
        ("(1, 0, 0, 2, 0, 0)", "(0, 6)", "same sum"),
        ("(1/2, 0, 0, 1/2, 0, 0)", "(-1, 1)", None),
        ("(0, 1, 1, 0, 0, 0)", "(-4, 4)", "on the margin"),
    ],
)
def test_multipliers_that_break_their_constraints_earn_nothing_later(alpha, w, reason):
    result = tracer.check(tracer.load("svm"), {"alpha": alpha, "w": w})
    assert result["w"].verdict == ("wrong" if reason else "follows")
    assert reason is None or reason in " ".join(str(result).split())


def test_work_before_the_weights_vanish_keeps_its_marks():
    # With the mean at (2, 6), the positive rows' scatter is 25 + 25 + 4 in its first entry.
    X, y = [[7, 5], [7, 6], [4, 7], [0, 1], [0, 3], [0, 7]], [1, 1, 1, -1, -1, -1]
    answers = {"centroid.pos": "(2, 6)", "centroid.neg": "(0, 3.666)", "within": "((54, -3), (-3, 20.665))"}
    answers |= {"w": "(0, 0)", "b": "0"}
    assert verdicts(tracer.run("fisher", X, y), answers) == ["wrong", "correct", "follows", "wrong", "wrong"]


def test_feedback_gives_a_boundary_as_an_equation():
    feedback = str(tracer.check(tracer.load("centroid"), {"boundary": "v1 + v2 = 4"}))
    assert "It should be −9/2 − (10/3) v₁ + (11/3) v₂ = 0." in feedback


def test_weights_at_the_wrong_scale_are_an_honest_slip():
    # The optimum is w = (−1/2, 1/2). Row 1 gives b = 1 − (−1, 1)·(1, 4).
    trace = tracer.run("svm", [[1, 4], [3, 2]], [1, -1])
    assert verdicts(trace, {"w": "(-1, 1)", "b": "-2"}) == ["wrong", "follows"]


def test_a_tipped_count_excuses_no_slip():
    # w = (−2/3, 2/5) and b = 23/15, so the score is −2.6.
    trace = tracer.run("svm", [[0, 5], [5, 2], [5, 7], [8, 7], [9, 5]], [1, -1, 1, -1, -1], queries=[[8, 3]])
    assert verdicts(trace, {"margin": "2.57", "query1.score": "-0.620"}) == ["correct", "wrong"]


def test_rounding_may_tip_a_class():
    # The score is 1/3 × 3 − 0.9999 = 0.0001, but 0.333 × 3 − 0.9999 is negative.
    trace = tracer.run("boundary", w=["1/3"], b=-0.9999, queries=[[3], [4]])
    assert verdicts(trace, {"query1.class": "negative", "query2.class": "negative"}) == ["correct", "wrong"]


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    """The first release's starter exam: its manifest, and each version's key as a line of a class's table."""
    folder = tmp_path_factory.mktemp("starter")
    arguments = ["exam", str(FIRST_STARTER), "--versions", "10", "--jobs", "1"]
    CliRunner().invoke(main, [*arguments, "--formats", "canvas", "-o", str(folder)], catch_exceptions=False)
    with (folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        return folder / "manifest.json", list(csv.DictReader(file))


def marked(cli, manifest, lines):
    with Path("class.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(lines[0]))
        table.writeheader()
        table.writerows(line | {"student": f"S{count}"} for count, line in enumerate(lines))
    summary = cli("check", manifest, "class.csv").output
    cli("check", manifest, "class.csv", "-o", "out.json", "-o", "out.csv")
    return json.loads(Path("out.json").read_text(encoding="utf-8")), " ".join(summary.split())


@pytest.mark.long
def test_another_versions_answers_earn_little_and_are_flagged(cli, starter):
    manifest, keys = starter
    result, summary = marked(cli, manifest, [key | {"version": count % 10 + 1} for count, key in enumerate(keys, 1)])
    assert result["summary"]["mean"] <= 0.3
    assert [student["matches_version"] for student in result["students"]] == list(range(1, 11))
    assert "S0: the answers fit version 1 better than version 2: they score 100% there" in summary
    assert "matches_version" in Path("out.csv").read_text(encoding="utf-8")
    assert not any("matches_version" in student for student in marked(cli, manifest, keys)[0]["students"])


def invented(problems, random):
    """Easy values, and all that follows from them, by one who reads only the queries and the SVM's rows."""
    pos, neg = random.choice([((1, 1), (-1, -1)), ((2, 0), (0, 0)), ((4, 4), (2, 2))])
    w = numpy.subtract(pos, neg)
    b = -w @ numpy.add(pos, neg) / 2
    line = {"q1.centroid.pos": pos, "q1.centroid.neg": neg, "q1.w": w.tolist(), "q1.b": b}
    line["q1.query1.class"] = "A" if w @ problems[0]["queries"][0] + b > 0 else "B"

    w = random.choice([(1, 1), (1, 0), (0, 1)])
    line |= {"q2.epoch1.row1.score": 0, "q2.epoch1.w": w, "q2.epoch1.b": 0, "q2.w": w, "q2.b": 0, "q2.updates": 1}
    line["q2.query1.class"] = 1 if numpy.dot(w, problems[1]["queries"][0]) > 0 else -1

    rows = numpy.array(problems[2]["data"]["rows"])
    first = [list(rows[:, -1]).index(side) for side in (1, -1)]
    w = rows[first[0], :2] - rows[first[1], :2]
    b = 1 - w @ rows[first[0], :2]
    score = w @ problems[2]["queries"][0] + b
    line |= {"q3.alpha": [int(i in first) for i in range(len(rows))], "q3.w": w.tolist(), "q3.b": b}
    return line | {"q3.margin": f"2/sqrt({w @ w})", "q3.query1.score": score, "q3.query1.class": 1 if score > 0 else -1}


@pytest.mark.long
def test_invented_answers_earn_little(cli, starter):
    manifest, _ = starter
    versions, random = json.loads(manifest.read_text(encoding="utf-8"))["versions"], Random(0)
    lines = [{"student": "", "version": each["version"], **invented(each["problems"], random)} for each in versions]
    assert marked(cli, manifest, lines)[0]["summary"]["mean"] <= 0.3


def test_work_to_two_decimals_excuses_only_what_it_can_give():
    """The slope is 0.1, and the entries of the pseudoinverse, to two decimals, give 0.1 too."""
    level = tracer.run("least-squares", [[8], [4], [0], [2]], [2, 2, 1, 2], label="score", features=["hours"])
    assert verdicts(level, {"w": "0.13"}) == verdicts(level, {"w": "0.07"}) == ["wrong"]


def test_round_guesses_are_not_put_down_to_rounding_or_to_one_slip():
    w, b = tracer.check(tracer.load("regression"), {"w": "10", "b": "20"}).answers
    assert (w.verdict, b.verdict, w.mistakes) == ("wrong", "wrong", ())


def test_a_loss_follows_from_a_probability_that_a_slip_put_above_one():
    trace = tracer.run("logistic", [[1]], [1], positive=1, w=[1], epochs=0)
    answers = {"row1.probability": "1.731", "loss": "-0.549"}  # −ln 1.731
    assert [answer.verdict for answer in tracer.check(trace, answers).answers] == ["wrong", "follows"]


def test_a_tie_that_is_not_shown_may_lead_to_values_that_the_key_lacks():
    """A and B both have a gain of 1/8. Under A the first branch is pure; under B it holds one Yes and one No."""
    X, y = [["p", "u"], ["p", "v"], ["q", "u"], ["q", "v"]], ["Yes", "Yes", "No", "Yes"]
    trace = tracer.run("tree", X, y, features=["A", "B"], criterion="gini")
    assert "node2.feature1.gain" not in trace
    assert verdicts(trace, {"node2.feature1.gain": "1/2"}) == ["correct"]


def test_a_bare_zero_is_not_put_down_to_rounding_where_a_mistake_gives_it():
    step = {"name": "p", "formula": "(0 + 1)/(3000 + 2)", "mistakes": {"unsmoothed": "0/3000"}}
    trace = tracer.run("calculation", steps=[step])
    (answer,) = tracer.check(trace, {"p": "0"}).answers
    assert (answer.verdict, answer.mistakes) == ("wrong", ("unsmoothed",))
    assert verdicts(trace, {"p": "0.000"}) == ["correct"]


def test_a_bare_choice_is_not_put_down_to_decimals_that_the_script_never_shows():
    # The rates are 0.00125, 0.001 and 0.0008, which three decimals can't tell apart.
    steps = [{"name": "rate", "formula": "1 / n"}, {"name": "best", "formula": "argmin(rate)"}]
    steps.append({"name": "size", "formula": "n[best]"})
    trace = tracer.run("calculation", given={"n": [800, 1000, 1250]}, steps=steps)
    assert [verdicts(trace, {"size": size}) for size in (800, 1000, 1250)] == [["wrong"], ["wrong"], ["correct"]]
