"""Exact, step-by-step walkthroughs of machine-learning algorithms."""

from importlib import import_module
from typing import TYPE_CHECKING

from tracer.core.memory import collecting_seldom

if TYPE_CHECKING:
    from tracer.api.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The Python interface is imported at its first use, so that a command starts with only what it needs."""
        with collecting_seldom():
            public = import_module("tracer.api.public")
        globals().update({name: getattr(public, name) for name in ("__all__", *public.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'tracer' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
