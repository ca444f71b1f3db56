"""The perceptron's other forms, against one loop in fractions."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from methods.samples import codes, exact, two_classes

import tracer

RATE, EPOCHS = Fraction(1, 2), 7
XOR = [(0, 0), (0, 1), (1, 0), (1, 1)], [-1, 1, 1, -1]


class ByHand:
    """Each row is (1, x) times its label, so that it is right when its score is above the dead zone."""

    def __init__(self, X, y, dead_zone=0):
        self.rows = {i: label * np.array([1, *x], dtype=object) for i, (x, label) in enumerate(zip(X, y), start=1)}
        self.dead_zone, self.history, self.states = dead_zone, [0 * self.rows[1]], {}

    def wrong(self, weights, rows=None):
        return [i for i in rows or self.rows if weights @ self.rows[i] <= self.dead_zone]

    def step(self, at, rows, rate):
        if wrong := self.wrong(self.history[-1], rows):
            self.history.append(self.history[-1] + rate * sum(self.rows[i] for i in wrong))
        self.states[at] = exact(list(self.history[-1]))
        return wrong

    def train(self, form, decay, order):
        for epoch in range(1, EPOCHS + 1):
            groups = {"": list(self.rows)} if form == "batch" else {f".row{i}": [i] for i in order}
            rate = RATE / epoch if decay == "1/t" else RATE
            if not sum(len(self.step(f"epoch{epoch}{at}", rows, rate)) for at, rows in groups.items()):
                return epoch, True
        return EPOCHS, False


def state(trace, at):
    return (trace[f"{at}.b"], *trace[f"{at}.w"])


@pytest.mark.parametrize("form", ["online", "batch", "dual"])
@pytest.mark.parametrize("decay", ["none", "1/t"])
@pytest.mark.parametrize("seed", range(6))
def test_every_step_and_the_pocket_agree_with_the_loop(form, decay, seed):
    X, y = two_classes(seed, count=6, width=1 + seed % 3, reach=2, apart=seed)
    order, dead_zone = Random(seed).sample(range(1, 7), 6), [0, 1, 2][seed // 2]
    options = ({"dead_zone": dead_zone} if dead_zone else {"zero": "mistake"}) | {"rate": RATE, "max_epochs": EPOCHS}
    options |= {} if form == "batch" else {"order": order}
    trace, loop = (
        tracer.run("perceptron", X, y, form=form, decay=decay, pocket=True, **options),
        ByHand(X, y, dead_zone),
    )
    assert (trace["epochs"], trace["converged"]) == loop.train(form, decay, order)
    assert {at: state(trace, at) for at in loop.states} == loop.states
    assert trace["updates"] == len(loop.history) - 1
    best = min(loop.history, key=lambda weights: len(loop.wrong(weights)))
    assert (state(trace, "pocket"), trace["pocket.errors"]) == (exact(list(best)), len(loop.wrong(best)))


@pytest.mark.parametrize("form", ["online", "dual"])
@pytest.mark.parametrize("seed", range(4))
def test_listed_visits_agree_with_the_loop(form, seed):
    X, y = two_classes(seed, count=4, apart=4 * seed)
    visits, loop = Random(seed).choices(range(1, 5), k=7), ByHand(X, y)
    trace = tracer.run("perceptron", X, y, form=form, visits=visits, zero="mistake")
    for count, row in enumerate(visits, start=1):
        assert trace[f"visit{count}.mistake"] == bool(loop.step(f"visit{count}", [row], 1))
    assert {at: state(trace, at) for at in loop.states} == loop.states
    assert trace["converged"] == (not loop.wrong(loop.history[-1]))


def test_a_batch_epoch_has_the_cost_of_its_mistakes():
    X, y = two_classes(2)
    trace, loop = tracer.run("perceptron", X, y, form="batch", w=[1, -2], b=0.5, max_epochs=1), ByHand(X, y)
    wrong = loop.wrong(weights := np.array([0.5, 1, -2]))
    gradient = -sum(loop.rows[i] for i in wrong)
    assert (trace["epoch1.misclassified"], float(trace["epoch1.cost"])) == (tuple(wrong), gradient @ weights)
    assert (trace["epoch1.gradient_b"], *trace["epoch1.gradient_w"]) == tuple(gradient)


@pytest.mark.parametrize("options", [{}, {"zero": "positive"}, {"update": "error", "rate": 0.1}, {"bias": False}])
@pytest.mark.parametrize("seed", range(3))
def test_the_dual_form_is_the_online_form(options, seed):
    X, y = two_classes(seed, count=6, reach=2, apart=seed)
    online, dual = (tracer.run("perceptron", X, y, form=form, max_epochs=5, **options) for form in ("online", "dual"))
    assert dict(online).items() <= dict(dual).items()
    assert np.array_equal(dual["gram"], np.dot(X, np.transpose(X)))
    assert tuple(np.multiply(dual["alpha"], y) @ X) == online["w"]


def test_li_hang_statistical_learning_methods_example_2_2():
    trace = tracer.run("perceptron", [(3, 3), (4, 3), (1, 1)], [1, 1, -1], zero="mistake", form="dual")
    assert (trace["alpha"], trace["w"], trace["b"]) == ((2, 0, 5), (1, 1), -3)


@pytest.mark.parametrize("form", ["online", "batch", "dual"])
@pytest.mark.parametrize("seed", range(8))
def test_a_cycle_is_noted_just_when_the_weights_come_round(form, seed):
    X, y = two_classes(seed, count=4, width=1 + seed % 2, reach=2)
    trace, loop = tracer.run("perceptron", X, y, form=form, zero="mistake", max_epochs=EPOCHS), ByHand(X, y)
    epochs, converged = loop.train(form, "none", [1, 2, 3, 4])
    ends = [(0,) * (len(X[0]) + 1)]
    ends += [loop.states[f"epoch{e}" + ".row4" * (form != "batch")] for e in range(1, epochs + 1)]
    assert ("cycle" in codes(trace)) == (not converged and len(set(ends)) < len(ends))
    assert trace["epochs"] == epochs


def test_a_decaying_rate_proves_no_cycle():
    assert "cycle" in codes(tracer.run("perceptron", *XOR, zero="mistake", max_epochs=4))
    assert "cycle" not in codes(tracer.run("perceptron", *XOR, zero="mistake", max_epochs=4, decay="1/t"))
