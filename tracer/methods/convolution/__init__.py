"""A convolutional layer: slide each filter over the input and add up the products; then pool."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tracer.authoring import Caveat, Data, Dataset, Event, Expr, Sheet, maximum, mean, method, stack, total
from tracer.core.expr import Named, Place
from tracer.methods.convolution import sizes, versions
from tracer.methods.convolution.layer import Cells, Layer, Slide, layer_of
from tracer.methods.convolution.mistakes import mistakes
from tracer.methods.convolution.options import ConvolutionOptions
from tracer.methods.convolution.values import VALUES, asked


class Filter(NamedTuple):
    at: Place
    kernels: tuple[Named, ...]  # one for each channel
    biases: tuple[Named, ...]  # one, or none
    slide: Slide


@dataclass(frozen=True)
class NumbersGiven(Event):
    inputs: tuple[Expr, ...]
    filters: tuple[tuple[Expr, ...], ...]  # each one's kernels, and then any bias


@dataclass(frozen=True)
class WindowRead(Event):
    cells: Cells  # the rows and columns that it covers, from 0, with the padding counted
    result: Named
    terms: tuple[Expr, ...]  # with several channels: the sum of each, and then any bias


@dataclass(frozen=True)
class FilterApplied(Event):
    inputs: tuple[Expr, ...]  # for each channel, padded
    kernels: tuple[Expr, ...]  # as they are laid on those
    output: Expr


@dataclass(frozen=True)
class MapPooled(Event):
    source: Expr
    pooled: Expr


@method(
    "convolution",
    summary="Convolution and pooling: the output, its size, and the parameter count",
    data=Data.NONE,
    options=ConvolutionOptions,
    values=VALUES,
    ask=asked,
    notes=[Caveat("edge-unused", is_a="outcome"), Caveat("nothing-negative", is_a="outcome")],
    mistakes=mistakes,
    degenerate=versions.flat_results,
    draw=versions.draw,
)
def convolution(sheet: Sheet, _: Dataset, options: ConvolutionOptions) -> None:
    layer = layer_of(options)
    sizes.work_out(sheet, layer)
    inputs, filters = name_givens(sheet, layer)

    for each in filters:
        with sheet.at(**each.at):
            output = convolve(sheet, inputs, each, options.flip)
            if options.activation == "relu":
                output = rectify(sheet, output)
            if layer.pooling:
                pool(sheet, output, layer.pooling, options.pool)
    if layer.pooling and not filters:
        for image in inputs:
            with sheet.at(**image.at):
                pool(sheet, image, layer.pooling, options.pool)
    sheet.let("parameters", sizes.parameter_count(layer))


def name_givens(sheet: Sheet, layer: Layer) -> tuple[list[Named], list[Filter]]:
    inputs = [Named("input", image, _place("channel", c, layer.images)) for c, image in enumerate(layer.images)]
    filters = []
    for f, matrices in enumerate(layer.kernels):
        assert layer.sliding, "a kernel slides"
        at = _place("filter", f, layer.kernels)
        kernels = tuple(Named("kernel", matrix, {**at, **x.at}) for matrix, x in zip(matrices, inputs))
        biases = tuple(Named("bias", bias, at) for bias in layer.biases[f : f + 1])
        filters.append(Filter(at, kernels, biases, layer.sliding))
    sheet.emit(NumbersGiven(tuple(inputs), tuple(each.kernels + each.biases for each in filters)))
    return inputs, filters


def convolve(sheet: Sheet, inputs: Sequence[Named], filter: Filter, flip: bool) -> Named:
    slide, kernels = filter.slide, filter.kernels
    if slide.down.zeros or slide.across.zeros:
        inputs = [Named("padded", slide.padded(x.value), x.at) for x in inputs]
    if flip:
        kernels = tuple(Named("flipped", tuple(line[::-1] for line in k.value[::-1]), k.at) for k in kernels)
    weights = [[weight for line in kernel for weight in line] for kernel in kernels]

    def weighted_sum(cells: Cells) -> Expr:
        sums = [total(x[i][j] * k for (i, j), k in zip(cells, kernel)) for x, kernel in zip(inputs, weights)]
        return total([*sums, *filter.biases])

    output = sheet.let("output", _slid(sheet, "entry", slide, weighted_sum))
    sheet.emit(FilterApplied(tuple(inputs), kernels, output))
    return output


def rectify(sheet: Sheet, output: Named) -> Named:
    if (kept := maximum(0, output)) == output:
        sheet.note("nothing-negative")
    return sheet.let("activated", kept)


def pool(sheet: Sheet, source: Named, slide: Slide, how: str) -> None:
    def summary(cells: Cells) -> Expr:
        window = [source[i][j] for i, j in cells]
        return window[0] if len(window) == 1 else maximum(*window) if how == "max" else mean(window)

    sheet.emit(MapPooled(source, sheet.let("pooled", _slid(sheet, "pool", slide, summary))))


def _slid(sheet: Sheet, name: str, slide: Slide, read: Callable[[Cells], Expr]) -> Expr:
    """A matrix with an entry for each place at which the window fits."""
    lines = []
    for row, windows in enumerate(slide.windows(), start=1):
        line = []
        for column, cells in enumerate(windows, start=1):
            with sheet.at(row=row, column=column):
                line.append(sheet.let(name, working := read(cells)))
                sheet.emit(WindowRead(cells, line[-1], working.args))
        lines.append(stack(line))
    return stack(lines)


def _place(name: str, index: int, among: Sequence[object]) -> dict[str, int]:
    """The only filter, or the only channel, needs no number."""
    return {name: index + 1} if among[1:] else {}
