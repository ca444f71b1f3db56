"""Exact, step-by-step walkthroughs of machine-learning algorithms."""

from tracer.api.checks import check_method
from tracer.api.result import Result, check
from tracer.api.trace import Note, Trace, load, load_all, run
from tracer.authoring.registry import method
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
    "check_method",
    "load",
    "load_all",
    "method",
    "run",
]
