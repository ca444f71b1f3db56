"""The folder of an exam: written in full beside its place, and only then moved in."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracer.core.errors import InputError
from tracer.exam.manifest import NAME, Manifest

_OURS = re.compile(
    r"manifest\.json|answers\.csv|papers\.pdf|moodle\.xml|canvas\.zip"
    r"|v\d{3}/(q\d+\.toml|(paper|key)\.(pdf|html|tex|md))"
)


@contextmanager
def drafting(folder: Path, manifest: Manifest, force: bool) -> Iterator[Path]:
    """Gives a folder to write into. Files that aren't an exam's are never touched."""
    try:
        earlier = _earlier(folder)
        if _exam_files(folder) and not force and not (earlier and manifest.extends(earlier)):
            raise InputError("this folder holds a different exam. Choose another, or add --force.", str(folder))
        is_new = not folder.exists()
        draft = (folder.resolve().parent if is_new else folder) / f".{os.getpid()}.tracer-draft"
        draft.mkdir(parents=True)
        try:
            yield draft
            if is_new:
                draft.rename(folder)
            else:
                _move_in(draft, folder, _still_right(folder, earlier, manifest))
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise InputError(f"this can't be written ({error.strerror}). Choose another folder.", str(folder)) from None


def _earlier(folder: Path) -> Manifest | None:
    try:
        return Manifest.model_validate(json.loads((folder / NAME).read_bytes()))
    except (OSError, ValueError):
        return None


def _exam_files(folder: Path) -> list[Path]:
    """The manifest comes first."""
    found = (path.relative_to(folder) for pattern in ("*", "v???/*") for path in folder.glob(pattern))
    return sorted((path for path in found if _OURS.fullmatch(path.as_posix())), key=lambda path: path.name != NAME)


def _still_right(folder: Path, earlier: Manifest | None, manifest: Manifest) -> set[Path]:
    """The same exam keeps the formats that it has already. With more versions, only each version's own files hold."""
    if earlier is None or not manifest.extends(earlier):
        return set()
    is_same = len(earlier.versions) == len(manifest.versions)
    return {path for path in _exam_files(folder) if is_same or len(path.parts) > 1}


def _move_in(draft: Path, folder: Path, keep: set[Path]) -> None:
    """If a move fails or is interrupted, all the earlier ones are undone."""
    new, aside = _exam_files(draft)[::-1], draft / "earlier"
    moves = [(folder / path, aside / path) for path in _exam_files(folder) if path in new or path not in keep]
    moves += [(draft / path, folder / path) for path in new]
    done = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.replace(source)
        raise
    finally:
        for version in folder.glob("v[0-9][0-9][0-9]"):
            with suppress(OSError):
                version.rmdir()  # only if it is empty
