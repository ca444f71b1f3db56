"""The linear methods as courses variously set them: several classes, margins, given weights, augmented notation."""

import re
from pathlib import Path

import numpy
import pytest
import tomlkit
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression
from sklearn.metrics import log_loss, mean_squared_error
from sympy import Rational as R

import tracer

X = [[1, 2], [2, 0], [3, 1], [2, 3], [0, -1]]
Y = [1, 1, -1, -1, 1]


def floats(value):
    return numpy.array(value, dtype=float)


def words(trace, tmp_path):
    trace.save(tmp_path / "handout.md")
    return re.sub(r"\s", "", (tmp_path / "handout.md").read_text(encoding="utf-8"))


def verdicts(trace, answers):
    return [(answer.verdict, *answer.mistakes) for answer in tracer.check(trace, answers).answers]


@pytest.mark.parametrize("seed", range(8))
def test_the_multiclass_perceptron_is_the_plain_loop(seed):
    random = numpy.random.default_rng(seed)
    points, labels = random.integers(-4, 5, (7, 3)), [0, 1, 2, *random.integers(0, 3, 4)]
    weights = numpy.zeros((3, 4))
    for x, true in list(zip(numpy.c_[numpy.ones(7), points], labels)) * 4:
        predicted = (weights @ x).argmax()
        weights[true] += x
        weights[predicted] -= x
    trace = tracer.run("perceptron", points, ["abc"[i] for i in labels], form="multiclass", max_epochs=4)
    assert (numpy.c_[floats(trace["b"]), floats(trace["w"])] == weights).all()


def test_the_order_of_the_classes_settles_a_tie():
    rows = {"X": [[1], [2], [3]], "y": [1, 2, 3], "form": "multiclass", "max_epochs": 1}
    assert str(tracer.run("perceptron", **rows)["epoch1.row1.predicted"]) == "1"
    assert str(tracer.run("perceptron", **rows, classes=[3, 2, 1])["epoch1.row1.predicted"]) == "3"


def test_a_multiclass_script_is_followed_through_and_its_mistake_named():
    """Row 2 is (−1, 2) of class B, and is predicted as A. This student adds it to B, and takes nothing from A."""
    trace = tracer.load("perceptron-multiclass")
    script = {"epoch1.row2.w": "[0 0; -1 2; 0 0]", "epoch1.row2.b": "(0, 1, 0)", "epoch1.row3.scores": "(0, -2, 0)"}
    slip, again, scores = verdicts(trace, script)
    assert (slip, again[0], scores) == (("wrong", "winner-not-lowered"), "follows", ("follows",))
    assert verdicts(trace, {"epoch1.row2.w": "[-1 1 -2; 1 -1 2; 0 0 0]"}) == [("correct",)]


def test_given_scores_for_several_classes():
    trace = tracer.load("boundary-multiclass")
    assert (trace["query1.scores"], trace["query1.class"], trace["query2.class"]) == ((2, -1, 0), "red", "green")
    assert verdicts(trace, {"class1.rival3.boundary": "x2 = 1 - x1"}) == [("correct",)]


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("perceptron", {"w": [[1, 2], [3, 4]]}, "multiclass"),
        ("perceptron", {"form": "multiclass", "w": [1, 2]}, "for each of the 2 classes"),
        ("perceptron", {"form": "multiclass", "classes": [1, 5]}, "has no weights"),
        ("perceptron", {"form": "multiclass", "pocket": True}, "for two classes"),
        ("perceptron", {"form": "dual", "max_epochs": 0}, "no training"),
        ("boundary", {"w": [[1, 2], 3]}, "no list of weights"),
        ("boundary", {"w": [1, 2], "b": [1, 2]}, "one of each"),
        ("least-squares", {"margins": [1, 2]}, "2 margins for 5 rows"),
        ("least-squares", {"b": 1}, "without weights"),
    ],
)
def test_options_that_dont_fit_are_refused(method, options, message):
    with pytest.raises(tracer.InputError, match=message):
        tracer.run(method, X, Y, **options)


