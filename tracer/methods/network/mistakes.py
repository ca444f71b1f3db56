"""How students get backpropagation wrong."""

from collections.abc import Iterator

from tracer.authoring import Mistake, Moment
from tracer.core.arrays import Quantity, multiply, subtract
from tracer.methods.shared.linear import updates


def _updated_weights_used(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "delta" and (gradient := moment.here("grad_w", layer=moment.at["layer"] + 1)) is not None:
        yield moment.redone(w=lambda old: subtract(old, multiply(moment.options.rate, gradient)))


def _derivative_of_net(moment: Moment) -> Iterator[Quantity]:
    """A sigmoid's δ is written gradient × out × (1 − out)."""
    is_sigmoid = moment.name == "delta" and moment.options.layers[moment.at["layer"] - 1].activation == "sigmoid"
    if is_sigmoid and moment.working is not None and moment.working.op == "multiply":
        gradient, net = moment.working.args[0].args[0].value, moment.here("net")
        yield multiply(gradient, multiply(net, subtract(1, net)))


def _biases_decayed(moment: Moment) -> Iterator[Quantity]:
    options = moment.options
    if options.weight_decay and moment.name == "b" and moment.is_calculated:
        yield subtract(moment.value, multiply(multiply(options.rate, options.weight_decay), moment.operand("b")))


MISTAKES = [
    Mistake("output-weight-omitted", options=[{"hidden_gradient": "without-output-weight"}]),
    Mistake("updated-weights-used", _updated_weights_used),
    Mistake("derivative-of-net", _derivative_of_net),
    Mistake("other-sign-of-delta", options=[{"delta": "gradient"}, {"delta": "negative-gradient"}]),
    Mistake("stepped-uphill", updates.update_reversed),
    Mistake("momentum-forgotten", options=[{"momentum": 0}]),
    Mistake("decay-forgotten", options=[{"weight_decay": 0}]),
    Mistake("biases-decayed", _biases_decayed),
    updates.BIAS_NOT_UPDATED,
]
