"""Exact, step-by-step walkthroughs of classification algorithms."""

from tracer.errors import InputError, InputWarning
from tracer.sheet import Event
from tracer.trace import Note, Trace, load, load_all, run

__all__ = ["Event", "InputError", "InputWarning", "Note", "Trace", "load", "load_all", "run"]
