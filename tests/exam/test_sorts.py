"""Versions of a table whose columns are of different sorts."""

from collections import Counter

import pytest

from tracer.authoring import Dice
from tracer.exam.schema.vary import Vary
from tracer.exam.versions.proposals import Proposer
from tracer.problem import Problem

ROWS = [
    [home, status, income, grade]
    for home, status, income, grade in zip(
        [1, 0, 0, 1, 0, 0, 1, 0],
        ["single", "married", "single", "married", "divorced", "married", "single", "single"],
        [125, 100, 70, 120, 95, 60, 220, 85],
        [1, 1, 1, 2, 2, 3, 3, 3],
    )
]


@pytest.mark.parametrize("seed", range(8))
def test_each_column_keeps_its_sort_and_each_class_its_size(seed):
    problem = Problem.from_table({"method": "tree", "data": {"rows": ROWS}, "queries": [[0, "single", 90]]})
    proposer = Proposer(problem, Vary(), Dice(str(seed)))
    table = proposer.fresh(from_an_answer=seed % 2 == 0)
    for _ in range(20):
        homes, statuses, incomes, grades = zip(*table["data"]["rows"])
        assert (set(homes), set(statuses)) == ({0, 1}, {"single", "married", "divorced"})
        assert 60 <= min(incomes) < max(incomes) <= 220
        assert Counter(grades) == {1: 3, 2: 2, 3: 3}
        table = proposer.nudged(table)
