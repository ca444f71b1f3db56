"""A class that has sat an exam, and got a fifth of the answers wrong."""

import csv
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from tracer.api.setting import open_setting
from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, entries, entrywise
from tracer.core.numbers import Rational, Scalar, add, multiply
from tracer.marking.classes.papers import Question
from tracer.marking.explanations.openings import Openings
from tracer.marking.key import Key
from tracer.marking.replay import Replay

MISTAKEN = 0.3  # of the questions: one of the method's usual mistakes is made throughout
SLIPPED = 0.16  # of the answers. The work goes on from half of these, and the others are only miscopied.
ROUNDINGS = ("exact", ".3g", ".4g", ".2f", ".3f", ".4f")


def write_scripts(manifest: Path, path: Path, students: int) -> None:
    versions, random = open_setting(manifest).every_version(), Random(0)
    scripts = []
    for student in range(students):
        version, rounding = student % len(versions) + 1, random.choice(ROUNDINGS)
        answers = (pair for question in versions[version] for pair in _answers(question, rounding, random))
        scripts.append({"student": f"Student {student + 1}", "version": version, **dict(answers)})
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, list(dict.fromkeys(column for script in scripts for column in script)))
        table.writeheader()
        table.writerows(scripts)


def _answers(question: Question, rounding: str, random: Random) -> Iterator[tuple[str, str]]:
    key, written = question.key, {}
    assert key, "nothing is marked by hand"

    def write(id: str, moment: Moment) -> Quantity:
        if id not in question.marks:
            return moment.value
        written[id] = _slipped(key, id, moment, random) if random.random() < SLIPPED else moment.value
        return written[id] if moment.working is not None and random.random() < 0.5 else moment.value

    openings = Openings(key.problem.mistakes, key.problem.options)
    Replay(key.problem, question.marks, rewrite=openings.look)
    _, making = random.choice(list(openings.throughout())) if random.random() < MISTAKEN else (None, {})
    Replay(key.problem, question.marks, write, most_steps=key.most_steps, **making)
    for id, value in written.items():
        is_rounded = key.kind(id).is_calculated and (rounding != "exact" or len(key.kind(id).spell(value)) > 40)
        yield question.columns[id].name, _typed(value, rounding) if is_rounded else key.kind(id).spell(value)


def _slipped(key: Key, id: str, moment: Moment, random: Random) -> Quantity:
    """One number is off by a sign, a factor or an amount of the student's own. A decision is some other one."""
    if not key.kind(id).is_calculated:
        return random.choice([*key.kind(id).near_misses(key.declared(id).asked(moment))] or [moment.value])

    def off(x: Scalar) -> Scalar:
        factors: list[Scalar] = [-1, 2, Rational(1, 2)]
        amount = Rational(random.choice([-1, 1]) * random.randint(1, 30), 10 if abs(float(x)) > 1 else 100)
        return multiply(x, random.choice(factors)) if x and random.random() < 0.3 else add(x, amount)

    places, chosen = count(), random.randrange(len(list(entries(moment.value))))
    return entrywise(lambda x: off(x) if next(places) == chosen else x)(moment.value)


def _typed(value: Quantity, rounding: str) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_typed(entry, rounding) for entry in value)}]"
    return str(value) if isinstance(value, int) else format(float(value), rounding.replace("exact", ".5g"))
