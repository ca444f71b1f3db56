"""What a method says about marking: what to ask, which other answers are as good, and how students go wrong."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

from tracer.authoring.data import Dataset
from tracer.core.arrays import Quantity, multiply, subtract, transpose
from tracer.core.expr import Expr, Named, Place, number, value_id
from tracer.core.numbers import Scalar


class Moment(NamedTuple):
    """A value about to be carried forward in a replay, with all that has gone before."""

    name: str
    at: Place
    value: Quantity
    working: Expr | None
    seen: Mapping[str, Quantity]  # by id
    data: Dataset
    options: Any

    @property
    def is_calculated(self) -> bool:
        """False for a decision, or a value that is merely kept."""
        return self.working is not None and bool(self.working.args)

    def here(self, name: str, **place: int) -> Quantity:
        return self.seen.get(value_id({**self.at, **place}, name))

    def operand(self, name: str) -> Quantity:
        leaves = self.working.leaves() if self.working is not None else ()
        return next((leaf.value for leaf in leaves if isinstance(leaf, Named) and leaf.name == name), None)

    def redone(self, **changes: Callable[[Quantity], Quantity]) -> Quantity:
        """The value, if the operands of these names were changed first."""

        def changed(leaf: Expr) -> Expr:
            return number(changes[leaf.name](leaf.value)) if isinstance(leaf, Named) and leaf.name in changes else leaf

        return self.value if self.working is None else self.working.replace(changed).value


class Claim(NamedTuple):
    """Typed numbers, flattened, and how far each may be from what it was rounded from."""

    values: tuple[Scalar, ...]
    slack: tuple[Scalar, ...]


Rewrite: TypeAlias = Callable[[Moment], Iterable[Quantity]]


@dataclass(frozen=True)
class Mistake:
    """One of three: what a step would give instead; options that make the whole run so; or a test of typed numbers."""

    code: str
    rewrite: Rewrite | None = None
    options: Sequence[Mapping[str, Any]] = ()
    test: Callable[[Moment, Claim], bool] | None = None
    habitual: bool = True  # it may be made at every step, not just at one


class Equivalent(NamedTuple):
    """A typed answer that is as good as the expected one."""

    anchor: Quantity | None  # if later values are measured against it, its exact value


@dataclass(frozen=True)
class Marking:
    asked: Callable[[Any], Sequence[str]]  # from the options: the ids on a worksheet, with I, Q and L for every count
    mistakes: Sequence[Mistake] = ()
    # By id: judges a claim that isn't the expected value. The mapping holds the key's values.
    freedoms: Mapping[str, Callable[[Moment, Claim, Mapping[str, Quantity]], Equivalent | None]] = field(
        default_factory=dict
    )
    positional: Sequence[str] = ("confusion",)  # any other list of whole numbers is a set of rows
    any_length: Sequence[str] = ()  # vectors whose length is part of the answer


def positive_multiple(moment: Moment, claim: Claim, _: Mapping[str, Quantity]) -> Equivalent | None:
    """Where a method leaves the scale of w free, any positive multiple draws the same boundary."""
    factors = []
    for typed, slack, expected in zip(*claim, moment.value):
        if expected:
            factors.append(sorted(((typed - slack) / number(expected)).value for slack in (slack, -slack)))
        elif typed:
            return None
    if not factors:
        return None
    low, high = max(pair[0] for pair in factors), min(pair[1] for pair in factors)
    # A multiple that is barely more or less than 1, and only if rounded, is far more likely a slip.
    if not 0 < low <= high or (any(claim.slack) and abs(float(low + high) / 2 - 1) < 0.1):
        return None
    return Equivalent(multiply((number(low + high) / 2).value, moment.value))


def is_update(moment: Moment, *names: str) -> bool:
    return moment.name in names and moment.is_calculated and moment.operand(moment.name) is not None


def bias_left_alone(moment: Moment) -> Iterator[Quantity]:
    if is_update(moment, "b"):
        yield moment.operand("b")


def update_reversed(moment: Moment) -> Iterator[Quantity]:
    if is_update(moment, "w", "b", "weights"):
        yield subtract(multiply(2, moment.operand(moment.name)), moment.value)


def _sign_flipped(moment: Moment) -> Iterator[Quantity]:
    if moment.working is not None:
        yield multiply(-1, moment.value)
        if moment.working.rank == 1 and 1 < len(moment.value) <= 6:
            yield from ((*moment.value[:i], -entry, *moment.value[i + 1 :]) for i, entry in enumerate(moment.value))


def _components_swapped(moment: Moment) -> Iterator[Quantity]:
    rank = moment.working.rank if moment.working is not None else 0
    value = moment.value
    if rank == 2 and len(value) == len(value[0]):
        yield transpose(value)
    if rank and len(value) <= 4:
        for i, j in combinations(range(len(value)), 2):
            swapped = list(value)
            swapped[i], swapped[j] = value[j], value[i]
            yield tuple(swapped)


ANY_METHOD = (
    Mistake("sign-flipped", _sign_flipped, habitual=False),
    Mistake("components-swapped", _components_swapped, habitual=False),
)
