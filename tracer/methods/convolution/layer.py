"""The layer that the options describe, checked, and the places that its windows take."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from tracer.authoring import InputError, option
from tracer.core.arrays import Matrix, Vector, shape
from tracer.core.errors import counted
from tracer.methods.convolution.options import ConvolutionOptions

MOST_READ = 60_000  # entries, by all windows together, which takes a few seconds

Cells: TypeAlias = tuple[tuple[int, int], ...]


class Axis(NamedTuple):
    """A window's way down the input, or across it."""

    length: int
    window: int
    stride: int = 1
    padding: int = 0
    dilation: int = 1
    extra: int = 0  # one more zero, after the input, where "same" needs an odd number of them

    @property
    def zeros(self) -> int:
        return 2 * self.padding + self.extra

    @property
    def padded_length(self) -> int:
        return self.length + self.zeros

    @property
    def span(self) -> int:
        return self.dilation * (self.window - 1) + 1

    @property
    def starts(self) -> range:
        return range(0, self.padded_length - self.span + 1, self.stride)

    @property
    def unused(self) -> int:
        """How many of the input's last rows or columns lie beyond the last window."""
        return max(self.length + self.padding - self.starts[-1] - self.span, 0)

    def reads(self, start: int) -> range:
        return range(start, start + self.span, self.dilation)


class Slide(NamedTuple):
    down: Axis
    across: Axis

    @property
    def size(self) -> tuple[int, int]:
        """Of the result."""
        return len(self.down.starts), len(self.across.starts)

    def windows(self) -> list[list[Cells]]:
        down, across = ([axis.reads(start) for start in axis.starts] for axis in self)
        return [[tuple((i, j) for i in rows for j in columns) for columns in across] for rows in down]

    def padded(self, image: Matrix) -> Matrix:
        side = (0,) * self.across.padding
        lines = [(*side, *line, *side, *(0,) * self.across.extra) for line in image]
        blank = [(0,) * len(lines[0])]
        return (*blank * self.down.padding, *lines, *blank * (self.down.padding + self.down.extra))


@dataclass(frozen=True)
class Layer:
    size: tuple[int, int]
    channels: int
    filters: int
    has_bias: bool
    sliding: Slide | None
    pooling: Slide | None
    # With sizes alone, there are none of these.
    images: tuple[Matrix, ...] = ()
    kernels: tuple[tuple[Matrix, ...], ...] = ()  # for each filter and channel
    biases: Vector = ()


def layer_of(options: ConvolutionOptions) -> Layer:
    _check_keys(options)
    images = _images(options.input) if options.input is not None else ()
    if images:
        channels, height, width = shape(images)
    else:
        height, width = _both(options.input_size)
        channels = options.input_size[2] if options.input_size[2:] else 1
    kernels = _kernels(options, channels) if options.kernel is not None else ()
    window = shape(kernels)[2:] if kernels else options.kernel_size and _both(options.kernel_size, height)
    sliding = _sliding((height, width), window, options) if window else None
    pooling = _pooling(sliding.size if sliding else (height, width), options) if options.pool != "none" else None

    filters = len(kernels) or options.filters or 1
    biases = _biases(options.bias, filters) if images else ()
    has_bias = bool(biases) if images else options.bias is not False
    layer = Layer((height, width), channels, filters, has_bias, sliding, pooling, images, kernels, biases)
    if images and (read := _entries_read(layer)) > MOST_READ:
        fault = f"the windows read {read:,} entries in all, and the limit is {MOST_READ:,}."
        raise InputError(f"{fault} Use a smaller input, or give `input_size` for the sizes alone.", option("input"))
    return layer


def _check_keys(options: ConvolutionOptions) -> None:
    """A key that would have no effect is more likely a slip than a wish."""

    def refuse(fault: str, *names: str) -> None:
        for name in names:
            if getattr(options, name) not in (None, "none") and getattr(options, name) is not False:
                raise InputError(fault, option(name))

    if options.input is not None:
        refuse("this is for sizes alone, and `input` has numbers. Remove one of the two.", *_SIZE_KEYS)
    elif options.input_size is None:
        raise InputError("there is no input. Give `input`, or `input_size` for the sizes alone.", "[options]")
    else:
        refuse("`input_size` has no numbers to work on. Give `input`, or only sizes.", "kernel", "flip", "activation")
    if options.pool == "none":
        refuse('nothing is pooled. Set `pool` to "max" or "mean", or remove this.', "pool_size", "pool_stride")
    if options.kernel is None and options.kernel_size is None:
        kernel = "kernel_size" if options.input is None else "kernel"
        if options.pool == "none":
            raise InputError(f"there is nothing to do. Give a `{kernel}`, or set `pool`.", "[options]")
        refuse("this is the kernel's, and there is none. For pooling, use `pool_stride`.", "stride")
        refuse(f"this needs a `{kernel}`. Give one, or remove this.", *_KERNEL_KEYS)


