"""Named mistakes, equally good answers and follow-through. The numbers are worked here, without the package."""

import math

import numpy as np
import pytest

import tracer

X = np.array([[4, 2], [5, 9], [9, 5], [2, 4], [1, 8], [5, 3]])  # the shapes of the built-in examples
Y = np.array([-1, 1, -1, 1, 1, -1])
POS, NEG = X[Y > 0], X[Y < 0]
WITHIN = sum((side - side.mean(0)).T @ (side - side.mean(0)) for side in (POS, NEG))
DIFFERENCE = POS.mean(0) - NEG.mean(0)
HOURS, PASSED = [[1], [2], [3], [4]], [0, 1, 0, 1]
LINE, SIDES = [[1, 1], [3, 0], [2, 3], [0, 1], [4, 2]], [-1, 1, -1, -1, 1]


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def perceptron(mistake=None):
    w, b, values = np.zeros(2, int), 0, {"updates": 0}
    for epoch in (1, 2):
        first = w, b
        for row, (x, y) in enumerate(zip(np.array(LINE), SIDES), start=1):
            used_w, used_b = first if mistake == "stale-weights" else (w, b)
            score = values[f"epoch{epoch}.row{row}.score"] = used_w @ x + used_b
            if (score >= 0 if mistake == "zero-rule" else score > 0) != (y > 0):
                step = {"update-reversed": -y, "zero-one-labels": max(y, 0)}.get(mistake, y)
                w, b = w + step * x, b + step * (mistake != "bias-not-updated")
                values["updates"] += 1
            values |= {f"epoch{epoch}.row{row}.w": w, f"epoch{epoch}.row{row}.b": b}
    return values | {"w": w, "b": b}


def descent(method, mistake=None):
    w, b, values = 0.5, -0.25, {}
    for row, ((x,), y) in enumerate(zip(HOURS, PASSED), start=1):
        z = w * x + b
        p = sigmoid(-z if mistake == "exponent-sign" else z)
        if method == "lms":
            error = 2 * y - 1 - (np.sign(z) if mistake == "thresholded-error" else z)
        else:
            error = (y - p) * {"ascent": -1, "extra-derivative": p * (1 - p)}.get(mistake, 1)
        w, b = w + 0.1 * error * x, b + 0.1 * error
        values |= {f"epoch1.row{row}.{name}": v for name, v in {"w": [w], "probability": p, "error": error}.items()}
    return values | {"w": [w]}


def network(mistake=None):
    x, hidden_w, out_w = np.array([1, 2]), np.array([[0.4, -0.3], [0.2, 0.5]]), np.array([0.7, -0.8])
    net = hidden_w @ x + [0.1, -0.6]
    hidden = sigmoid(net)
    last_net = out_w @ hidden + 0.2
    out = sigmoid(last_net)
    at_last, at_hidden = (last_net, net) if mistake == "derivative-of-net" else (out, hidden)
    last = (out - 1) * at_last * (1 - at_last)
    back = {"output-weight-omitted": 1, "updated-weights-used": out_w - 0.5 * last * hidden}.get(mistake, out_w)
    delta = last * back * at_hidden * (1 - at_hidden)
    new_w, new_out_w = hidden_w - 0.5 * np.outer(delta, x), out_w - 0.5 * last * hidden
    rate = 0 if mistake == "bias-not-updated" else 0.5
    b, last_b = np.array([0.1, -0.6]) - rate * delta, 0.2 - rate * last
    query = sigmoid(new_out_w @ sigmoid(new_w @ [1, 1] + b) + last_b)
    return {"epoch1.row1.layer1.delta": delta, "epoch1.row1.layer1.b": b, "query1.layer2.out": [query]}


def ridge(penalty):
    design = np.c_[np.ones(4), [[1, 2], [2, 0], [3, 1], [2, 3]]]
    return np.linalg.solve(design.T @ design + penalty * np.eye(3), design.T @ [1, 1, -1, -1])


def bias(pos, neg, matrix=((1, 0), (0, 1))):
    return -(np.array(matrix) @ (pos - neg)) @ (pos + neg) / 2


def typed(value):
    if isinstance(value, str):
        return value
    return f"[{', '.join(map(typed, value))}]" if np.ndim(value) else f"{value:.7g}"


