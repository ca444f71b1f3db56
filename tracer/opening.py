"""From the name of a file or an example to its worked problems."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tracer.problem import read_problem, work
from tracer.render.walkthrough import Worked
from tracer.sheet import Listeners
from tracer.tracefile import read_traces, warn_if_changed


def open_problems(path: Path, changes: Mapping[str, Any] = {}, listeners: Listeners | None = None) -> Iterator[Worked]:
    """`changes` are laid over what the file says."""
    found = read_traces(path, changes) if path.suffix.lower() == ".json" else [(read_problem(path, changes), {})]
    for problem, stored in found:
        worked = Worked(problem, work(problem, listeners))
        if stored and not changes:
            warn_if_changed(worked, stored)
        yield worked
