"""Floats that cancel keep their digits. mpmath, at 700 digits, gives the true values."""

import pickle
import re
from random import Random

import mpmath
import pytest
from readback import read

import tracer
from tracer.core.expr import number, sigmoid

mp = mpmath.MPContext()
mp.dps = 700
FUNCTIONS = {name: getattr(mp, name) for name in ("sigmoid", "exp", "ln", "sqrt", "sin", "cos", "floor", "ceil", "pi")}


def true_values(steps):
    known = dict(FUNCTIONS)
    for name, formula in steps.items():
        known[name] = mpmath_value(formula, known)
    return known


def mpmath_value(formula, known):
    exact = re.sub(r"(?<![\w.])\d[\d.]*(e-?\d+)?", r"N('\g<0>')", formula).replace("^", "**")
    return eval(exact, {"N": mp.mpf, **known})


def calculated(steps, **keys):
    listed = [{"name": name, "formula": formula} for name, formula in steps.items()]
    return tracer.run("calculation", steps=listed, **keys)


def is_close(got, true, digits=12):
    return abs(mp.mpf(float(got)) - true) <= abs(true) / 10**digits


def faults(trace, tmp_path):
    trace.save(tmp_path / "a.html")
    return read((tmp_path / "a.html").read_text(encoding="utf-8")).faults


@pytest.mark.parametrize(
    "formulas",
    [
        "-ln(1 - sigmoid(35))",
        "-ln(1 - sigmoid(50))",
        "-ln(1 - sigmoid(900))",
        "sigmoid(35); -ln(1 - a)",
        "sigmoid(50); 1 - a; -ln(b); 1/b",
        "sigmoid(40); a*(1 - a); a/(1 - a); ln(a); ln(c)",
        "1/(1 + exp(-45.123456)); 1 - a",
        "sigmoid(1 + 1e-13); sigmoid(1 - 1e-13); (a - b)/2e-13",
        "sigmoid(1.001) - 2*sigmoid(1) + sigmoid(0.999); a/1e-6",
        "sigmoid(35)^1e15",
        "(1 - cos(1e-9))/1e-18",
        "ln(1 + exp(-60.000001))",
        "exp(1e-20); (a - 1)*1e20",
        "sqrt(1e20 + sigmoid(1)) - 1e10",
        "ln(exp(-800))",
        "sin(1e20*sigmoid(1))",
        "floor(sigmoid(50)); ceil(2 - sigmoid(50)); 1 - min(1, sigmoid(50))",
    ],
)
def test_calculations(formulas, tmp_path):
    steps = dict(zip("abcde", formulas.split("; ")))
    trace, true = calculated(steps), true_values(steps)
    assert all(is_close(trace[name], true[name], 15) for name in steps)
    if "900" not in formulas:  # which is past the digits of the reader itself
        assert not faults(trace, tmp_path)


def test_random_differences_of_near_values():
    random = Random(0)
    shapes = ["sigmoid(#)", "ln(2 + sigmoid(#))", "sin(#)", "sqrt(1 + sigmoid(#))", "exp(sigmoid(#))", "1/sigmoid(#)"]
    for _ in range(100):
        shape, x, gap = random.choice(shapes), f"{random.uniform(-60, 60):.6f}", f"1e-{random.randint(3, 40)}"
        steps = {"a": shape.replace("#", x), "b": shape.replace("#", f"{x} + {gap}"), "c": f"(b - a)/{gap}"}
        assert is_close(calculated(steps)["c"], true_values(steps)["c"], 15), steps


def test_a_given_number_and_a_list_keep_their_digits():
    given = {"z": [35, 0, -3, 60], "q": "sigmoid(50)"}
    trace = calculated({"p": "sigmoid(z)", "a": "-sum(ln(1 - p))", "b": "-ln(1 - q)"}, given=given)
    assert is_close(trace["a"], sum(mp.ln(1 + mp.exp(z)) for z in given["z"]))
    assert is_close(trace["b"], mp.ln(1 + mp.exp(50)))


def test_what_is_truly_zero_is_zero():
    zero = "sigmoid(0.7) + sigmoid(-0.7) - 1"
    assert float(calculated({"a": zero, "b": "1e90*a"})["b"]) == 0
    for formula in (f"ln({zero})", f"1/({zero})"):
        with pytest.raises(tracer.InputError, match="too near zero to tell"):
            calculated({"a": formula})


@pytest.mark.parametrize("z", [9, 12, 20, 35, 50, 300])
def test_logistic_regression(z, tmp_path):
    trace = tracer.run("logistic", [[1], [-1]], [1, 0], positive=1, w=[z], form="batch", rate=1)
    assert is_close(trace["epoch1.row1.error"], 1 - mp.sigmoid(z), 11)
    assert is_close(trace["epoch1.row1.loss"], -mp.ln(mp.sigmoid(z)), 11)
    assert is_close(trace["epoch1.gradient_w"][0], -2 * mp.sigmoid(-z), 11)
    assert not faults(trace, tmp_path)


def network(activation, w, loss="half-squared"):
    layers = [{"w": w, "activation": activation}]
    return tracer.run("network", [[1], [-1]], ["a", "b"], layers=layers, loss=loss, form="batch", **positive(w))


def positive(w):
    return {"positive": "a"} if len(w) == 1 else {}


@pytest.mark.parametrize("z", [5, 12, 20, 35, 50])
def test_saturated_units(z, tmp_path):
    p, t = mp.sigmoid(z), mp.tanh(z)
    cases = [
        (network("sigmoid", [[z]]), (p - 1) * p * (1 - p), (1 - p) ** 2 / 2),
        (network("tanh", [[z]]), (t - 1) * (1 - t**2), (1 - t) ** 2 / 2),
        (network("softmax", [[z + 0.123456], [0.123456]], "cross-entropy"), p - 1, -mp.ln(p)),
        (network("softmax", [[z + 0.123456], [0.123456]]), -2 * p * (1 - p) ** 2, (1 - p) ** 2),
    ]
    for trace, delta, loss in cases:
        assert is_close(trace["epoch1.row1.layer1.delta"][0], delta, 11)
        assert is_close(trace["epoch1.row1.loss"], loss, 11)
        assert not faults(trace, tmp_path)


@pytest.mark.parametrize(("z", "false"), [(35, 34.945), (50, 36.737)])
def test_the_marker_replays_the_true_value(z, false):
    trace = calculated({"p": f"sigmoid({z})", "L": "-ln(1 - p)"})
    assert [tracer.check(trace, {"L": f"{answer:.3f}"}).score for answer in (z, false)] == [1, 0]


def test_the_digits_survive_the_way_to_a_worker():
    p = pickle.loads(pickle.dumps(sigmoid(50).value))
    assert is_close(1 - number(p), mp.sigmoid(-50))
    assert is_close(1 - number(p) ** 2, 1 - mp.sigmoid(50) ** 2)
