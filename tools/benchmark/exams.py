"""Exams through the whole command. The first release is unpacked from the history, to be timed beside the checkout."""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from measuring import Figure

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "bc40d98"
STARTER = Path("templates", "exam", "starter.toml")


def make(exam: Path, versions: int, formats: str, jobs: int, tree: Path = ROOT) -> tuple[float, float]:
    """Milliseconds a version, and the megabytes of the largest process."""
    with tempfile.TemporaryDirectory() as folder:
        order = ["-o", folder, "--formats", formats, "--versions", str(versions), "--jobs", str(jobs)]
        start = time.perf_counter()
        command = [sys.executable, "-m", "tracer", "exam", str(exam), *order]
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=tree, stdout=subprocess.DEVNULL).pid, 0)
        assert status == 0
        return 1000 * (time.perf_counter() - start) / versions, usage.ru_maxrss / 1024


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        release = Path(folder)
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(release, filter="data")
        ours, theirs = (make(release / STARTER, 100, "moodle", 2, tree)[0] for tree in (ROOT, release))
    yield Figure("A version of the first release's starter to Moodle, of 100, against that release", ours, theirs, 0.33)
    (two, memory), (one, _) = make(ROOT / STARTER, 24, "pdf", 2), make(ROOT / STARTER, 24, "pdf", 1)
    yield Figure("A version to PDF, of 24 on two cores, against one core", two, one, 0.625)
    few = make(ROOT / STARTER, 6, "pdf", 2)[1]
    yield Figure("The largest process for 24 versions to PDF, against 6", memory, few, unit="MB")
