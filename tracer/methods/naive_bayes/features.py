"""The kinds of feature. Each is fitted to a class on the sheet, and then gives the likelihood of what a query shows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tracer.authoring import Expr, Sheet, given, mean, number, sqrt, total
from tracer.core.expr import apply, pi
from tracer.core.numbers import Scalar
from tracer.methods.shared.cells import as_text, sense

Fit: TypeAlias = Sequence[Expr]  # a feature's values for one class: its probabilities, or its parameters


class Share(NamedTuple):
    """So many out of a whole, which is shared among so many kinds. Smoothing adds α for each kind."""

    part: int
    whole: int
    kinds: int
    alpha: Scalar

    @property
    def working(self) -> Expr:
        part, whole, alpha = given("part", self.part), given("whole", self.whole), given("alpha", self.alpha)
        if not alpha:
            return part / whole
        kinds = given("kinds", self.kinds)
        return (part + alpha) / (whole + (kinds if alpha == 1 else alpha * kinds))


class Stated(NamedTuple):
    """A probability that is given, or that is what is left by one that is."""

    working: Expr


Chance: TypeAlias = Share | Stated


class Category(NamedTuple):
    """One of some values."""

    name: str
    values: tuple[str, ...]
    chances: Sequence[Sequence[Chance]]  # by class, and then by value
    kind: str = "category"

    def find(self, cell: Scalar | str) -> int | None:
        return _positions(self.values).get(sense(cell))

    def fit(self, sheet: Sheet, c: int) -> Fit:
        fitted = []
        for v, chance in enumerate(self.chances[c], start=1):
            with sheet.at(value=v):
                fitted.append(sheet.let("probability", chance.working))
        return fitted

    def likelihoods(self, c: int, fit: Fit, v: int) -> Iterator[Expr]:
        """The working, and then other ways to it: here, looking it up in the table."""
        yield self.chances[c][v].working
        yield fit[v]

    def told(self, v: int) -> str:
        return f"{self.name} = {self.values[v]}"


@lru_cache(maxsize=256)
def _positions(values: tuple[str, ...]) -> dict[Scalar | str, int]:
    return {sense(value): v for v, value in enumerate(values)}


class Word(NamedTuple):
    """A word of a text, or anything else that is seen or isn't."""

    name: str
    chances: Sequence[Chance]  # by class
    kind: str = "word"

    def fit(self, sheet: Sheet, c: int) -> Fit:
        return [sheet.let("probability", self.chances[c].working)]

    def likelihoods(self, c: int, fit: Fit, is_present: bool) -> Iterator[Expr]:
        for way in (self.chances[c].working, *fit):
            yield way if is_present else 1 - way

    def told(self, is_present: bool) -> str:
        return self.name if is_present else f"no {self.name}"


class Sample(NamedTuple):
    numbers: tuple[Scalar, ...]
    divisor: int  # of the variance


class Bell(NamedTuple):
    """Given parameters: the mean, and one of the variance and the deviation."""

    mean: Scalar
    spread: Scalar
    spread_name: str


class Gaussian(NamedTuple):
    """A number that is normally distributed within each class."""

    name: str
    classes: Sequence[Sample | Bell]
    kind: str = "gaussian"

    def fit(self, sheet: Sheet, c: int) -> Fit:
        own = self.classes[c]
        if isinstance(own, Sample):
            mu = sheet.let("mean", mean(map(number, own.numbers)))
            variance = sheet.let("variance", total((x - mu) ** 2 for x in map(number, own.numbers)) / own.divisor)
            return mu, variance, sheet.let("deviation", sqrt(variance))
        mu, spread = sheet.setting("mean", own.mean), sheet.setting(own.spread_name, own.spread)
        if own.spread_name == "variance":
            return mu, spread, sheet.let("deviation", sqrt(spread))
        return mu, sheet.let("variance", spread**2), spread

    def likelihoods(self, c: int, fit: Fit, cell: Scalar) -> Iterator[Expr]:
        (mu, variance, sigma), x = fit, given("cell", cell)
        yield 1 / _roughly("sqrt", 2 * pi() * variance) * _roughly("exp", -((x - mu) ** 2 / (2 * variance)))
        yield 1 / (sigma * _roughly("sqrt", 2 * pi())) * _roughly("exp", -(((x - mu) / sigma) ** 2 / 2))

    def told(self, cell: Scalar) -> str:
        return f"{self.name} = {as_text(cell)}"


def _roughly(function: str, operand: Expr) -> Expr:
    """A root or a power of e in decimals: nobody carries √π through a product, even where it would be short."""
    return Expr(function, (operand,), apply(function, float(operand)).value)


Feature: TypeAlias = Category | Word | Gaussian
