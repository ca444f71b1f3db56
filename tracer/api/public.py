"""The names that `import tracer` gives."""

from tracer.api.checks import check_method
from tracer.api.classes import ClassResult, check_class
from tracer.api.conventions import Match, match
from tracer.api.result import Result, check
from tracer.api.trace import Note, Trace, load, load_all, run
from tracer.api.working import WorkingResult, check_working
from tracer.authoring.registry import method
from tracer.core.errors import InputError, InputWarning
from tracer.core.sheet import Event
from tracer.marking.judging import Marked

__all__ = [
    "ClassResult",
    "Event",
    "InputError",
    "InputWarning",
    "Marked",
    "Match",
    "Note",
    "Result",
    "Trace",
    "WorkingResult",
    "check",
    "check_class",
    "check_method",
    "check_working",
    "load",
    "load_all",
    "match",
    "method",
    "run",
]
