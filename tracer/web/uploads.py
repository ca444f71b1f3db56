"""Pasted cells and uploaded bytes, read just as a file would be."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from tracer.core.errors import InputError
from tracer.problem.cells import Line
from tracer.problem.lines import SPREADSHEETS, WORKBOOKS, read_lines
from tracer.problem.table import read_table
from tracer.web.field_shapes import typed
from tracer.web.typed_lists import as_cell

MOST_UNPACKED = 30_000_000  # bytes
TABLE = "The table"


class Upload(NamedTuple):
    name: str  # it tells the kind of file, and has no other use
    content: bytes
    encoding: str | None = None

    @property
    def ending(self) -> str:
        ending = PurePath(self.name).suffix.lower()
        return ending if ending in (".toml", ".json", ".zip", *SPREADSHEETS) else ""

    @contextmanager
    def as_file(self) -> Iterator[Path]:
        if self.ending in WORKBOOKS:
            with self.as_archive() as workbook:
                check_unpacked(sum(member.file_size for member in workbook.infolist()))
        with as_file(self.content, f"The file{self.ending}") as path:
            yield path

    @contextmanager
    def as_archive(self) -> Iterator[ZipFile]:
        """Nothing is unpacked until it is read, and a member then yields no more than the size that it declares."""
        try:
            with ZipFile(io.BytesIO(self.content)) as archive:
                yield archive
        except InputError:
            raise
        except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, ZlibError):
            raise InputError("this file is damaged, or isn't what its name says. Save it again.") from None


def check_unpacked(size: int) -> None:
    if size > MOST_UNPACKED:
        raise InputError(f"this unpacks to more than {MOST_UNPACKED // 1_000_000} MB. Use a smaller file.")


@contextmanager
def as_file(content: bytes | str, name: str = TABLE) -> Iterator[Path]:
    """`name` is always our own, never one from a request. Messages and notes call the file so."""
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        try:
            yield path
        except InputError as error:
            error.place = tuple(part for part in error.place if part != str(path))
            raise


class Whole(NamedTuple):
    """All that a table's file says, so that writing it again loses nothing."""

    title: list[str]  # the lines above the table
    lines: list[Line]  # with the header, and any units under it
    has_header: bool

    @property
    def text(self) -> str:
        """As one cell, a line of the title is taken for one again, whatever becomes of the rows."""
        return written_cells([*([line] for line in self.title), *(line.cells for line in self.lines)])


def read_whole(path: Path, encoding: str | None, header: bool | None = None) -> Whole:
    found = read_table(path, encoding, header)
    if not found.left_out:
        return Whole([], [Line("", found.header), *found.lines] if found.header else found.lines, bool(found.header))
    lines = read_table(path, encoding, header=False).lines
    above = takewhile(lambda line: line.place != lines[0].place, read_lines(path, encoding))
    return Whole([", ".join(filter(None, line.cells)) for line in above], lines, bool(found.header))


def filled_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if re.search(r"[^\s,;]", line)]


def written_cells(lines: Iterable[Sequence[Any]]) -> str:
    return "\n".join(", ".join(as_cell(typed(cell)) for cell in line) for line in lines)
