"""A problem: read, checked, and ready to be worked."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tracer.authoring.data import Dataset
from tracer.authoring.options import Method, Options
from tracer.core.errors import InputError, located
from tracer.methods import METHODS, find_method
from tracer.problem.columns import Columns, choose_columns
from tracer.problem.dataset import build_dataset
from tracer.problem.plain import plain
from tracer.problem.spec import FORMAT, DataSpec, Display, ProblemSpec
from tracer.problem.table import Line, Table, read_table
from tracer.problem.validation import validated
from tracer.solvers.memory import Memory


@dataclass(frozen=True)
class Problem:
    source: str  # the file that it came from, for messages
    spec: ProblemSpec  # complete: it holds the rows, and names no file
    method: Method
    options: Options
    data: Dataset
    memory: Memory = field(default_factory=dict, compare=False, repr=False)  # for its replays

    @classmethod
    def from_table(cls, given: Mapping[str, Any], source: str = "", folder: Path | None = None) -> Problem:
        """The problem that a TOML or JSON table describes. It may name a data file only if `folder` is given."""
        with located(source):
            given = plain(given)
            if isinstance(given.get("format"), int) and given["format"] > FORMAT:
                raise InputError(f"this is format {given['format']}, from a newer tracer. Upgrade tracer.", "format")
            spec = validated(ProblemSpec, given, homes=_homes(given))
            with located("method"):
                method = find_method(spec.method)
            options = validated(method.options, spec.options, table="options", homes=_homes(given))
            columns, origin = _read_columns(spec.data, folder)
            data = build_dataset(columns, spec, options, origin)
        rows = [[_as_typed(cell) for cell in line.cells] for line in columns.lines]
        label = columns.labels and (columns.labels if columns.labels[1:] else columns.labels[0])
        inline = {"file": None, "features": columns.features, "label": label, "rows": rows}
        return cls(source, spec.model_copy(update={"data": spec.data.model_copy(update=inline)}), method, options, data)

    def to_table(self) -> dict[str, Any]:
        """What a problem file would hold, data included."""
        table = self.spec.model_dump(exclude_unset=True, exclude_none=True, warnings=False)
        return {"format": FORMAT, **table}

    @property
    def typed_decimals(self) -> int:
        """The most decimals in any number as it was typed: 0 if the problem uses whole numbers and fractions only."""
        numbers = _scalars([self.spec.data.rows, self.spec.queries, self.spec.options])
        found = (re.fullmatch(r"[-+−]?\d*(?:\.(\d*?)0*)?(?:e-(\d+))?", str(number)) for number in numbers)
        return max((len(match[1] or "") + int(match[2] or 0) for match in found if match), default=0)


def _read_columns(spec: DataSpec, folder: Path | None) -> tuple[Columns, str]:
    if spec.file is None:
        lines = [Line(f"row {count}", cells) for count, cells in enumerate(spec.rows or [], start=1)]
        with located("[data] rows"):
            return choose_columns(Table(None, lines), spec), "[data] rows"
    if spec.rows is not None:
        raise InputError("both `file` and `rows` are given. Keep one of them.", "[data]")
    if folder is None:
        raise InputError("a file can't be named here. Give the data itself, as `rows`.", "[data] file")
    with located(spec.file):
        columns = choose_columns(read_table(folder / spec.file), spec)
        if not columns.lines:
            raise InputError("there are column names, but no rows. Add a line for each row.")
    return columns, spec.file


def _homes(given: Mapping[str, Any]) -> dict[str, str]:
    """What to say of each known key, should it stand where it doesn't belong."""
    owners = defaultdict(list)
    for method in METHODS.values():
        for name, key in method.options.model_fields.items():
            owners[key.alias or name].append(method.name)
    places = (
        dict.fromkeys(DataSpec.model_fields, "under [data]")
        | dict.fromkeys(Display.model_fields, "under [display]")
        | dict.fromkeys(ProblemSpec.model_fields, "to the top, above the first [heading]")
        | {key: "under [options]" for key, names in owners.items() if given.get("method") in names}
    )
    return {
        key: f"this is an option of {', '.join(names)} only. Remove it, or change `method`."
        for key, names in owners.items()
    } | {key: f"this key is in the wrong place. Move it {place}." for key, place in places.items()}


def _as_typed(cell: Any) -> Any:
    """A cell of a CSV file as a problem file would hold it: 4 rather than "4"."""
    if isinstance(cell, str) and re.fullmatch(r"-?\d{1,15}(\.\d*[1-9])?", cell):
        number = float(cell) if "." in cell else int(cell)
        return number if str(number) == cell else cell
    return cell


def _scalars(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _scalars(item)
    else:
        yield value
