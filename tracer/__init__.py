"""Exact, step-by-step walkthroughs of classification algorithms."""

from tracer.api.result import Result, check
from tracer.api.trace import Note, Trace, load, load_all, run
from tracer.core.errors import InputError, InputWarning
from tracer.core.sheet import Event
from tracer.marking.verdicts import Marked

__all__ = [
    "Event",
    "InputError",
    "InputWarning",
    "Marked",
    "Note",
    "Result",
    "Trace",
    "check",
    "load",
    "load_all",
    "run",
]
