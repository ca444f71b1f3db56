"""Students who round or cut off every operation. `python -m students`, in tests/, counts over many more."""

import pytest
from students.calculator import HABITS
from students.methods import METHODS
from students.scripts import Case

import tracer
from tracer.authoring.registry import methods

SEEDS = range(0, len(HABITS), 3)


def test_every_method_has_students():
    assert METHODS.keys() == methods().keys()


@pytest.mark.parametrize("method", METHODS)
def test_sound_work_loses_no_mark(method):
    assert [Case(method, seed).lost() for seed in SEEDS] == [[]] * len(SEEDS)


@pytest.mark.parametrize("method", METHODS)
def test_a_planted_slip_is_blamed_alone(method):
    planted = [found for seed in (8, 13, 24) if (found := Case(method, seed).blamed_for_a_slip())]
    assert [blamed for _, blamed in planted] == [[slip] for slip, _ in planted] != []


def test_answers_that_are_five_percent_off_are_seldom_accepted():
    tried = [Case(method, seed).accepts_five_percent_off() for method in METHODS for seed in range(1, 16, 4)]
    assert (tried.count(True) <= 3, tried.count(False) > 60) == (True, True)


@pytest.mark.parametrize("seed", [36, 68])
def test_the_allowances_for_two_decimals_and_for_cutting_off_do_not_add_up(seed):
    """1.43 for 1.504, and 2.90 for 3.024."""
    assert Case("convolution", seed).accepts_five_percent_off() is False


def test_a_product_of_three_may_be_taken_in_either_order():
    """To four digits, 0.21 − 0.15 × (0.5775 × 1.75) is 0.0583, where (0.15 × 0.5775) × 1.75 leads to 0.0584."""
    trace = tracer.run("lms", [[1, 0], [1.75, 0], [0, 1.6]], [-1, -1, 1], w=[0.3, -0.3], b=-0.7, rate=0.15)
    assert tracer.check(trace, {"epoch1.row3.w": "(0.05830, 0.2657)"}).score == 1
