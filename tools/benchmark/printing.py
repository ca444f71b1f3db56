"""A handout's PDF in a warm process, beside pdflatex on the same handout's LaTeX."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from measuring import Figure, timed

from tracer.api.opening import open_problem
from tracer.render.page.handout import handout


def figures() -> Iterator[Figure]:
    for example in ("centroid", "svm"):
        document = handout([open_problem(Path(example))])
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "handout.tex").write_text(str(document.writers()[".tex"]()), encoding="utf-8")
            command = ["pdflatex", "-interaction=batchmode", "handout.tex"]
            pdflatex = partial(subprocess.run, command, cwd=folder, check=True, capture_output=True)
            times = timed(document.pdf, pdflatex)
        name = f"The `{example}` handout's tagged PDF, warm, against one run of pdflatex"
        yield Figure(name, *times, 0.7)
