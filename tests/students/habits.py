"""How a student rounds: to how many digits, where, and whether the work goes on from what is written down."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from itertools import product
from random import Random

DISPLAY = Context(prec=16)  # a calculator holds more digits than it shows, so that 1/3 × 3 is no less than 1
PLACES = ("operations", "divisions", "steps")  # "divisions" takes in roots, logarithms and exponentials


@dataclass(frozen=True)
class Habit:
    digits: int
    significant: bool
    cuts: bool
    at: str
    from_written: bool

    def shortened(self, x):
        x = DISPLAY.plus(x)
        if not x:
            return Decimal(0)
        places = self.digits - 1 - x.adjusted() if self.significant else self.digits
        return x.quantize(Decimal(1).scaleb(-places), ROUND_DOWN if self.cuts else ROUND_HALF_UP) + 0

    def for_operation(self):
        return self

    def for_step(self):
        """The habit by which an answer is written down."""
        return self

    def __str__(self):
        digits = f"{self.digits}{'sf' if self.significant else 'dp'}"
        return f"{digits}/{'cut' if self.cuts else 'rounded'}/{self.at}/{'written' if self.from_written else 'kept'}"


EITHER = (False, True)
STEADY = [Habit(*each) for each in product((3, 4), EITHER, EITHER, PLACES, EITHER)]
TWO_DECIMALS = [Habit(2, False, False, at, from_written) for at, from_written in product(PLACES, EITHER)]
CAREFUL = Habit(16, significant=True, cuts=False, at="steps", from_written=False)


class Changing:
    """Takes up another steady habit after each written step, or at each operation too."""

    def __init__(self, random):
        self.random, self.is_restless = Random(random.random()), random.random() < 0.5
        self.now = self.random.choice(STEADY)

    def for_operation(self):
        return self.random.choice(STEADY) if self.is_restless else self.now

    def for_step(self):
        ending, self.now = self.now, self.random.choice(STEADY)
        return ending

    def __str__(self):
        return f"changing/{'operations' if self.is_restless else 'steps'}"
