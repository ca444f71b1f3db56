"""Forward through the layers, the error back through them, and a step against the gradient."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tracer.authoring import Event, Expr, Sheet, mean, number, outer
from tracer.core.expr import Named
from tracer.methods.network import losses
from tracer.methods.network.descent import Gradient, Slope, added_up, descend, keep_weights, mean_gradient
from tracer.methods.network.layers import Layer
from tracer.methods.network.options import NetworkOptions
from tracer.methods.shared.linear.training import check_work

MOST_WEIGHTS_KEPT = 100_000  # in all the recorded visits together
FEWEST_VISITS_KEPT = 3  # a handout may write out so many
MOST_GRADIENTS_HELD = 30  # in a batch whose visits are no longer recorded, before they are added up


@dataclass(frozen=True)
class LossComputed(Event):
    loss: Expr


@dataclass(frozen=True)
class GradientComputed(Event):
    delta: Expr
    grad_w: Expr
    grad_b: Expr | None


@dataclass(frozen=True)
class EpochFinished(Event):
    loss: Expr


class Signal(NamedTuple):
    inputs: Expr
    net: Expr
    out: Expr


def train(sheet: Sheet, layers: Sequence[Layer], rows: Sequence[tuple[Named, Named]], options: NetworkOptions) -> None:
    weights = sum(len(layer.w) * len(layer.w[0]) for layer in layers)
    check_work(options.epochs, len(rows), weights)
    sheet.keep_visits(max(MOST_WEIGHTS_KEPT // weights, FEWEST_VISITS_KEPT))
    first_loss = None
    for epoch in sheet.rounds(options.epochs, "epoch"):
        with sheet.at(epoch=epoch):
            row_losses, row_gradients = [], []
            for row, (x, y) in enumerate(rows, start=1):
                with sheet.at(row=row):
                    signals = forward(sheet, layers, x)
                    row_losses.append(measure(sheet, layers[-1], y, signals[-1], options))
                    gradients = backward(sheet, layers, signals, y, options)
                    if options.form == "online":
                        descend(sheet, layers, gradients, options)
                    else:
                        row_gradients.append(gradients)
                if len(row_gradients) > MOST_GRADIENTS_HELD and sheet.may_skip_visits():
                    row_gradients = [[*map(added_up, zip(*row_gradients))]]

            if options.form == "batch":
                found = zip(layers, zip(*row_gradients))
                means = [mean_gradient(sheet, layer, gradients, len(rows)) for layer, gradients in found]
                descend(sheet, layers, means, options)
            else:
                keep_weights(sheet, layers)
            loss = sheet.let("loss", mean(row_losses))
            sheet.emit(EpochFinished(loss))
        first_loss = loss if first_loss is None else first_loss
    if first_loss is not None and loss > 2 * first_loss:
        sheet.note("cost-rose")


def forward(sheet: Sheet, layers: Sequence[Layer], x: Expr) -> list[Signal]:
    signals = []
    for layer in layers:
        with sheet.at(layer=layer.number):
            net = sheet.let("net", layer.net(x))
            out = sheet.let("out", layer.activate(net))
        signals.append(Signal(x, net, out))
        x = out
    return signals


def measure(sheet: Sheet, last: Layer, y: Expr, signal: Signal, options: NetworkOptions) -> Named:
    loss = sheet.let("loss", losses.loss(options.loss, last, y, signal.net, signal.out))
    if sheet.is_heard:
        sheet.emit(LossComputed(loss))
    return loss


def backward(
    sheet: Sheet, layers: Sequence[Layer], signals: Sequence[Signal], y: Expr, options: NetworkOptions
) -> list[Gradient]:
    gradients = []
    miss = y - signals[-1].out if options.is_downhill else signals[-1].out - y
    blame = 2 * miss if options.loss == "squared" else miss  # the loss's derivative in this layer's outputs
    for layer, (inputs, net, out) in zip(reversed(layers), reversed(signals)):
        with sheet.at(layer=layer.number):
            if layer is layers[-1] and options.loss == "cross-entropy":
                delta = sheet.let("delta", miss)  # the activation's derivative cancels
            else:
                routes = partial(layer.slope_first, blame, out)
                delta = sheet.let("delta", layer.through_activation(blame, net, out), routes)
            gradients.append(_gradient(sheet, layer, delta, inputs, options))
        if layer.number > 1:
            blame = _passed_back(layer, delta, options)
    return gradients[::-1]


def _gradient(sheet: Sheet, layer: Layer, delta: Expr, inputs: Expr, options: NetworkOptions) -> Gradient:
    """δ times each weight's input. If δ points downhill, the gradient is minus that."""
    gradient = {"w": _slope(sheet, "grad_w", layer.linked(outer(delta, inputs)), options)}
    if options.train_bias:
        gradient["b"] = _slope(sheet, "grad_b", layer.by_bias_input(delta), options)
    if sheet.is_heard:
        sheet.emit(GradientComputed(delta, gradient["w"].uphill, gradient["b"].uphill if "b" in gradient else None))
    return gradient


def _slope(sheet: Sheet, name: str, product: Expr, options: NetworkOptions) -> Slope:
    if not options.is_downhill:
        return Slope(sheet.let(name, product))
    # A book whose δ points downhill updates by ηδx without naming the gradient. A student may name it all the same.
    is_skipped = options.form == "online" and not sheet.wants(name)
    return Slope(sheet.let(name, -product), product if is_skipped else None)


def _passed_back(layer: Layer, delta: Expr, options: NetworkOptions) -> Expr:
    if options.hidden_gradient == "chain-rule":
        return layer.wired.T @ delta
    ones = number(((1,) * len(layer.w[0]),) * len(layer.w))
    return layer.linked(ones).T @ delta
