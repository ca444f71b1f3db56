"""Scripts by those students, and what the marker makes of them."""

from decimal import Decimal
from random import Random

import tracer

from .calculator import CAREFUL, HABITS, N
from .methods import METHODS


def flat(value):
    return [entry for part in value for entry in flat(part)] if isinstance(value, list) else [value]


def each(function, value):
    return [each(function, part) for part in value] if isinstance(value, list) else function(value)


def worked(work, habit, change=lambda _, value: value):
    """What is written down, by id."""
    paper = {}

    def pen(id, value):
        paper[id] = change(id, value)
        return paper[id]

    work(pen, lambda x: N(x, habit))
    return paper


def typed(value, drops_zeros=False):
    def digits(entry):
        if not isinstance(entry, N):
            return entry
        shown = entry.habit(entry.x)
        return f"{shown.normalize() if drops_zeros else shown:f}"

    return each(digits, value)


def is_calculated(value):
    return isinstance(flat(value)[0], N)


class Case:
    """One problem, one habit, and some of the answers."""

    def __init__(self, method, seed):
        self.random = random = Random(f"{method} {seed}")
        self.habit, self.drops_zeros = HABITS[seed % len(HABITS)], random.random() < 0.5
        while True:
            try:
                settings, self.work = METHODS[method](random)
                self.paper, self.exact = worked(self.work, self.habit), worked(self.work, CAREFUL)
                self.others = {habit: worked(self.work, habit) for habit in HABITS}
                if self._is_for_a_calculator():
                    break
            except ArithmeticError:  # a student who met a division by 0 would start again
                continue
        self.trace = tracer.run(method, **settings)
        share = random.choice([0.3, 0.6, 1])
        self.shown = [id for id in self.paper if random.random() < share] or list(self.paper)[-1:]

    def _is_for_a_calculator(self):
        """No habit may ruin an answer, by moving it more than a quarter of its size, and a single number 0.5 too."""
        for id, exact in self.exact.items():
            if is_calculated(exact):
                room = max(max(abs(float(x)) for x in flat(exact)) / 4, 0 if isinstance(exact, list) else 0.5)
                pairs = (pair for paper in self.others.values() for pair in zip(flat(paper[id]), flat(exact)))
                if any(abs(float(a) - float(b)) > room for a, b in pairs):
                    return False
        return True

    def check(self, paper, ids):
        return tracer.check(self.trace, {id: typed(paper[id], self.drops_zeros) for id in paper if id in ids})

    def lost(self):
        """The answers of the sound script that aren't marked correct."""
        return [
            (a.id, a.typed, a.verdict) for a in self.check(self.paper, self.shown).answers if a.verdict != "correct"
        ]

    def accepts_five_percent_off(self):
        """None if no answer is one that rounding leaves well within 5%, whatever the habit."""
        places = [
            (id, i) for id in self.shown if is_calculated(self.paper[id]) for i in range(len(flat(self.paper[id])))
        ]
        if not (steady := [place for place in places if self._is_steady(*place)]):
            return None
        id, i = self.random.choice(steady)
        entry, factor = flat(self.paper[id])[i], Decimal(self.random.choice(["1.05", "0.95"]))
        off = each(lambda x: N(x.x * factor, self.habit) if x is entry else x, self.paper[id])
        if self._is_multiple(id, off):
            return None
        return self.check({**self.paper, id: off}, self.shown[: self.shown.index(id) + 1])[id].verdict == "correct"

    def _is_steady(self, id, i):
        """Whether it is within 1% by every habit with as many digits. 2.544 has three decimals, and four digits."""
        true, shown = float(flat(self.exact[id])[i]), flat(typed(self.paper[id], self.drops_zeros))[i]
        decimals, digits = len(shown.partition(".")[2]), len(shown.replace(".", "").lstrip("-0"))
        alike = [
            paper
            for habit, paper in self.others.items()
            if habit.digits >= min(digits if habit.significant else decimals, 4)
        ]
        return abs(true) > 0.1 and all(abs(float(flat(paper[id])[i]) - true) < 0.01 * abs(true) for paper in alike)

    def _is_multiple(self, id, value):
        """Where any multiple of w is right, one that has a single entry other than 0 can't be off."""
        return id == "w" and self.trace.method in ("centroid", "fisher") and not all(map(float, value))

    def blamed_for_a_slip(self):
        """The one answer in which a slip is planted, and the answers that lose their marks."""
        slip = self.random.choice([id for id in self.paper if is_calculated(self.paper[id])])

        way = self.random.choice([-1, 1])

        def change(id, value):
            wrong = max(flat(value), key=lambda x: abs(float(x))) if id == slip else None
            return each(lambda x: (x + (2 + int(abs(float(x)) / 3)) * way) if x is wrong else x, value)

        try:
            paper = worked(self.work, self.habit, change)
        except ArithmeticError:
            return None
        if self._is_multiple(slip, paper[slip]) or slip == "alpha":  # multipliers that don't balance earn nothing later
            return None
        result = self.check(paper, {*self.shown, slip})
        return slip, [answer.id for answer in result.answers if answer.verdict not in ("correct", "follows")]
