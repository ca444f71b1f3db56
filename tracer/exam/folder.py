"""The folder of an exam: written in full beside its place, and only then moved in."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tracer.core.checksums import has_broken_seal
from tracer.core.drafts import clear_abandoned, draft_in, keep_permissions
from tracer.core.errors import InputError
from tracer.core.overwriting import check_replaceable, keep_copy
from tracer.exam.schema.manifest import NAME, Manifest, manifest_of
from tracer.problem.reading import note, was_read
from tracer.render.output.document import DOCUMENT_ENDINGS

_KEY, _SHEET = Path("answers.csv"), Path("class.xlsx")  # which teachers type into
_OURS = re.compile(
    r"manifest\.json|answers\.csv|class\.xlsx|papers\.pdf|moodle\.xml|canvas\.zip"
    r"|v\d{3}/(q\d+\.toml|(paper|key|scheme)\.(pdf|html|tex|md))"
)


@contextmanager
def drafting(folder: Path, manifest: Manifest, force: bool) -> Iterator[Path]:
    """Gives a folder to write into. Files that aren't an exam's are never touched."""
    try:
        for place in (folder, folder.resolve().parent):
            clear_abandoned(place)
        earlier = _earlier(folder)
        is_extended = earlier is not None and manifest.extends(earlier)
        is_same = earlier is not None and is_extended and earlier.candidates == manifest.candidates
        if set(_exam_files(folder)) - {_SHEET} and not force and not is_extended:
            mend = "Choose another, or add --force, which also wipes any edits in that exam's files."
            raise InputError(f"this folder holds a different exam. {mend}", str(folder))
        is_new = not folder.exists()
        draft = draft_in(folder.resolve().parent if is_new else folder)
        shutil.rmtree(draft, ignore_errors=True)  # an earlier run may have had this process's number
        draft.mkdir(parents=True)
        try:
            yield draft
            if is_new:
                draft.rename(folder)
            else:
                # The same exam keeps the formats that it has. With more versions, only each version's own files hold.
                still_right = {path for path in _exam_files(folder) if is_same or (is_extended and path.parts[1:])}
                spared = {path for path in _exam_files(folder) if _spare(path, draft, folder, is_same, force)}
                _move_in(draft, folder, still_right | spared)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        mend = "Make room on the disk, or choose another folder."
        raise InputError(f"this can't be written ({error.strerror}). {mend}", str(folder)) from None


def _earlier(folder: Path) -> Manifest | None:
    try:
        return manifest_of(json.loads((folder / NAME).read_bytes()), folder / NAME)
    except (OSError, ValueError):
        return None


def _exam_files(folder: Path) -> list[Path]:
    """The manifest comes first."""
    found = (path.relative_to(folder) for pattern in ("*", "v???/*") for path in folder.glob(pattern))
    return sorted((path for path in found if _OURS.fullmatch(path.as_posix())), key=lambda path: path.name != NAME)


def _spare(path: Path, draft: Path, folder: Path, is_same: bool, force: bool) -> bool:
    """Whether a file must stay as it is, in which case the draft's is dropped. An exam can't do with a stale one."""
    old, new = folder / path, draft / path
    if was_read(old):
        fault, mend = "this is one of the inputs", "Move it out of the folder"
    elif path in (_KEY, _SHEET) and not force and _was_typed_in(old, new):
        fault, mend = "this holds entries that tracer didn't write", "Rename it, or add --force"
    elif not force and (new.exists() or not path.parts[1:]) and has_broken_seal(old.read_bytes()):
        fault, mend = "this has been edited since tracer wrote it", "Rename it, or add --force"
    else:
        is_checked = not force and path.suffix in DOCUMENT_ENDINGS and new.exists()
        if (is_checked and check_replaceable(old, new.read_bytes())) or (path == _SHEET and _holds_answers(old)):
            keep_copy(old)
        return False
    if not is_same and path != _SHEET:
        raise InputError(f"{fault}, and would be overwritten. {mend}.", str(old))
    if new.exists():
        note(f"{old}: {fault}, so it was left as it is. {mend}, to get a fresh one.")
    new.unlink(missing_ok=True)
    return True


def _was_typed_in(old: Path, new: Path) -> bool:
    try:
        return not _rows(old) <= _rows(new)
    except Exception:  # what can't be read, in whichever way a workbook's reader fails, may hold anything
        return True


def _holds_answers(sheet: Path) -> bool:
    try:
        rows = _rows(sheet)
    except Exception:  # as above
        return True
    columns = {i for row in rows for i, cell in row if re.match(r"q\d", str(cell))}
    return sum(any(i in columns for i, _ in row) for row in rows) != 1  # the headings are one


def _rows(path: Path) -> set[Any]:
    if path.suffix == _KEY.suffix:
        return set(path.read_text(encoding="utf-8-sig").splitlines()) - {""}
    import openpyxl

    rows = (row for sheet in openpyxl.load_workbook(path).worksheets for row in sheet.values)
    return {tuple((i, cell) for i, cell in enumerate(row) if cell is not None) for row in rows} - {()}


def _move_in(draft: Path, folder: Path, keep: set[Path]) -> None:
    """If a move fails or is interrupted, all the earlier ones are undone."""
    new, aside = _exam_files(draft)[::-1], draft / "earlier"
    moves = [(folder / path, aside / path) for path in _exam_files(folder) if path in new or path not in keep]
    moves += [(draft / path, folder / path) for path in new]
    for path in new:
        keep_permissions(folder / path, draft / path)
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
