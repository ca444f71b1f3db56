"""One student's work on one problem."""

from decimal import Decimal

from .calculator import N


def flat(value):
    return [entry for part in value for entry in flat(part)] if isinstance(value, list) else [value]


def each(function, value):
    return [each(function, part) for part in value] if isinstance(value, list) else function(value)


def is_calculated(value):
    """Other answers are decisions: counts, words, and sets of rows."""
    return isinstance(flat(value)[0], N | Decimal)


class Paper:
    """`answers` holds what is written down, by id. `change` may spoil a value before it is written.

    One who works `by_rote` works out a factor first, takes pivots in their order, and scores through the multipliers.
    """

    def __init__(self, work, habit, mistake=None, change=lambda _, value: value, by_rote=False):
        self.habit, self.mistake, self.change, self.by_rote = habit, mistake, change, by_rote
        self.answers, self.ties, self.open_mistakes = {}, {}, set()
        work(self.pen, self.n, self.errs)

    def n(self, x):
        return N(x, self)

    def pen(self, id, value, ties=()):
        value, self.ties[id] = self.change(id, value), ties
        if not is_calculated(value):
            self.answers[id] = value
            return value
        habit = self.habit.for_step()
        self.answers[id] = each(lambda entry: habit.shortened(entry.x), value)
        return each(self.n, self.answers[id]) if habit.from_written else value

    def errs(self, mistake):
        self.open_mistakes.add(mistake)
        return mistake == self.mistake
