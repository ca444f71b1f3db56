"""A few warm processes that do the work, so that a job can be killed at its deadline while the others go on."""

import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from pebble import ProcessExpired, ProcessPool

from tracer.authoring import registry
from tracer.core.errors import InputError
from tracer.problem.workers import end_with_parent
from tracer.web import picture, problems
from tracer.web.catalogue import welcome
from tracer.web.notes import gathered, without_echoes

WORKERS = 3
_NO_MEMORY = "the work stopped short, perhaps for lack of memory. Try a smaller problem."


@dataclass(frozen=True)
class Progress:
    """How far a job has come. It is kept in a file, which any process can write."""

    path: Path

    def __call__(self, done: int, total: int) -> None:
        with suppress(OSError):
            self.path.write_text(str(done / total), encoding="ascii")

    @property
    def share(self) -> float:
        with suppress(OSError, ValueError):
            return float(self.path.read_text(encoding="ascii"))
        return 0


class _Watched(NamedTuple):
    future: Future[Any]
    progress: Progress


@dataclass(frozen=True)
class Workers:
    pool: ProcessPool
    marker: ProcessPool
    scratch: Path
    _watched: dict[str, _Watched] = field(default_factory=dict)  # by the ticket that the page gave each

    @property
    def only_the_marker(self) -> "Workers":
        """One process marks classes, so that it can remember the scripts that it has judged."""
        return replace(self, pool=self.marker)

    def run(self, seconds: float, job: Callable[..., object], *arguments: Any) -> tuple[Any, list[str]]:
        """The job's result, and its notes on the input. The seconds count from when a worker takes it up."""
        return _outcome(self.pool.schedule(_noting, [job, *arguments], timeout=seconds), seconds)

    def watch(self, ticket: str, seconds: float, job: Callable[..., object], *arguments: Any) -> tuple[Any, list[str]]:
        """Like `run`, for a long job whose last argument takes its progress."""
        progress = Progress(self.scratch / uuid4().hex)
        future = self.pool.schedule(_noting, [job, *arguments, progress], timeout=seconds)
        self._watched[ticket] = _Watched(future, progress)
        try:
            return _outcome(future, seconds)
        finally:
            self._watched.pop(ticket, None)
            with suppress(OSError):
                progress.path.unlink()

    def progress(self, ticket: str) -> float:
        return watched.progress.share if (watched := self._watched.get(ticket)) else 0

    def stop(self, ticket: str) -> bool:
        return watched.future.cancel() if (watched := self._watched.get(ticket)) else False


def _outcome(future: Future[Any], seconds: float) -> tuple[Any, list[str]]:
    try:
        outcome: tuple[Any, list[str]] = future.result()
    except TimeoutError:
        mend = "Ask for less, or download the file and use the command line, which has no time limit."
        raise InputError(f"this took more than {seconds:g} seconds, and was stopped. {mend}") from None
    except CancelledError:
        raise InputError("this was stopped.") from None
    except (ProcessExpired, MemoryError):
        raise InputError(_NO_MEMORY) from None
    except OSError as error:
        raise InputError(f"a temporary file can't be written ({error.strerror}). Make room on the disk.") from None
    return outcome


@contextmanager
def started_workers(most_memory: int) -> Iterator[Workers]:
    with tempfile.TemporaryDirectory(prefix="tracer-", ignore_cleanup_errors=True) as scratch:
        context: Any = multiprocessing.get_context("spawn")  # forking a process with threads is unsafe
        settings = [scratch, registry.outside(), most_memory]
        pool = ProcessPool(WORKERS, initializer=_warm_up, initargs=settings, context=context)
        marker = ProcessPool(1, initializer=_start, initargs=settings, context=context)
        try:
            pool.schedule(int)  # the processes start with the first job
            yield Workers(pool, marker, Path(scratch))
        finally:
            for each in (pool, marker):
                each.stop()  # type: ignore[no-untyped-call]
                each.join()


def _start(scratch: str, plugins: Mapping[str, Path], most_memory: int) -> None:
    end_with_parent()
    tempfile.tempdir = scratch  # whatever a killed job leaves behind goes when the server does
    _cap_memory(most_memory)
    registry.load_again(plugins)


def _warm_up(scratch: str, plugins: Mapping[str, Path], most_memory: int) -> None:
    _start(scratch, plugins, most_memory)
    form = problems.example(welcome())["form"]
    picture.picture(form)
    problems.walkthrough(form)


def _cap_memory(most: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or numpy would set memory aside for every core
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # a lower cap is in force already, or the system has none
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _noting(job: Callable[..., object], *arguments: Any) -> tuple[object, list[str]]:
    with gathered() as notes:
        result = job(*arguments)
    return result, without_echoes(notes)
