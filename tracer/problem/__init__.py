"""Reads and checks problem files and tables."""

from tracer.problem.problem import Problem
from tracer.problem.sources import example, example_names, read_example, read_problem
from tracer.problem.working import work

__all__ = ["Problem", "example", "example_names", "read_example", "read_problem", "work"]
