"""A form's table as it was read, so that the page shows and edits just that, and has no parser of its own for it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from tracer.authoring.data import Data, Dataset
from tracer.authoring.options import Options
from tracer.core.errors import InputError
from tracer.problem.columns import Column, by_name, by_number
from tracer.problem.data_spec import DataSpec
from tracer.problem.dataset import build_dataset
from tracer.problem.plain import plain
from tracer.problem.rows import Columns
from tracer.problem.spec import ProblemSpec
from tracer.problem.validation import validated
from tracer.web.fields import Form
from tracer.web.problem_form import CELLS, columns_of, data_of, kind_of, method_of, queries_of
from tracer.web.uploads import as_file, filled_lines, read_whole

FEW_NUMBERS = 3  # so many may be classes as well as numbers to predict


@dataclass
class Table:
    """Each part is filled in if the reading got so far."""

    is_used: bool = True
    title: list[str] = field(default_factory=list)  # the lines above it
    cells: list[list[str]] | None = None  # with the header, and any units
    has_header: bool = False
    features: list[int] = field(default_factory=list)  # columns, from 0
    labels: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # for each row of the data, its place in `cells`
    is_whole: bool = False  # every cell could be read
    classes: Sequence[str] = ()
    positive: str | None = None


def table_of(form: Form) -> tuple[Table, Dataset | None]:
    """As much as can be read, whatever is wrong elsewhere in the form."""
    table, data = Table(), None
    with suppress(InputError):
        kind = _likely_kind(form)
        table.is_used = Data.NONE not in kind
        if table.is_used:
            places = _read_cells(table, form)
            columns = columns_of(form, kind)
            _find_columns(table, form, kind, columns, places)
            data = _dataset(form, kind, columns or Columns(None, None if kind.needs_label else [], []))
            table.is_whole, table.positive = True, data.positive
            table.classes = () if data.targets and data.classes[FEW_NUMBERS:] else data.classes
    return table, data


def _likely_kind(form: Form) -> Data:
    declared = method_of(form).data
    with suppress(InputError):
        return kind_of(form)
    return Data.LABELLED if callable(declared) else declared


def _read_cells(table: Table, form: Form) -> list[str]:
    """Gives the place of each line, as messages word it."""
    if not filled_lines(form.get(CELLS, "")):
        table.cells = []
        return []
    header = validated(DataSpec, data_of({"data.header": form.get("data.header", "")})).header
    with as_file(form[CELLS]) as path:
        found = read_whole(path, "utf-8", header)
    table.title, table.cells, table.has_header = found.title, [line.cells for line in found.lines], found.has_header
    return [line.place for line in found.lines]


def _find_columns(table: Table, form: Form, kind: Data, columns: Columns | None, places: list[str]) -> None:
    if not (columns and table.cells):
        return
    if not columns.lines:
        positions = list(range(len(table.cells[0])))
        split = len(positions) - len(columns.labels or ())
        table.features, table.labels = positions[:split], positions[split:]
        return
    index = {place: count for count, place in enumerate(places)}
    table.lines = [index[line.place] for line in columns.lines]
    names = table.cells[0] if table.has_header else [""] * len(table.cells[0])
    rows = (table.cells[line] for line in table.lines)
    found = [Column(position, name, cells) for position, (name, cells) in enumerate(zip(names, zip(*rows)))]
    choice = (by_name if table.has_header else by_number)(found, validated(DataSpec, data_of(form)), kind)
    table.features, table.labels = ([column.position for column in chosen] for chosen in choice)


def _dataset(form: Form, kind: Data, columns: Columns) -> Dataset:
    """Without the queries and the positive class, if those are what is wrong."""
    given = data_of(form)
    scale, positive = ({key: given[key]} if key in given else {} for key in ("scale", "positive"))
    queries = {}
    with suppress(InputError):
        queries = plain(queries_of(form, columns))

    def built(data: object, rest: dict[str, object]) -> Dataset:
        return build_dataset(
            columns, validated(ProblemSpec, {"method": "", "data": data, **rest}), kind, Options(round_steps=None), ""
        )

    for data, rest in ((scale | positive, queries), (scale, queries), (scale | positive, {})):
        with suppress(InputError):
            return built(data, rest)
    return built(scale, {})
