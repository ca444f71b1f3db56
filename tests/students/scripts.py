"""The scripts that students hand in, and what the marker makes of them."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import count, takewhile
from random import Random

import tracer

from .habits import CAREFUL, STEADY, TWO_DECIMALS, Changing
from .methods import METHODS
from .papers import Paper, each, flat, is_calculated
from .truth import are_true_digits, differ

EXTENTS = ("whole", "part", "last")
EARNING = ("correct", "follows")


class Problem:
    """Drawn again only if the method itself can't finish it, or has no one answer."""

    def __init__(self, method, seed):
        self.method, self.seed = method, seed
        random = Random(f"{method} {seed}")
        while True:
            try:
                self.settings, self.work = METHODS[method](random)
                self.careful = Paper(self.work, CAREFUL)
                break
            except ArithmeticError:
                continue
        self.true = self.careful.answers

    @cached_property
    def trace(self):
        return tracer.run(self.method, **self.settings)

    def takes_any_multiple(self, id):
        return id == "w" and self.method in ("centroid", "fisher")


@dataclass
class Outcome:
    """`answers` are the marked answers that it is about."""

    name: str
    answers: list = field(default_factory=list)

    @property
    def is_doubted(self):
        return all(getattr(answer, "doubt", "") for answer in self.answers)


