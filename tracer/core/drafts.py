"""Files and folders that are written beside their place, and only then moved in."""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path


def draft_in(folder: Path, count: int | None = None) -> Path:
    return folder / f".{os.getpid()}{'' if count is None else f'-{count}'}.tracer-draft"


def clear_abandoned(folder: Path) -> None:
    """A run that is killed leaves its draft behind, which is hidden and may hold an exam's keys."""
    for path in folder.glob(".*.tracer-draft"):
        owner = re.fullmatch(r"\.(\d{1,9})(?:-\d+)?\.tracer-draft", path.name)
        if owner and _is_abandoned(path, int(owner[1])):
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                path.unlink()


def _is_abandoned(draft: Path, pid: int) -> bool:
    try:
        if os.name != "posix":  # where no signal only asks whether a process runs
            return time.time() - draft.stat().st_mtime > 24 * 60 * 60
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def keep_permissions(replaced: Path, draft: Path) -> None:
    with suppress(OSError):  # there may be nothing to replace, and some drives have no permissions
        shutil.copymode(replaced, draft)
        if os.name == "posix":
            os.chown(draft, -1, replaced.stat().st_gid)
