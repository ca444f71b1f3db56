"""Marking a whole class, beside working its problem once."""

import csv
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from measuring import Figure, timed

from tracer.api.opening import open_problem
from tracer.marking.key import Key

STUDENTS = 200


def write_class(path: Path) -> None:
    """Every student fills in the whole worksheet, and two in three get one or two numbers wrong."""
    worked, random = open_problem(Path("perceptron")), Random(0)
    key = Key(worked.problem, worked.record)
    ids = key.usually_asked()
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["student", *ids])
        for student in range(STUDENTS):
            answers = {id: key.run[id] for id in ids}
            for id in random.sample(ids[:-1], student % 3):
                slip = random.choice([-3, -2, -1, 1, 2, 3])
                value = answers[id]
                answers[id] = (value[0] + slip, *value[1:]) if isinstance(value, tuple) else value + slip
            table.writerow([student, *answers.values()])


def tracer(*arguments: object, status: int) -> None:
    assert (
        subprocess.run([sys.executable, "-m", "tracer", *map(str, arguments)], capture_output=True).returncode == status
    )


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        answers, out = Path(folder, "class.csv"), Path(folder, "out.json")
        write_class(answers)
        check = partial(tracer, "check", "perceptron", answers, "-o", out, status=1)
        times = timed(check, partial(tracer, "explain", "perceptron", "-o", out.with_stem("trace"), status=0), runs=3)
    yield Figure(f"`check` of {STUDENTS} students, against one `explain` to JSON", *times, 10)