_SIZE_KEYS = ("input_size", "kernel_size", "filters")
_KERNEL_KEYS = ("bias", "padding", "dilation", "flip", "activation", "filters")


def _both(sizes: tuple[int, ...], height: int = 0, for_a_signal: int = 1) -> tuple[int, int]:
    """One number serves down and across, but a signal has no down."""
    return (sizes[0], sizes[1]) if sizes[1:] else (for_a_signal if height == 1 else sizes[0], sizes[0])


def _images(typed: Any) -> tuple[Matrix, ...]:
    if not 1 <= (depth := len(shape(typed))) <= 3:
        raise InputError(
            "this isn't a matrix, or one for each channel. Write one as [[1, 2], [3, 4]].", option("input")
        )
    images: tuple[Matrix, ...] = _wrapped(typed, 3 - depth)
    return images


def _wrapped(value: Any, times: int) -> Any:
    return _wrapped((value,), times - 1) if times else value


def _kernels(options: ConvolutionOptions, channels: int) -> tuple[tuple[Matrix, ...], ...]:
    """On one channel, a list of matrices can only be several filters."""
    if not 1 <= (depth := len(shape(options.kernel))) <= 4:
        raise InputError(
            "this is no list, matrix or list of them. Write a matrix as [[1, 2], [3, 4]].", option("kernel")
        )
    kernels: tuple[tuple[Matrix, ...], ...] = _wrapped(options.kernel, 4 - depth)
    if depth == 3 and channels == 1:
        kernels = tuple(zip(options.kernel))
    if (given := len(kernels[0])) != channels:
        fault = f"the input has {counted(channels, 'channel')}, but a filter has {given}."
        raise InputError(f"{fault} Give each filter one matrix for each channel.", option("kernel"))
    return kernels


def _biases(typed: Any, filters: int) -> Vector:
    if typed is None or typed is False:
        return ()
    if typed is True or shape(typed) not in ((), (filters,)):
        each = f", or a list of {filters}, one for each filter" if filters > 1 else ""
        raise InputError(f"this doesn't fit {counted(filters, 'filter')}. Give one number{each}.", option("bias"))
    return typed if shape(typed) else (typed,) * filters


def _sliding(size: tuple[int, int], window: tuple[int, ...], options: ConvolutionOptions) -> Slide:
    strides, dilations = (_both(each or (1,), size[0]) for each in (options.stride, options.dilation))
    axes = [Axis(n, k, s, 0, d) for n, k, s, d in zip(size, window, strides, dilations)]
    zeros = _zeros(axes, options.padding)
    slide = Slide(*(axis._replace(padding=n // 2, extra=n % 2) for axis, n in zip(axes, zeros)))
    if not all(slide.size):
        spans = " × ".join(str(axis.span) for axis in slide)
        room = " × ".join(str(axis.padded_length) for axis in slide)
        kernel = f"{'dilated, ' * (max(dilations) > 1)}the kernel is {spans}"
        fault = f"{kernel}, which doesn't fit in the {'padded ' * any(a.padding for a in slide)}input of {room}."
        name = "kernel_size" if options.kernel is None else "kernel"
        raise InputError(f"{fault} Use a smaller kernel, or more `padding`.", option(name))
    return slide


def _zeros(axes: list[Axis], padding: Any) -> list[int]:
    """How many each axis gets, at both ends together."""
    match padding:
        case None | "valid":
            return [0, 0]
        case "same":  # as few as let the window start at every stride along the input
            return [max(axis.span - 1 - (axis.length - 1) % axis.stride, 0) for axis in axes]
        case "half":
            return [2 * (axis.span // 2) for axis in axes]
        case "full":
            return [2 * (axis.span - 1) for axis in axes]
    return [2 * each for each in _both(padding, axes[0].length, for_a_signal=0)]


def _pooling(size: tuple[int, int], options: ConvolutionOptions) -> Slide:
    window = _both(options.pool_size or (2,), size[0])
    slide = Slide(*map(Axis, size, window, _both(options.pool_stride, size[0]) if options.pool_stride else window))
    if not all(slide.size):
        fault = "the window is {} × {}, which doesn't fit in the {} × {} entries to pool.".format(*window, *size)
        raise InputError(f"{fault} Use a smaller one.", option("pool_size"))
    return slide


def _entries_read(layer: Layer) -> int:
    """The padded input is counted too, since it is written out."""

    def read(slide: Slide | None) -> int:
        windows = math.prod(len(axis.starts) * axis.window for axis in slide) if slide else 0
        return max(windows, math.prod(axis.padded_length for axis in slide or ()))

    maps = layer.filters if layer.sliding else layer.channels
    return layer.filters * layer.channels * read(layer.sliding) + maps * read(layer.pooling)
