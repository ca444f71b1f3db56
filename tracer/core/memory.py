"""The garbage collector, which would otherwise spend a tenth of a long job looking through objects that are in use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

SELDOM = (50_000, 20, 100)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For a job that makes many small objects and keeps them. A program's own setting is restored afterwards."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < SELDOM[0]:
        yield
        return
    gc.set_threshold(*SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def keeping_for_good() -> Iterator[None]:
    """For a command's imports, which make no garbage: neither its run nor its exit need look through them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
