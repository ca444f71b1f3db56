"""A grid of labelled squares, such as the pixels of an image, in which blocks can be picked out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from tracer.render.figures.drawing import Drawing, Fill, Shape, Stroke, Text
from tracer.render.figures.geometry import Box
from tracer.render.figures.lettering import LINE_HEIGHT, text_width

_SIDE = 17  # of a square, in points
_MARGIN = 3
_GAP = 10
_HEADING = LINE_HEIGHT + 2 * _MARGIN
_WIDEST = 440

Cell = Sequence[int]  # its row and its column, from 0


class Cells:
    def __init__(self, title: str, texts: Iterable[Iterable[str]], border: Sequence[int] = (0, 0, 0, 0)) -> None:
        """So many lines above, on the left, below and on the right are a `border`, which is greyed."""
        self._title, self._texts, self._border = title, [list(line) for line in texts], border
        self._rows, self._columns = len(self._texts), len(self._texts[0])
        self._across = max(_SIDE, *(text_width(text) + 6 for line in self._texts for text in line))
        self.width = max(self._columns * self._across, text_width(title)) + 2 * _MARGIN
        self.height = _HEADING + self._rows * _SIDE + _MARGIN
        self._corner = 0j
        self._steps: dict[tuple[int, ...], str] = {}
        self._picked: list[tuple[Sequence[Cell], str | None]] = []

    def reveal(self, cell: Cell, step: str) -> None:
        """A cell's text appears with this value."""
        self._steps[tuple(cell)] = step

    def pick(self, cells: Sequence[Cell], *, step: str | None = None) -> None:
        """Tint some cells, and frame the block that spans them."""
        self._picked.append((cells, step))

    @staticmethod
    def lined_up(grids: Iterable["Cells"]) -> list["Line"]:
        """Grids side by side, so that they share one scale, in as many lines as the page needs."""
        lines: list[list[Cells]] = [[]]
        for grid in grids:
            if lines[-1] and sum(each.width + _GAP for each in lines[-1]) + grid.width > _WIDEST:
                lines.append([])
            lines[-1].append(grid)
        return list(map(Line, lines))

    def shapes(self, left: float) -> list[Shape]:
        self._corner = complex(left + (self.width - self._columns * self._across) / 2, _HEADING)
        cells = [(i, j) for i in range(self._rows) for j in range(self._columns)]
        border = [self._outline(cell, cell) for cell in cells if self._is_border(*cell)]
        return [
            Text(complex(left + self.width / 2, _HEADING / 2), self._title, "title"),
            *([Fill(border, "sheet")] if border else []),
            Stroke(list(self._rules()), "frame"),
            *(shape for block, step in self._picked for shape in self._block(block, step)),
            *(Text(self._at(i + 0.5, j + 0.5), self._texts[i][j], step=self._steps.get((i, j))) for i, j in cells),
        ]

    def _block(self, cells: Sequence[Cell], step: str | None) -> list[Shape]:
        rows, columns = zip(*cells)
        frame = self._outline((min(rows), min(columns)), (max(rows), max(columns)))
        tint = Fill([self._outline(cell, cell) for cell in cells], "band", step)
        return [tint, Stroke([[*frame, *frame[:2]]], "bold", step)]

    def _rules(self) -> Iterator[list[complex]]:
        yield from ([self._at(i, 0), self._at(i, self._columns)] for i in range(self._rows + 1))
        yield from ([self._at(0, j), self._at(self._rows, j)] for j in range(self._columns + 1))

    def _is_border(self, i: int, j: int) -> bool:
        above, left, below, right = self._border
        return not (above <= i < self._rows - below and left <= j < self._columns - right)

    def _outline(self, first: Cell, last: Cell) -> Sequence[complex]:
        start, end = self._at(*first), self._at(last[0] + 1, last[1] + 1)
        return Box(start.real, start.imag, end.real, end.imag).corners

    def _at(self, row: float, column: float) -> complex:
        return self._corner + complex(column * self._across, row * _SIDE)


class Line(NamedTuple):
    grids: Sequence[Cells]

    def draw(self) -> Drawing:
        *lefts, end = accumulate((grid.width + _GAP for grid in self.grids), initial=0.0)
        shapes = [shape for grid, left in zip(self.grids, lefts) for shape in grid.shapes(left)]
        return Drawing(end - _GAP, max(grid.height for grid in self.grids), shapes, min(1, _WIDEST / (end - _GAP)))
