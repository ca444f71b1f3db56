"""The step against the gradient, with any momentum and weight decay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tracer.authoring import Expr, Sheet, given, stack, total
from tracer.core.expr import Named
from tracer.methods.network.layers import Layer
from tracer.methods.network.options import NetworkOptions
from tracer.methods.shared.linear.training import WeightUpdated


@dataclass(slots=True)
class Slope:
    uphill: Named  # the error's derivative
    downhill: Expr | None = None  # minus that, where the update is written with it


Gradient: TypeAlias = Mapping[str, Slope]  # in "w" and, unless the biases are fixed, in "b"


def descend(sheet: Sheet, layers: Sequence[Layer], gradients: Sequence[Gradient], options: NetworkOptions) -> None:
    for layer, gradient in zip(layers, gradients):
        with sheet.at(layer=layer.number):
            layer.w = sheet.let("w", _moved(sheet, layer, layer.w, gradient["w"], options))
            b = _moved(sheet, layer, layer.b, gradient["b"], options) if "b" in gradient else layer.b
            layer.b = sheet.let("b", b)
            _join(sheet, layer, is_asked=layer.is_augmented)
            if sheet.is_heard:
                sheet.emit(WeightUpdated(layer.w, layer.b))


def _moved(sheet: Sheet, layer: Layer, old: Named, slope: Slope, options: NetworkOptions) -> Expr:
    rate, uphill, downhill = Named("rate", options.rate), slope.uphill, slope.downhill
    decay = given("weight_decay", options.weight_decay) * old if options.weight_decay and old.name == "w" else None
    climb = uphill if decay is None else uphill + decay
    if not options.names_changes:
        return old - rate * climb

    change = -rate * climb if downhill is None else rate * (downhill if decay is None else downhill - decay)
    if options.momentum and old.name in layer.last_changes:
        change += given("momentum", options.momentum) * layer.last_changes[old.name]
    layer.last_changes[old.name] = sheet.let(f"change_{old.name}", change)
    return old + layer.last_changes[old.name]


def added_up(gradients: Sequence[Gradient]) -> Gradient:
    """Some rows' gradients as one, without their working."""
    parts = {name: [gradient[name].uphill for gradient in gradients] for name in gradients[0]}
    return {
        name: Slope(Named(f"grad_{name}", total(each).value, drifted=any(part.drifted for part in each)))
        for name, each in parts.items()
    }


def mean_gradient(sheet: Sheet, layer: Layer, gradients: Sequence[Gradient], rows: int) -> Gradient:
    with sheet.at(layer=layer.number):
        means = {name: total(gradient[name].uphill for gradient in gradients) / rows for name in gradients[0]}
        return {name: Slope(sheet.let(f"grad_{name}", each)) for name, each in means.items()}


def keep_weights(sheet: Sheet, layers: Sequence[Layer]) -> None:
    for layer in layers:
        with sheet.at(layer=layer.number):
            layer.w, layer.b = sheet.keep(w=layer.w, b=layer.b)
            _join(sheet, layer)


def _join(sheet: Sheet, layer: Layer, is_asked: bool = False) -> None:
    """A student may give a layer as one matrix, whose first column holds the biases."""
    if is_asked or sheet.wants("weights"):
        together = stack(stack([b, *w]) for b, w in zip(layer.b, layer.w))
        if (both := sheet.let("weights", together)) != together:
            layer.w = Named("w", tuple(line[1:] for line in both.value), both.at, drifted=True)
            layer.b = Named("b", tuple(line[0] for line in both.value), both.at, drifted=True)
