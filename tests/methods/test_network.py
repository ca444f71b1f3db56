from decimal import ROUND_HALF_UP, Decimal
from random import Random

import numpy as np
import pytest
import sympy
from methods.samples import codes, exact, floats

import tracer

X = [(1, -2), (0.5, 1)]
TARGETS = [(1, 0), (0.25, 0.75)]
ACTIVATIONS = {
    "sigmoid": lambda nets: [1 / (1 + sympy.exp(-net)) for net in nets],
    "tanh": lambda nets: [sympy.tanh(net) for net in nets],
    "relu": lambda nets: [sympy.Piecewise((net, net > 0), (0, True), evaluate=False) for net in nets],
    "linear": list,
    "softmax": lambda nets: [sympy.exp(net) / sum(map(sympy.exp, nets)) for net in nets],
}


def drawn_layers(activations, **keys):
    random = Random(len(activations))
    links = keys.get("links", [[1, 1], [1, 1]])
    return [
        {
            "w": [[random.randint(-9, 9) / 10 * link for link in row] for row in links],
            "b": [random.randint(1, 90) / 100 for _ in links],
            "activation": activation,
            **keys,
        }
        for activation in activations
    ]


def slope(outputs, inputs, at):
    return floats(sympy.Matrix(outputs).jacobian(inputs).xreplace(at).tolist())


def differentiated(layers, x, y, loss):
    """The loss, and each layer's gradients in w and b, as products of Jacobians that sympy finds."""
    inputs, w, b = sympy.symbols("x:2"), sympy.symbols("w:4"), sympy.symbols("b:2")
    jacobians = []
    for layer in layers:
        links, constant = layer.get("links", [[1, 1], [1, 1]]), layer.get("bias_input", 1)
        nets = [sum(links[i][j] * w[2 * i + j] * inputs[j] for j in (0, 1)) + constant * b[i] for i in (0, 1)]
        outputs = ACTIVATIONS[layer["activation"]](nets)
        at = dict(zip(inputs + w + b, map(sympy.Float, [*x, *layer["w"][0], *layer["w"][1], *layer["b"]])))
        jacobians.append(slope(outputs, inputs + w + b, at))
        x = [float(output.xreplace(at)) for output in outputs]

    if loss != "cross-entropy":
        formula = sum((t - o) ** 2 for t, o in zip(y, inputs)) / (2 if loss == "half-squared" else 1)
    else:
        formula = -sum(t * sympy.log(o) for t, o in zip(y, inputs))
        if layers[-1]["activation"] == "sigmoid":
            formula -= sum((1 - t) * sympy.log(1 - o) for t, o in zip(y, inputs))
    at = dict(zip(inputs, map(sympy.Float, x)))
    gradient, gradients = slope([formula], inputs, at)[0], []
    for jacobian in reversed(jacobians):
        gradient, in_w, in_b = np.split(gradient @ jacobian, [2, 6])
        gradients.insert(0, (in_w.reshape(2, 2), in_b))
    return float(formula.xreplace(at)), gradients


def assert_first_step(layers, loss):
    trace = tracer.run("network", X, TARGETS, layers=layers, loss=loss, rate=0.5)
    value, gradients = differentiated(layers, X[0], TARGETS[0], loss)
    assert float(trace["epoch1.row1.loss"]) == pytest.approx(value)
    for count, (layer, (in_w, in_b)) in enumerate(zip(layers, gradients), start=1):
        at = f"epoch1.row1.layer{count}"
        assert floats(trace[f"{at}.grad_w"]) == pytest.approx(in_w)
        assert floats(trace[f"{at}.delta"]) * layer.get("bias_input", 1) == pytest.approx(in_b)
        assert floats(trace[f"{at}.w"]) == pytest.approx(layer["w"] - in_w / 2)
        assert floats(trace[f"{at}.b"]) == pytest.approx(layer["b"] - in_b / 2)


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", ["half-squared", "squared"])
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_gradients_of_squared_losses_agree_with_sympy(activation, loss, depth):
    assert_first_step(drawn_layers([activation] * depth), loss)


@pytest.mark.parametrize("last", ["sigmoid", "softmax"])
@pytest.mark.parametrize("hidden", [[], ["relu"], ["tanh", "linear"]])
def test_gradients_of_cross_entropy_agree_with_sympy(hidden, last):
    assert_first_step(drawn_layers([*hidden, last]), "cross-entropy")


@pytest.mark.parametrize("keys", [{"links": [[1, 0], [1, 1]]}, {"bias_input": -1}])
def test_gradients_respect_links_and_the_bias_input(keys):
    assert_first_step(drawn_layers(["tanh", "sigmoid"], **keys), "half-squared")


def test_the_batch_form_steps_by_the_mean_gradient():
    layers = drawn_layers(["tanh", "sigmoid"])
    trace = tracer.run("network", X, TARGETS, layers=layers, form="batch")
    first, second = (differentiated(layers, x, y, "half-squared")[1] for x, y in zip(X, TARGETS))
    for i, layer in enumerate(layers):
        for j, name in enumerate("wb"):
            expected = layer[name] - (first[i][j] + second[i][j]) / 2
            assert floats(trace[f"layer{i + 1}.{name}"]) == pytest.approx(expected)


def test_biases_can_be_held():
    layers = drawn_layers(["sigmoid"])
    trace = tracer.run("network", X, TARGETS, layers=layers, train_bias=False, epochs=2)
    assert list(floats(trace["layer1.b"])) == layers[0]["b"]


def test_round_steps_carries_each_rounded_value_on():
    def rounded(number):
        return number.quantize(Decimal("0.01"), ROUND_HALF_UP)

    net = rounded(Decimal("0.125"))
    out = rounded(1 / (1 + (-net).exp()))
    delta = rounded((out - 1) * out * (1 - out))
    trace = tracer.run("network", [1], [1], layers=[{"w": [[0.125]]}], round_steps=2)
    found = [trace[f"epoch1.row1.layer1.{name}"][0] for name in ("net", "out", "delta", "b")]
    assert found == [sympy.Rational(str(number)) for number in (net, out, delta, -delta)]


def test_the_chapters_step_network():
    trace = tracer.load("step-network")
    assert (trace["query1.layer2.net"], trace["query2.layer2.net"]) == exact([["1/2"], ["-1/2"]])
    assert (trace["query1.class"], trace["query2.class"], trace["errors"]) == ("Acceptable", "Unacceptable", 0)


def test_the_chapters_backpropagation():
    trace = tracer.load("car-network-shortcut")
    assert floats(trace["epoch1.row1.layer2.delta"]).tolist() == [-0.125]
    assert floats(trace["epoch1.row1.layer1.w"]).tolist() == [[0.0625, 0], [0, 0.0625]]
    assert float(trace["epoch1.row1.layer2.b"][0]) == pytest.approx(0.0914, abs=5e-5)
    # The chapter's rule for 1,000 epochs, computed independently.
    assert floats([*trace["layer2.w"][0], *trace["layer2.b"]]) == pytest.approx([9.0901, 9.0533, -17.5423], abs=5e-5)
    assert trace["errors"] == 0
    assert {"approximate", "not-the-chain-rule"} <= codes(trace)
    assert len(trace) < 10_000  # of about a quarter of a million
