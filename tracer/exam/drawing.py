"""Draws one version of one question. The result depends on the seed and on their numbers alone."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from tracer.authoring.dice import Dice
from tracer.core.errors import InputError, located, said_already
from tracer.exam.fairness import Fairness
from tracer.exam.item import Item
from tracer.exam.proposals import Proposer, Table
from tracer.exam.spec import Question
from tracer.exam.vary import Vary, picks_of
from tracer.problem import Problem

FIRST_TRIES = 4000  # for the first version, so that limits which can't be met are reported quickly
LATER_TRIES = 40_000
STEPS_A_TRY = 100  # a longer run counts as several tries
PATIENCE = 10  # seconds, for every FIRST_TRIES; it only ever ends a search that has found nothing
NUDGES = 2  # of a first start; each later one gets as many more, since hard limits need a longer climb
TRIES_A_DOUBLING = 250  # with no max_denominator, so many tries without success let denominators be twice as large
FRESH_TRIES = 300  # after so many, every other start is near the model itself
MORE_TRIES = 60  # once a fair draw is in hand
FAIR_DRAWS = 6  # among which to look for one without flaws

_MENDS = {
    "max_denominator": "no data was found with denominators this small. Raise it, or widen the range.",
    "same_work": "no data was found that takes as much work as the problem. Widen the range, or set it to false.",
    "range": "no data was found without repeated points, ties or a degenerate outcome. Widen the range, or `want` one.",
    "want": "no data was found with the notes that are wanted. Check their codes, or change the range.",
}


class Drawn(NamedTuple):
    table: Table
    answers: tuple[object, ...]


def draw(question: Question, seed: str, is_first: bool = False) -> Drawn:
    with located(*question.place), said_already():
        if question.vary is None:
            return Drawn(dict(question.table), ())
        tables = islice(_fair_draws(question, question.vary, Dice(seed), is_first), FAIR_DRAWS)
        items = ((table, Item(Problem.from_table(table), question.points, question.marks)) for table in tables)
        tried = []
        for table, item in _those_with_zeros_last(items):
            tried.append((table, item))
            if not item.hidden_mistakes or not item.key.is_short:
                break
        table, item = min(tried, key=lambda pair: len(pair[1].hidden_mistakes))
        return Drawn(table, tuple(moment.value for moment in item.answers.values()))


def _those_with_zeros_last(items: Iterator[tuple[Table, Item]]) -> Iterator[tuple[Table, Item]]:
    """A final answer of 0 is everybody's guess."""
    later = []
    for table, item in items:
        finals = (moment for moment in item.answers.values() if moment.working is not None and not moment.at)
        if item.key.is_short and any(moment.value == 0 for moment in finals):
            later.append((table, item))
        else:
            yield table, item
    yield from later


def _fair_draws(question: Question, vary: Vary, dice: Dice, is_first: bool) -> Iterator[Table]:
    """Start from fresh data, mostly built from a nice answer, and keep each nudge that is no worse."""
    model = Problem.from_table(question.table)
    fairness, proposer = Fairness(question, vary), Proposer(model, vary, dice)
    tries_left = (FIRST_TRIES if is_first else LATER_TRIES) * 1.0 + 10 * fairness.steps / STEPS_A_TRY
    deadline = time.process_time() + PATIENCE * tries_left / FIRST_TRIES
    blamed: Counter[str] = Counter()
    found, tries_at_first, leeway = False, tries_left, 1

    def faults_of(table: Table) -> Counter[str]:
        nonlocal tries_left
        try:
            faults, steps = fairness.faults(Problem.from_table(table), leeway)
        except InputError:
            if not picks_of(vary, model):
                raise
            faults, steps = Counter(range=10), 0  # values that are each allowed, but not together
        tries_left -= max(1, steps / STEPS_A_TRY)
        if not found and time.process_time() > deadline:
            tries_left = 0
        return faults

    for start in count():
        if not found:
            leeway = 2 ** int((tries_at_first - tries_left) / TRIES_A_DOUBLING)
        is_hard = not found and tries_at_first - tries_left > FRESH_TRIES
        table = proposer.near_the_model() if is_hard and start % 2 else proposer.fresh(from_an_answer=start % 4 < 3)
        faults = faults_of(table)
        for _ in range(NUDGES * (1 + start) if faults.total() < 8 or start > 12 else 0):
            if not faults or tries_left <= 0:
                break
            nudged = proposer.nudged(table)
            nearby = faults_of(nudged)
            if nearby.total() <= faults.total():
                table, faults = nudged, nearby
        blamed.update(faults.keys())
        if not faults:
            yield table
            if not found:
                found, tries_left = True, MORE_TRIES
        if tries_left <= 0:
            break
    if not found:
        limit = max(_MENDS, key=lambda name: blamed[name])
        if limit == "range" and question.only_picks:
            raise InputError(
                "the listed values never give a question that can be worked through. Try them in the problem.", "vary"
            )
        raise InputError(_MENDS[limit], f"vary.{limit}")
