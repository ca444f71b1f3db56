"""Exact, step-by-step walkthroughs of classification algorithms."""

from tracer.errors import InputError, InputWarning
from tracer.marking.verdicts import Marked
from tracer.result import Result, check
from tracer.sheet import Event
from tracer.trace import Note, Trace, load, load_all, run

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
