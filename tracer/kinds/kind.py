"""What every kind of answer can do. The defaults suit a plug-in's own kind: a decision that is marked as a whole."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from tracer.core.arrays import Quantity, entries, shape
from tracer.kinds.digits import Rule, Typed
from tracer.kinds.gaps import Box, Index, Phrase
from tracer.kinds.spelling import says_empty

if TYPE_CHECKING:
    from tracer.authoring.data import Dataset
    from tracer.authoring.marking import Moment


class Asked(NamedTuple):
    """The step that an answer is for."""

    moment: Moment
    choices: Sequence[Any]  # those that its value declares, if any
    given: Dataset  # the data before any map
    rule: Rule = Rule()

    @property
    def expected(self) -> Quantity:
        """It tells the sizes, which a kind leaves open."""
        return self.moment.value


class Kind(ABC):
    """A kind of answer. A subclass gives `read` and `write`, and whatever else it does otherwise."""

    NUMBER: ClassVar[Kind]
    VECTOR: ClassVar[Kind]
    MATRIX: ClassVar[Kind]
    LIST: ClassVar[Kind]
    GRID: ClassVar[Kind]
    RAGGED: ClassVar[Kind]
    EQUATION: ClassVar[Kind]
    COUNT: ClassVar[Kind]
    COUNTS: ClassVar[Kind]
    TRUTH: ClassVar[Kind]
    CLASS: ClassVar[Kind]
    WORD: ClassVar[Kind]
    WORDS: ClassVar[Kind]
    WORD_SET: ClassVar[Kind]
    WORD_SETS: ClassVar[Kind]
    ROWS: ClassVar[Kind]
    ROW_SETS: ClassVar[Kind]

    name: str  # in capitals, after its class unless that says otherwise
    about = "what its `holds` allows"  # for the author of a method
    like = "the answer"  # what to type
    entry: type | None = None  # of the entries of a decision
    depths: Sequence[int] = ()  # how deep they may lie
    is_calculated = False  # it comes from `sheet.let`, and not from `sheet.decide`
    is_equation = False  # any multiple of it says the same
    is_set = True  # an answer of any size goes on, and a right one goes on as the step has it
    is_any_length = False  # a list whose length is part of the answer, so that it may be none
    is_typeset = False  # a key writes it as mathematics
    is_label = False  # it names a class of the data
    needs_choices = False

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name") or re.sub(r"(?<=[a-z])([A-Z])", r"_\1", cls.__name__).upper()

    def __repr__(self) -> str:
        return f"Kind.{self.name}"

    @property
    def is_quantity(self) -> bool:
        """Whether it can stand after its symbol and an =."""
        return self.is_calculated and not self.is_equation

    @property
    def is_numeric(self) -> bool:
        """Whether feedback writes a decision as mathematics."""
        return self.entry is int

    def holds(self, value: Quantity) -> bool:
        """Whether a method may record this value."""
        is_deep_enough = not self.depths or len(shape(value)) in self.depths or (value == () and 0 not in self.depths)
        return is_deep_enough and (not self.entry or all(type(entry) is self.entry for entry in entries(value)))

    @abstractmethod
    def read(self, text: str, asked: Asked) -> Quantity:
        """The value that is meant, with a `Typed` for each calculated number. An `InputError` says why there's none."""

    def takes_none(self, expected: Quantity, text: str) -> bool:
        """Whether text such as "none" is a value of this kind, rather than saying that there is no such value."""
        is_empty = expected == () or (self.is_set and says_empty(text))
        return is_empty or str(expected).casefold() == text.strip().casefold()

    def is_among_choices(self, value: Quantity, asked: Asked) -> bool:
        return not asked.choices or all(entry in asked.choices for entry in entries(value))

    def is_possible(self, value: Quantity, asked: Asked) -> bool:
        """Whether the work can go on from an answer."""
        return self.is_among_choices(value, asked)

    def same(self, a: Quantity, b: Quantity) -> bool:
        return bool(a == b)

    def faults(self, typed: Sequence[Typed], expected: Quantity, rule: Rule) -> list[int]:
        """The numbers of a calculated answer, counted from 0, that aren't as expected."""
        true = list(entries(expected))
        if len(true) != len(typed):
            return list(range(len(typed)))
        return [i for i, each in enumerate(typed) if not each.agrees(true[i], rule)]

    @abstractmethod
    def write(self, value: Quantity) -> str:
        """As plain text, for handouts, keys and feedback."""

    def spell(self, value: Quantity) -> str:
        """As a student might type it, so that `read` gives it back."""
        return self.write(value)

    def to_json(self, value: Quantity) -> Any:
        """A decision, as a saved trace holds it."""
        return value

    def prompt(self, expected: Quantity) -> str:
        """What to type. It gives away nothing that is part of the answer."""
        return self.like

    def pieces(self, value: Quantity) -> dict[Index, Quantity]:
        """The parts that a quiz marks singly."""
        return {(): value}

    def gap(self, piece: Quantity, asked: Asked) -> Box:
        """How a quiz asks for one of those."""
        return Phrase.of([self.spell(piece)], f"Type {self.prompt(piece)}.")

    def rivals(self, asked: Asked) -> Iterable[Quantity]:
        """Other answers, among which a quiz looks for any that are as good."""
        return self.near_misses(asked)

    def near_misses(self, asked: Asked) -> Iterable[Quantity]:
        """Wrong answers for a multiple choice, after those of the usual mistakes."""
        return ()

    def odd_answers(self, asked: Asked) -> Iterable[Quantity]:
        """Answers that can be read, but that no sound work would give. `check_method` tries them."""
        return list(self.near_misses(asked))[:5]


class Entrywise(Kind):
    """One entry, or several that each have their place."""

    is_set = False

    def pieces(self, value: Quantity) -> dict[Index, Quantity]:
        return dict(_indexed(value))


def with_one_changed(value: tuple[Quantity, ...], others: Sequence[Quantity]) -> Iterator[Quantity]:
    """Each in turn, so that the right one isn't simply the most typical of the choices."""
    for turn in range(len(others) * len(value)):
        changed = list(value)
        changed[-1 - turn % len(value)] = others[(turn + turn // len(value)) % len(others)]
        yield tuple(changed)


def _indexed(value: Quantity, index: Index = ()) -> Iterator[tuple[Index, Quantity]]:
    if isinstance(value, tuple) and value:
        for count, entry in enumerate(value, start=1):
            yield from _indexed(entry, (*index, count))
    else:
        yield index, value
