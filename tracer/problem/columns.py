"""Decides which columns of a table are the features, and which the label."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

from tracer.errors import InputError, InputWarning, counted, quoted, suggestion
from tracer.problem.spec import DataSpec
from tracer.problem.table import Line, Table

_INDEX_NAMES = {"", "#", "id", "index", "no", "no.", "nr", "nr.", "row", "unnamed: 0", "sample", "instance", "example"}


class Columns(NamedTuple):
    features: list[str] | None  # None where the columns have no names
    labels: list[str] | None
    lines: list[Line]  # each with its features, then its labels


def choose_columns(table: Table, spec: DataSpec) -> Columns:
    if table.header is None:
        _check_widths(table.lines, spec)
        return Columns(spec.features, spec.label, table.lines)

    header = table.header
    labels = [_find(name, header, "label") for name in spec.label] if spec.label else [len(header) - 1]
    if spec.features:
        features = [_find(name, header, "features") for name in spec.features]
    else:
        features = [i for i in range(len(header)) if i not in labels and not _is_index(table, i)]
    if not features:
        raise InputError("there is only a label column. Add a column for each feature, with commas between them.")
    if both := set(features) & set(labels):
        raise InputError(
            f"{quoted(header[both.pop()])} is both a feature and the label. Set `label` to another column."
        )
    names = [name or f"column {i}" for i, name in enumerate(header, start=1)]
    lines = [Line(place, [cells[i] for i in features + labels]) for place, cells in table.lines]
    return Columns([names[i] for i in features], [names[i] for i in labels], lines)


def _find(name: str, header: Sequence[str], key: str) -> int:
    found = [i for i, column in enumerate(header) if column == name.strip()]
    found = found or [i for i, column in enumerate(header) if column.casefold() == name.strip().casefold()]
    if len(found) > 1:
        raise InputError(f"several columns are called {quoted(name)}. Give each its own name.", key)
    if not found:
        raise InputError(f"there is no column {quoted(name)}. {suggestion(name, header)}", key)
    return found[0]


def _is_index(table: Table, column: int) -> bool:
    """A first column that merely numbers the rows, and is named as such."""
    cells = [line.cells[column] for line in table.lines]
    counts = ([str(i) for i in range(first, first + len(cells))] for first in (0, 1))
    if column or not table.header or table.header[0].casefold() not in _INDEX_NAMES or cells not in counts:
        return False
    message = "The first column only numbers the rows, so it was left out. To use it, list it in `features`."
    warnings.warn(message, InputWarning, stacklevel=1)
    return True


def _check_widths(lines: Sequence[Line], spec: DataSpec) -> None:
    if not lines:
        return
    labels = len(spec.label or [None])
    widths = [len(line.cells) for line in lines]
    width = len(spec.features) + labels if spec.features else max(max(widths, key=widths.count), labels + 1)
    for place, cells in lines:
        if len(cells) != width:
            wanted = f"{counted(width - labels, 'feature')}, then {'the label' if labels == 1 else 'the labels'}"
            raise InputError(f"this has {counted(len(cells), 'value')}, not {width}. Give {wanted}.", place)
