"""A problem from keywords, as Python callers and the command line give it: flat, rather than under headings."""

from collections.abc import Mapping
from typing import Any

from tracer.authoring.declaration import settled
from tracer.authoring.registry import find_method
from tracer.core.errors import InputError, counted
from tracer.problem.data_spec import DataSpec
from tracer.problem.plain import plain
from tracer.problem.rows import turned
from tracer.problem.spec import Display, ProblemSpec
from tracer.problem.validation import validated


def under_headings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Each key in the table that it belongs to. What no other table knows is an option."""
    table: dict[str, Any] = {}
    for key, value in settings.items():
        heading = "data" if key in DataSpec.model_fields else "display" if key in Display.model_fields else "options"
        if key not in ProblemSpec.model_fields:
            key, value = heading, {key.removesuffix("_"): value}
        both_tables = isinstance(value, Mapping) and isinstance(table.get(key), Mapping)
        table[key] = {**table[key], **value} if both_tables else value
    return table


def problem_table(method: str, X: Any, y: Any, settings: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {"method": method}
    given = {key: value for key, value in settings.items() if value is not None}
    if X is not None or y is not None:
        if given.get("transpose") is True:
            X, given["transpose"] = X.T if hasattr(X, "T") else turned(_rows(X, "X")), False
        points, labels = _rows(_chosen(X, given.get("features")), "X"), [] if y is None else _rows(y, "y")
        if y is None and not _needs_label(method, given):
            labels = [[] for _ in points]
        if len(points) != len(labels):
            fault = f"X has {counted(len(points), 'row')}, but y has {counted(len(labels), 'label')}."
            raise InputError(f"{fault} Give one label for each row.")
        found["rows"] = [point + label for point, label in zip(points, labels)]
        if features := _names(X):
            found["features"] = features
        if names := _names(y) or (labels and labels[0][1:] and [f"target {i + 1}" for i in range(len(labels[0]))]):
            found["label"] = names
        elif y is not None and not _needs_label(method, given):
            found["label"] = ["class"]  # or it would be taken for one more feature

    if "queries" in given:
        given["queries"] = _rows(_chosen(given["queries"], (found | given).get("features")), "queries")
    return under_headings(found | given)


def _needs_label(name: str, settings: Mapping[str, Any]) -> bool:
    method = find_method(name)
    options = validated(method.options, plain(under_headings(settings).get("options", {})), table="options")
    return settled(method.data, options).needs_label


def _chosen(values: Any, features: Any) -> Any:
    """A data frame's columns of these names, in this order, if it has them all."""
    names = [features] if isinstance(features, str) else plain(features)
    if hasattr(values, "columns") and isinstance(names, list) and all(name in _names(values) for name in names):
        return values[names]
    return values


def _rows(values: Any, name: str) -> list[list[Any]]:
    """A table as a list of rows. A flat list is one column."""
    listed = plain(values)
    if not isinstance(listed, list):
        raise InputError("this isn't a table. Give a list, a numpy array or a pandas object.", name)
    return [row if isinstance(row, list) else [row] for row in listed]


def _names(values: Any) -> list[str]:
    names: list[Any] = list(values.columns) if hasattr(values, "columns") else [getattr(values, "name", None)]
    return names if all(isinstance(name, str) for name in names) else []
