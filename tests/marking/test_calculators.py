"""Students with calculators, on one problem of each method. `tools/count-marks` counts over many more."""

from collections import Counter
from decimal import Decimal

import pytest
from students.habits import Habit
from students.methods import METHODS
from students.papers import Paper
from students.scripts import EXTENTS, Problem, Script
from students.truth import are_true_digits

import tracer
from tracer.authoring.registry import methods


@pytest.fixture(scope="module")
def problems():
    return [Problem(method, 0) for method in METHODS]


def outcomes(problems, kind):
    scripts = (Script(problem, kind, extent) for problem in problems for extent in EXTENTS)
    return Counter(script.outcome.name for script in scripts if script.outcome)


def test_every_method_has_students_who_make_mistakes(problems):
    assert {problem.method for problem in problems if len(problem.careful.open_mistakes) >= 2} == methods().keys()


@pytest.mark.parametrize(
    ("kind", "miss", "most"),
    [
        ("steady", "lost", 0),
        ("mistakes", "accepted", 1),
        ("off", "accepted", 2),
        ("slips", "misblamed", 0),
    ],
)
def test_the_marker_seldom_misses(problems, kind, miss, most):
    counted = outcomes(problems, kind)
    assert counted.total() > 55
    assert counted[miss] <= most


def test_changing_habits_seldom_lose_a_mark_without_a_doubt(problems):
    found = [Script(problem, "changing", extent).outcome for problem in problems for extent in EXTENTS]
    assert sum(each.name == "lost" and not each.is_doubted for each in found if each) <= 1


@pytest.mark.parametrize(
    ("habit", "written"),
    [
        (Habit(3, significant=True, cuts=True, at="operations", from_written=False), ["11.6", "34.8"]),
        (Habit(3, significant=False, cuts=False, at="divisions", from_written=False), ["11.667", "35.001"]),
        (Habit(4, significant=True, cuts=False, at="steps", from_written=True), ["11.67", "35.01"]),
        (Habit(4, significant=True, cuts=True, at="steps", from_written=False), ["11.66", "35.00"]),
    ],
    ids=str,
)
def test_a_student_rounds_by_habit(habit, written):
    paper = Paper(lambda pen, n, _: pen("whole", 3 * pen("third", n(2) / 3 + 11)), habit)
    assert [*map(str, paper.answers.values())] == written


@pytest.mark.parametrize(
    ("written", "is_true"), [("2.67", True), ("2.66", True), ("2.65", False), ("2.68", False), ("-2.67", False)]
)
def test_true_digits_are_rounded_or_cut(written, is_true):
    assert are_true_digits([Decimal(written)], [Decimal(8) / 3], drops_zeros=False) is is_true


def test_the_allowances_for_two_decimals_and_for_cutting_off_do_not_add_up():
    """The first entry of the output is 1.504, and the mean of the other output is 3.024."""
    first = tracer.run(
        "convolution",
        input=[
            [[1.83, 1.19, 0.72], [1.94, 0.57, 2.1], [1.28, 0.67, 0.58]],
            [[2.18, 1.77, 1.93], [0.78, 1.14, 2.29], [2.43, 1.07, 1.49]],
        ],
        kernel=[[[[0.5, 0.2], [-0.3, 0.2]], [[0.3, 0.3], [0.5, -0.4]]]],
        bias=-0.3,
    )
    other = tracer.run(
        "convolution",
        input=[
            [[2.22, 2.54, 1.65], [2.02, 1.81, 1.43], [1.86, 0.89, 0.95]],
            [[0.66, 1.57, 1.13], [1.97, 0.36, 0.46], [0.65, 1.27, 1.34]],
        ],
        kernel=[[[[-0.1, 0.3], [0.6, 0.5]], [[0.2, 0.6], [-0.4, 0.5]]]],
        bias=0.3,
        pool="mean",
    )
    assert tracer.check(first, {"output": "[1.43 1.45; 1.89 1.29]"}).score == 0
    assert tracer.check(other, {"pooled": "[[2.90]]"}).score == 0


def test_a_product_of_three_may_be_taken_in_either_order():
    """To four digits, 0.21 − 0.15 × (0.5775 × 1.75) is 0.0583, where (0.15 × 0.5775) × 1.75 leads to 0.0584."""
    trace = tracer.run("lms", [[1, 0], [1.75, 0], [0, 1.6]], [-1, -1, 1], w=[0.3, -0.3], b=-0.7, rate=0.15)
    assert tracer.check(trace, {"epoch1.row3.w": "(0.05830, 0.2657)"}).score == 1
