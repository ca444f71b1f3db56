"""Versions of a convolution question: the same sizes with other numbers or, for sizes alone, other sizes."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Any

from tracer.authoring import Dice, Run
from tracer.authoring.options import read_number
from tracer.core.arrays import entries
from tracer.methods.convolution.layer import layer_of
from tracer.methods.convolution.options import ConvolutionOptions
from tracer.methods.shared.reading import flattened


def draw(dice: Dice, options: dict[str, Any]) -> None:
    if "input_size" in options:
        _draw_sizes(dice, options)
        return
    if "input" in options:
        numbers = flattened(options["input"])
        options["input"] = _filled(options["input"], (dice.like(numbers) for _ in numbers))
    if "kernel" in options:  # the same weights in other places, so that as many are 0 or 1
        weights = flattened(options["kernel"])
        fresh = dice.shuffled(weights) if len(set(weights)) > 1 else weights
        options["kernel"] = _filled(options["kernel"], iter(fresh))
    if biases := [bias for bias in flattened(options.get("bias", False)) if bias is not False and read_number(bias)]:
        span = [*biases, *(-2 * read_number(bias) for bias in biases)]
        options["bias"] = _filled(options["bias"], (dice.like(span) or dice.pick(biases) for _ in count()))


def _filled(like: Any, numbers: Iterator[Any]) -> Any:
    return [_filled(part, numbers) for part in like] if isinstance(like, list) else next(numbers)


def _draw_sizes(dice: Dice, options: dict[str, Any]) -> None:
    """The input grows or shrinks by whole strides, so that what divided evenly still does."""
    layer = layer_of(ConvolutionOptions(**options))
    slides = [slide for slide in (layer.sliding, layer.pooling) if slide]
    fewest = min(slides[-1].size) if layer.size[0] > 1 else slides[-1].size[1]
    steps = dice.between(-(fewest // 3), max(fewest // 2, 6)) or 1
    sides = [
        first.length + steps * math.prod(axis.stride for axis in (first, *later)) * (first.length > 1)
        for first, *later in zip(*slides)
    ]
    options["input_size"] = [*sides, layer.channels if layer.channels <= 3 else _about(dice, layer.channels)]
    if layer.filters > 1:
        options["filters"] = _about(dice, layer.filters)


def _about(dice: Dice, model: int) -> int:
    """As round a number, from half as many to twice as many."""
    unit = next(unit for unit in (8, 5, 2, 1) if model % unit == 0 and model >= 2 * unit)
    return unit * dice.between(max(model // unit // 2, 2), 2 * model // unit)


def flat_results(run: Run) -> Iterator[str]:
    """A map that is all one number can be guessed."""
    for id, value in run.items():
        name, numbers = id.rpartition(".")[2], list(entries(value))
        if name in ("output", "pooled") and len(set(numbers)) < min(len(numbers), 2):
            yield f"{id} is all one number"
        if name == "activated" and not any(numbers):
            yield f"{id} is all 0"
