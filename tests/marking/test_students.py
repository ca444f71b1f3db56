"""Simulated students, who work seeded random problems on a sheet of their own. TRACER_STUDENTS sets how many."""

import os
import random
from decimal import Decimal
from fractions import Fraction
from itertools import count

import pytest
from random_problems import GENERATORS, random_problem

import tracer
from tracer.core.arrays import entries, entrywise
from tracer.core.numbers import as_rational, scalar, to_sympy
from tracer.core.sheet import Sheet
from tracer.problem.features import prepare

SEEDS = range(int(os.environ.get("TRACER_STUDENTS", "1")))  # for each method, and each kind of student
MOST_STEPS = 150  # nobody does more by hand


class Student(Sheet):
    """`habit` takes a quantity's id and value, and gives what is written down and what is carried on."""

    def __init__(self, problem, habit):
        super().__init__(carry=self.write, visits_kept=10**6)
        self.habit, self.paper, self.is_deciding = habit, {}, False
        problem.method.work(self, prepare(self, problem.data), problem.options)

    def decide(self, name, decision):
        self.is_deciding = True
        return super().decide(name, decision)

    def write(self, id, value):
        text, value = (spelled(value, str), value) if self.is_deciding else self.habit(id, value)
        self.paper[id], self.is_deciding = text, False
        if id.endswith(".boundary"):  # an equation, which these students don't write
            del self.paper[id]
        return value


def spelled(value, spell):
    return f"[{', '.join(spelled(each, spell) for each in value)}]" if isinstance(value, tuple) else spell(value)


def in_full(x):
    return repr(x) if isinstance(x, float) else str(to_sympy(x)).replace("log(", "ln(").replace("E", "exp(1)")


def rounded(x, digits, significant):
    """Half up, and never to fewer than the two significant digits that are required."""
    fraction = as_rational(x)
    decimal = Decimal(int(fraction.numerator)) / int(fraction.denominator)
    if not decimal:
        return Decimal(0)
    places = digits - 1 - decimal.adjusted() if significant else max(digits, 1 - decimal.adjusted())
    return decimal.quantize(Decimal(1).scaleb(-max(places, 0)), "ROUND_HALF_UP")


def problems(method, rng):
    """Those that can be worked by hand."""
    while True:
        settings = random_problem(method, rng.randrange(10**9))
        settings.pop("round_steps", None)
        try:
            trace = tracer.run(**settings)
        except tracer.InputError:
            continue
        if is_for_hand(trace._worked.record):
            yield trace


def is_for_hand(record):
    steps = record.steps.values()
    numbers = [x for step in steps if step.working is not None for x in entries(step.result.value)]
    is_modest = all(not x or (1e-6 < abs(float(x)) < 1e6 and len(repr(x)) < 80) for x in numbers)
    return bool(numbers) and len(steps) <= MOST_STEPS and is_modest


def some_of(paper, rng, always=()):
    share = rng.choice([0.2, 0.5, 1])
    always = always or [rng.choice(list(paper))]
    return {id: text for id, text in paper.items() if id in always or rng.random() < share}


def faulted(result):
    return [(answer.id, answer.verdict) for answer in result.answers if answer.verdict not in ("correct", "follows")]


def slipping(slip, rng):
    def habit(id, value):
        if id == slip:
            places, chosen = count(), rng.randrange(len(list(entries(value))))
            off = lambda x: x + rng.choice([-1, 1]) * (2 + int(abs(float(x)) / 3))  # noqa: E731
            value = entrywise(lambda x: off(x) if next(places) == chosen else x)(value)
        return spelled(value, in_full), value

    return habit


def is_a_fair_slip(trace, student, slip):
    """Another scale of w or another optimal b is no slip, and one that leaves only zeros earns no follow-through."""
    right, made = (list(entries(work.steps[slip].result.value)) for work in (trace._worked.record, student.record))
    if slip == "w" and trace.method in ("centroid", "fisher") and sum(map(bool, right)) <= 1:
        return False
    if slip == "b" and any(note.code == "b-not-unique" for note in trace.notes):
        return False
    final = student.record.steps.get("w")
    return any(made) and (final is None or any(entries(final.result.value)))


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("method", GENERATORS)
def test_a_planted_slip_alone_is_blamed(method, seed):
    rng = random.Random(f"slip {method} {seed}")
    for trace in problems(method, rng):
        worked = trace._worked
        written = Student(worked.problem, slipping(None, rng)).paper
        steps = worked.record.steps
        slip = rng.choice([id for id in written if steps[id].working is not None and steps[id].result.value != ()])
        try:
            student = Student(worked.problem, slipping(slip, rng))
        except (ArithmeticError, ValueError):
            continue  # the student couldn't go on, and so would notice
        if is_for_hand(student.record) and is_a_fair_slip(trace, student, slip):
            break
    result = tracer.check(trace, some_of(student.paper, rng, [slip]))
    assert (faulted(result), result.first_error) == ([(slip, "wrong")], slip)


def rounding_habit(carries_rounded, digits, significant):
    def habit(id, value):
        text = spelled(value, lambda x: f"{rounded(x, digits, significant):f}")
        short = entrywise(lambda x: simplest(Fraction(rounded(x, digits, significant))))
        return text, short(value) if carries_rounded(id) else value

    return habit


def simplest(fraction):
    return scalar(fraction)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("habit", ["rounded", "full", "mixed"])
@pytest.mark.parametrize("method", GENERATORS)
def test_sound_work_is_never_refused_without_a_doubt(method, habit, seed):
    rng = random.Random(f"{habit} {method} {seed}")
    carries_rounded = {"rounded": lambda _: True, "full": lambda _: False, "mixed": lambda _: rng.random() < 0.5}[habit]
    for trace in problems(method, rng):
        digits, significant = rng.randint(3, 4), rng.random() < 0.5
        try:
            student = Student(trace._worked.problem, rounding_habit(carries_rounded, digits, significant))
        except (ArithmeticError, ValueError):
            continue
        if is_for_hand(student.record):
            break
    paper = student.paper
    # One who mixes the habits shows every value: what was done to those left out could not be known.
    result = tracer.check(trace, paper if habit == "mixed" else some_of(paper, rng))
    # They keep more digits of small numbers than of others, which is no steady habit.
    assert [id for id, _ in faulted(result) if not result[id].doubt] == [], (digits, significant)
