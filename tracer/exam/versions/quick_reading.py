"""Reads the many tables that are tried for a version. Most differ from their model only in some whole numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracer.core.expr import Named
from tracer.exam.versions.proposals import Table
from tracer.problem import Problem
from tracer.problem.dataset import are_plain


class QuickReader:
    def __init__(self, model: Problem) -> None:
        self._model, self._width = model, len(model.data.features)
        table = model.to_table()
        rows = table.get("data", {}).get("rows", [])
        self._frame, self._cells = _frame(table), self._label_cells(rows)
        self._labels = dict(zip(self._cells, model.data.labels))
        has_one_spelling = len(self._labels) == len(model.data.classes)  # or the rows' order may choose among them
        self._has_classes = bool(model.data.labels) and model.data.targets is None and has_one_spelling
        self._has_numbers = not (model.spec.data.scale or model.data_kind.is_text)

    def problem(self, table: Table) -> Problem:
        """As `Problem.from_table` gives it, without checking again what the model has passed."""
        if not (self._has_classes and self._has_numbers and _frame(table) == self._frame):
            return Problem.from_table(table)
        rows, queries = table["data"]["rows"], table.get("queries", [])
        points, cells = [row[: self._width] for row in rows], self._label_cells(rows)
        is_alike = sorted(cells) == sorted(self._cells) and len(queries) == len(self._model.data.queries)
        if not (is_alike and all(len(point) == self._width and are_plain(point) for point in points + queries)):
            return Problem.from_table(table)
        labels = tuple(map(self._labels.__getitem__, cells))
        spec, data = self._model.spec, self._model.data
        return replace(
            self._model,
            spec=spec.model_copy(update={"data": spec.data.model_copy(update={"rows": rows}), "queries": queries}),
            data=replace(data, rows=_named(points, "row"), labels=labels, queries=_named(queries, "query")),
            memory={},
        )

    def _label_cells(self, rows: Sequence[list[Any]]) -> list[str]:
        return [repr(row[self._width :]) for row in rows]


def _frame(table: Table) -> Table:
    """All but the points."""
    return {**table, "data": {**table.get("data", {}), "rows": None}, "queries": None}


def _named(points: Sequence[list[int]], place: str) -> tuple[Named, ...]:
    return tuple(Named("input", tuple(point), {place: count}) for count, point in enumerate(points, start=1))
