"""Forward through the layers, the error back through them, and a step against the gradient."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tracer.authoring.data import Dataset
from tracer.authoring.options import check_work, option
from tracer.core.arrays import Vector
from tracer.core.errors import InputError
from tracer.core.expr import HALF, Expr, Named, mean, number, outer, unknown
from tracer.core.sheet import Event, Sheet
from tracer.methods.network import losses
from tracer.methods.network.layers import Layer, build_layers
from tracer.methods.network.options import NetworkOptions
from tracer.methods.shared import assess
from tracer.methods.shared.linear import TrainingStarted, WeightUpdated


@dataclass(frozen=True)
class NetworkBuilt(Event):
    classes: tuple[str, ...]  # what the outputs tell apart; none if they predict numbers
    targets: tuple[Expr, ...]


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


class Gradient(NamedTuple):
    w: Expr
    b: Expr | None


def network(sheet: Sheet, data: Dataset, options: NetworkOptions) -> None:
    layers = build_layers(len(data.features), options)
    classes = losses.output_classes(data, len(layers[-1].w))
    targets = losses.targets(data, classes, len(layers[-1].w))
    _check(data, layers[-1], targets, options)
    sheet.emit(NetworkBuilt(classes, tuple(targets)))
    for layer in layers:
        with sheet.at(layer=layer.number):
            sheet.emit(TrainingStarted(layer.w, layer.b))

    if data.rows and options.epochs:
        train(sheet, layers, list(zip(data.rows, targets)), options)
        _remark_on_training(sheet, layers, options)
    _record_weights(sheet, layers, len(data.features))
    predict(sheet, data, layers, targets, classes, options)


def train(sheet: Sheet, layers: Sequence[Layer], rows: Sequence[tuple[Named, Named]], options: NetworkOptions) -> None:
    check_work(options.epochs, len(rows), sum(len(layer.w) * len(layer.w[0]) for layer in layers))
    rate, first_loss = Named("rate", options.rate), None
    for epoch in sheet.epochs(options.epochs):
        with sheet.at(epoch=epoch):
            row_losses, row_gradients = [], []
            for row, (x, y) in enumerate(rows, start=1):
                with sheet.at(row=row):
                    signals = forward(sheet, layers, x)
                    row_losses.append(measure(sheet, layers[-1], y, signals[-1], options))
                    gradients = backward(sheet, layers, signals, y, options)
                    if options.form == "online":
                        descend(sheet, layers, gradients, rate)
                    else:
                        row_gradients.append(gradients)

            if options.form == "batch":
                means = [_mean_gradient(sheet, layer, found) for layer, found in zip(layers, zip(*row_gradients))]
                descend(sheet, layers, means, rate)
            else:
                _keep_weights(sheet, layers)
            loss = sheet.let("loss", mean(row_losses))
            sheet.emit(EpochFinished(loss))
        first_loss = loss if first_loss is None else first_loss
    if first_loss is not None and loss.value > 2 * first_loss.value:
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
    sheet.emit(LossComputed(loss))
    return loss


def backward(
    sheet: Sheet, layers: Sequence[Layer], signals: Sequence[Signal], y: Expr, options: NetworkOptions
) -> list[Gradient]:
    gradients = []
    blame: Expr | None = None  # the derivative of the loss in this layer's outputs
    for layer, (inputs, net, out) in zip(reversed(layers), reversed(signals)):
        with sheet.at(layer=layer.number):
            if blame is None:
                delta = sheet.let("delta", losses.output_delta(options.loss, layer, y, net, out))
            else:
                delta = sheet.let("delta", layer.through_activation(blame, net, out))
            grad_w = sheet.let("grad_w", layer.linked(outer(delta, inputs)))
            grad_b = sheet.let("grad_b", layer.by_bias_input(delta)) if options.train_bias else None
            sheet.emit(GradientComputed(delta, grad_w, grad_b))
        gradients.append(Gradient(grad_w, grad_b))
        if layer.number > 1:
            blame = _passed_back(layer, delta, options)
    return gradients[::-1]


def _passed_back(layer: Layer, delta: Expr, options: NetworkOptions) -> Expr:
    if options.hidden_gradient == "chain-rule":
        return layer.wired.T @ delta
    ones = number(((1,) * len(layer.w[0]),) * len(layer.w))
    return layer.linked(ones).T @ delta


def descend(sheet: Sheet, layers: Sequence[Layer], gradients: Sequence[Gradient], rate: Expr) -> None:
    for layer, gradient in zip(layers, gradients):
        with sheet.at(layer=layer.number):
            layer.w = sheet.let("w", layer.w - rate * gradient.w)
            layer.b = sheet.let("b", layer.b if gradient.b is None else layer.b - rate * gradient.b)
            sheet.emit(WeightUpdated(layer.w, layer.b))


def _mean_gradient(sheet: Sheet, layer: Layer, gradients: Sequence[Gradient]) -> Gradient:
    biases = [gradient.b for gradient in gradients if gradient.b is not None]
    with sheet.at(layer=layer.number):
        grad_w = sheet.let("grad_w", mean(gradient.w for gradient in gradients))
        return Gradient(grad_w, sheet.let("grad_b", mean(biases)) if biases else None)


def predict(
    sheet: Sheet,
    data: Dataset,
    layers: Sequence[Layer],
    targets: Sequence[Named],
    classes: Sequence[str],
    options: NetworkOptions,
) -> None:
    row_losses = []

    def classify(x: Named) -> str | None:
        signal = forward(sheet, layers, x)[-1]
        if "row" in x.at:
            row_losses.append(measure(sheet, layers[-1], targets[x.at["row"] - 1], signal, options))
        outputs: Vector = signal.out.value
        if not classes:
            return None
        if len(outputs) == 1:
            return classes[0] if outputs[0] > HALF.value else classes[1]
        return classes[outputs.index(max(outputs))]

    assess.classify_rows(sheet, data, classify, classes)
    if row_losses:
        sheet.let("loss", mean(row_losses))
    assess.classify_queries(sheet, data, classify, classes)


def _keep_weights(sheet: Sheet, layers: Sequence[Layer]) -> None:
    for layer in layers:
        with sheet.at(layer=layer.number):
            layer.w, layer.b = sheet.keep(w=layer.w, b=layer.b)


def _record_weights(sheet: Sheet, layers: Sequence[Layer], width: int) -> None:
    """The final weights, their sizes relative to the biases, and the functions that figures draw."""
    _keep_weights(sheet, layers)
    signal: Expr = unknown(width)
    for layer in layers:
        with sheet.at(layer=layer.number):
            if all(abs(bias) > 1e-9 for bias in layer.b.value):
                sheet.let("relative_w", layer.w / abs(layer.b))
                sheet.let("relative_b", layer.b / abs(layer.b))
            sheet.define("alone", layer.activate(layer.net(unknown(len(signal)))))
            signal = layer.activate(layer.net(signal))
    if len(signal) == 1:
        sheet.define("score", signal[0] - HALF)


def _remark_on_training(sheet: Sheet, layers: Sequence[Layer], options: NetworkOptions) -> None:
    if options.hidden_gradient != "chain-rule" and len(layers) > 1:
        sheet.note("not-the-chain-rule")
    if steps := [layer.number for layer in layers if layer.activation == "step"]:
        sheet.note("step-has-no-gradient", layer=steps[-1])


def _check(data: Dataset, last: Layer, targets: list[Named], options: NetworkOptions) -> None:
    if "epochs" in options.model_fields_set and options.epochs:
        data.require_rows()
    if data.rows and options.epochs and last.activation == "step":
        mend = 'Set epochs = 0 to only predict, or give the last layer activation = "sigmoid".'
        raise InputError(f"a step has no slope, so backpropagation can't train this network. {mend}", option("epochs"))
    losses.check_loss(options.loss, last, targets)
