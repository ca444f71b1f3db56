"""Pasted cells and uploaded bytes, read just as a file would be."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tracer.authoring.data import Data
from tracer.problem.data_spec import DataSpec
from tracer.problem.rows import Columns, file_columns
from tracer.web.fields import typed


@contextmanager
def as_file(content: bytes, name: str) -> Iterator[Path]:
    """`name` is always our own, never one from a request."""
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content)
        yield path


def read_cells(text: str, spec: DataSpec, kind: Data) -> Columns:
    with as_file(text.encode(errors="replace"), "Table") as path:
        return file_columns(path, spec.model_copy(update={"encoding": "utf-8"}), kind)


def written_cells(header: Sequence[str] | None, rows: Iterable[Sequence[Any]]) -> str:
    lines = [header, *rows] if header else rows
    return "\n".join(", ".join(_quoted(typed(cell)) for cell in line) for line in lines)


def _quoted(cell: str) -> str:
    return '"{}"'.format(cell.replace('"', '""')) if any(mark in cell for mark in ',;|"\t\n') else cell
