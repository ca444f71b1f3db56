"""Other results of the same size, for an exam's versions."""

import math
from collections.abc import Iterator
from typing import Any

from tracer.authoring import Dataset, Dice, Run
from tracer.methods.metrics.options import MetricsOptions
from tracer.methods.metrics.results import read

FEW = 8  # fewer cases than this leave no room to be choosy


def redraw_matrix(dice: Dice, options: dict[str, Any]) -> None:
    """Each count is about as large, and as round, as the model's. Among three classes or more, a 0 stays."""
    if matrix := options.get("confusion"):
        unit = math.gcd(*(count for line in matrix for count in line))

        def near(units: int) -> int:
            return dice.between((units + 1) // 2 or 1, units + max(units // 2, 3)) if units or not matrix[2:] else 0

        options["confusion"] = [[unit * near(count // unit) for count in line] for line in matrix]


def redraw_rows(dice: Dice, problem: dict[str, Any], data: Dataset, options: MetricsOptions) -> None:
    """Scores stay, so that their ties and the threshold do, and some true classes change. Otherwise predictions do."""
    rows = problem["data"]["rows"]
    has_scores = bool(read(data, options).scores)
    for _ in range(len(rows) // 3 + 1):
        row, other = dice.pick(rows), dice.pick(rows)
        if has_scores:
            row[1], other[1] = other[1], row[1]
        else:
            row[0] = dice.pick([row[1], other[1]])
    if has_scores and [each[1] for each in rows].count(row[1]) > 3:
        row[1] = dice.pick(rows)[1]
    if not has_scores:
        rows[:] = dice.shuffled(rows)


def untelling(run: Run) -> Iterator[str]:
    """A version in which a usual mistake would give the right answer, or whose classifier only guesses."""
    results = read(run.data, run.options)
    if "auc" in run and len(results.scores) >= FEW and not 1 < 2 * run["auc"] < 2:
        yield "the scores are perfect, or no better than chance"
    matrix = results.matrix
    if not matrix or results.scores or "undefined-rate" in run.notes:  # the scores that stay settle a matrix's shape
        return
    if results.predictions and (len(results.predictions) < FEW or min(map(sum, matrix)) < 2):
        return
    if matrix == tuple(zip(*matrix)) and (results.predictions or run["accuracy"] < 1):
        yield "the matrix reads the same either way"
    if results.predictions and len(matrix) * run["accuracy"] <= 1:
        yield "the classifier is no better than chance"
    if len(matrix) == 2 and (not all(map(all, matrix)) or matrix[0][0] == matrix[1][1]):
        yield "a count is 0, or the classes do equally well"
