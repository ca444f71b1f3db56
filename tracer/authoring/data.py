"""The data, as an algorithm sees it."""

from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property
from typing import NamedTuple

from tracer.core.arrays import Vector
from tracer.core.errors import InputError, quoted
from tracer.core.expr import Expr, Named, substitute, substitute_roughly

MOST_EXACT_VALUES = 5000  # in a table whose formulas keep their roots and logarithms exact


class Data(Flag):
    """What a method's table holds. Features are numbers, and there is a label, unless a member says otherwise."""

    LABELLED = auto()
    UNLABELLED = auto()  # no column is a label, unless the problem names one
    CATEGORICAL = auto()  # a feature may be a word
    TEXT = auto()  # every feature is a run of words
    STRINGS = auto()  # every feature is a run of letters, as 0110 and GATTACA are
    BASKETS = auto()  # every feature is a text that may be blank, and a file's lines may differ in length
    NONE = auto()  # there is no table

    @cached_property
    def is_text(self) -> bool:
        return bool(self & (Data.TEXT | Data.STRINGS | Data.BASKETS))

    @cached_property
    def needs_label(self) -> bool:
        return not self & (Data.UNLABELLED | Data.BASKETS | Data.NONE)


class Sample(NamedTuple):
    row: int
    x: Named
    y: Named


@dataclass(frozen=True)
class Dataset:
    features: tuple[str, ...] = ()
    label_names: tuple[str, ...] = ()
    rows: tuple[Named, ...] = ()
    labels: tuple[str, ...] = ()  # one for each row, as text; none if the table has no label
    targets: tuple[Vector, ...] | None = None  # the labels' values, if they are numbers to predict rather than classes
    positive: str | None = None
    negative: str | None = None  # the other class, or "not …" if there are several
    queries: tuple[Named, ...] = ()
    query_labels: tuple[str, ...] = ()
    mapping: tuple[Expr, ...] = ()  # formulas that make new features from these
    standardise: str | None = None
    deviation: str = "population"
    rescales_folds: bool = True
    unscaled: tuple[Named, ...] = ()  # the rows before `standardise`, if a cross-validation is to do that afresh
    augmented: bool = False  # how the course writes weights and rows, which may change what is asked, but no number
    sign_normalised: bool = False
    row_names: tuple[str, ...] = ()  # if the table's file has a column of them

    @property
    def classes(self) -> tuple[str, ...]:
        """The labels in order of appearance, the positive one first."""
        return tuple(sorted(dict.fromkeys(self.labels), key=lambda label: label != self.positive))

    def class_of(self, is_positive: bool) -> str:
        label = self.positive if is_positive else self.negative
        if label is None:
            choice = ", ".join(map(self._described, self.classes[:6])) + (", …" if self.classes[6:] else "")
            mend = f"Name one of {choice} with `positive` in the problem file, or with --positive."
            raise InputError(f"it isn't clear which class is the positive one. {mend}", "[data] positive")
        return label

    def _described(self, label: str) -> str:
        """A class of one row among several classes may be a misspelling, so its row is named."""
        is_lone = len(self.classes) > 2 and self.labels.count(label) == 1
        return quoted(label) + (f" (in row {self.labels.index(label) + 1} only)" if is_lone else "")

    def samples(self, negative: int = -1) -> list[Sample]:
        """The rows, with y = 1 for the positive class and `negative` for all others."""
        self.require_rows()
        positive = self.class_of(True)
        return [
            Sample(row, x, Named("y", 1 if label == positive else negative, x.at))
            for row, (x, label) in enumerate(zip(self.rows, self.labels), start=1)
        ]

    def responses(self) -> list[Sample]:
        """The rows, with y as the number to predict or, for classes, as ±1."""
        if self.rows and self.targets is None and self.positive is None and all(map(str.isdecimal, self.classes)):
            fault = f"the numbers under {quoted(self.label_names[0])} stand for classes, and none is the positive one."
            mend = "Name it with `positive` or --positive. To predict the number itself, set `class_codes = false`."
            raise InputError(f"{fault} {mend}", "[data]")
        if self.targets is None or not self.rows:
            return self.samples()
        if len(self.label_names) > 1:
            raise InputError("this method predicts one number. Name one column.", "[data] label")
        return [Sample(row, x, Named("y", y, x.at)) for row, (x, (y,)) in enumerate(zip(self.rows, self.targets), 1)]

    def split(self) -> tuple[list[Sample], list[Sample]]:
        """The positive rows and the negative rows, for a method that needs some of each."""
        self.require_rows()
        if len(self.classes) == 1:
            fault = f"every row is {quoted(self.classes[0])}, but this method needs two classes."
            raise InputError(f"{fault} Add rows of the other class, or check which column is the label.", "[data]")
        samples = self.samples()
        return [s for s in samples if s.y.value > 0], [s for s in samples if s.y.value < 0]

    def substitution(self, formula: Expr, point: Expr) -> Expr:
        """A formula in the unknown, taken at one of these points."""
        is_large = len(self.rows) * max(len(self.features), len(self.mapping)) > MOST_EXACT_VALUES
        return (substitute_roughly if is_large else substitute)(formula, point)

    def require_rows(self) -> None:
        if not self.rows:
            raise InputError("there are no rows to learn from. Give `rows`, or a `file` that holds them.", "[data]")
