"""Exams through the whole command, beside the first release."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import Figure
from releases import ROOT, run, unpacked

RELEASE = "bc40d98"
STARTER = Path("templates", "exam", "starter.toml")


def make(exam: Path, versions: int, formats: str, jobs: int, tree: Path = ROOT) -> tuple[float, float]:
    """Milliseconds a version, and the megabytes of the largest process."""
    with tempfile.TemporaryDirectory() as folder:
        order = ["-o", folder, "--formats", formats, "--versions", versions, "--jobs", jobs]
        milliseconds, memory = run(tree, "exam", exam, *order)
    return milliseconds / versions, memory


def figures() -> Iterator[Figure]:
    with unpacked(RELEASE) as release:
        ours, theirs = (make(release / STARTER, 100, "moodle", 2, tree)[0] for tree in (ROOT, release))
    yield Figure("A version of the first release's starter to Moodle, of 100, against that release", ours, theirs, 0.33)
    (two, memory), (one, _) = make(ROOT / STARTER, 24, "pdf", 2), make(ROOT / STARTER, 24, "pdf", 1)
    yield Figure("A version to PDF, of 24 on two cores, against one core", two, one, 0.625)
    few = make(ROOT / STARTER, 6, "pdf", 2)[1]
    yield Figure("The largest process for 24 versions to PDF, against 6", memory, few, unit="MB")
