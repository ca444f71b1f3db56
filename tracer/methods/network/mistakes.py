"""How students get backpropagation wrong."""

from collections.abc import Iterator

from tracer.authoring import Mistake, Moment
from tracer.core.arrays import Quantity, multiply, subtract
from tracer.methods.shared import updates


def _updated_weights_used(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "delta" and (gradient := moment.here("grad_w", layer=moment.at["layer"] + 1)) is not None:
        yield moment.redone(w=lambda old: subtract(old, multiply(moment.options.rate, gradient)))


def _derivative_of_net(moment: Moment) -> Iterator[Quantity]:
    """A sigmoid's δ is written gradient × out × (1 − out)."""
    is_sigmoid = moment.name == "delta" and moment.options.layers[moment.at["layer"] - 1].activation == "sigmoid"
    if is_sigmoid and moment.working is not None and moment.working.op == "multiply":
        gradient, net = moment.working.args[0].args[0].value, moment.here("net")
        yield multiply(gradient, multiply(net, subtract(1, net)))


MISTAKES = [
    Mistake("output-weight-omitted", options=[{"hidden_gradient": "without-output-weight"}]),
    Mistake("updated-weights-used", _updated_weights_used),
    Mistake("derivative-of-net", _derivative_of_net),
    updates.BIAS_NOT_UPDATED,
]
