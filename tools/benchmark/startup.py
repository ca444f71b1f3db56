"""The whole `explain` command, beside merely importing the libraries that it stands on."""

import tempfile
from collections.abc import Iterator
from functools import partial

from measuring import Figure, python, timed

CASES = (
    ("centroid", "html", 1.3),
    ("knn", "html", None),  # its roots need sympy, and its figure numpy
    ("centroid", "pdf", 2),
)


def figures() -> Iterator[Figure]:
    for example, ending, target in CASES:
        libraries = "sympy, numpy, jinja2" + (", weasyprint" if ending == "pdf" else "")
        with tempfile.TemporaryDirectory() as folder:
            explain = partial(python, "-m", "tracer", "explain", example, "-o", f"{folder}/out.{ending}")
            times = timed(explain, partial(python, "-c", f"import {libraries}"))
        yield Figure(f"`explain {example}` to {ending.upper()}, against importing {libraries}", *times, target)
