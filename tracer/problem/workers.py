"""The processes that share a long job: an exam's versions, or a class's scripts."""

import os
import signal
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from tracer.authoring import registry
from tracer.core.errors import InputError, InputWarning
from tracer.problem.reading import note

T = TypeVar("T")
Mapper = Callable[..., Iterator[Any]]

WORTH_SHARING = 2  # seconds of work. A process that has to import everything again takes about one to start.


def cores(most: int = 60) -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, most)


def shared_out(work: Callable[[Any], T], items: Sequence[Any], jobs: int) -> Iterator[T]:
    """As `map`. This process starts alone, and hands over to others only if much is left to do.

    The first item isn't timed, as it pays for the imports.
    """
    done, seconds = 0, 0.0

    def is_worth_sharing() -> bool:
        is_timed = done > 1 and seconds >= WORTH_SHARING / 20
        return jobs > 1 and is_timed and seconds / (done - 1) * (len(items) - done) >= WORTH_SHARING

    while done < len(items) and not is_worth_sharing():
        start = time.perf_counter()
        result = work(items[done])
        seconds += time.perf_counter() - start if done else 0
        done += 1
        yield result
    with workers(min(jobs, len(items) - done)) as each:
        for result, notes in each(partial(_with_notes, work), items[done:]):
            for message in notes:
                note(message)
            yield result


def _with_notes(work: Callable[[Any], T], item: object) -> tuple[T, list[str]]:
    """A worker's own would reach nobody."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        return work(item), [str(each.message) for each in caught if issubclass(each.category, InputWarning)]


@contextmanager
def workers(jobs: int) -> Iterator[Mapper]:
    if jobs <= 1:
        yield map
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor  # a browser's Python has no processes

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(registry.outside(),))
    try:
        yield pool.map
    except BrokenExecutor:
        raise InputError("a process was ended, perhaps for want of memory. Try again with fewer.", "--jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(plugins: Mapping[str, Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is for the parent, which cancels what hasn't started
    end_with_parent()
    registry.load_again(plugins)


def end_with_parent() -> None:
    """A parent that is killed can't stop its workers, so each watches for that itself."""
    import multiprocessing

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
