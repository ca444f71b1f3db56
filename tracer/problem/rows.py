"""A problem's rows, from its own [data] or from the file that it names."""

import re
from pathlib import Path
from typing import Any

from tracer.authoring.data import Data
from tracer.core.errors import InputError, located
from tracer.problem.columns import Columns, choose_columns
from tracer.problem.data_spec import DataSpec
from tracer.problem.table import Line, Table, read_table


def read_columns(spec: DataSpec, folder: Path | None, kind: Data) -> tuple[Columns, str]:
    if spec.file is None:
        lines = [Line(f"row {count}", cells) for count, cells in enumerate(spec.rows or [], start=1)]
        with located("[data] rows"):
            return choose_columns(Table(None, lines), spec, kind.needs_label), "[data] rows"
    if spec.rows is not None:
        raise InputError("both `file` and `rows` are given. Keep one of them.", "[data]")
    if folder is None:
        raise InputError("a file can't be named here. Give the data itself, as `rows`.", "[data] file")
    with located(spec.file):
        columns = choose_columns(read_table(folder / spec.file), spec, kind.needs_label)
        if not columns.lines:
            raise InputError("there are column names, but no rows. Add a line for each row.")
    return columns, spec.file


def inlined(spec: DataSpec, columns: Columns) -> DataSpec:
    """The same data, with its rows in place of any file."""
    rows = [[_as_typed(cell) for cell in line.cells] for line in columns.lines]
    label = (columns.labels if columns.labels[1:] else columns.labels[0]) if columns.labels else None
    return spec.model_copy(update={"file": None, "features": columns.features, "label": label, "rows": rows})


def _as_typed(cell: Any) -> Any:
    """A cell of a CSV file as a problem file would hold it: 4 rather than "4"."""
    if isinstance(cell, str) and re.fullmatch(r"-?\d{1,15}(\.\d*[1-9])?", cell):
        number = float(cell) if "." in cell else int(cell)
        return number if str(number) == cell else cell
    return cell
