"""The rows that a tree is grown from, whether they were given one by one or as counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tracer.authoring import Dataset, InputError, option
from tracer.core.errors import counted, quoted
from tracer.core.numbers import Scalar
from tracer.core.parser import parse_number
from tracer.methods.shared.conditions import Column, columns_of
from tracer.methods.shared.reading import MOST_CLASSES, check_class_count
from tracer.methods.tree.options import TreeOptions

MOST_COUNTED = 100_000  # rows, times features


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    size: int
    classes: tuple[str, ...] = ()
    labels: Sequence[int] = ()  # each row's place among the classes
    targets: Sequence[Scalar] = ()  # in place of those two, for a tree that predicts a number


def features_of(data: Dataset, options: TreeOptions) -> tuple[str, ...]:
    return tuple(options.counts or data.features)


def classes_of(data: Dataset, options: TreeOptions) -> tuple[str, ...]:
    if not options.counts:
        return data.classes
    first = next(counts for branches in options.counts.values() for counts in branches.values())
    return tuple(options.classes or map(str, range(1, len(first) + 1)))


def table_of(data: Dataset, options: TreeOptions) -> Table:
    if options.counts:
        return _from_counts(options.counts, classes_of(data, options), options)
    if options.classes:
        raise InputError("this names the classes of `counts`, but there are none. Remove it.", option("classes"))
    data.require_rows()
    if len(data.label_names) > 1:
        raise InputError("a tree predicts one label. Name one column.", "[data] label")
    columns = columns_of(data, options)
    if options.is_regression:
        return Table(columns, len(data.rows), targets=_targets(data))
    classes = data.classes
    mend = 'To predict a number, set criterion = "squared-error".' if data.targets else "Check which is the label."
    check_class_count(classes, mend, "[data] label")
    return Table(columns, len(data.rows), classes, [classes.index(label) for label in data.labels])


def _targets(data: Dataset) -> list[Scalar]:
    try:
        return [target for (target,) in data.targets] if data.targets else [*map(parse_number, data.labels)]
    except InputError:
        fault = "squared-error predicts a number, but the labels are words."
        raise InputError(f'{fault} For classes, use "entropy" or "gini".', option("criterion")) from None


def _from_counts(
    counts: Mapping[str, Mapping[str, list[int]]], classes: tuple[str, ...], options: TreeOptions
) -> Table:
    """Any rows that have these counts will do, since the root's split depends on nothing else."""
    if options.is_regression:
        raise InputError('counts are of classes. Use "entropy" or "gini", or give a table.', option("criterion"))
    if (options.max_depth or 1) > 1:
        raise InputError("counts settle only the root's split. Remove this, or give a table.", option("max_depth"))
    if len(set(classes)) < len(classes) or len(classes) > MOST_CLASSES:
        raise InputError(f"name each class once, and at most {MOST_CLASSES} of them.", option("classes"))
    totals = _totals(counts, len(classes))
    columns = []
    for number, (name, branches) in enumerate(counts.items(), start=1):
        cells = (word for c in range(len(classes)) for word, each in branches.items() for _ in range(each[c]))
        columns.append(Column(number, name, tuple(cells), tuple(branches)))
    return Table(columns, sum(totals), classes, [c for c, total in enumerate(totals) for _ in range(total)])


def _totals(counts: Mapping[str, Mapping[str, list[int]]], classes: int) -> list[int]:
    """The size of each class, on which all features must agree."""
    totals = {}
    for name, branches in counts.items():
        for word, each in branches.items():
            if len(each) != classes:
                fault = f"{quoted(word)} has {counted(len(each), 'count')}, for {counted(classes, 'class')}."
                raise InputError(f"{fault} Give one for each class, zeros included.", option("counts"), name)
        totals[name] = [sum(column) for column in zip(*branches.values())]
    (first, sizes), *others = totals.items()
    for name, own in others:
        if own != sizes:
            fault = f"these counts add up to {own}, but those of {quoted(first)} to {sizes}."
            raise InputError(f"{fault} Every feature must share out the same rows.", option("counts"), name)
    most = MOST_COUNTED // len(counts)
    if not 0 < sum(sizes) <= most:
        raise InputError(f"the counts add up to {sum(sizes)} rows. Use from 1 to {most}.", option("counts"))
    return sizes
