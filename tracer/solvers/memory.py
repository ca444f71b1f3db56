"""Lets the many replays of one problem share their solvers' results."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Memory: TypeAlias = dict[Hashable, Any]

MOST_REMEMBERED = 500

_memory: ContextVar[Memory | None] = ContextVar("memory", default=None)


@contextmanager
def remembering(memory: Memory) -> Iterator[None]:
    token = _memory.set(memory)
    try:
        yield
    finally:
        _memory.reset(token)


def remembered(solver: Callable[..., T], *arguments: Hashable) -> T:
    """Call a pure function, unless this is inside `remembering` and it has had these arguments before."""
    memory, call = _memory.get(), (solver, arguments)
    if memory is None:
        return solver(*arguments)
    if call not in memory:
        if len(memory) >= MOST_REMEMBERED:
            memory.clear()
        memory[call] = solver(*arguments)
    result: T = memory[call]
    return result
