"""Reads and checks problem files and tables."""

from tracer.problem.problem import Problem
from tracer.problem.sources import example_names, read_problem
from tracer.problem.working import work

__all__ = ["Problem", "example_names", "read_problem", "work"]