PROBLEMS = {
    "line": lambda: tracer.run("perceptron", LINE, SIDES, max_epochs=2),
    "lms4": lambda: tracer.run("lms", HOURS, PASSED, w=[0.5], b=-0.25, rate=0.1),
    "logistic4": lambda: tracer.run("logistic", HOURS, PASSED, w=[0.5], b=-0.25, rate=0.1),
    "tie": lambda: tracer.run("knn", [[0], [2], [9]], ["a", "b", "b"], queries=[[1]]),
    "metric": lambda: tracer.run("knn", [[2, 2], [3, 0]], ["a", "b"], queries=[[0, 0]]),
    "fit": lambda: tracer.run("least-squares", [[0], [1], [2]], [0, 3, 3]),  # residuals −1/2, 1, −1/2
    # α = (1/4, 1/4, 0), w = (1/2, 1/2), b = −2
    "pair": lambda: tracer.run("svm", [[1, 1], [3, 3], [5, 4]], [-1, 1, 1], queries=[[6, 2]]),
    "3-4-5": lambda: tracer.run("boundary", w=[3, 4], b=-5, queries=[[3, 4]]),
    # w = (1, 0), b = −1, and any α = (t, 1/2 − t, t, 1/2 − t)
    "square": lambda: tracer.run("svm", [[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1]),
    # Both α are C, so w = 1/5, and −1 ≤ b ≤ 3/5.
    "soft": lambda: tracer.run("svm", [[0], [2]], [-1, 1], C=0.1, queries=[[1]]),
    "nu": lambda: tracer.run("svm", [[0], [1], [3], [4]], [-1, -1, 1, 1], nu=0.5),
    "rounded": lambda: tracer.run("centroid", X, Y, round_steps=2),
}


TWO_SLIPS_AND_REAL_WORK = {
    "query1.row1.distance": 1,
    "query1.row2.distance": "sqrt(5)",
    "query1.row3.distance": 2.5,
    "query1.row4.distance": "sqrt(13)",
    "query1.class": "No",
}


def check(name, answers, **policy):
    trace = PROBLEMS[name]() if name in PROBLEMS else tracer.load(name)
    return tracer.check(trace, {id: typed(value) for id, value in answers.items()}, **policy)


def verdicts(name, answers, **policy):
    result = check(name, answers, **policy)
    return [result[id].verdict for id in answers]


def made(name, code, values, *ids):
    return [(name, code, id, values[id]) for id in ids]


MISTAKES = [
    ("centroid", "sign-flipped", "w", -DIFFERENCE),
    ("centroid", "sign-flipped", "b", "9/2"),
    ("centroid", "components-swapped", "centroid.pos", "(7, 8/3)"),
    ("centroid", "components-swapped", "w", POS.mean(0)[::-1] - NEG.mean(0)),
    ("centroid", "rounded-early", "centroid.pos", "(3, 7)"),
    ("centroid", "sum-not-mean", "centroid.pos", POS.sum(0)),
    ("centroid", "sum-not-mean", "b", bias(POS.sum(0), NEG.sum(0))),
    ("centroid", "divided-by-all-rows", "centroid.neg", NEG.sum(0) / 6),
    ("centroid", "divided-by-all-rows", "b", bias(POS.sum(0) / 6, NEG.sum(0) / 6)),
    ("knn", "root-omitted", "query1.row5.distance", 3**2 + 1**2),
    ("knn", "wrong-metric", "query1.row5.distance", 3 + 1),
    ("metric", "wrong-metric", "query1.class", "a" if 2 + 2 < 3 + 0 else "b"),
    ("tie", "tie-ignored", "query1.neighbors", "2"),
    ("tie", "tie-ignored", "query1.class", "b"),
    *made("line", "zero-rule", perceptron("zero-rule"), "epoch1.row1.w", "w"),
    *made("line", "bias-not-updated", perceptron("bias-not-updated"), "epoch1.row2.b", "epoch2.row5.score"),
    *made("line", "update-reversed", perceptron("update-reversed"), "epoch1.row2.w", "w"),
    *made("line", "zero-one-labels", perceptron("zero-one-labels"), "epoch1.row3.w", "w"),
    *made("line", "stale-weights", perceptron("stale-weights"), "epoch1.row3.score", "w"),
    ("line", "updates-as-errors", "errors", perceptron()["updates"]),
    *made("lms4", "thresholded-error", descent("lms", "thresholded-error"), "epoch1.row1.error", "w"),
    ("ridge", "penalty-scale", "w", ridge(4)[1:]),
    ("ridge", "penalty-scale", "b", ridge(2)[0]),
    ("ridge", "sum-vs-mean", "b", ridge(4)[0]),
    ("fit", "sum-vs-mean", "rss", 1.5 / 3),
    ("fisher", "inverse-omitted", "w", DIFFERENCE),
    ("fisher", "inverse-omitted", "b", bias(POS.mean(0), NEG.mean(0))),
    ("fisher", "inverse-elementwise", "inverse", 1 / WITHIN),
    ("fisher", "inverse-elementwise", "b", bias(POS.mean(0), NEG.mean(0), 1 / WITHIN)),
    *made("logistic4", "exponent-sign", descent("logistic", "exponent-sign"), "epoch1.row1.probability", "w"),
    *made("logistic4", "ascent", descent("logistic", "ascent"), "epoch1.row1.w", "w"),
    *made("logistic4", "extra-derivative", descent("logistic", "extra-derivative"), "epoch1.row1.w", "w"),
    ("logistic4", "log-base-10", "epoch1.row1.loss", -math.log10(1 - sigmoid(0.25))),
    *(
        case
        for code in ("output-weight-omitted", "updated-weights-used", "derivative-of-net")
        for case in made("network", code, network(code), "epoch1.row1.layer1.delta", "query1.layer2.out")
    ),
    *made("network", "bias-not-updated", network("bias-not-updated"), "epoch1.row1.layer1.b", "query1.layer2.out"),
    ("pair", "half-margin", "margin", "sqrt(2)"),
    ("pair", "label-dropped", "w", "(1, 1)"),
    ("pair", "negative-alpha", "alpha", "(1/4, 1/2, -1/4)"),
    ("pair", "alphas-unbalanced", "alpha", "(1/4, 1/2, 0)"),
    ("pair", "b-from-non-support", "b", 1 - (5 + 4) / 2),
    ("pair", "b-from-non-support", "query1.score", (6 + 2) / 2 + 1 - (5 + 4) / 2),
    ("3-4-5", "score-as-distance", "query1.distance", 9 + 16 - 5),
]


@pytest.mark.parametrize(("name", "code", "id", "value"), MISTAKES, ids=[" ".join(case[:3]) for case in MISTAKES])
def test_a_mistake_is_named_from_one_answer(name, code, id, value):
    answer = check(name, {id: value})[id]
    assert answer.verdict == "wrong"
    assert code in answer.mistakes
    if not isinstance(value, str) and id != "errors":
        other = check(name, {id: np.array(value) + 0.123456})[id]
        assert (other.verdict, other.mistakes) == ("wrong", ())


@pytest.mark.parametrize(
    ("name", "id", "typed"),
    [
        ("k-means", "round1.assignment", "(1, 1, 2, 2, 2, 2)"),
        ("k-means", "round1.clusters", "(1, 2), (3, 4, 5, 6)"),
        ("centroid", "query1.class", "No"),
    ],
)
def test_a_wrong_decision_is_not_put_down_to_a_sign_or_a_swap(name, id, typed):
    answer = tracer.check(tracer.load(name), {id: typed})[id]
    assert answer.verdict == "wrong"
    assert not {"sign-flipped", "components-swapped"} & set(answer.mistakes)


def test_a_flipped_sign_is_charged_once_though_it_tips_the_class_too():
    score = (np.array([4, 7]) - (POS.mean(0) + NEG.mean(0)) / 2) @ DIFFERENCE
    result = tracer.check(tracer.load("centroid"), {"query1.score": round(-score, 3), "query1.class": "No"})
    assert [(each.verdict, each.mistakes) for each in result.answers] == [("wrong", ("sign-flipped",)), ("follows", ())]


def test_the_reference_loops_are_right_without_a_mistake():
    assert check("line", perceptron()).score == check("network", network()).score == 1
    assert check("logistic4", descent("logistic")).score == 1


C, F, W = "correct", "follows", "wrong"


@pytest.mark.parametrize(
    ("name", "answers", "expected"),
    [
        ("centroid", {"w": "(-20, 22)", "b": -27, "query1.score": -80 + 154 - 27}, [C, C, C]),
        ("centroid", {"w": "(-10, 11)", "b": -4.5}, [C, W]),
        ("centroid", {"b": -27}, [W]),
        ("centroid", {"w": "(10, -11)", "b": 13.5}, [W, F]),
        ("centroid", {"w": "(-0.673, 0.740)", "b": "-0.908"}, [C, C]),  # over ‖w‖ = √221/3
        ("fisher", {"w": 7 * np.linalg.solve(WITHIN, DIFFERENCE)}, [C]),
        ("pair", {"w": "(1, 1)"}, [W]),
        ("square", {"alpha": "(1/4, 1/4, 1/4, 1/4)", "w": "(1, 0)", "b": -1}, [C, C, C]),
        ("square", {"alpha": "(0, 1/2, 0, 1/2)", "b": -1}, [C, C]),
        ("square", {"alpha": "(0.17, 0.33, 0.17, 0.33)", "w": "(1, 0)", "b": -1}, [C, C, C]),
        ("square", {"alpha": "(1/2, 0, 0, 1/2)"}, [W]),
        ("square", {"alpha": "(1, -1/2, 1, -1/2)"}, [W]),
        ("soft", {"b": "1/2", "query1.score": "7/10", "query1.class": "1"}, [C, C, C]),
        ("soft", {"b": -1}, [C]),
        ("soft", {"b": "7/10"}, [W]),
        # α = (0, 1/4, 1/4, 0) and w = 1/2. The margins lie in [0, 1/2] and [3/2, 2], so −5/4 ≤ b ≤ −3/4.
        ("nu", {"b": "-5/4", "rho": "3/4"}, [C, C]),
        ("nu", {"b": "-7/8"}, [C]),
        ("nu", {"b": "-3/2"}, [W]),
        ("knn", {"query1.row1.distance": 1, "query1.neighbors": "1, 2, 5", "query1.class": "Yes"}, [W, F, C]),
        ("knn", {"query1.row1.distance": 1, "query1.row3.distance": 2.5, "query1.class": "No"}, [W, W, W]),
        ("knn", TWO_SLIPS_AND_REAL_WORK, [W, C, W, C, F]),
        ("centroid", {"w": "(0, 0)", "b": 0, "query1.score": 0}, [W, W, W]),
        ("rounded", {"centroid.pos": "(2.67, 7)", "w": "(-3.33, 3.67)"}, [C, C]),
        ("rounded", {"centroid.pos": "(8/3, 7)", "w": "(-10/3, 11/3)", "b": "-9/2"}, [C, C, C]),
        ("rounded", {"b": round(3.33 * 4.34 - 3.67 * 5.17, 2)}, [C]),
    ],
)
def test_verdicts(name, answers, expected):
    assert verdicts(name, answers) == expected


def test_a_slip_may_add_epochs():
    # The key updates once and ends in epoch 2. From w = −2, it takes an update in each of three more epochs.
    trace = tracer.run("perceptron", [[1], [0]], [1, -1], bias=False)
    result = tracer.check(trace, {"epoch1.row1.w": "-2", "epoch3.row1.score": "-1", "epochs": "5", "updates": "4"})
    assert [answer.verdict for answer in result.answers] == [W, F, F, F]


@pytest.mark.parametrize("value", ["(10^15, -10^15)", "(1e300, 1e300)", "(9^9^9, 1)", "(1/10^90, sqrt(2))"])
def test_no_value_makes_a_replay_endless(value):
    trace = tracer.run("perceptron", X, Y, max_epochs=100_000)
    assert tracer.check(trace, {"epoch1.row2.w": value, "epochs": "77"}).score == 0


def test_a_teacher_can_be_stricter():
    answers = {"centroid.pos": "(2.7, 7)"}
    policies = [{}, {"digits": 3}, {"exact": True}]
    assert [verdicts("centroid", answers, **policy) for policy in policies] == [[C], [W], [W]]
    assert check("centroid", {"b": "-4.720"}, digits=3)["b"].mistakes == ("rounded-early",)
    assert verdicts("centroid", {"b": "-4.5"}, exact=True) == [C]
    assert verdicts("logistic4", {"epoch1.row1.probability": "0.56"}, exact=True) == [C]
    assert check("centroid", {"centroid.pos": "(3, 7)", "w": "(-3, 11/3)"}, follow_through=0.5).score == 0.25
