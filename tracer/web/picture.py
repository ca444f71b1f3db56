"""The living picture: the data as points that can be dragged, what the method makes of them, and its answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import AfterValidator, Field

from tracer.authoring.data import Dataset
from tracer.core.errors import InputError
from tracer.problem import Problem
from tracer.render.figures.drawing import Style
from tracer.render.figures.sketch import as_float
from tracer.render.figures.window import STRIP_HEIGHT, STRIP_LEVEL
from tracer.web.fields import Form
from tracer.web.guide import guide_to
from tracer.web.messages import Refusal, refusal
from tracer.web.method_figures import Figures
from tracer.web.problem_form import worked_of
from tracer.web.table_preview import Table, table_of

MOST_POINTS = 400
FARTHEST = 1e15

Spot = tuple[float, ...]


def _in_order(bounds: list[float]) -> list[float]:
    for low, high in (bounds[:2], bounds[2:]):
        if not high - low > 1e-9 * max(abs(low), abs(high), 1e-9):
            raise InputError("the range is empty. Give the least number, then a greater one.")
    return bounds


Bounds = Annotated[
    list[Annotated[float, Field(ge=-10 * FARTHEST, le=10 * FARTHEST)]],
    Field(min_length=4, max_length=4),
    AfterValidator(_in_order),
]  # left, right, bottom, top


@dataclass
class Plane:
    """Two features, one and the number to predict, or one alone on a number line."""

    axes: Sequence[str]
    bounds: Sequence[float]
    side: float
    rows: list[Spot]
    queries: list[Spot]
    is_fit: bool  # the upright axis is the label
    row_labels: Sequence[str]
    styles: list[Style]  # of the rows
    classes: list[tuple[str, Style]]  # that a new row may have
    handles: list[Spot] = field(default_factory=list)  # points among the options, such as where a method starts
    handles_field: tuple[str, str] | None = None  # the name and the label of that option
    colours: Sequence[str] | None = None
    layer: str = ""
    key: str = ""
    strip: tuple[float, float] | None = None  # for a number line: its height, and how far down its points lie


@dataclass
class Picture:
    table: Table
    plane: Plane | None = None
    still: str = ""  # the main figure, unless that is the plane
    answer: str = ""
    error: Refusal | None = None


def picture(form: Form, bounds: Sequence[float] | None = None, side: float = 260) -> Picture:
    """Bad input still leaves the data to be seen and mended. With no `bounds`, the plane is fitted to the data."""
    table, data = table_of(form)
    found = Picture(table, _plane(data, bounds, side) if data else None)
    try:
        worked = worked_of(form)
        figures = Figures(worked, laid_out=not found.plane)
        found.answer = figures.answer()
        if found.plane:
            _paint(found.plane, figures, worked.problem)
            _add_handles(found.plane, worked.problem)
        phrase, is_painted = guide_to(worked.problem.method).figure, bool(found.plane and found.plane.layer)
        if phrase or not is_painted:
            figures = Figures(worked, laid_out=True) if found.plane else figures
            found.still = (phrase and figures.showing(phrase)) or ("" if is_painted else figures.still())
    except InputError as error:
        found.error = refusal(error, form)
    return found


def _plane(data: Dataset, bounds: Sequence[float] | None, side: float) -> Plane | None:
    points, targets = [*data.rows, *data.queries], data.targets
    if len(points) > MOST_POINTS or len(data.label_names) > 1:
        return None
    if any(isinstance(cell, str) for point in points for cell in point.value):
        return None
    rows, queries = ([tuple(map(as_float, point.value)) for point in some] for some in (data.rows, data.queries))
    axes, is_fit = data.features, len(data.features) == 1 and bool(targets)
    if is_fit:
        axes, queries = (*axes, *data.label_names), []
        rows = [(x, as_float(y)) for (x,), (y,) in zip(rows, targets or ())]
    if len(axes) not in (1, 2) or not all(abs(entry) < FARTHEST for spot in rows + queries for entry in spot):
        return None
    classes = [] if is_fit or not data.label_names else _classes(data)
    styles: list[Style] = [classes.index(label) for label in data.labels] if classes else ["dot"] * len(rows)
    offered: list[tuple[str, Style]] = [(name, index) for index, name in enumerate(classes)]
    bounds = bounds or _fitted([(spot[0], spot[-1]) for spot in rows + queries], is_fit)
    strip = (STRIP_HEIGHT, STRIP_LEVEL) if len(axes) == 1 else None
    return Plane(axes, bounds, side, rows, queries, is_fit, data.labels, styles, offered, strip=strip)


def _classes(data: Dataset) -> list[str]:
    """At least two, so that an empty problem can be filled in by clicking."""
    for pair in (("Yes", "No"), ("1", "-1"), ("1", "0")):
        if set(data.classes) <= set(pair):
            return list(pair) if len(data.classes) < 2 else list(data.classes)
    return [*data.classes, "Other"][: max(2, len(data.classes))]


def _paint(plane: Plane, figures: Figures, problem: Problem) -> None:
    layer = figures.layer(plane.bounds, plane.side, plane.rows, plane.is_fit)
    plane.colours = figures.colours()
    if plane.classes and len(set(plane.row_labels)) > 1:
        plane.classes = [(name, figures.scenes.style_of(name)) for name, _ in plane.classes]
        plane.styles = [dict(plane.classes)[label] for label in plane.row_labels]
    if layer:
        plane.layer, plane.key = figures.svg(layer.drawing), figures.svg(layer.key)
        if not problem.data_kind.needs_label:  # the method may have grouped them
            plane.classes = [(name, "dot") for name, _ in plane.classes]
            plane.styles = [own if found is None else found for own, found in zip(plane.styles, layer.styles)]


def _add_handles(plane: Plane, problem: Problem) -> None:
    guide = guide_to(problem.method)
    if guide.handles and not (problem.data.mapping or problem.data.standardise):
        plane.handles = [tuple(map(as_float, spot)) for spot in getattr(problem.options, guide.handles) or ()]
        plane.handles_field = f"options.{guide.handles}", guide.label(guide.handles)


def _fitted(spots: Sequence[Spot], is_fit: bool) -> list[float]:
    """Round bounds with room to spare, and the origin if it is near. Two features of like spans get one scale."""
    if len(set(spots)) < 2:
        spots = [*spots, (0, 0), (9, 9)]
    ranges = [_with_origin(min(column), max(column)) for column in zip(*spots)]
    spans = [high - low or max(abs(low), 1) for low, high in ranges]
    if max(spans) < 4 * min(spans) and not is_fit:
        spans = [max(spans)] * 2
    bounds, are_whole = [], all(float(entry).is_integer() for spot in spots for entry in spot)
    for (low, high), span in zip(ranges, spans):
        unit = 10.0 ** math.floor(math.log10(span))
        unit *= next(share for share in (0.2, 0.5, 1, 2) if span <= 14 * share * unit)
        unit = max(unit, 1) if are_whole else unit
        units = math.ceil(round(span / unit, 9)) + 3 + 2 * (span <= unit)
        start = math.floor(((low + high) / unit - units + 1) / 2)
        bounds += [float(f"{end * unit:.12g}") for end in (start, start + units)]
    return bounds if bounds[0] < bounds[1] and bounds[2] < bounds[3] else [-FARTHEST, FARTHEST] * 2


def _with_origin(low: float, high: float) -> tuple[float, float]:
    return (min(low, 0), max(high, 0)) if min(abs(low), abs(high)) <= (high - low) / 2 else (low, high)
