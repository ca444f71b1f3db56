"""The processes that draw and write an exam's versions."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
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

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
