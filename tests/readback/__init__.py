"""Reads a handout as a student would, and redoes its arithmetic. Nothing here imports `tracer`."""

from .boundary import Boundary
from .report import Report, read

__all__ = ["Boundary", "Report", "read"]