class Script:
    """One student hands in all the answers, a part of them, or the last. `outcome` is None if nothing was tried."""

    def __init__(self, problem, kind, extent):
        self.problem, self.kind, self.extent = problem, kind, extent
        self.random = random = Random(f"{problem.method} {problem.seed} {kind} {extent}")
        self.drops_zeros, self.by_rote = random.random() < 0.5, random.random() < 0.5
        self.share = random.choice([0.3, 0.6])
        self.habit, self.mistake, self.handed_in, self.started_again = None, "", {}, False
        self.outcome = KINDS[kind](self)

    def steady(self):
        return self._sound(lambda: self.random.choice(STEADY))

    def two_decimals(self):
        return self._sound(lambda: self.random.choice(TWO_DECIMALS))

    def changing(self):
        self.drops_zeros = True  # nobody who has worked out 0.571 writes 0.5710
        return self._sound(lambda: Changing(self.random))

    def mistaken(self):
        """The first of the problem's mistakes, in a random order, that changes an answer that is shown."""
        problem = self.problem
        mistakes = sorted(problem.careful.open_mistakes)
        for mistake in self.random.sample(mistakes, len(mistakes)):
            self.mistake = mistake
            try:
                careful = Paper(problem.work, CAREFUL, self.mistake).answers
            except ArithmeticError:  # the student can't go on, and so notices
                continue
            paper = self._worked(self._any_steady_habit, self.mistake)
            answers = {id: value for id, value in paper.answers.items() if id in problem.true}
            shown = self._shown(answers)
            changed = [id for id in shown if id in careful and differ(careful[id], problem.true[id])]
            if changed:
                return self._judged(answers, shown, changed[0])
        return None

    def five_percent_off(self):
        """Sound work, up to an answer in which one entry is 5% from the true one."""
        true, answers = self.problem.true, self._worked(self._any_steady_habit).answers
        on_course = takewhile(lambda id: is_calculated(answers[id]) or answers[id] == true.get(id), answers)
        comparable = {id for id in on_course if id in true and is_calculated(true[id])}
        shown = self._shown(answers)
        ids = [id for id in shown if id in comparable and any(flat(true[id]))]
        if not ids:
            return None
        id = self.random.choice(ids)
        place, entry = self.random.choice([(i, x) for i, x in enumerate(flat(true[id])) if x])
        wrong, places = self.habit.shortened(entry * Decimal(self.random.choice(["1.05", "0.95"]))), count()
        off = each(lambda x: wrong if next(places) == place else x, answers[id])
        if are_true_digits([wrong], [entry], self.drops_zeros):
            return Outcome("true digits")
        return self._judged({**answers, id: off}, shown[: shown.index(id) + 1], id)

    def slipped(self):
        """One answer is far out, and the work goes on soundly from it."""
        true, way = self.problem.true, self.random.choice([-1, 1])
        # Multipliers that don't balance earn nothing later.
        slip = self.random.choice([id for id in true if is_calculated(true[id]) and id != "alpha"])

        def change(id, value):
            wrong = max(flat(value), key=lambda x: abs(float(x))) if id == slip else None
            return each(lambda x: (x + (2 + int(abs(float(x)) / 3)) * way) if x is wrong else x, value)

        self.habit, self.mistake = self.random.choice(STEADY), f"slip in {slip}"
        try:
            answers = Paper(self.problem.work, self.habit, change=change, by_rote=self.by_rote).answers
        except ArithmeticError:
            return None
        if slip not in answers or self._is_a_multiple(slip, answers[slip]):
            return None
        blamed = self._losing(answers, {*self._shown(answers), slip})
        return Outcome("blamed alone" if [answer.id for answer in blamed] == [slip] else "misblamed", blamed)

    def _any_steady_habit(self):
        return self.random.choice(TWO_DECIMALS if self.random.random() < 0.25 else STEADY)

    def _worked(self, pick_habit, mistake=None):
        """One who has to divide by a rounded 0, or take its logarithm, starts the same problem with another habit."""
        while True:
            self.habit = pick_habit()
            try:
                return Paper(self.problem.work, self.habit, mistake, by_rote=self.by_rote)
            except ArithmeticError:
                self.started_again = True

    def _shown(self, answers):
        """The last answer is the last that is calculated, with the decisions that are read off it."""
        ids = list(answers)
        if self.extent == "whole":
            return ids
        part = [id for id in ids if self.random.random() < self.share] if self.extent == "part" else []
        return part or ids[max(i for i, id in enumerate(ids) if is_calculated(answers[id])) :]

    def _sound(self, pick_habit):
        answers = self._worked(pick_habit).answers
        losing = self._losing(answers, self._shown(answers))
        return Outcome("lost" if losing else "kept", losing)

    def _judged(self, answers, shown, id):
        """What becomes of one answer that ought to be wrong."""
        value, true = answers[id], self.problem.true[id]
        if are_true_digits(flat(value), flat(true), self.drops_zeros) if is_calculated(value) else value == true:
            return Outcome("true digits")
        if self._is_a_multiple(id, value) or self._breaks_a_tie(answers, id):
            return Outcome("another route")
        answer = self._marked(answers, shown)[id]
        return Outcome("accepted" if answer.verdict in EARNING else "refused", [answer])

    def _is_a_multiple(self, id, value):
        problem = self.problem
        return problem.takes_any_multiple(id) and are_true_digits(
            value, problem.true[id], self.drops_zeros, any_multiple=True
        )

    def _breaks_a_tie(self, answers, id):
        """Whether the work up to `id` first parts from the true work at a decision that is as good."""
        true, ties = self.problem.true, self.problem.careful.ties
        ids = list(answers)
        decisions = (each for each in ids[: ids.index(id) + 1] if not is_calculated(answers[each]))
        parting = next((each for each in decisions if answers[each] != true[each]), None)
        return parting is not None and answers[parting] in ties[parting]

    def _losing(self, answers, shown):
        return [answer for answer in self._marked(answers, shown).answers if answer.verdict not in EARNING]

    def _marked(self, answers, shown):
        self.handed_in = {id: each(self._typed, value) for id, value in answers.items() if id in shown}
        return tracer.check(self.problem.trace, self.handed_in)

    def _typed(self, entry):
        if isinstance(entry, Decimal):
            return f"{entry.normalize() if self.drops_zeros else entry:f}"
        return sorted(entry) if isinstance(entry, frozenset) else entry


KINDS = {
    "steady": Script.steady,
    "two-decimals": Script.two_decimals,
    "changing": Script.changing,
    "mistakes": Script.mistaken,
    "off": Script.five_percent_off,
    "slips": Script.slipped,
}
