"""Marking a whole class, beside working its problem once, and beside an earlier release."""

import csv
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from measuring import Figure, timed
from releases import ROOT, run, unpacked
from students import write_scripts

from tracer.api.opening import open_problem
from tracer.marking.key import Key

STUDENTS = 200
RELEASE = "56d63a4"
# That release made it, as it can't read a newer one: four versions of six examples, with 71 answers in all.
EXAM = Path(__file__).resolve().with_name("six_questions.json")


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


def sat(students: int, ending: str, tree: Path = ROOT) -> tuple[float, float]:
    """Milliseconds a student, from the start of the command, and the megabytes of the largest process."""
    with tempfile.TemporaryDirectory() as folder:
        scripts, out = Path(folder, "class.csv"), Path(folder, f"out{ending}")
        write_scripts(EXAM, scripts, students)
        milliseconds, memory = run(tree, "check", EXAM, scripts, "-o", out, status=1)
        assert out.exists()  # a traceback has the status of a wrong answer
    return milliseconds / students, memory


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        answers, out = Path(folder, "class.csv"), Path(folder, "out.json")
        write_class(answers)
        check = partial(run, ROOT, "check", "perceptron", answers, "-o", out, status=1)
        times = timed(check, partial(run, ROOT, "explain", "perceptron", "-o", out.with_stem("trace")), runs=3)
    yield Figure(f"`check` of {STUDENTS} students, against one `explain` to JSON", *times, 10)

    with unpacked(RELEASE) as release:
        ours, theirs = (sat(100, ".csv", tree)[0] for tree in (ROOT, release))
        yield Figure(f"Marking a student, of 100 on six questions, against {RELEASE}", ours, theirs, 0.25)
        (ours, memory), (theirs, their_memory) = (sat(40, ".pdf", tree) for tree in (ROOT, release))
    yield Figure(f"The same with PDF feedback, of 40, against {RELEASE}", ours, theirs, 0.33)
    yield Figure(f"The largest process for that, against {RELEASE}", memory, their_memory, unit="MB")
    yield Figure("The largest process for 40 students' PDF feedback, against 10", memory, sat(10, ".pdf")[1], unit="MB")
