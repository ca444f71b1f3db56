"""Measures what copied and invented scripts earn in an exam, and whose scripts are flagged as another version's.

    python tools/marks_without_work.py copied|invented|flags [--seeds N] [--versions N] [PROBLEM ...]

The students work each version on a sheet of their own, and share no code with the marker.
"""

import argparse
import csv
import json
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from tracer.authoring.registry import methods
from tracer.core.arrays import Quantity, entries, entrywise
from tracer.core.errors import InputError, InputWarning
from tracer.core.expr import Named
from tracer.core.numbers import Rational, Scalar, add, multiply
from tracer.core.sheet import Sheet, Step
from tracer.exam.for_marking import setting_of
from tracer.exam.making import Order, make_exam
from tracer.exam.schema.roster import Student
from tracer.exam.schema.spec import exam_of
from tracer.marking.classes.file_marking import mark_file
from tracer.marking.classes.papers import Paper
from tracer.marking.judging import Policy
from tracer.problem import Problem, work
from tracer.problem.features import prepare

Script = dict[str, str]  # by column
Habit = Callable[[str, Quantity], Quantity]  # takes an asked id and its value, and gives what is written and carried on
Asked = Mapping[str, bool]  # each id, and whether it takes the data to find, beside other answers
Simulated = Callable[[Asked, Random], Habit]

SIX = ("tree", "naive-bayes", "k-means", "metrics", "perceptron", "knn")
SIMPLE_FRACTIONS = [Rational(p, q) for q in range(2, 6) for p in range(1, q)]


class Exam:
    """A question on each problem, with `vary = {}`."""

    def __init__(self, problems: Sequence[str], versions: int, seed: int, folder: Path) -> None:
        exam = exam_of({"questions": [{"problem": problem, "vary": {}} for problem in problems]})
        make_exam(exam, Order([Student()] * versions, str(seed), formats=(), force=True), folder)
        self._folder = folder
        self._manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
        with (folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
            self.keys: list[Script] = list(csv.DictReader(file))

    def marked(self, scripts: Sequence[Script]) -> list[Paper]:
        path = self._folder / "class.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, list(self.keys[0]))
            table.writeheader()
            table.writerows(script | {"student": f"S{number}"} for number, script in enumerate(scripts))
        return mark_file(setting_of(self._manifest, path), path, Policy(), lambda *_: None)

    def copied(self) -> list[Script]:
        """Each version's key, handed in for the next version."""
        return [key | {"version": str(number % len(self.keys) + 1)} for number, key in enumerate(self.keys, start=1)]

    def sat_by(self, student: Simulated, scripts: int, random: Random) -> list[Script]:
        return [self._script(student, number % len(self.keys), random) for number in range(scripts)]

    def _script(self, student: Simulated, index: int, random: Random) -> Script:
        script = {"version": str(index + 1)}
        tables = self._manifest["versions"][index]["problems"]
        for number, (question, table) in enumerate(zip(self._manifest["questions"], tables), start=1):
            problem = Problem.from_table(table)
            steps, ids = work(problem).steps, [id for part in question["parts"] for id in part["marks"]]
            asked = {id: _takes_the_data(id, steps, ids) for id in steps if id in ids}
            written = _Pad(problem, asked, student(asked, random)).written
            script |= {f"q{number}.{id}": _spelled(value) for id, value in written.items()}
        return script


def _takes_the_data(id: str, steps: Mapping[str, Step], asked: Collection[str]) -> bool:
    """A query doesn't count, as it is printed with the question."""
    working = steps[id].working if id in steps else None
    operands = [leaf for leaf in working.leaves() if isinstance(leaf, Named)] if working is not None else []
    unasked = [each.id for each in operands if each.id not in asked and (each.id in steps or "query" not in each.at)]
    return not operands or any(each == id or _takes_the_data(each, steps, asked) for each in unasked)


class _Pad(Sheet):
    """A student's working. Their habit is applied to each calculated value that is asked."""

    def __init__(self, problem: Problem, asked: Asked, habit: Habit) -> None:
        super().__init__(carry=self._written_down)
        self._asked, self._habit, self._is_deciding = asked, habit, False
        self.written: dict[str, Quantity] = {}
        with suppress(ArithmeticError, InputError):  # the student stops there
            problem.method.work(self, prepare(self, problem.data), problem.options)

    def decide(self, name: str, value: Any) -> Any:
        self._is_deciding = True
        return super().decide(name, value)

    def _written_down(self, id: str, value: Quantity) -> Quantity:
        if id in self._asked:
            self.written[id] = value = value if self._is_deciding else self._habit(id, value)
        self._is_deciding = False
        return value


def _spelled(value: Quantity) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, str | int) or (isinstance(value, Rational) and value.denominator < 1000):
        return str(value)
    return f"{float(value):.4g}"


