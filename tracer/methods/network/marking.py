"""What to ask about a network, and how students get backpropagation wrong."""

from collections.abc import Iterator

from tracer.authoring.marking import Marking, Mistake, Moment, bias_left_alone
from tracer.core.arrays import Quantity, multiply, subtract
from tracer.methods.network.options import NetworkOptions


def _asked(options: NetworkOptions) -> list[str]:
    if not options.epochs:
        return ["queryQ.layerL.net", "queryQ.layerL.out", "queryQ.class", "errors"]
    first = "epoch1.row1"
    deltas = [f"{first}.layer{layer}.delta" for layer in range(len(options.layers), 0, -1)]
    updated = first if options.form == "online" else "epoch1"
    trained = ["w", "b"] if options.train_bias else ["w"]
    weights = [f"{updated}.layerL.{name}" for name in trained]
    classes = ["queryQ.class"] if options.epochs == 1 else []
    return [f"{first}.layerL.net", f"{first}.layerL.out", f"{first}.loss", *deltas, *weights, *classes]


def _updated_weights_used(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "delta" and (gradient := moment.here("grad_w", layer=moment.at["layer"] + 1)) is not None:
        yield moment.redone(w=lambda old: subtract(old, multiply(moment.options.rate, gradient)))


def _derivative_of_net(moment: Moment) -> Iterator[Quantity]:
    """A sigmoid's δ is written gradient × out × (1 − out)."""
    is_sigmoid = moment.name == "delta" and moment.options.layers[moment.at["layer"] - 1].activation == "sigmoid"
    if is_sigmoid and moment.working is not None and moment.working.op == "multiply":
        gradient, net = moment.working.args[0].args[0].value, moment.here("net")
        yield multiply(gradient, multiply(net, subtract(1, net)))


MARKING = Marking(
    _asked,
    [
        Mistake("output-weight-omitted", options=[{"hidden_gradient": "without-output-weight"}]),
        Mistake("updated-weights-used", _updated_weights_used),
        Mistake("derivative-of-net", _derivative_of_net),
        Mistake("bias-not-updated", bias_left_alone),
    ],
)
