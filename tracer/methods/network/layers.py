"""A layer of units, and the checks that a problem's layers fit together."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from tracer.authoring import Dataset, Expr, InputError, exp, maximum, number, option, sigmoid, tanh
from tracer.core.errors import counted, located
from tracer.core.expr import Named, step, where
from tracer.core.numbers import Rational, Scalar
from tracer.methods.network.options import LayerOptions, NetworkOptions


@dataclass(slots=True)
class Layer:
    number: int
    w: Named
    b: Named
    activation: str
    threshold: Scalar
    links: Expr | None
    bias_input: Named | None  # None for the usual 1, which isn't written
    is_augmented: bool = False  # the course writes its biases inside the matrix
    last_changes: dict[str, Named] = field(default_factory=dict)  # of "w" and "b", for momentum

    def net(self, inputs: Expr) -> Expr:
        return self.wired @ inputs + self.by_bias_input(self.b)

    @property
    def wired(self) -> Expr:
        """The weights, marked with their links so that missing ones aren't written. Those are 0 already."""
        return self.w if self.links is None else Expr("where", (self.w, self.links), self.w.value)

    def linked(self, weights: Expr) -> Expr:
        return weights if self.links is None else where(weights, self.links)

    def by_bias_input(self, factor: Expr) -> Expr:
        return factor if self.bias_input is None else factor * self.bias_input

    def activate(self, net: Expr) -> Expr:
        match self.activation:
            case "sigmoid":
                return sigmoid(net)
            case "tanh":
                return tanh(net)
            case "relu":
                return maximum(0, net)
            case "step":
                return step(net, self.threshold)
            case "softmax":
                powers = exp(shifted(net))
                return powers / powers.sum()
        return net

    def through_activation(self, gradient: Expr, net: Expr, out: Expr) -> Expr:
        """The chain rule's last factor: from the loss's derivative in `out` to its derivative in `net`."""
        match self.activation:
            case "sigmoid":
                return gradient * out * (1 - out)
            case "tanh":
                return gradient * (1 - out**2)
            case "relu":
                return gradient * step(net, 0)
            case "step":
                return gradient * 0
            case "softmax":
                return out * (gradient - out @ gradient)
        return gradient

    def slope_first(self, gradient: Expr, out: Expr) -> list[Expr]:
        """The same, as most work it on a calculator, where the order changes the rounding."""
        return [gradient * (out * (1 - out))] if self.activation == "sigmoid" else []


def shifted(net: Expr) -> Expr:
    """Softmax ignores a constant added to every sum, so sums whose powers would overflow are moved to end at 0."""
    return net - maximum(*net) if any(abs(entry) > 200 for entry in net.value) else net


def build_layers(data: Dataset, options: NetworkOptions) -> list[Layer]:
    random, inputs = Random(options.seed), len(data.features)
    layers = []
    for count, given in enumerate(options.layers, start=1):
        with located(option("layers"), f"layer {count}"):
            layers.append(replace(_layer(count, inputs, given, random), is_augmented=data.augmented))
        inputs = len(layers[-1].w)
    return layers


def _layer(count: int, inputs: int, given: LayerOptions, random: Random) -> Layer:
    units = len(given.w) if given.w else given.units
    if units is None or given.units not in (None, units):
        raise InputError("its size isn't clear. Give either `w`, with a row for each unit, or `units`.")
    if given.threshold and given.activation != "step":
        raise InputError('only a step has a threshold. Set activation = "step", or subtract the threshold from `b`.')
    if given.activation == "softmax" and units == 1:
        raise InputError('the softmax of one unit is always 1. Add units, or set activation = "sigmoid".')

    links = given.links or [[1] * inputs] * units
    _check_shape("links", links, units, inputs)
    w = given.w or [[_drawn(random) * link for link in row] for row in links]
    _check_shape("w", w, units, inputs)
    b = given.b if given.b is not None else [0 if given.w else _drawn(random) for _ in range(units)]
    if len(b) != units:
        raise InputError(f"`b` has {counted(len(b), 'number')} for {counted(units, 'unit')}. Give one for each unit.")
    if any(weight and not link for weights, row in zip(w, links) for weight, link in zip(weights, row)):
        raise InputError("`w` has a weight where `links` has no connection. Make that weight 0, or that link 1.")

    at = {"layer": count}
    return Layer(
        count,
        Named("w", tuple(map(tuple, w)), at),
        Named("b", tuple(b), at),
        given.activation,
        given.threshold,
        number(tuple(map(tuple, links))) if given.links else None,
        Named("bias_input", given.bias_input, at) if given.bias_input != 1 else None,
    )


def _check_shape(name: str, matrix: Sequence[Sequence[object]], units: int, inputs: int) -> None:
    if len(matrix) != units or any(len(row) != inputs for row in matrix):
        layer = f"{counted(units, 'unit')} fed by {counted(inputs, 'input')}"
        raise InputError(
            f"`{name}` doesn't fit {layer}. Give it {counted(units, 'row')} of {counted(inputs, 'number')}."
        )


def _drawn(random: Random) -> Rational:
    """One of ±0.1, …, ±0.5. Of Random's methods, only `random` is promised to give the same in every Python."""
    tenths = int(random.random() * 10) - 5
    return Rational(tenths + (tenths >= 0), 10)
