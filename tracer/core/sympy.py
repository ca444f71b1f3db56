"""sympy itself, imported at its first use. That takes as long as the rest of a handout, and fractions don't need it."""

from importlib import import_module
from typing import Any

from tracer.core.memory import collecting_seldom


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    with collecting_seldom():
        globals()[name] = found = getattr(import_module("sympy"), name)
    return found
