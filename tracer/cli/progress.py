"""A progress bar that appears only when a run turns out to be long."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

_PATIENCE = 0.5  # seconds
_WIDTH = 30


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives `advance(done, total)`. The bar is drawn on a terminal only, so that pipes and logs stay clean.

    A thread draws it, so that it shows, and its clock runs, during work that can't say how far it is.
    """
    share: float | None = None
    started, finished = time.monotonic(), Event()

    def advance(done: int, total: int) -> None:
        nonlocal share
        share = done / total

    def draw() -> None:
        line = ""
        while not finished.wait(_PATIENCE):
            line = f"{label[:30]}  [{_bar(share, time.monotonic() - started)}]  {time.monotonic() - started:.0f} s"
            _write(f"\r{line}")
        _write(f"\r{' ' * len(line)}\r" if line else "")

    drawing = Thread(target=draw if sys.stderr.isatty() else None, daemon=True)
    drawing.start()
    try:
        yield advance
    finally:
        finished.set()
        drawing.join()


def _bar(share: float | None, seconds: float) -> str:
    if share is None:
        return ("-" * (int(2 * seconds) % (_WIDTH - 2)) + "###").ljust(_WIDTH, "-")
    return ("#" * int(share * _WIDTH)).ljust(_WIDTH, "-")


def _write(text: str) -> None:
    """Past Python's buffer, whose lock a worker that is forked just then would inherit held."""
    with suppress(OSError):
        os.write(sys.stderr.fileno(), text.encode())
