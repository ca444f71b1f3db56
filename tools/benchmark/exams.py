"""A three-question exam (centroid, perceptron, SVM), through the whole command."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from measuring import Figure

from tracer.core.resources import TEMPLATES

R_EXAMS = 300  # ms a version, as reported for one question with hand-written steps; it isn't measured here


def make(versions: int, formats: str, jobs: int) -> tuple[float, float]:
    """Milliseconds a version, and the megabytes of the largest process."""
    with tempfile.TemporaryDirectory() as folder:
        exam = [str(TEMPLATES / "exam" / "starter.toml"), "-o", folder, "--formats", formats]
        command = [sys.executable, "-m", "tracer", "exam", *exam, "--versions", str(versions), "--jobs", str(jobs)]
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        assert status == 0
        return 1000 * (time.perf_counter() - start) / versions, usage.ru_maxrss / 1024


def figures() -> Iterator[Figure]:
    yield Figure(
        "A version to Moodle, of 200 on two cores, against R/exams' 0.3 s", make(200, "moodle", 2)[0], R_EXAMS, 1
    )
    (two, memory), (one, _) = make(24, "pdf", 2), make(24, "pdf", 1)
    yield Figure("A version to PDF, of 24 on two cores, against one core", two, one, 0.625)
    yield Figure("The largest process for 24 versions to PDF, against 6", memory, make(6, "pdf", 2)[1], unit="MB")
