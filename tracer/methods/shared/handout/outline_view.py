"""The tables of an outline's repeated work."""

from collections.abc import Callable
from typing import cast

from tracer.core.expr import Named, Place
from tracer.render.page.grammar import sentence
from tracer.render.page.outline import Line, Table
from tracer.render.page.view import Page, Written


class View:
    def __init__(self, page: Page) -> None:
        self._page = page

    def head(self, table: Table) -> list[Written | str]:
        return [*map(_in_words, table.places), *map(self._heading, table.columns)]

    def _heading(self, column: Line) -> Written | str:
        name, notation, pen = column.result.name, self._page.notation, self._page.pen
        if column.declared.symbol:
            letters = cast(Place, notation.anywhere(column.result.at))  # in place of counts
            return pen.symbol(Named(name, 0, letters))
        return pen.symbol(Named(name, 0)) if notation.knows(name) else _in_words(name)

    def cells(self, table: Table, row: tuple[Place, dict[str, Line]], decision: Callable[[Line], str]) -> list[object]:
        """Which turn it is, by name where it has one, and then its values. `decision` words one that is no number."""
        at, lines = row
        named = self._page.problem.names(next(iter(lines.values())).result.at)
        cells: list[object] = [named.get(place, count) for place, count in at.items()]
        for column in table.columns:
            line = lines.get(column.result.name)
            cells.append("" if line is None else line.result if line.declared.kind.is_calculated else decision(line))
        return cells


def _in_words(name: str) -> str:
    return sentence(name.replace("_", " "))
