"""Between a problem and the form, which holds text under names such as `title` and `options.steps.1.name`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, takewhile
from typing import Any

from tracer.authoring.data import Data
from tracer.authoring.declaration import settled
from tracer.authoring.registry import find_method
from tracer.core.errors import InputError, located
from tracer.core.parser import is_number
from tracer.problem import Problem
from tracer.problem.columns import could_name_label
from tracer.problem.data_spec import DataSpec
from tracer.problem.plain import plain
from tracer.problem.spec import Display, ProblemSpec
from tracer.problem.validation import validated
from tracer.web.cells import read_cells, written_cells
from tracer.web.fields import Field, fields_of

Form = Mapping[str, str]

CELLS = "data.rows"
TOP = [field for field in fields_of(ProblemSpec) if field.key in ("title", "text", "queries", "query_labels")]
DATA = [field for field in fields_of(DataSpec) if field.key not in ("file", "encoding", "rows")]
DISPLAY = fields_of(Display)

# How a message words a place, and how the form names it.
_PLACES = {
    r"^query \d+": "queries",
    r"^\[(\w+)\] ": r"\1.",
    r"^(\[data\]|row \d+)": CELLS,
    r"^(question |questions\.item )": "question.",
    r"(?<=\.)[a-z]+ (?=\d+(\.|$))": "",
    r"\.vary\.range": ".range",
}


def problem_of(form: Form) -> Problem:
    """Only the listed fields are read, and `file` is not among them."""
    with located("method"):
        method = find_method(form.get("method", ""))
    options = _read(form, fields_of(method.options), "options.")
    kind = settled(method.data, validated(method.options, plain(options), table="options"))
    table = {**_read(form, TOP), "method": method.name, "options": options, "display": _read(form, DISPLAY, "display.")}
    if Data.NONE in kind:  # the page keeps the table, for when another method is chosen
        return Problem.from_table({key: value for key, value in table.items() if not key.startswith("quer")})
    return Problem.from_table({**table, "data": _with_rows(_read(form, DATA, "data."), form.get(CELLS, ""), kind)})


def form_of(problem: Problem) -> Form:
    table = problem.to_table()
    data = table.get("data", {})
    rows, header = data.pop("rows", []), None
    width = len(problem.data.features)
    if data.pop("features", None) or any(isinstance(cell, str) for row in rows for cell in row[:width]):
        header = [*problem.data.features, *problem.data.label_names]
        if any(map(is_number, header)):
            data["header"] = True
        is_plain = len(problem.data.label_names) == 1 and not any(map(could_name_label, problem.data.features))
        if is_plain and problem.data_kind.needs_label:
            data.pop("label", None)  # the last column is the label anyway
    return {
        **dict(written(table, TOP)),
        "method": problem.method.name,
        CELLS: written_cells(header, rows),
        **dict(written(data, DATA, "data.")),
        **dict(written(table.get("options", {}), fields_of(problem.method.options), "options.")),
        **dict(written(table.get("display", {}), DISPLAY, "display.")),
    }


def field_at(error: InputError) -> str:
    """The dotted name of an error's place. The page shows the error at the field whose name shares most of it."""
    name = ".".join(error.place)
    for pattern, replacement in _PLACES.items():
        name = re.sub(pattern, replacement, name)
    return name


def _with_rows(data: dict[str, Any], cells: str, kind: Data) -> dict[str, Any]:
    if not cells.strip():
        return data
    spec = validated(DataSpec, data, table="data")
    with located("[data] rows"):
        columns = read_cells(cells, spec, kind)
    rows = [line.cells for line in columns.lines]
    return {**data, "features": columns.features, "label": columns.labels or None, "rows": rows}


def _read(form: Form, fields: Iterable[Field], prefix: str = "") -> dict[str, Any]:
    table: dict[str, Any] = {}
    for field in fields:
        name = prefix + field.key
        if field.inner:
            table[field.key] = [_read(form, field.inner, inner) for inner in _numbered(form, name)]
        elif text := form.get(name, "").strip():
            table[field.key] = field.read(text)
    return table


def _numbered(form: Form, name: str) -> Iterator[str]:
    prefixes = (f"{name}.{number}." for number in count(1))
    return takewhile(lambda prefix: any(known.startswith(prefix) for known in form), prefixes)


def written(table: Mapping[str, Any], fields: Sequence[Field], prefix: str = "") -> Iterator[tuple[str, str]]:
    for field in fields:
        value = table.get(field.key)
        if field.inner:
            for number, inner in enumerate(value or (), start=1):
                yield from written(inner, field.inner, f"{prefix}{field.key}.{number}.")
        elif value is not None:
            yield prefix + field.key, field.write(value)
