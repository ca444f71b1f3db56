"""The whole `explain` command, beside merely importing the libraries that it stands on."""

import tempfile
from collections.abc import Iterator
from functools import partial

from measuring import Figure, timed
from measuring import python as python


def figures() -> Iterator[Figure]:
    for ending, extra, target in (("html", "", 1.3), ("pdf", ", weasyprint", 2)):
        with tempfile.TemporaryDirectory() as folder:
            explain = partial(python, "-m", "tracer", "explain", "centroid", "-o", f"{folder}/out.{ending}")
            times = timed(explain, partial(python, "-c", f"import sympy, numpy, jinja2{extra}"))
        yield Figure(
            f"`explain centroid` to {ending.upper()}, against importing sympy, numpy, jinja2{extra}", *times, target
        )
