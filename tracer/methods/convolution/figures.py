"""The figures of a convolution: grids, with a window and the entry that it gives picked out."""

from collections.abc import Sequence
from itertools import zip_longest

from tracer.core.expr import Expr, Named
from tracer.methods.convolution import WindowRead
from tracer.render.figures.cells import Cells, Line
from tracer.render.page.view import Page


class Figures:
    def __init__(self, page: Page) -> None:
        self._page = page

    def can_draw(self, sources: Sequence[Expr]) -> bool:
        is_small = len(sources) <= 3 and len(sources[0]) <= 12 and len(sources[0][0]) <= 16
        return is_small and self._page.look.figures and self._page.medium != "text"

    def sliding(
        self,
        sources: Sequence[Named],
        kernels: Sequence[Expr],
        result: Expr,
        windows: Sequence[WindowRead],
        border: Sequence[int],
        builds: bool = False,
    ) -> list[Line]:
        """The first window is picked out. If it `builds`, each is in its turn, as the result fills up."""
        inputs = [self._grid(self._title(source, sources), source, border) for source in sources]
        grids = []
        for grid, kernel in zip_longest(inputs, kernels):
            grids.append(grid)
            if kernel is not None:
                grids.append(self._grid("Flipped kernel" if self._page.options.flip else "Kernel", kernel))
        output = self._grid("Output" if kernels else "Pooled", result)
        for count, window in enumerate(windows if builds else windows[:1]):
            span = "/".join(each.result.id for each in windows[count : count + 2]) if builds else None
            cell = (window.at["row"] - 1, window.at["column"] - 1)
            for grid in inputs:
                grid.pick(window.cells, step=span)
            output.pick([cell], step=span)
            if builds:
                output.reveal(cell, window.result.id)
        return Cells.lined_up([*grids, output])

    def _title(self, source: Named, among: Sequence[Named]) -> str:
        if among[1:]:
            return f"Channel {source.at['channel']}"
        return "Input" if source.name in ("input", "padded") else self._page.pen.lettered(source)

    def _grid(self, title: str, matrix: Expr, border: Sequence[int] = (0, 0, 0, 0)) -> Cells:
        return Cells(title, (map(self._page.pen.label, line) for line in matrix), border)