def test_margins_scale_the_targets():
    margins = [1, 2, 3, 0.5, 1]
    fit, trace = (
        LinearRegression().fit(X, numpy.multiply(Y, margins)),
        tracer.run("least-squares", X, Y, margins=margins),
    )
    assert floats(trace["weights"]) == pytest.approx([fit.intercept_, *fit.coef_])
    assert tracer.run("lms", X, Y, margins=margins, rate=0.5, form="batch")["epoch1.row3.error"] == -3


def test_fishers_sample_covariances_are_numpys():
    expected = sum(numpy.cov(numpy.array(X)[numpy.array(Y) == side].T) for side in (1, -1))
    assert floats(tracer.run("fisher", X, Y, scatter="sample")["within"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "options", "id", "cost"),
    [
        ("least-squares", {}, "loss", lambda scores: 5 * mean_squared_error(Y, scores)),
        ("least-squares", {"loss": "half-mean"}, "loss", lambda scores: mean_squared_error(Y, scores) / 2),
        ("lms", {"epochs": 0}, "loss", lambda scores: 2.5 * mean_squared_error(Y, scores)),
        ("logistic", {"epochs": 0, "loss": "mean"}, "loss", lambda scores: log_loss(Y, 1 / (1 + numpy.exp(-scores)))),
        ("perceptron", {"max_epochs": 0}, "cost", lambda scores: numpy.maximum(-scores * Y, 0).sum()),
    ],
)
def test_the_cost_and_gradient_of_given_weights(method, options, id, cost):
    def at(weights):
        return cost(X @ weights[1:] + weights[0])

    weights, trace = numpy.array([0.3, 0.5, -1]), tracer.run(method, X, Y, b=0.3, w=[0.5, -1], **options)
    assert float(trace[id]) == pytest.approx(at(weights))
    gradient = floats([trace["gradient_b"], *trace["gradient_w"]])
    assert gradient == pytest.approx(approx_fprime(weights, at), abs=1e-5)


@pytest.mark.parametrize("method", ["centroid", "perceptron", "least-squares", "lms", "logistic", "fisher"])
def test_notation_changes_no_number(method):
    assert dict(tracer.run(method, X, Y, sign_normalised=True)) == dict(tracer.run(method, X, Y))


def test_a_sign_normalised_perceptron_is_written_asked_and_marked_so(cli, tmp_path):
    """Row 3 is (3, 1), and negative. The weights are (1, 1, 2) by then, and score (−1, −3, −1) as −6."""
    Path("p.toml").write_text(
        f'method = "perceptron"\ndata.rows = {[[*x, y] for x, y in zip(X, Y)]}\ndisplay.sign_normalised = true'
    )
    trace = tracer.load("p.toml")
    assert "(1,1,2)+1\\times(-1,-3,-1)=(0,-2,1)" in re.sub(r"\\left|\\right|\\,|[{}]", "", words(trace, tmp_path))
    blanks = re.findall(r"^(\S+) *=", cli("worksheet", "p.toml").output, re.M)
    assert {"epoch1.row3.signed_score", "epoch1.row3.weights", "weights"} <= set(blanks) and "b" not in blanks
    assert verdicts(trace, {"epoch1.row3.signed_score": -6, "epoch1.row3.weights": "0 -2 1"}) == [("correct",)] * 2
    assert verdicts(trace, {"epoch1.row3.signed_score": 6, "epoch1.row3.weights": "1 1 2"})[1] == ("follows",)


