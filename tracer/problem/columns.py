"""Decides which columns of a table are the features, and which the label."""

import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from tracer.core.errors import InputError, InputWarning, counted, quoted, suggestion
from tracer.problem.data_spec import DataSpec
from tracer.problem.lookalikes import is_plainly_number
from tracer.problem.table import Line, Table, is_summary

_INDEX = re.compile(r"|#|index|no\.?|nr\.?|row|unnamed: 0|sample|instance|example|student|patient|person|point|item")
_ID = re.compile(r"(?:.*[ _.-]|student|patient|sample|customer|user)?id")
_NAME = re.compile(r"(?:.*[ _.-]|first|last|sur|full)?names?")
_REMARKS = re.compile(r"(?:remark|comment)s?|notes")
_LABEL = re.compile(r"class|label|target|output|y")


class Columns(NamedTuple):
    features: list[str] | None  # None where the columns have no names
    labels: list[str] | None  # empty where there is no label
    lines: list[Line]  # each with its features, then its labels


def choose_columns(table: Table, spec: DataSpec, needs_label: bool = True) -> Columns:
    if table.header is None:
        _check_widths(table.lines, spec, len(spec.label) if spec.label else int(needs_label))
        return Columns(spec.features, spec.label or (None if needs_label else []), table.lines)

    header = table.header
    names = [name or f"column {i}" for i, name in enumerate(header, start=1)]
    labels = [_find(name, header, "label") for name in spec.label or ()]
    features = [_find(name, header, "features") for name in spec.features or ()]
    rows = table.lines if features else _above_summaries(header[0], table.lines)
    columns = {i: [cells[i] for _, cells in rows] for i in range(len(header)) if i not in labels}
    unclaimed = [i for i in columns if i not in features and not _is_used(names[i], spec)]
    for i in unclaimed:
        can_spare = len(columns) + bool(labels or not needs_label) > 2
        if can_spare and (reason := _why_no_feature(header[i].casefold(), columns[i], is_first=not i)):
            del columns[i]
            if not features or (not labels and i > max(columns)):
                _note(f"{quoted(names[i])} {reason}, so it was left out. To use it, name it in `features` or `label`.")
    if needs_label and not labels:
        labels = [_label(header, columns, [i for i in unclaimed if i in columns], spec)]
    features = features or [i for i in columns if i not in labels]
    if not features:
        raise InputError("there is only a label column. Add a column for each feature, with commas between them.")
    if both := set(features) & set(labels):
        raise InputError(
            f"{quoted(header[both.pop()])} is both a feature and the label. Set `label` to another column."
        )
    lines = [Line(place, [cells[i] for i in features + labels]) for place, cells in rows]
    return Columns([names[i] for i in features], [names[i] for i in labels], lines)


def _find(name: str, header: Sequence[str], key: str) -> int:
    found = [i for i, column in enumerate(header) if column == name.strip()]
    found = found or [i for i, column in enumerate(header) if column.casefold() == name.strip().casefold()]
    if len(found) > 1:
        raise InputError(f"several columns are called {quoted(name)}. Give each its own name.", key)
    if not found:
        raise InputError(f"there is no column {quoted(name)}. {suggestion(name, header)}", key)
    return found[0]


def _note(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=1)


def _is_used(name: str, spec: DataSpec) -> bool:
    return name in spec.scale or any(name in re.findall(r"\w+", formula) for formula in spec.map or ())


def _above_summaries(first_name: str, lines: list[Line]) -> list[Line]:
    """Only a column of names can show a total. In any other, "average" may be a value."""
    end = len(lines)
    if any(pattern.fullmatch(first_name.casefold()) for pattern in (_INDEX, _ID, _NAME)):
        while end > 1 and is_summary(lines[end - 1].cells[0]):
            end -= 1
    for place, cells in lines[end:]:
        _note(f"{quoted(cells[0])}, in {place}, was taken as a summary of the rows, and skipped.")
    return lines[:end]


def _why_no_feature(name: str, cells: Sequence[str], is_first: bool) -> str | None:
    if _REMARKS.fullmatch(name) and _are_words(cells):
        return "holds remarks"
    if len(set(cells)) < len(cells):
        return None
    is_index = is_first and _INDEX.fullmatch(name)
    if _ID.fullmatch(name) or (_are_words(cells) and (is_index or _NAME.fullmatch(name))):
        return "only numbers the rows" if all(map(str.isdecimal, cells)) else "only names the rows"
    prefix = _counting_prefix(cells) if is_first else None
    if prefix is not None and (is_index or (prefix and len(cells) > 3)):
        return "only numbers the rows"
    return None


def _counting_prefix(cells: Sequence[str]) -> str | None:
    """The S of S01, S02, …, or nothing for 101, 102, …. None if the cells don't count up."""
    found = [match for cell in cells if (match := re.fullmatch(r"([^\W\d]+[ -]?|#|)(\d{1,15})", cell))]
    starts = {(match[1], int(match[2]) - i) for i, match in enumerate(found)}
    return found[0][1] if len(found) == len(cells) and len(starts) == 1 else None


def _are_words(cells: Sequence[str]) -> bool:
    return any(cells) and not any(map(is_plainly_number, set(cells)))


def _label(header: Sequence[str], columns: dict[int, list[str]], unclaimed: Sequence[int], spec: DataSpec) -> int:
    """The last column or, if that holds measurements, the only column of words."""
    last = max(columns)
    if not all(map(is_plainly_number, set(columns[last]))) or _LABEL.fullmatch(header[last].casefold()):
        return last
    wordy = [i for i in unclaimed if _are_words(columns[i])]
    if len(wordy) != 1:
        return last
    words, numbers, rows = {cell.casefold() for cell in columns[wordy[0]]}, set(columns[last]), len(columns[last])
    if spec.positive is not None:
        is_label = str(spec.positive).casefold() in words
    else:
        could_be_classes = numbers <= {"-1", "−1", "0", "1", "+1"} or len(numbers) <= min(3, rows // 2)
        is_label = 1 < len(words) < rows and not could_be_classes
    if not is_label:
        return last
    name = quoted(header[wordy[0]])
    _note(f"{name} is the only column of words, so it was taken as the label. To use another, set `label`.")
    return wordy[0]


def _check_widths(lines: Sequence[Line], spec: DataSpec, labels: int) -> None:
    if not lines:
        return
    widths = [len(line.cells) for line in lines]
    width = len(spec.features) + labels if spec.features else max(max(widths, key=widths.count), labels + 1)
    for place, cells in lines:
        if len(cells) != width:
            wanted = counted(width - labels, "feature") + {0: "", 1: ", then the label"}.get(
                labels, ", then the labels"
            )
            raise InputError(f"this has {counted(len(cells), 'value')}, not {width}. Give {wanted}.", place)
