"""A few warm processes that do the work, so that a job can be killed at its deadline while the others go on."""

import multiprocessing
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pebble import ProcessExpired, ProcessPool

from tracer.authoring import registry
from tracer.core.errors import InputError, InputWarning
from tracer.exam.workers import end_with_parent
from tracer.web import jobs

WORKERS = 3


@dataclass(frozen=True)
class Workers:
    pool: ProcessPool

    def run(self, seconds: float, job: Callable[..., object], *arguments: Any) -> tuple[Any, list[str]]:
        """The job's result, and its notes on the input. The seconds count from when a worker takes it up."""
        try:
            outcome: tuple[Any, list[str]] = self.pool.schedule(_noting, [job, *arguments], timeout=seconds).result()
        except TimeoutError:
            mend = "Ask for less, or download the problem file and use the command line, which has no time limit."
            raise InputError(f"this took more than {seconds:g} seconds, and was stopped. {mend}") from None
        except ProcessExpired:
            raise InputError("the work stopped short, perhaps for lack of memory. Try a smaller problem.") from None
        except OSError as error:
            raise InputError(f"a temporary file can't be written ({error.strerror}). Make room on the disk.") from None
        return outcome


@contextmanager
def started_workers() -> Iterator[Workers]:
    with tempfile.TemporaryDirectory(prefix="tracer-", ignore_cleanup_errors=True) as scratch:
        context: Any = multiprocessing.get_context("spawn")  # forking a process with threads is unsafe
        pool = ProcessPool(WORKERS, initializer=_warm_up, initargs=[scratch, registry.outside()], context=context)
        try:
            pool.schedule(int)  # the processes start with the first job
            yield Workers(pool)
        finally:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


def _warm_up(scratch: str, plugins: Mapping[str, Path]) -> None:
    end_with_parent()
    tempfile.tempdir = scratch  # whatever a killed job leaves behind goes when the server does
    registry.load_again(plugins)
    jobs.walkthrough(jobs.example(next(iter(registry.methods())))["form"])


def _noting(job: Callable[..., object], *arguments: Any) -> tuple[object, list[str]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", InputWarning)
        result = job(*arguments)
    return result, list(dict.fromkeys(str(warning.message) for warning in caught))
