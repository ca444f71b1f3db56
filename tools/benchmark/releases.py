"""Runs the command of the checkout, or of a release that is unpacked from the history to be timed beside it."""

import compileall
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@contextmanager
def unpacked(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        compileall.compile_dir(Path(folder, "tracer"), quiet=1)
        yield Path(folder)


def run(tree: Path, *arguments: object, status: int = 0) -> tuple[float, float]:
    """Milliseconds, and the megabytes of the largest process."""
    command, start = [sys.executable, "-m", "tracer", *map(str, arguments)], time.perf_counter()
    process = subprocess.Popen(command, cwd=tree, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, ending, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ending) == status, command
    return 1000 * (time.perf_counter() - start), usage.ru_maxrss / 1024
