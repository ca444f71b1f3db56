"""Finds the problems of a handout that share their data, so that their boundaries can be shown together."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

from tracer.core.arrays import Quantity, Vector, identity, subtract
from tracer.core.expr import Expr, Named, substitute
from tracer.render.figures import Plot
from tracer.render.figures.grids import grid_function, maps_of
from tracer.render.page.view import Page
from tracer.render.page.walkthrough import Worked


@dataclass(frozen=True)
class Entry:
    number: int
    title: str
    rows: int
    errors: int | None
    w: Named | None  # None unless the score is linear in the features as given
    b: Named | None
    function: Callable[..., Any]


@dataclass(frozen=True)
class Comparison:
    host: Worked  # the problem that has all the rows
    entries: list[Entry]
    added: list[int]  # the host's rows that some other problem lacks


class ComparisonView:
    """What is the same for all the problems is said once, and gets no column."""

    def __init__(self, page: Page, comparison: Comparison) -> None:
        self._page, data = page, page.data
        self.entries, self.added = comparison.entries, comparison.added
        self.is_regression = data.targets is not None
        self.sizes_differ = len({entry.rows for entry in self.entries}) > 1
        self.errors_differ = len({entry.errors for entry in self.entries}) > 1 and not self.is_regression
        self.common_errors = None if self.errors_differ or self.is_regression else self.entries[0].errors
        self.has_equations = any(entry.w is not None for entry in self.entries)
        self.is_drawable = page.scenes.drawable("input") and (not self.is_regression or len(data.features) == 1)
        page.scenes.distinguish([] if self.is_regression else [*filter(None, (data.positive, data.negative))])

    def columns(self, problem: object, rows: object, equation: object, errors: object) -> list[object]:
        """Those of the cells that the table has a column for."""
        shown = [True, self.sizes_differ, self.has_equations, self.errors_differ]
        return list(compress([problem, rows, equation, errors], shown))

    def figure(self, problem: str, added_row: str) -> Plot:
        """The arguments are the legend's words."""
        scenes = self._page.scenes
        plot = scenes.responses() if self.is_regression else scenes.scatter("input", queries=False, numbered=False)
        assert isinstance(plot, Plot), "only a plane or a line is drawn"
        for style, entry in enumerate(self.entries):
            name = f"{problem} {entry.number}"
            if self.is_regression:
                plot.curve(scenes.along_rows(entry.function), style, legend=name)
            elif entry.w is None or entry.b is None:
                plot.contour(entry.function, style=style, legend=name)
            else:
                plot.line(entry.w, entry.b, style, legend=name)
                plot.include_line(entry.w, entry.b)
        for row in () if self.is_regression else self.added:
            plot.ring(self._page.rows[row - 1].input, added_row)
        return plot


def comparisons(problems: Sequence[Worked], titles: Sequence[str]) -> Iterator[Comparison]:
    """One for each group in which every problem's rows are among those of the largest."""
    waiting = [i for i, worked in enumerate(problems) if _rows(worked) and worked.record.model]
    while waiting:
        host = problems[max(waiting, key=lambda i: len(problems[i].problem.data.rows))]
        group = [i for i in waiting if _is_part_of(problems[i], host)]
        waiting = [i for i in waiting if i not in group]
        if len(group) > 1:
            common = set.intersection(*(set(_rows(problems[i])) for i in group))
            added = [count for count, row in enumerate(_rows(host), start=1) if row not in common]
            yield Comparison(host, [_entry(i + 1, titles[i], problems[i]) for i in group], added)


def _rows(worked: Worked) -> list[object]:
    data = worked.problem.data
    return [(x.value, label) for x, label in zip(data.rows, data.labels)]


def _is_part_of(part: Worked, whole: Worked) -> bool:
    return part.problem.data.positive == whole.problem.data.positive and Counter(_rows(part)) <= Counter(_rows(whole))


def _entry(number: int, title: str, worked: Worked) -> Entry:
    record, data = worked.record, worked.problem.data
    assert record.model is not None, "only problems with a model are compared"
    (formula, errors, is_linear), maps = record.model, maps_of(record)
    w, b = _coefficients(formula, maps, len(data.features)) if is_linear and not data.mapping else (None, None)
    return Entry(number, title, len(data.rows), errors, w, b, grid_function(formula, maps))


def _coefficients(formula: Expr, maps: Sequence[Expr], size: int) -> tuple[Named, Named]:
    """A linear score's weights and bias in the features as given, read off at the origin and at each unit point."""

    def at(point: Vector) -> Quantity:
        x: Expr = Named("x", point)
        for stage in [*maps, formula]:
            x = substitute(stage, x)
        return x.value

    drifted = any(isinstance(leaf, Named) and leaf.drifted for part in [*maps, formula] for leaf in part.leaves())
    constant = at((0,) * size)
    slopes = tuple(subtract(at(unit), constant) for unit in identity(size))
    return Named("coefficients", slopes, drifted=drifted), Named("constant", constant, drifted=drifted)
