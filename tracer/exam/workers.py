"""The processes that draw and write an exam's versions."""

import signal
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tracer.authoring import registry
from tracer.core.errors import InputError

Mapper = Callable[..., Iterator[Any]]


@contextmanager
def workers(jobs: int) -> Iterator[Mapper]:
    if jobs <= 1:
        yield map
        return
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(registry.outside(),))

    def each(function: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
        return pool.map(function, *arguments)

    try:
        yield each
    except BrokenExecutor:
        raise InputError("a process was ended, perhaps for want of memory. Try again with fewer.", "--jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(plugins: Mapping[str, Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is for the parent, which cancels what hasn't started
    registry.load_again(plugins)