def sound(_: Asked, __: Random) -> Habit:
    return lambda _, value: value


def slipping(_: Asked, random: Random) -> Habit:
    """Slips in one answer of four, as by a miscount, a lost sign or a lost 2, and goes on soundly from there."""

    def slipped(x: Scalar) -> Scalar:
        unit = Rational(1, x.denominator) if isinstance(x, int | Rational) else abs(float(x)) / 5
        miscounts = [add(x, unit), add(x, -unit)]
        return random.choice([*miscounts, *(multiply(x, factor) for factor in (-1, 2, Rational(1, 2)))])

    def habit(_: str, value: Quantity) -> Quantity:
        places, chosen = count(), random.randrange(4 * len(list(entries(value))))
        return entrywise(lambda x: slipped(x) if next(places) == chosen else x)(value)

    return habit


def _guess(value: Quantity, random: Random) -> Quantity:
    """A simple fraction where a share is due, and otherwise a small whole number."""
    return entrywise(lambda x: random.choice(SIMPLE_FRACTIONS) if 0 < float(x) < 1 else random.randint(-2, 4))(value)


def guessing(_: Asked, random: Random) -> Habit:
    return lambda _, value: _guess(value, random)


def inventing(asked: Asked, random: Random) -> Habit:
    """Makes up each value that takes the data to find, and works the rest out from those."""
    return lambda id, value: _guess(value, random) if asked[id] else value


def inventing_halves(asked: Asked, _: Random) -> Habit:
    """Likewise, with 1/2 for every number, but only after two right answers."""
    halves = entrywise(lambda _: Rational(1, 2))
    return lambda id, value: halves(value) if asked[id] and id not in list(asked)[:2] else value


def share_earned(papers: Sequence[Paper], question: int | None = None, verdict: str | None = None) -> float:
    """On the whole paper or on one question, and with any verdict or with one."""
    lines = [line for paper in papers for line in paper.lines if line.column]
    lines = [line for line in lines if line.column and question in (None, line.column.question)]
    return sum(line.earned for line in lines if verdict in (None, line.verdict)) / sum(line.worth for line in lines)


def flagged(papers: Sequence[Paper]) -> int:
    return sum(paper.other_version is not None for paper in papers)


def _copied(exams: Iterator[Exam], problems: Sequence[str]) -> None:
    by_seed = [exam.marked(exam.copied()) for exam in exams]
    for number, name in [*enumerate(problems, start=1), (None, "the whole exam")]:
        shares = [share_earned(papers, number) for papers in by_seed]
        print(f"{name:24} {fmean(shares):4.0%}, by seed from {min(shares):.0%} to {max(shares):.0%}")


def _invented(exams: Iterator[Exam], problems: Sequence[str]) -> None:
    papers: dict[Simulated, list[Paper]] = {inventing: [], inventing_halves: [], slipping: []}
    for seed, exam in enumerate(exams):
        for student, marked in papers.items():
            marked += exam.marked(exam.sat_by(student, len(exam.keys), Random(seed)))
    print(f"{'earned (by following)':24}", *(f"{student.__name__:>18}" for student in papers))
    for number, name in [*enumerate(problems, start=1), (None, "the whole exam")]:
        shares = [(share_earned(each, number), share_earned(each, number, "follows")) for each in papers.values()]
        print(f"{name:24}", *(f"{earned:11.0%} ({followed:4.0%})" for earned, followed in shares))


def _flags(exams: Iterator[Exam], _: Sequence[str]) -> None:
    papers: dict[str, list[Paper]] = {}
    for seed, exam in enumerate(exams):
        papers.setdefault("copied", []).extend(exam.marked(exam.copied()))
        for student, scripts in ((sound, 10), (slipping, 50), (guessing, 50)):
            papers.setdefault(student.__name__, []).extend(exam.marked(exam.sat_by(student, scripts, Random(seed))))
    print(*(f"{name}: {flagged(marked)} of {len(marked)} flagged" for name, marked in papers.items()), sep="; ")


def main() -> None:
    reports = {"copied": _copied, "invented": _invented, "flags": _flags}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("report", choices=reports)
    parser.add_argument("problems", nargs="*", default=SIX, help='examples, or "all" for one of each method')
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--versions", type=int, default=12)
    given = parser.parse_intermixed_args()
    problems = list(methods()) if given.problems == ["all"] else given.problems
    warnings.simplefilter("ignore", InputWarning)
    with TemporaryDirectory() as folder:
        exams = (Exam(problems, given.versions, seed, Path(folder, "exam")) for seed in range(given.seeds))
        reports[given.report](exams, problems)


if __name__ == "__main__":
    main()
