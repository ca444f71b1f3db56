"""Measures each speed figure as a ratio to a baseline taken in the same run. Usage: python tools/benchmark [PART…]"""

import sys
from importlib import import_module
from multiprocessing import get_context

PARTS = ("startup", "tables", "training", "svm", "marking", "exams", "printing", "web", "practice_site")


def measure(part: str) -> None:
    for figure in import_module(part).figures():
        print(figure, flush=True)


print("| Measure | tracer | Baseline | Ratio | Target |\n|---|---|---|---|---|", flush=True)
for part in sys.argv[1:] or PARTS:
    # Each part has its own process, because a command's peak memory is never less than that of what started it.
    process = get_context("fork").Process(target=measure, args=[part])
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(process.exitcode)
