"""A grid of labelled squares, such as the pixels of an image, in which blocks can be picked out."""

from collections.abc import Iterable, Iterator, Sequence

from tracer.render.figures.drawing import Drawing, Fill, Shape, Stroke, Text
from tracer.render.figures.geometry import Box
from tracer.render.figures.lettering import LINE_HEIGHT, text_width

_SIDE = 16  # of a square, in points
_MARGIN = 3
_WIDEST = 440

Cell = Sequence[int]  # its row and its column, from 0


class Cells:
    def __init__(self, title: str, texts: Iterable[Iterable[str]], border: Sequence[int] = (0, 0)) -> None:
        """So many rows at the top and bottom, and columns at each side, are a `border`, which is greyed."""
        self._title, self._texts, self._border = title, [list(line) for line in texts], border
        self._rows, self._columns = len(self._texts), len(self._texts[0])
        self._across = max(_SIDE, *(text_width(text) + 6 for line in self._texts for text in line))
        self._width = max(self._columns * self._across, text_width(title)) + 2 * _MARGIN
        self._corner = complex((self._width - self._columns * self._across) / 2, LINE_HEIGHT + 2 * _MARGIN)
        self._steps: dict[tuple[int, ...], str] = {}
        self._picked: list[Shape] = []

    def reveal(self, cell: Cell, step: str) -> None:
        """A cell's text appears with this value."""
        self._steps[tuple(cell)] = step

    def pick(self, cells: Sequence[Cell], *, step: str | None = None) -> None:
        """Tint some cells, and frame the block that spans them."""
        rows, columns = zip(*cells)
        frame = self._outline((min(rows), min(columns)), (max(rows), max(columns)))
        tint = Fill([self._outline(cell, cell) for cell in cells], "band", step)
        self._picked += [tint, Stroke([[*frame, *frame[:2]]], "bold", step)]

    def draw(self) -> Drawing:
        cells = [(i, j) for i in range(self._rows) for j in range(self._columns)]
        border = [self._outline(cell, cell) for cell in cells if self._is_border(*cell)]
        shapes = [
            Text(complex(self._width / 2, _MARGIN + LINE_HEIGHT / 2), self._title, "title"),
            *([Fill(border, "sheet")] if border else []),
            Stroke(list(self._rules()), "frame"),
            *self._picked,
            *(Text(self._at(i + 0.5, j + 0.5), self._texts[i][j], step=self._steps.get((i, j))) for i, j in cells),
        ]
        return Drawing(self._width, self._at(self._rows, 0).imag + _MARGIN, shapes, min(1, _WIDEST / self._width))

    def _rules(self) -> Iterator[list[complex]]:
        yield from ([self._at(i, 0), self._at(i, self._columns)] for i in range(self._rows + 1))
        yield from ([self._at(0, j), self._at(self._rows, j)] for j in range(self._columns + 1))

    def _is_border(self, i: int, j: int) -> bool:
        above, beside = self._border
        return not (above <= i < self._rows - above and beside <= j < self._columns - beside)

    def _outline(self, first: Cell, last: Cell) -> Sequence[complex]:
        start, end = self._at(*first), self._at(last[0] + 1, last[1] + 1)
        return Box(start.real, start.imag, end.real, end.imag).corners

    def _at(self, row: float, column: float) -> complex:
        return self._corner + complex(column * self._across, row * _SIDE)
