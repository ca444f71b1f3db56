"""Feed-forward networks of any depth, trained by backpropagation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tracer.authoring import HALF, Dataset, Dice, Event, Expr, InputError, Sheet, mean, method, option
from tracer.core.arrays import Vector
from tracer.core.expr import Named, unknown
from tracer.methods.network import losses
from tracer.methods.network.backpropagation import forward, measure, train
from tracer.methods.network.descent import keep_weights
from tracer.methods.network.layers import Layer, build_layers
from tracer.methods.network.mistakes import MISTAKES
from tracer.methods.network.options import NetworkOptions
from tracer.methods.network.values import NOTES, VALUES, asked, leaves_no_gradient, no_gradient
from tracer.methods.shared.evaluation import assess
from tracer.methods.shared.linear import versions
from tracer.methods.shared.linear.training import TrainingStarted

MOST_OUTPUTS_KEPT = 100_000  # rows × units; with more, later rows keep only their last two layers


@dataclass(frozen=True)
class NetworkBuilt(Event):
    classes: tuple[str, ...]  # what the outputs tell apart; none if they predict numbers
    targets: tuple[Expr, ...]


def redraw_layers(dice: Dice, options: dict[str, Any]) -> None:
    for layer in options["layers"]:
        versions.redraw_weights(dice, layer)


@method(
    "network",
    summary="A layered network: forward passes, and training by backpropagation",
    options=NetworkOptions,
    starting_options={"layers": [{"units": 2}, {"units": 1}]},
    values=VALUES,
    ask=asked,
    places={"layer": lambda _, options: len(options.layers)},
    notes=NOTES,
    mistakes=MISTAKES,
    trivial=leaves_no_gradient,
    degenerate=no_gradient,
    draw=redraw_layers,
)
def network(sheet: Sheet, data: Dataset, options: NetworkOptions) -> None:
    layers = build_layers(data, options)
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
    outputs = _record_weights(sheet, layers, len(data.features))
    errors = predict(sheet, data, layers, targets, classes, options)
    if len(outputs) == 1:
        sheet.define("score", score := outputs[0] - HALF)
        if classes:
            sheet.conclude(score, errors)
    elif classes:
        sheet.define("scores", outputs)


def predict(
    sheet: Sheet,
    data: Dataset,
    layers: Sequence[Layer],
    targets: Sequence[Named],
    classes: Sequence[str],
    options: NetworkOptions,
) -> int | None:
    """Run the rows and the queries through the final network. Gives the number of rows that it misclassifies."""
    row_losses, predictions = [], []
    is_large = len(data.rows) * sum(len(layer.w) for layer in layers) > MOST_OUTPUTS_KEPT

    def classify(x: Named) -> str | None:
        with sheet.unrecorded(is_large and x.at.get("row", 1) > 1):
            inner = forward(sheet, layers[:-2], x)
        signal = forward(sheet, layers[-2:], inner[-1].out if inner else x)[-1]
        if "row" in x.at:
            row_losses.append(measure(sheet, layers[-1], targets[x.at["row"] - 1], signal, options))
        outputs: Vector = signal.out.value
        if not classes:
            predictions.append(signal.out[0])
            return None
        if len(outputs) == 1:
            return classes[0] if outputs[0] > HALF.value else classes[1]
        return classes[outputs.index(max(outputs))]

    errors = assess.classify_rows(sheet, data, classify, classes)
    if row_losses:
        sheet.let("loss", mean(row_losses))
    assess.classify_queries(sheet, data, classify, classes)
    if data.query_labels and not classes:
        if len(layers[-1].w) > 1:
            raise InputError("several outputs can't be scored against one label. Remove this key.", "query_labels")
        assess.score_predictions(sheet, data, predictions[len(data.rows) :])
    return errors


def _record_weights(sheet: Sheet, layers: Sequence[Layer], width: int) -> Expr:
    """The final weights, their sizes relative to the biases, and the functions that figures draw. Gives the last."""
    keep_weights(sheet, layers)
    signal: Expr = unknown(width)
    for layer in layers:
        with sheet.at(layer=layer.number):
            if all(abs(bias) > 1e-9 for bias in layer.b.value):
                sheet.let("relative_w", layer.w / abs(layer.b))
                sheet.let("relative_b", layer.b / abs(layer.b))
            sheet.define("alone", layer.activate(layer.net(unknown(len(signal)))))
            signal = layer.activate(layer.net(signal))
    return signal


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
    if options.momentum > 1:
        raise InputError("above 1, each change outgrows the last. Use a share such as 0.9.", option("momentum"))
    losses.check_loss(options.loss, last, targets)
