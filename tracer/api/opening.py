"""From the name of a file or an example to its worked problems."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tracer.api.tracefile import read_traces, warn_if_changed
from tracer.core.errors import InputError
from tracer.core.sheet import Listeners
from tracer.problem import read_problem, work
from tracer.render.page.walkthrough import Worked


def open_problems(
    path: Path, changes: Mapping[str, Any] = {}, listeners: Listeners | None = None, with_pictures: bool = True
) -> Iterator[Worked]:
    """`changes` are laid over what the file says."""
    is_saved = path.suffix.lower() == ".json"
    found = read_traces(path, changes) if is_saved else [(read_problem(path, changes, with_pictures), {})]
    for problem, stored in found:
        worked = Worked(problem, work(problem, listeners))
        if stored and not changes:
            warn_if_changed(worked, stored)
        yield worked


def open_problem(path: Path, with_pictures: bool = True) -> Worked:
    first, *others = open_problems(path, with_pictures=with_pictures)
    if others:
        raise InputError(f"this holds {len(others) + 1} problems. Name a file that holds one.", str(path))
    return first
