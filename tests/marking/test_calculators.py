"""Students who round or cut off every operation. `python -m students`, in tests/, counts over many more."""

import pytest
from students.calculator import HABITS
from students.methods import METHODS
from students.scripts import Case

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
