from decimal import ROUND_HALF_UP, Decimal
from random import Random

import numpy as np
import pytest
import sympy
from examples import loaded
from methods.samples import codes, exact, floats
from sklearn.neural_network import MLPRegressor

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
    trace = loaded("car-network-shortcut")
    assert floats(trace["epoch1.row1.layer2.delta"]).tolist() == [-0.125]
    assert floats(trace["epoch1.row1.layer1.w"]).tolist() == [[0.0625, 0], [0, 0.0625]]
    assert float(trace["epoch1.row1.layer2.b"][0]) == pytest.approx(0.0914, abs=5e-5)
    # The chapter's rule for 1,000 epochs, computed independently.
    assert floats([*trace["layer2.w"][0], *trace["layer2.b"]]) == pytest.approx([9.0901, 9.0533, -17.5423], abs=5e-5)
    assert trace["errors"] == 0
    assert {"approximate", "not-the-chain-rule"} <= codes(trace)
    assert len(trace) < 10_000  # of about a quarter of a million


@pytest.mark.parametrize("delta", ["gradient", "negative-gradient"])
@pytest.mark.parametrize("form", ["online", "batch"])
@pytest.mark.parametrize(("momentum", "decay"), [(0.9, 0), (0, 0.1), (0.5, 0.05)])
def test_momentum_and_weight_decay_agree_with_scikit_learn(momentum, decay, form, delta):
    layers, size = drawn_layers(["tanh", "linear"]), 1 if form == "online" else len(X)
    options = {"momentum": momentum, "weight_decay": decay, "form": form, "delta": delta}
    trace = tracer.run("network", X, TARGETS, layers=layers, rate=0.1, epochs=3, **options)

    descent = {"solver": "sgd", "momentum": momentum, "nesterovs_momentum": False, "learning_rate_init": 0.1}
    model = MLPRegressor(hidden_layer_sizes=[2], activation="tanh", batch_size=size, shuffle=False, **descent)
    model.set_params(alpha=decay * size).partial_fit(X, TARGETS)
    del model._optimizer  # that call only made the arrays, and its velocity must go
    model.coefs_ = [floats(layer["w"]).T for layer in layers]
    model.intercepts_ = [floats(layer["b"]) for layer in layers]
    for _ in range(3):
        model.partial_fit(X, TARGETS)
    for count, (w, b) in enumerate(zip(model.coefs_, model.intercepts_), start=1):
        assert floats(trace[f"layer{count}.w"]) == pytest.approx(w.T)
        assert floats(trace[f"layer{count}.b"]) == pytest.approx(b)


def test_the_other_sign_of_delta_changes_no_gradient():
    up, down = (
        tracer.run("network", X, TARGETS, layers=drawn_layers(["sigmoid"] * 2), delta=sign)
        for sign in ("gradient", "negative-gradient")
    )
    for at in ("epoch1.row2.layer1", "epoch1.row2.layer2"):
        assert floats(down[f"{at}.delta"]) == pytest.approx(-floats(up[f"{at}.delta"]))
        assert floats(down[f"{at}.grad_w"]) == pytest.approx(floats(up[f"{at}.grad_w"]))


def test_exact_steps_of_a_sigmoid_are_printed_as_decimals_too(tmp_path):
    layers = [{"w": [[0, 0]], "b": [0], "bias_input": "sigmoid(1)"}]
    tracer.run("network", [(2, 2)], [1], layers=layers).save(tmp_path / "a.md")
    text = (tmp_path / "a.md").read_text(encoding="utf-8")
    assert "= 0.5" in text
    assert "= -0.125" in text


# One linear unit: the output is 7 for a target of 3, so δ = 4, and the gradients are (4, 8) and 4.
UNIT = {"X": [(1, 2)], "y": [3], "layers": [{"w": [[2, 2]], "b": [1], "activation": "linear"}], "rate": 0.1}


@pytest.mark.parametrize(
    ("options", "id", "typed", "mistake"),
    [
        ({}, "epoch1.row1.layer1.delta", "-4", "other-sign-of-delta"),
        ({"delta": "negative-gradient"}, "epoch1.row1.layer1.delta", "4", "other-sign-of-delta"),
        ({}, "epoch1.row1.layer1.w", "[[2.4, 2.8]]", "stepped-uphill"),
        ({"weight_decay": 0.5}, "epoch1.row1.layer1.w", "[[1.6, 1.2]]", "decay-forgotten"),
        ({"weight_decay": 0.5}, "epoch1.row1.layer1.b", "0.55", "biases-decayed"),
        ({"momentum": 0.5, "epochs": 2}, "epoch2.row1.layer1.w", "[[1.44, 0.88]]", "momentum-forgotten"),
    ],
)
def test_usual_mistakes_in_an_update_are_named(options, id, typed, mistake):
    assert mistake in tracer.check(tracer.run("network", **UNIT, **options), {id: typed})[id].mistakes


def test_a_layer_may_be_answered_as_one_matrix_with_the_biases_first():
    trace = tracer.run("network", **UNIT, queries=[(1, 1)])
    right = tracer.check(trace, {"epoch1.row1.layer1.w": "[[0.6, 1.6, 1.2]]"})
    slipped = tracer.check(trace, {"layer1.weights": "[[0.7, 1.6, 1.2]]", "query1.layer1.out": "3.5"})
    assert [answer.verdict for answer in right.answers] == ["correct"]
    assert [answer.verdict == "follows" for answer in slipped.answers] == [False, True]


def test_a_slip_in_a_gradient_follows_through_under_the_other_sign():
    answers = {"epoch1.row1.layer1.grad_w": "[[4, 9]]", "epoch1.row1.layer1.w": "[[1.6, 1.1]]"}
    result = tracer.check(tracer.run("network", **UNIT, delta="negative-gradient"), answers)
    assert result["epoch1.row1.layer1.w"].verdict == "follows"


def test_a_worksheet_needs_something_to_ask(cli, folder):
    (folder / "p.toml").write_text('method = "network"\n[[options.layers]]\nw = [[1, 2]]\n')
    result = cli("worksheet", "p.toml")
    assert result.exit_code
    assert "p.toml: this problem leaves nothing to ask. Add rows or queries." in result.output


def test_a_worksheet_asks_an_untrained_network_for_its_outputs_where_there_is_no_class(cli, folder):
    problem = 'method = "network"\ndata.rows = [[1, 0.5], [2, 0.7]]\noptions = { epochs = 0, layers = [{ w = [[1]] }] }'
    (folder / "p.toml").write_text(problem)
    assert "\nrow1.layer1.out =" in cli("worksheet", "p.toml").output
