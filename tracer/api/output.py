"""Writing files: every one of them whole, or none."""

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tracer.core.errors import InputError
from tracer.render.document import Writers


def check_paths(paths: Sequence[Path], endings: Collection[str], inputs: Sequence[Path] = ()) -> None:
    """Refuse a bad output before the work is done, not after."""
    for path in paths:
        if path.suffix.lower() not in endings:
            raise InputError(f"the ending doesn't name a format. End it in one of {', '.join(endings)}.", str(path))
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            raise InputError("this is a folder. Name a file.", str(path))
        if os.path.realpath(path) in map(os.path.realpath, inputs):
            raise InputError("this is one of the inputs, and would be overwritten. Choose another name.", str(path))


def save(writers: Writers, paths: Sequence[Path]) -> None:
    check_paths(paths, writers)
    write_all({path: as_bytes(writers[path.suffix.lower()]()) for path in paths})


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Write each file beside its target first, and move them into place only when all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.resolve().with_name(f".{os.getpid()}-{len(drafts)}.tracer-draft")
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        mend = "Close it if it is open, or choose another place."
        raise InputError(f"this can't be written ({error.strerror}). {mend}", str(path)) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
