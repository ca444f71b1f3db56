"""New features from old, before any method starts: a map, then a rescaling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tracer.authoring.data import Dataset
from tracer.authoring.values import Catalogue, Kind, Value
from tracer.core.arrays import transpose
from tracer.core.errors import InputError, quoted
from tracer.core.expr import Expr, Named, number, sqrt, stack, total, unknown
from tracer.core.numbers import Irrational
from tracer.core.sheet import Event, Sheet

MOST_EXACT_SCORES = 1000  # z-scores; on a larger table, the roots are long, and every sum of them is slow

VALUES = [
    Value("rowI.mapped", Kind.VECTOR, "row I in its new features"),
    Value("queryQ.mapped", Kind.VECTOR, "query Q in its new features"),
    Value("rowI.expanded", Kind.VECTOR, "row I after `map`, when `standardise` follows"),
    Value("queryQ.expanded", Kind.VECTOR, "query Q after `map`, when `standardise` follows"),
    Value("minimum", Kind.VECTOR, "each feature's least value, for min-max"),
    Value("maximum", Kind.VECTOR, "each feature's greatest value, for min-max"),
    Value("mean", Kind.VECTOR, "each feature's mean, for z-scores"),
    Value("deviation", Kind.VECTOR, "each feature's standard deviation, for z-scores"),
]


@dataclass(frozen=True)
class PointMapped(Event):
    before: Expr
    after: Expr


def values_beside(own: Sequence[Value], data: Dataset) -> list[Value]:
    """A method may use these ids for itself, unless the problem needs them too."""
    taken = Catalogue(own)
    clashes = [value for value in VALUES if taken.find(value.places, value.name)]
    if clashes and (data.mapping or data.standardise):
        fault = f"this method has a value {clashes[0].id} of its own, so its features can't be mapped or standardised."
        raise InputError(f"{fault} Do that in the table.", "[data]")
    return [value for value in VALUES if value not in clashes]


def asked(data: Dataset) -> list[str]:
    return ["rowI.mapped"] if data.mapping or data.standardise else []


def prepare(sheet: Sheet, data: Dataset) -> Dataset:
    sheet.keeps_digits = True  # the method may turn out to need them
    if data.mapping:
        phi = stack(data.mapping)
        name = "expanded" if data.standardise else "mapped"
        data = _transform(sheet, data, name, "map", partial(data.substitution, phi))
    if data.standardise:
        data.require_rows()
        data = replace(data, unscaled=data.rows if data.rescales_folds else ())
        data = _transform(sheet, data, "mapped", "standardise", _rescaling(sheet, data))
    sheet.keeps_digits = False
    return replace(data, rows=tuple(map(_as_x, data.rows)), queries=tuple(map(_as_x, data.queries)))


def _as_x(point: Named) -> Named:
    """Whatever has been done to a point, the method knows it as x."""
    return Named("x", point.value, point.at, drifted=point.drifted)


def _transform(sheet: Sheet, data: Dataset, name: str, formula: str, function: Callable[[Expr], Expr]) -> Dataset:
    def transformed(x: Named) -> Named:
        with sheet.at(**x.at):
            image = sheet.let(name, function(x))
            sheet.emit(PointMapped(x, image))
        return image

    before = unknown(len(data.features), "expanded" if formula == "standardise" and data.mapping else "input")
    sheet.define(formula, function(before))
    features = data.features
    if formula == "map":
        features = tuple(f"mapped feature {i}" for i in range(1, len(data.mapping) + 1))
    rows, queries = (tuple(map(transformed, points)) for points in (data.rows, data.queries))
    return replace(data, features=features, rows=rows, queries=queries)


def _rescaling(sheet: Sheet, data: Dataset) -> Callable[[Expr], Expr]:
    columns = transpose(tuple(x.value for x in data.rows))
    for feature, column in zip(data.features, columns):
        if min(column) == max(column):
            fault = f"{quoted(feature)} is the same in every row, so it has no spread to divide by."
            raise InputError(f"{fault} Leave it out of `features`.", "[data] standardise")

    if data.standardise == "min-max":
        low = sheet.let("minimum", number(tuple(map(min, columns))))
        high = sheet.let("maximum", number(tuple(map(max, columns))))
        return lambda x: (x - low) / (high - low)

    size = len(data.rows)
    mean = sheet.let("mean", total(data.rows) / size)
    squares = total((x - mean) ** 2 for x in data.rows)
    root = sqrt(squares / (size - 1 if data.deviation == "sample" else size))
    if size * len(columns) > MOST_EXACT_SCORES:
        root = Expr(root.op, root.args, tuple(float(x) if isinstance(x, Irrational) else x for x in root.value))
    deviation = sheet.let("deviation", root)
    return lambda x: (x - mean) / deviation
