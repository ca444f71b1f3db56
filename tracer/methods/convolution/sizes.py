"""What follows from sizes alone: those of the results, and how many numbers there are to learn."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracer.authoring import Event, Expr, Sheet, floor, given, number, product
from tracer.methods.convolution.layer import Layer, Slide

SIDES = ("height", "width")


@dataclass(frozen=True)
class LayerMeasured(Event):
    """Each pair is down, then across. A layer that only pools has no kernel, and one that doesn't has no pool."""

    size: tuple[int, int]
    channels: int
    filters: int
    has_bias: bool
    kernel: tuple[int, ...]
    stride: tuple[int, ...]
    padding: tuple[int, ...]
    extra: tuple[int, ...]  # zeros after the input, beyond the padding on each side
    dilation: tuple[int, ...]
    pool: tuple[int, ...]
    pool_stride: tuple[int, ...]


def work_out(sheet: Sheet, layer: Layer) -> None:
    lengths: Sequence[Expr] = [given(side, length) for side, length in zip(SIDES, layer.size)]
    if layer.sliding:
        lengths = _places(sheet, "output", layer.sliding, lengths, _window("kernel", layer.sliding), "stride")
    depth = given("filters", layer.filters) if layer.sliding else given("channels", layer.channels)
    sheet.let("output_channels", depth)
    if layer.pooling:
        _places(sheet, "pooled", layer.pooling, lengths, _window("pool", layer.pooling), "pool_stride")

    sheet.emit(
        LayerMeasured(
            layer.size,
            layer.channels,
            layer.filters,
            layer.has_bias,
            kernel=_pair(layer.sliding, "window"),
            stride=_pair(layer.sliding, "stride"),
            padding=_pair(layer.sliding, "padding"),
            extra=_pair(layer.sliding, "extra"),
            dilation=_pair(layer.sliding, "dilation"),
            pool=_pair(layer.pooling, "window"),
            pool_stride=_pair(layer.pooling, "stride"),
        )
    )


def parameter_count(layer: Layer) -> Expr:
    if not layer.sliding:
        return number(0)
    weights = product([*_window("kernel", layer.sliding), given("channels", layer.channels)])
    return (weights + 1 if layer.has_bias else weights) * given("filters", layer.filters)


def _window(name: str, slide: Slide) -> list[Expr]:
    return [given(f"{name}_{side}", axis.window) for side, axis in zip(SIDES, slide)]


def _pair(slide: Slide | None, field: str) -> tuple[int, ...]:
    return tuple(getattr(axis, field) for axis in slide or ())


def _places(
    sheet: Sheet, result: str, slide: Slide, lengths: Sequence[Expr], windows: Sequence[Expr], stride: str
) -> list[Expr]:
    """How often the window fits, down and across: once at the start, and once for each stride after that."""

    def setting(name: str, field: str, side: int) -> Expr:
        both = _pair(slide, field)
        is_one_number = both[0] == both[1] or slide.down.padded_length == 1
        return given(name, both[side]) if is_one_number else given(name, both)[side]

    counts: list[Expr] = []
    for side, (axis, length, window) in enumerate(zip(slide, lengths, windows)):
        room = length + 2 * setting("padding", "padding", side) if axis.padding else length
        room = room + axis.extra if axis.extra else room
        span = setting("dilation", "dilation", side) * (window - 1) + 1 if axis.dilation > 1 else window
        strides = floor((room - span) / setting(stride, "stride", side)) if axis.stride > 1 else room - span
        counts.append(sheet.let(f"{result}_{SIDES[side]}", strides + 1))
    if slide.down.unused or slide.across.unused:
        sheet.note("edge-unused", result=result, rows=slide.down.unused, columns=slide.across.unused)
    return counts
