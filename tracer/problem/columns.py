"""Decides which columns of a table are the features, and which the label."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tracer.authoring.data import Data
from tracer.authoring.headings import are_truth_and_output, names_classes
from tracer.core.errors import InputError, counted, quoted, suggestion
from tracer.problem.cells import Line, are_distinct, are_words, counting_prefix, is_summary
from tracer.problem.data_spec import DataSpec
from tracer.problem.labels import are_opposites
from tracer.problem.lookalikes import is_plainly_number
from tracer.problem.reading import called, doubt, note

_UNNAMED = re.compile(r"(?i)|unnamed: [\d.]+|\.\.\.1|row ?names")  # as pandas and R head an index
_INDEX = re.compile(
    rf"{_UNNAMED.pattern}|#|index|no\.?|nr\.?|row|sample|instance|example|student|patient|person|point|item"
)
_ID = re.compile(r"(?i:(?:.*[ _.-]|student|patient|sample|customer|user)?id)|.*[a-z]I[dD]")
_NUMBER = re.compile(r"(?i).*\b(?:no|nr|number|code)\.?")
_NAME = re.compile(r"(?i)(?:.*[ _.-]|first|last|sur|full)?names?")
_REMARKS = re.compile(r"(?i)(?:remark|comment)s?|notes")
_CLASS = re.compile(r"(?i)class|classe|clase|klasse")
_LABEL = re.compile(rf"{_CLASS.pattern}|label|target")
LAST_LABEL = re.compile(rf"{_LABEL.pattern}|output|y")
_INPUT = re.compile(r"(?i)x[ _]?\d*")


class Column(NamedTuple):
    position: int
    name: str  # empty if it has none
    cells: tuple[str, ...]

    def __str__(self) -> str:
        return called(self.name, self.position)

    def holds(self, value: object) -> bool:
        return value is not None and str(value).casefold() in map(str.casefold, self.cells)

    @property
    def is_numeric(self) -> bool:
        return all(map(is_plainly_number, filter(None, set(self.cells))))

    @property
    def is_measured(self) -> bool:
        return self.is_numeric and not self.could_be_classes

    @property
    def could_be_classes(self) -> bool:
        values = set(self.cells) - {""}
        return values <= {"-1", "−1", "0", "1", "+1"} or len(values) <= min(3, len(self.cells) // 2)


class Choice(NamedTuple):
    features: list[Column]
    labels: list[Column]


def by_name(columns: list[Column], spec: DataSpec, kind: Data) -> Choice:
    """For a table with a header. What `spec` leaves open is decided by what the columns hold."""
    labels = [_find(name, columns, "label") for name in spec.label or ()]
    features = [_find(name, columns, "features") for name in spec.features or ()]
    kept = [column for column in columns if column not in labels]
    unclaimed = [column for column in kept if column not in features and not _is_used(column.name, spec)]
    for column in unclaimed:
        can_spare = len(kept) + bool(labels or not kind.needs_label) > 2
        if can_spare and (reason := _why_no_feature(column, column is kept[0], spec, kind)):
            if not features or (not labels and column is kept[-1]):
                note(f"{column} {reason}, so it was left out. To use it, name it in `features` or `label`.")
            kept.remove(column)
    if kind.needs_label and not labels:
        labels = [_label(kept, [column for column in unclaimed if column in kept], spec)]
    if not labels and not features and kept[1:]:
        labels = _known_classes([column for column in unclaimed if column in kept], spec)
    return _checked(Choice(features or [column for column in kept if column not in labels], labels), not features, kind)


def by_number(columns: list[Column], spec: DataSpec, kind: Data) -> Choice:
    """For a table with no header, where `features` and `label` either pick columns or give them names."""
    features, labels = _numbered(spec.features, columns, "features"), _numbered(spec.label, columns, "label")
    others = [column for column in columns if column not in features + labels]
    if not labels and (count := len(spec.label or ()) or kind.needs_label):
        labels = (others or columns)[-count:]
        if not spec.label and not features:
            _doubt_label(others)
    if not labels and not spec.features and others[1:]:
        _known_classes(others, spec)  # which have no names, so it can only doubt
    choice = Choice(features or [column for column in others if column not in labels], labels)
    if spec.features and len(spec.features) != len(choice.features):
        fault = f"this names {counted(len(spec.features), 'column')}, but the table has no header."
        raise InputError(f"{fault} Name all {len(choice.features)} features, or give columns' numbers.", "features")
    return _checked(choice, not spec.features, kind)


def are_numbers(names: Sequence[str | int] | None) -> bool:
    return bool(names) and all(re.fullmatch(r"-?[0-9]{1,9}", str(name).strip()) for name in names or ())


def could_name_label(name: str) -> bool:
    return bool(_LABEL.fullmatch(name)) or names_classes(name)


def could_end_header(name: str) -> bool:
    return bool(LAST_LABEL.fullmatch(name))


def takes_words(kind: Data) -> bool:
    return kind.is_text or Data.CATEGORICAL in kind


def above_summaries(header: Sequence[str], lines: list[Line], spec: DataSpec) -> list[Line]:
    """Only a column of names can show a total. In any other, "average" may be a value."""
    end = len(lines)
    if header[0] not in (spec.features or ()) and any(name.fullmatch(header[0]) for name in (_INDEX, _ID, _NAME)):
        while end > 1 and is_summary(lines[end - 1].cells[0]):
            end -= 1
    for place, cells in lines[end:]:
        note(f"{quoted(cells[0])}, in {place}, was taken as a summary of the rows, and skipped.")
    return lines[:end]


def _find(name: str | int, columns: list[Column], key: str) -> Column:
    wanted = str(name).strip()
    found = [column for column in columns if column.name == wanted]
    found = found or [column for column in columns if column.name.casefold() == wanted.casefold()]
    found = found or [column for column in columns if wanted.removeprefix("column ") == str(column.position + 1)]
    if len(found) > 1:
        raise InputError(f"several columns are called {quoted(name)}. Give each its own name.", key)
    if not found:
        names = [column.name or str(column.position + 1) for column in columns]
        raise InputError(f"there is no column {quoted(name)}. {suggestion(wanted, names)}", key)
    return found[0]


def _numbered(names: Sequence[str | int] | None, columns: list[Column], key: str) -> list[Column]:
    return [_find(name, columns, key) for name in names or ()] if are_numbers(names) else []


def _is_used(name: str, spec: DataSpec) -> bool:
    return name in spec.scale or any(name in re.findall(r"\w+", formula) for formula in spec.map or ())


def _why_no_feature(column: Column, is_first: bool, spec: DataSpec, kind: Data) -> str | None:
    _, name, cells = column
    if _UNNAMED.fullmatch(name) and not any(cells):
        return "is empty"
    if _REMARKS.fullmatch(name) and are_words(cells):
        return "holds remarks"
    if not are_distinct(cells):
        return None
    is_index, are_whole = is_first and _INDEX.fullmatch(name), all(map(str.isdecimal, cells))
    if _ID.fullmatch(name) or (is_first and _UNNAMED.fullmatch(name) and are_whole):
        return "only numbers the rows" if are_whole else "only names the rows"
    could_be_used = takes_words(kind) or column.holds(spec.positive) or _CLASS.fullmatch(name)
    are_names = is_first and len(cells) > 3 and all(cell[:1].isalpha() for cell in cells) and not could_be_used
    if are_words(cells) and (is_index or _NAME.fullmatch(name) or are_names):
        return "only names the rows"
    prefix = counting_prefix(cells) if is_first else None
    return "only numbers the rows" if prefix is not None and (is_index or (prefix and len(cells) > 3)) else None


def _label(columns: list[Column], unclaimed: list[Column], spec: DataSpec) -> Column:
    """The last column, unless the name or the words of another speak for it."""
    last = columns[-1]
    others = [column for column in unclaimed if column is not last]
    if len(others) == 1 and are_truth_and_output(others[0].name, last.name):
        return others[0]
    if not LAST_LABEL.fullmatch(last.name):
        for column in others:
            is_y = column.name in ("y", "Y") and all(_INPUT.fullmatch(c.name) for c in columns if c is not column)
            is_named = _CLASS.fullmatch(column.name) or is_y or (last.is_measured and _LABEL.fullmatch(column.name))
            if is_named and (column.holds(spec.positive) or not last.holds(spec.positive)):
                note(f"{column} was taken as the label, for its name. To use another, add --label.")
                return column
        wordy = [column for column in others if are_words(column.cells)]
        holders = [column for column in wordy if column.holds(spec.positive)]
        if len(holders) == 1 and not last.holds(spec.positive) and not last.is_numeric:
            note(f"{holders[0]} was taken as the label, as it holds `positive`. To use another, add --label.")
            return holders[0]
        if last.is_numeric and len(wordy) == 1:
            repeats = 1 < len({cell.casefold() for cell in wordy[0].cells if cell}) < len(last.cells)
            if holders or (spec.positive is None and repeats and last.is_measured):
                note(f"{wordy[0]} was taken as the label, as the only column of words. To use another, add --label.")
                return wordy[0]
    _doubt_label([*others, last])
    return last


def _known_classes(columns: list[Column], spec: DataSpec) -> list[Column]:
    """A method that needs no label would take a column of classes, coded as numbers, for one more feature."""
    for column in columns:
        is_named = names_classes(column.name) or (_LABEL.fullmatch(column.name) and column.could_be_classes)
        are_codes = spec.class_codes and all(re.fullmatch(r"([-+−]?\d+(\.0)?)?", cell) for cell in column.cells)
        if is_named and (are_codes or are_words(column.cells)):
            note(f"{column} was taken as the label, for its name. To use it as a feature, name it in --features.")
            return [column]
    rivals = [column for column in columns if _LABEL.fullmatch(column.name)]
    if len(columns) > 2 and len(columns[-1].cells) > 5 and all(column.is_measured for column in columns[:-1]):
        rivals += [columns[-1]] if columns[-1].could_be_classes else []
    if rivals:
        doubt(f"{rivals[0]} was used as a feature. If it is the label, name it with --label.")
    return []


def _doubt_label(columns: list[Column]) -> None:
    *others, last = columns
    rivals = [column for column in others if _LABEL.fullmatch(column.name)]
    if len(last.cells) > 5 and last.is_measured and not LAST_LABEL.fullmatch(last.name):
        rivals += [column for column in others if column.could_be_classes and len(set(column.cells)) > 1]
    if others and not LAST_LABEL.fullmatch(last.name) and not are_opposites(last.cells):
        is_only_answer = [are_opposites(column.cells) for column in others] == [True] + [False] * len(others[1:])
        rivals += others[:1] if (is_only_answer and len(last.cells) > 3) or names_classes(others[0].name) else []
    if rivals:
        doubt(f"{last} was taken as the label, as it comes last. If the label is {rivals[0]}, name it with --label.")


def _checked(choice: Choice, is_guess: bool, kind: Data) -> Choice:
    features, labels = choice
    if not features:
        raise InputError("there is only a label column. Add a column for each feature, with commas between them.")
    if both := [column for column in features if column in labels]:
        raise InputError(f"{both[0]} is both a feature and the label. Set `label` to another column.")
    for column in features if is_guess and features[1:] and not kind.is_text else ():
        if _ID.fullmatch(column.name) or (column is features[0] and _could_identify(column, kind)):
            doubt(f"{column} was used as a feature, but may only tell the rows apart. Choose with --features.")
    return choice


def _could_identify(column: Column, kind: Data) -> bool:
    _, name, cells = column
    if counting_prefix(cells) is not None:
        return len(cells) > (2 if cells[0] in ("0", "1") else 3)
    if len(cells) < 4:
        return False
    if all(map(str.isdecimal, cells)):
        are_serials = min(map(len, cells)) > 4 and not all(cell.endswith("0") for cell in cells)
        is_named_so = bool(name and (_INDEX.fullmatch(name) or _NUMBER.fullmatch(name)))
        return are_serials or (is_named_so and are_distinct(cells))
    return takes_words(kind) and are_words(cells) and are_distinct(cells)
