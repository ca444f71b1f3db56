"""What a convolution's page shows: which windows are written out, and how the matrices are arranged."""

from collections.abc import Sequence
from operator import add

from tracer.authoring import Expr, given, total
from tracer.core.expr import Named
from tracer.methods.convolution import FilterApplied, MapPooled, NumbersGiven, WindowRead
from tracer.methods.convolution.figures import Figures
from tracer.methods.convolution.sizes import SIDES, LayerMeasured
from tracer.render.page.view import Page

MOST_COLUMNS = 12  # of matrices that share a line with others of another size
MOST_MAPS = 12


class View:
    def __init__(self, page: Page) -> None:
        self._page = page
        [self.layer], [self.numbers] = page.events(LayerMeasured), page.events(NumbersGiven)
        layer = self.layer
        self.filtered, self.pooled = page.events(FilterApplied), page.events(MapPooled)
        self.worked_filters = self.filtered[: page.detail.worked + 1]
        self.has_numbers = page.options.input is not None
        self.is_signal = layer.size[0] == 1 and not any(layer.padding[:1] + layer.extra[:1])
        self.is_padded, self.is_uneven = any(layer.padding + layer.extra), any(layer.extra)
        self.is_dilated = max(layer.dilation, default=1) > 1
        self.border = (*layer.padding, *map(add, layer.padding, layer.extra))  # above, left, below and right
        self.sums_by_channel = 1 < layer.channels <= 4
        self.last = "pooled" if layer.pool else "activated" if page.options.activation == "relu" else "output"
        self.figures = Figures(page)

        kernel_width = layer.kernel[1] if layer.kernel else 0
        self.givens_fit_a_line = layer.channels == layer.filters == 1 and layer.size[1] + kernel_width <= MOST_COLUMNS
        self.filter_fits_a_line = layer.channels * (kernel_width + 1) <= MOST_COLUMNS
        self.maps_left_out = max(len(self.filtered or self.pooled) - MOST_MAPS, 0)

    def setting(self, name: str) -> list[Named]:
        """A stride or the like: one number, or one down and one across."""
        down, across = getattr(self.layer, name)
        return [given(name, across)] if self.is_signal or down == across else list(given(name, (down, across)))

    def lengths(self, result: str) -> list[Named]:
        return [self._page.v[f"{result}_{side}"] for side in (SIDES[1:] if self.is_signal else SIDES)]

    def shape(self, result: str) -> str:
        channels = self._page.v["output_channels"]
        lengths = [*self.lengths(result), *([channels] if channels > 1 or not self.has_numbers else [])]
        return " × ".join(str(length.value) for length in lengths)

    def maps(self, name: str) -> list[Named]:
        """Each filter's result of this name or, with pooling alone, each channel's."""
        return [self._page.at(e)[name] for e in (self.filtered or self.pooled)[:MOST_MAPS]]

    @staticmethod
    def side_by_side(matrices: Sequence[Expr]) -> int:
        return max(15 // (len(matrices[0][0]) + 1), 1)

    def windows(self, e: FilterApplied | MapPooled) -> list[WindowRead]:
        name = "entry" if isinstance(e, FilterApplied) else "pool"
        return [window for window in self._page.events(WindowRead, **e.at) if window.result.name == name]

    def worked(self, windows: list[WindowRead], is_first: bool = True) -> list[WindowRead]:
        if is_first and not self._page.brief and len(windows) <= 4 and self.layer.channels == 1:
            return windows
        return windows[: self._page.detail.worked if is_first else 1]

    def sums(self, window: WindowRead) -> list[tuple[Named, Expr | None]]:
        """The lines of a window's sum, with any working that isn't the recorded one. Each of a few channels has one."""
        if not self.sums_by_channel:
            return [(window.result, None)]
        terms, biases = window.terms[: self.layer.channels], window.terms[self.layer.channels :]
        cell = {"row": window.at["row"], "column": window.at["column"]}
        sums = [Named("sum", term.value, {**cell, "channel": c}) for c, term in enumerate(terms, start=1)]
        return [*zip(sums, terms), (window.result, total([*sums, *biases]))]
