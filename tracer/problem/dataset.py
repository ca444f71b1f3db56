"""From the cells of a table to the numbers and classes that an algorithm works on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tracer.authoring.data import Data, Dataset
from tracer.authoring.headings import names_classes
from tracer.authoring.options import Options, read_number
from tracer.core.errors import InputError, counted, located, quoted, suggestion
from tracer.core.expr import Named
from tracer.core.functions import CONSTANTS
from tracer.core.numbers import Scalar
from tracer.core.parser import parse_function, parse_number
from tracer.problem.cells import is_missing
from tracer.problem.columns import takes_words
from tracer.problem.data_spec import MOST_FEATURES
from tracer.problem.labels import (
    MISSING,
    MISSING_MEND,
    are_opposites,
    label_text,
    two_sides,
    unify,
    warn_of_misspellings,
)
from tracer.problem.lookalikes import doubt_about, is_plainly_number
from tracer.problem.rows import Columns, check_length
from tracer.problem.spec import ProblemSpec


def build_dataset(columns: Columns, spec: ProblemSpec, kind: Data, options: Options, source: str) -> Dataset:
    """`source` names where the rows came from, for messages."""
    if Data.NONE in kind:
        return Dataset()
    label_names = ("class",) if columns.labels is None else tuple(columns.labels)
    features = tuple(
        columns.features or (f"feature {i + 1}" for i in range(_width(columns, spec, len(label_names), options.width)))
    )
    with located(source):
        check_length(len(columns.lines))
        _check_width(len(features))
    reader = _PointReader(features, _scales(spec.data.scale, features), kind)

    rows, label_cells = [], []
    for count, (place, cells) in enumerate(columns.lines, start=1):
        with located(source, place):
            rows.append(Named("input", reader.point(cells[: len(features)]), {"row": count}))
            with located(", ".join(columns.labels or ())):
                label_cells.append([label_text(cell) for cell in cells[len(features) :]])
            if len(label_names) > 1:
                [*map(parse_number, label_cells[-1])]  # several labels can only be numeric targets
    queries = []
    for count, cells in enumerate(spec.queries, start=1):
        with located(f"query {count}"):
            queries.append(Named("input", reader.point(cells), {"query": count}))

    labels = unify([", ".join(cells) for cells in label_cells if cells] + _query_labels(spec))
    labelled = len(rows) if label_names else 0
    warn_of_misspellings(labels[:labelled])
    sides = [label_text(name) for name in options.sides]
    named = sides[0] if sides and spec.data.positive is None and not are_opposites(sides) else spec.data.positive
    with located("[data] positive"):
        positive, negative = two_sides(unify(labels + sides), named) if len(label_names) == 1 else (None, None)
    are_numbers = all(is_plainly_number(cell) for cells in label_cells for cell in cells)
    is_numeric = label_names and positive is None and are_numbers and not _are_codes(labels[:labelled], columns, spec)
    with located("[data] map"):
        mapping = tuple(parse_function(formula, features) for formula in spec.data.map or ())
    if (mapping or spec.data.standardise) and any(isinstance(c, str) for x in rows + queries for c in x.value):
        raise InputError("words can't be mapped or standardised. Number them with `scale`.", "[data]")

    return Dataset(
        features=features,
        label_names=label_names,
        rows=tuple(rows),
        row_names=columns.row_names,
        labels=tuple(labels[:labelled]),
        targets=tuple(tuple(map(parse_number, cells)) for cells in label_cells) if is_numeric else None,
        positive=positive,
        negative=negative,
        queries=tuple(queries),
        query_labels=tuple(labels[labelled:]),
        mapping=mapping,
        standardise=spec.data.standardise,
        deviation=spec.data.deviation or options.usual_deviation,
        rescales_folds=spec.data.rescale_folds,
        augmented=spec.display.augmented or spec.display.sign_normalised,
        sign_normalised=spec.display.sign_normalised and not is_numeric,
    )


def _are_codes(labels: Sequence[str], columns: Columns, spec: ProblemSpec) -> bool:
    is_named_so = spec.data.class_codes and names_classes(", ".join(columns.labels or ()))
    return is_named_so and bool(labels) and all(isinstance(parse_number(label), int) for label in labels)


def are_plain(cells: Sequence[Any]) -> bool:
    """Whether they are whole numbers, and too short to need reading."""
    return all(type(cell) is int and abs(cell) < 10**15 for cell in cells)


@dataclass(frozen=True)
class _PointReader:
    features: tuple[str, ...]
    scales: Mapping[str, Sequence[str]]
    kind: Data

    def point(self, cells: Sequence[Any]) -> tuple[Scalar | str, ...]:
        if len(cells) != len(self.features):
            fault = (
                f"this has {counted(len(cells), 'value')}, but the data has {counted(len(self.features), 'feature')}."
            )
            raise InputError(f"{fault} Give one for each of: {', '.join(self.features)}.")
        if self._takes_numbers and are_plain(cells):
            return tuple(cells)
        return tuple(map(self.cell, self.features, cells))

    def cell(self, feature: str, cell: Any) -> Scalar | str:
        with located(feature):
            text = str(cell).strip()
            if Data.BASKETS in self.kind:
                return "" if cell is None or text in MISSING else text
            if cell is None or text in MISSING or (is_missing(text) and not self._could_be_word(feature, text)):
                raise InputError(f"the value is missing. {MISSING_MEND}")
            if feature in self.scales:
                return _rank(text, self.scales[feature])
            if self.kind.is_text:
                return text
            if isinstance(cell, bool):  # where there is no class to tell, it may be there to be added up
                return text.lower() if Data.CATEGORICAL in self.kind and Data.UNLABELLED not in self.kind else int(cell)
            if isinstance(cell, str) and not is_plainly_number(text):
                if Data.CATEGORICAL in self.kind:
                    return text
                if doubt := doubt_about(text):
                    raise InputError(f"{quoted(text)} {doubt}")
                if not any(character.isdigit() for character in text) and text.lstrip("+-−") not in CONSTANTS:
                    mend = "Write a number. For a column of words, give a `scale`, make it the `label`, or omit it"
                    raise InputError(f"{quoted(text)} is not a number. {mend} from `features`.")
            return read_number(cell)

    @cached_property
    def _takes_numbers(self) -> bool:
        return not (self.scales or self.kind.is_text)

    def _could_be_word(self, feature: str, text: str) -> bool:
        return text in self.scales[feature] if feature in self.scales else takes_words(self.kind)


def _rank(word: str, scale: Sequence[str]) -> int:
    for spellings in ([step.casefold() for step in scale], [str(rank + 1) for rank in range(len(scale))]):
        if word.casefold() in spellings:
            return spellings.index(word.casefold()) + 1
    raise InputError(f"{quoted(word)} is not on this feature's scale. {suggestion(word, scale)}")


def _scales(scales: Mapping[str, Sequence[str]], features: Sequence[str]) -> Mapping[str, Sequence[str]]:
    with located("[data] scale"):
        for feature, words in scales.items():
            if feature not in features:
                raise InputError(f"there is no feature {quoted(feature)}. {suggestion(feature, features)}")
            if not words or len({word.casefold() for word in words}) < len(words):
                raise InputError("the scale is empty or repeats a word. List each word once, lowest first.", feature)
    return scales


def _query_labels(spec: ProblemSpec) -> list[str]:
    with located("query_labels"):
        if spec.query_labels and len(spec.query_labels) != len(spec.queries):
            fault = f"this has {counted(len(spec.query_labels), 'label')}, and `queries` has {len(spec.queries)}."
            raise InputError(f"{fault} Give one label for each query.")
        return [label_text(cell) for cell in spec.query_labels]


def _width(columns: Columns, spec: ProblemSpec, labels: int, expected: int | None) -> int:
    """How many features there are, when nothing names them."""
    if columns.lines:
        return len(columns.lines[0].cells) - labels
    given = None if spec.data.map else expected
    return given or (len(spec.queries[0]) if spec.queries else 0) or 2


def _check_width(features: int) -> None:
    if features > MOST_FEATURES:
        raise InputError(
            f"there are {features} features, and the limit is {MOST_FEATURES}. Choose some with `features`."
        )