def test_a_tiny_probability_shows_its_digits_but_a_cancelled_sum_does_not(tmp_path):
    assert "9.36\\times10^{-14}" in words(tracer.run("logistic", w=[1], epochs=0, queries=[[-30]]), tmp_path)
    noise = tracer.run(
        "calculation", steps=[{"name": "x", "formula": "sigmoid(0.7) + sigmoid(-0.7) + sin(1) - 1 - sin(1)"}]
    )
    assert abs(float(noise["x"])) < 1e-12 and "10^" not in words(noise, tmp_path)


def test_classes_that_are_named_after_colours_get_them(tmp_path):
    def markers(labels):
        tracer.run("centroid", [[0, 0], [1, 1]], labels, positive=labels[0]).save(tmp_path / "a.html")
        found = re.findall(
            r'stroke="#(\w{6})" stroke-width="1.[15]"', (tmp_path / "a.html").read_text(encoding="utf-8")
        )
        return ["rgb"[numpy.argmax([*bytes.fromhex(colour)])] for colour in dict.fromkeys(found)]

    assert (markers(["Red", "Blue"]), markers(["green", "red"])) == (["r", "b"], ["g", "r"])


def test_a_line_with_no_data_is_shown_where_it_meets_the_axes(tmp_path):
    tracer.run("boundary", w=[1, 4], b=-R(80)).save(tmp_path / "a.html")
    ticks = re.findall(r'font-size="8" [^>]*>(\d+)<', (tmp_path / "a.html").read_text(encoding="utf-8"))
    assert max(map(int, ticks)) >= 80


SIGNED = {"augmented": True, "sign_normalised": True}


def problem(tmp_path, method, rows, **tables):
    (tmp_path / "problem.toml").write_text(tomlkit.dumps({"method": method, "data": {"rows": rows}, **tables}))
    return tracer.load(tmp_path / "problem.toml")


def test_the_pseudoinverse_of_the_sign_normalised_rows_is_right_too(tmp_path):
    trace = problem(tmp_path, "least-squares", [[*x, y] for x, y in zip(X, Y)], display=SIGNED)
    design = numpy.c_[numpy.ones(5), X]
    typed = [str(numpy.linalg.pinv(rows).round(4).tolist()) for rows in (design, design * numpy.c_[Y], -design)]
    assert [verdicts(trace, {"pseudoinverse": each})[0][0] for each in typed] == ["correct", "correct", "wrong"]


def test_a_leading_one_that_is_never_negated_is_named_and_charged_once(tmp_path):
    rows, weights, typed = [[1, 5, 1], [2, 5, 1], [4, 1, -1], [5, 1, -1]], numpy.array([-25, 6, 3]), {}
    trace = problem(tmp_path, "perceptron", rows, display=SIGNED, options={"w": [6, 3], "b": -25, "zero": "mistake"})
    for count, (*x, y) in enumerate(rows, start=1):
        z = numpy.array([1, y * x[0], y * x[1]])
        typed[f"epoch1.row{count}.signed_score"] = str(score := weights @ z)
        typed[f"epoch1.row{count}.weights"] = str((weights := weights + z * (score <= 0)).tolist())
    assert [each for each in verdicts(trace, typed) if each[0] == "wrong"] == [("wrong", "leading-one-kept")]


def test_ties_given_to_the_last_class_cost_one_answer(tmp_path):
    rows, weights, typed = [[1, 1, 0], [2, 0, 0], [0, 2, 1], [-1, 1, 1], [-1, -1, 2]], numpy.zeros((3, 3), int), {}
    trace = problem(tmp_path, "perceptron", rows, display={"augmented": True}, options={"form": "multiclass"})
    for count, (*x, true) in enumerate(rows, start=1):
        typed[f"epoch1.row{count}.scores"] = str((scores := weights @ [1, *x]).tolist())
        weights[true] += [1, *x]
        weights[2 - scores[::-1].argmax()] -= [1, *x]
        typed[f"epoch1.row{count}.weights"] = str(weights.tolist())
    assert [each for each in verdicts(trace, typed) if each[0] == "wrong"] == [("wrong", "last-of-tied")]
