"""A problem that an older trace or manifest holds, in the keys that give it the same numbers today."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracer.authoring.headings import names_classes
from tracer.problem.cells import is_missing
from tracer.problem.labels import are_opposites
from tracer.problem.lookalikes import is_plainly_number
from tracer.problem.sources import overlaid


def with_older_defaults(table: Mapping[str, Any]) -> dict[str, Any]:
    """What is damaged is left as it is, for the usual checks to name."""
    method, data, options = table.get("method"), table.get("data", {}), table.get("options", {})
    if not (isinstance(data, Mapping) and isinstance(options, Mapping)):
        return dict(table)
    rows = [row for row in _listed(data.get("rows")) if isinstance(row, list) and row]
    kept: dict[str, Any] = {}
    if method == "pca" and data.get("standardise") == "z-score":
        kept["deviation"] = data.get("deviation", "population")
    labels = [str(row[-1]) for row in rows]
    if names_classes(str(data.get("label"))) and all(map(is_plainly_number, labels)) and not are_opposites(labels):
        kept["class_codes"] = False
    if data.get("missing") == "drop" and any(is_missing(cell) for row in rows for cell in row):
        kept["missing"] = "refuse"  # more marks stand for a missing value now, and these rows were used

    newest = overlaid(table, {"data": kept} if kept else {})
    if options:
        newest["options"] = older_options(method, options)
    if method in ("k-means", "pca") or (method == "network" and _has_only_numbers_out(data, options)):
        newest.pop("query_labels", None)  # which were ignored, and are now refused
    return newest


def with_older_features(table: Mapping[str, Any], changes: Sequence[Mapping[str, Any]] = ()) -> dict[str, Any]:
    """An exam's parts make `changes` to its options."""
    return _standardised_once(_with_truths_as_numbers(table), changes)


def _with_truths_as_numbers(table: Mapping[str, Any]) -> Mapping[str, Any]:
    """True and false were 1 and 0, even where a feature may be of words."""

    def numbered(rows: list[Any], labels: int) -> list[Any]:
        return [
            [int(cell) if isinstance(cell, bool) and i < len(row) - labels else cell for i, cell in enumerate(row)]
            if isinstance(row, list)
            else row
            for row in rows
        ]

    data = table.get("data")
    if not (isinstance(data, Mapping) and (rows := _listed(data.get("rows")))):
        return table
    queries = {"queries": numbered(listed, 0)} if (listed := _listed(table.get("queries"))) else {}
    return overlaid(table, {"data": {"rows": numbered(rows, 1)}, **queries})


def _standardised_once(table: Mapping[str, Any], changes: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Cross-validation took the rows as they had been standardised together."""
    data, options = table.get("data"), table.get("options", {})
    if not (isinstance(data, Mapping) and isinstance(options, Mapping) and data.get("standardise")):
        return dict(table)
    chooses = any(_listed(each.get(name))[1:] for each in (options, *changes) for name in ("k", "lambda", "C"))
    return {**table, "data": {**data, "rescale_folds": False}} if chooses else dict(table)


def older_options(method: object, options: Mapping[str, Any]) -> dict[str, Any]:
    is_half = method == "convolution" and options.get("padding") == "same"
    return {**options, "padding": "half"} if is_half else dict(options)


def _has_only_numbers_out(data: Mapping[str, Any], options: Mapping[str, Any]) -> bool:
    """Whether a network has several outputs that stand for no classes."""
    last = (_listed(options.get("layers")) or [None])[-1]
    has_several = isinstance(last, Mapping) and (len(_listed(last.get("w"))) > 1 or last.get("units", 1) != 1)
    return has_several and (not data.get("rows") or len(_listed(data.get("label"))) > 1)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
