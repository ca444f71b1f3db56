"""Writing files: every one of them whole, or none."""

import os
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from tracer.core.checksums import remember_table, sealed
from tracer.core.drafts import clear_abandoned, draft_in, keep_permissions
from tracer.core.errors import InputError
from tracer.core.overwriting import as_file, check_replaceable, keep_copy
from tracer.problem.reading import was_read
from tracer.render.output.document import Writers


def check_paths(paths: Sequence[Path], endings: Collection[str], inputs: Sequence[Path] = ()) -> None:
    """Refuse a bad output before the work is done. No output replaces `inputs`, or a file that the run has read."""
    for path in paths:
        if path.suffix.lower() not in endings:
            raise InputError(f"the ending doesn't name a format. End it in one of {', '.join(endings)}.", str(path))
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            raise InputError("this is a folder. Name a file.", str(path))
        if was_read(path, inputs):
            raise InputError("this is one of the inputs, and would be overwritten. Choose another name.", str(path))


def save(writers: Writers, paths: Sequence[Path], inputs: Sequence[Path] = (), force: bool = False) -> None:
    check_paths(paths, writers, inputs)
    with ExitStack() as closing:
        contents = {path: _content(writers, path, closing) for path in paths}
        in_doubt = [path for path in contents if not force and check_replaceable(path, contents[path])]
        for path in in_doubt:
            keep_copy(path)
        write_all(contents)
    for path, content in contents.items():
        if path.suffix.lower() == ".csv":
            remember_table(as_bytes(content))


def _content(writers: Writers, path: Path, closing: ExitStack) -> bytes | IO[bytes]:
    ending = path.suffix.lower()
    try:
        content = writers[ending]()
    except InputError as error:
        error.place = error.place or (str(path),)  # the fault lies in no input, but in what this format can do
        raise
    return sealed(as_bytes(content), ending) if isinstance(content, str | bytes) else closing.enter_context(content)


def as_bytes(content: str | bytes | IO[bytes]) -> bytes:
    if isinstance(content, str | bytes):
        return content.encode(errors="replace") if isinstance(content, str) else content
    with content:
        return as_file(content).read()


def write_all(contents: Mapping[Path, bytes | IO[bytes]]) -> None:
    """Write each file beside its target first, and move them into place only when all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            folder = path.resolve().parent
            clear_abandoned(folder)
            drafts[path] = draft_in(folder, len(drafts))
            with drafts[path].open("wb") as file:
                keep_permissions(path, drafts[path])
                shutil.copyfileobj(as_file(content), file)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        mend = "Close it if it is open, make room on the disk, or choose another place."
        raise InputError(f"this can't be written ({error.strerror}). {mend}", str(path)) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
