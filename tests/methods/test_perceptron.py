from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
from methods.samples import CARS, SHAPES, codes, exact, floats, two_classes
from sklearn.linear_model import Perceptron

import tracer


def by_hand(X, y, rate, zero, update, bias, max_epochs):
    """The weights and bias after each visit."""
    w, b, states = [0] * len(X[0]), 0, {}
    for epoch in range(1, max_epochs + 1):
        clean = True
        for row, (x, target) in enumerate(zip(X, y), start=1):
            score = sum(a * c for a, c in zip(w, x)) + b
            output = (1 if score > 0 else -1) if score else {"negative": -1, "positive": 1, "mistake": -target}[zero]
            if output != target:
                step = rate * (target if update == "label" else target - output)
                w, b, clean = [a + step * c for a, c in zip(w, x)], b + step * bias, False
            states[f"epoch{epoch}.row{row}"] = exact([w, b])
        if clean:
            break
    return states, epoch, clean


def test_the_chapters_shapes():
    trace = tracer.run("perceptron", *SHAPES)
    assert trace["epoch1.row1.mistake"] is False
    assert (trace["epoch1.row2.w"], trace["epoch1.row2.b"], trace["epoch1.row3.score"]) == ((5, 9), 1, 91)
    assert [trace[id] for id in ("w", "b", "updates", "epochs", "converged")] == [(-4, 4), 0, 2, 2, True]


def test_li_hang_statistical_learning_methods_example_2_1():
    trace = tracer.run("perceptron", [(3, 3), (4, 3), (1, 1)], [1, 1, -1], zero="mistake")
    assert [trace[id] for id in ("w", "b", "updates", "epochs")] == [(1, 1), -3, 7, 6]


def test_a_decimal_rate_is_exact():
    """In floating point, this run stops after four epochs."""
    trace = tracer.run("perceptron", [(0, 0), (0, 1), (1, 0), (1, 1)], [0, 0, 0, 1], zero="positive", rate=0.1)
    assert (trace["w"], trace["b"], trace["epochs"]) == exact([["1/5", "1/10"], "-3/10", 6])


def test_inseparable_data_is_an_outcome():
    trace = tracer.run("perceptron", *CARS, max_epochs=20)
    assert (trace["converged"], trace["epochs"]) == (False, 20)
    assert "not-converged" in codes(trace)


@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_scikit_learn(seed):
    X, y = two_classes(seed, width=1 + seed % 3, apart=seed)
    trace = tracer.run("perceptron", X, y, zero="mistake", rate=0.5, max_epochs=12)
    model = Perceptron(eta0=0.5, shuffle=False, tol=None, max_iter=12).fit(X, y)
    assert list(floats([*trace["w"], trace["b"]])) == [*model.coef_[0], *model.intercept_]


@pytest.mark.parametrize("zero", ["negative", "positive", "mistake"])
@pytest.mark.parametrize("update", ["label", "error"])
@pytest.mark.parametrize("seed", range(4))
def test_every_visit_agrees_with_a_loop_in_fractions(zero, update, seed):
    X, y = two_classes(seed, count=6, reach=2, apart=seed)
    options = {"rate": Fraction(1, 10), "zero": zero, "update": update, "bias": seed != 2, "max_epochs": 6}
    trace = tracer.run("perceptron", X, y, **options)
    states, epochs, converged = by_hand(X, y, **options)
    assert {at: (trace[f"{at}.w"], trace[f"{at}.b"]) for at in states} == states
    assert (trace["epochs"], trace["converged"]) == (epochs, converged)


def test_starts_from_the_given_weights():
    trace = tracer.run("perceptron", *SHAPES, w=[-1, 1], b=0.5)
    assert (trace["epoch1.row1.score"], trace["updates"]) == exact(["-3/2", 0])


def test_a_long_run_is_abridged_and_any_visit_is_had_by_replay():
    options = {"rate": 1, "zero": "negative", "update": "label", "bias": True, "max_epochs": 90}
    X, y = [(0, 1), (3, 0), (2, 2), (5, 4), (1, 1)], [1, 1, -1, 1, -1]
    trace = tracer.run("perceptron", X, y, **options)
    states, *_ = by_hand(X, y, **options)
    listed = set(trace)
    assert "epoch40.row5.w" in listed
    for at in ("epoch41.row1", "epoch77.row3", "epoch90.row5"):
        assert f"{at}.w" not in listed
        assert (trace[f"{at}.w"], trace[f"{at}.b"]) == states[at]
    assert "epoch91.row1.w" not in trace


@pytest.mark.parametrize("display", [{"detail": "brief"}, {"detail": "full"}, {"decimals": 0, "numbers": "decimals"}])
def test_the_display_never_changes_a_number(display):
    usual, other = (tracer.run("perceptron", *CARS, rate=0.1, max_epochs=20, **keys) for keys in ({}, display))
    assert dict(usual).items() <= dict(other).items()


@pytest.mark.parametrize("seed", range(8))
def test_skipping_whole_cycles_changes_no_number(seed):
    random, epochs = Random(seed), 431 + seed
    X = [[0, 0], [1, 1], [0, 1], [1, 0], *([random.randint(-3, 3), random.randint(-3, 3)] for _ in range(3))]
    y = [-1, -1, 1, 1, *random.choices([-1, 1], k=3)]
    states, _, _ = by_hand(X, y, 1, "negative", "label", True, epochs)
    trace = tracer.run("perceptron", X, y, positive=1, max_epochs=epochs)

    assert "cycle" in codes(trace)
    assert trace["updates"] == sum(a != b for a, b in pairwise([exact([[0, 0], 0]), *states.values()]))
    for epoch in (100, 350, 377, epochs):
        assert (trace[f"epoch{epoch}.w"], trace[f"epoch{epoch}.b"]) == states[f"epoch{epoch}.row7"]
