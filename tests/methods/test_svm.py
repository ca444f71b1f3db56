"""For a longer hunt, set TRACER_SEEDS to the number of random problems, and add -s to see their outcomes."""

import os
from collections import Counter
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest
from methods.samples import CARS, SHAPES, close, codes, exact, floats, points, two_classes
from methods.svm_checks import Problem, fractions
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import KFold
from sklearn.svm import SVC

import tracer
from tracer.core.arrays import entrywise
from tracer.methods.shared.by_hand.equations import eliminate

SEEDS = int(os.environ.get("TRACER_SEEDS", "100"))
XOR = [(-1, -1), (-1, 1), (1, -1), (1, 1)], [-1, 1, 1, -1]
SQUARES = ["v1^2", "v2^2", "sqrt(2)*v1*v2"]

# The data, the options, the values and the notes. But for Li Hang's, the values were computed independently.
TEXTBOOK = {
    "Li Hang, Statistical Learning Methods, example 7.2": (
        ([(3, 3), (4, 3), (1, 1)], [1, 1, -1]),
        {},
        {"alpha": ["1/4", 0, "1/4"], "w": ["1/2", "1/2"], "b": -2},
        set(),
    ),
    "hard": (
        SHAPES,
        {"queries": [(4, 7)]},
        {"alpha": ["1/4", 0, 0, "1/4", 0, 0], "margin": "2*sqrt(2)", "on_margin": [1, 4, 6], "query1.score": "3/2"},
        {"on-margin-without-weight"},
    ),
    "soft": (
        SHAPES,
        {"C": 0.1},
        {"alpha": ["4/125", "4/125", 0, "1/10", 0, "1/10"], "w": ["-67/250", "81/250"], "b": "-72/125"},
        set(),
    ),
    "an interval for b": (
        SHAPES,
        {"C": 0.01},
        {"w": ["-1/10", "11/100"], "b_range": ["-13/20", "11/50"], "b": "-43/200"},
        {"b-not-unique"},
    ),
    "nu": (
        ([(1, 1), (2, 3), (-1, -1), (-3, -2)], [1, 1, -1, -1]),
        {"nu": 0.25},
        {"alpha": ["1/8", 0, "1/8", 0], "w": ["1/4", "1/4"], "b": 0, "rho": "1/2", "margin": "2*sqrt(2)"},
        set(),
    ),
    "inseparable": (CARS, {}, {}, {"not-separable"}),
    "a feature map": (
        CARS,
        {"map": SQUARES},
        {"w": ["-2/3", "-2/3", "sqrt(2)/3"], "b": "11/3", "margin": "3*sqrt(10)/5"},
        {"alpha-not-unique"},
    ),
    "the same map as a kernel": (
        CARS,
        {"kernel": "polynomial", "queries": [(2, 2)]},
        {"b": "11/3", "margin": "3*sqrt(10)/5", "query1.score": 1, "errors": 0},
        {"alpha-not-unique"},
    ),
    "xor": (XOR, {"kernel": "polynomial", "coef0": 1}, {"alpha": ["1/8"] * 4, "b": 0, "pair.product": 1}, set()),
    "strings": (
        ([["GATTA"], ["CGCG"]], [1, -1]),
        {"kernel": "spectrum", "queries": [["ATTC"]]},
        {"gram": [[4, 0], [0, 5]], "alpha": ["2/9", "2/9"], "b": "1/9", "query1.score": "5/9"},
        set(),
    ),
}


@pytest.mark.parametrize("name", TEXTBOOK)
def test_textbook_cases(name):
    data, options, values, notes = TEXTBOOK[name]
    trace = tracer.run("svm", *data, **options)
    assert {key: trace[key] for key in values} == {key: exact(value) for key, value in values.items()}
    assert notes <= codes(trace)


def random_integers(seed):
    random = Random(f"svm {seed}")
    count = random.choice([random.randint(2, 6), random.randint(4, 19), random.randint(20, 60)])
    width, reach = random.randint(1, 3), random.choice([1, 2, 4, 6])
    y = [1, -1, *random.choices([1, -1], [1, random.choice([1, 1, 3])], k=count - 2)]
    apart = random.choice([0, 1, reach, 2 * reach, 2 * reach + 1])
    X = [[x + apart * (label > 0) for x in row] for row, label in zip(points(seed, count, width, reach), y)]
    match random.choice(["plain", "plain", "plain", "repeated", "twins", "collinear", "mirrored"]):
        case "repeated" if count > 3:
            X[-2:], y[-2:] = X[:2], y[:2]
        case "twins":
            X[1] = X[0]
        case "collinear":
            X = [[row[0], 1 - 2 * row[0]] for row in X]
        case "mirrored":  # both classes are centred on the origin, so a linear w is 0
            half = max(2, count // 2)
            X, y = X[:half] + [[-x for x in row] for row in X[:half]], y[:half] * 2
    largest = Fraction(2 * min(y.count(1), y.count(-1)), len(y))
    nu = largest * Fraction(random.choice([1, 2, 3, 5, 6, 6]), 6)
    options = random.choice([{}, {"C": random.choice(["1/100", "1/10", "1/3", 1, 10])}, {"nu": str(nu)}])
    if random.random() < 0.35:
        options |= {"kernel": "polynomial", "degree": random.choice([2, 2, 3]) if reach < 4 else 2}
        options |= {"gamma": random.choice([1, "1/2"]), "coef0": random.choice([0, 1])}
    return X, y, options


def judge(X, y, options):
    """Checks all that the trace claims, and gives the kinds of outcome that it met."""
    trace, problem = tracer.run("svm", X, y, **options), Problem(X, y, **options)
    notes = codes(trace)
    assert (fractions(trace["gram"]) == problem.K).all()
    assert ("not-separable" in notes) == ("alpha" not in trace) == (not problem.upper and not problem.is_separable())
    if "not-separable" in notes:
        return notes

    alpha, b, rho = fractions(trace["alpha"]), fractions(trace["b"]), fractions(trace["rho"]) if problem.nu else 1
    signed_scores, slack, norm, objective = problem.certify(alpha, b, rho)
    assert fractions(trace["objective"]) == fractions(trace["dual_objective"]) == objective
    assert list(fractions(trace["slack"])) == list(slack)
    assert trace["on_margin"] == tuple(np.flatnonzero(signed_scores == rho) + 1)
    assert trace["support_vectors"] == tuple(np.flatnonzero(alpha) + 1)
    assert trace["errors"] == sum((signed_scores * problem.y > 0) != (problem.y > 0))
    assert ("w-is-zero" in notes) == ("margin" not in trace) == (norm == 0)
    if norm:
        assert fractions(trace["margin"] ** 2) == 4 * rho**2 / norm
    if "kernel" not in options:
        assert list(fractions(trace["w"])) == list((alpha * problem.y) @ problem.X)

    if (reference := problem.library_objective(max(alpha))) is None:
        assert norm == 0
    else:
        assert float(objective) == pytest.approx(reference, rel=1e-4, abs=1e-7)
    assert ("alpha-not-unique" in notes) == (problem.alpha_spread(alpha) > 1e-6)
    low, high = problem.b_range(alpha)
    assert ("b-not-unique" in notes) == (high - low > 1e-6)
    assert ("b_range" in trace) == np.isfinite(high - low)
    if "b_range" in trace:
        assert floats(trace["b_range"]) == close([low, high], 1e-6)
    return notes | {"optimum"}


def test_random_problems_are_solved_exactly():
    outcomes, faults = Counter(), []
    for seed in range(SEEDS):
        X, y, options = random_integers(seed)
        try:
            outcomes.update(judge(X, y, options))
        except Exception as error:
            error.add_note(f"seed {seed}: tracer.run('svm', {X}, {y}, **{options})")
            faults.append(error)
    print(outcomes)
    if faults:
        raise ExceptionGroup("wrong answers", faults)
    assert outcomes.keys() >= {"not-separable", "opposite-twins", "w-is-zero", "b-not-unique", "alpha-not-unique"}


@pytest.mark.parametrize(("nu", "unique"), [("2/3", True), ("1/3", False)])
def test_with_w_zero_the_multipliers_may_rise_above_nu_but_not_fall_below(nu, unique):
    assert ("alpha-not-unique" not in judge([[-1], [0], [0]], [1, -1, 1], {"nu": nu})) == unique


def test_a_list_of_C_works_on_surds():
    X, y = [0, "sqrt(2)", 1, 3, 4, 5], [-1, -1, -1, 1, 1, 1]
    trace = tracer.run("svm", X, y, C=[1, 10])
    assert float(trace["choice2.margin"]) == pytest.approx(3 - 2**0.5)


@pytest.mark.parametrize(
    ("alpha", "b"), [(["1/4", 0, "1/4"], -1), (["1/5", 0, "1/5"], -2), (["1/8", "1/8", "1/4"], -2)]
)
def test_the_judge_refuses_what_is_not_optimal(alpha, b):
    with pytest.raises(AssertionError):
        Problem([(3, 3), (4, 3), (1, 1)], [1, 1, -1]).certify(fractions(exact(alpha)), b, 1)


def test_an_infeasible_nu_states_the_largest():
    X, y = [0, 1, 2, 3, 4], [1, 0, 0, 0, 0]
    with pytest.raises(tracer.InputError, match="largest feasible nu is 2/5"):
        tracer.run("svm", X, y, nu=0.41)
    assert sum(tracer.run("svm", X, y, nu=0.4)["alpha"]) == exact("2/5")


def test_rbf_on_xor_has_a_closed_form():
    trace = tracer.run("svm", *XOR, kernel="rbf", gamma=0.25)
    assert floats([*trace["alpha"], trace["b"]]) == close([(1 - 1 / np.e) ** -2] * 4 + [0], 1e-12)
    assert "approximate" in codes(trace)


@pytest.mark.parametrize("seed", range(12))
def test_rbf_agrees_with_scikit_learn(seed):
    (X, y), queries = two_classes(seed, 6 + 5 * seed, apart=3), points(seed + 50, 3)
    C, gamma = [0.5, 10][seed % 2], [0.5, 0.1, 0.02][seed % 3]
    trace = tracer.run("svm", X, y, kernel="rbf", C=C, gamma=gamma, queries=queries)
    model = SVC(C=C, gamma=gamma, tol=1e-9).fit(X, y)
    assert floats([trace[f"query{q}.score"] for q in (1, 2, 3)]) == close(model.decision_function(queries), 1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_rbf_is_right_to_twelve_digits(seed):
    """The trace only proposes the support vectors. Their system is solved to 50 digits, and must prove optimal."""
    X = list(dict.fromkeys(map(tuple, points(seed, 4 + seed, reach=3))))
    y, C = [(-1) ** i for i in range(len(X))], [None, 2][seed % 2]
    trace = tracer.run("svm", X, y, kernel="rbf", gamma=0.5, **({"C": C} if C else {}))
    found, rows = floats(trace["alpha"]), range(len(X))
    free, bound = [i for i in rows if found[i] not in (0, C)], [i for i in rows if found[i] == C]
    with mpmath.workdps(50):
        K = [[mpmath.exp(-((x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2) / 2) for z in X] for x in X]
        system = [[*(y[j] * K[i][j] for j in free), 1] for i in free] + [[*(y[j] for j in free), 0]]
        sides = [y[i] - sum(C * y[j] * K[i][j] for j in bound) for i in free] + [-sum(C * y[j] for j in bound)]
        *solved, b = mpmath.lu_solve(system, sides)
        alpha = dict.fromkeys(rows, 0) | dict.fromkeys(bound, C) | dict(zip(free, solved))
        assert all(0 < value < (C or mpmath.inf) for value in solved)
        for i in set(rows) - set(free):
            assert (y[i] * (sum(alpha[j] * y[j] * K[i][j] for j in rows) + b) < 1) == (i in bound)
    assert floats([*found, trace["b"]]) == close([*alpha.values(), b], 1e-12)


@pytest.mark.parametrize("gamma", [0.1, 0.01, 1e-3, 1e-4, 1e-6, 1e-9])
@pytest.mark.parametrize("count", [5, 9, 24])
def test_an_ill_conditioned_rbf_is_optimal_or_refused(gamma, count):
    X, y = np.c_[np.arange(count) % 5, np.arange(count) // 5], np.array([1 if i % 3 else -1 for i in range(count)])
    try:
        trace = tracer.run("svm", X, y, kernel="rbf", gamma=gamma)
    except tracer.InputError as error:
        assert "Raise gamma" in str(error)
        assert gamma < 0.1
        return
    alpha = floats(trace["alpha"])
    signed_scores = y * (rbf_kernel(X, gamma=gamma) @ (alpha * y) + float(trace["b"]))
    assert signed_scores.min() > 1 - 1e-4
    assert signed_scores[alpha > 0].max() < 1 + 1e-4


@pytest.mark.parametrize("letters", ["ACGT", "01"])
@pytest.mark.parametrize("length", [1, 2, 3])
def test_the_spectrum_kernel_is_linear_in_substring_counts(letters, length):
    random = Random(length)
    texts = ["".join(random.choices(letters, k=random.randint(2, 8))) for _ in range(6)] + ["0110", "0010"]
    counts = CountVectorizer(analyzer="char", ngram_range=(length, length)).fit_transform(texts).toarray().tolist()
    X, y = [[text] for text in texts], [1, -1, 1, -1, 1, -1, 1]
    trace = tracer.run("svm", X[:-1], y, kernel="spectrum", length=length, C=1, queries=X[-1:])
    problem, alpha, b = Problem(counts[:-1], y, C=1), fractions(trace["alpha"]), fractions(trace["b"])
    assert (fractions(trace["gram"]) == problem.K).all()
    problem.certify(alpha, b, 1)
    assert fractions(trace["query1.score"]) == (alpha * y) @ problem.X @ counts[-1] + b


@pytest.mark.parametrize("seed", range(6))
def test_a_list_of_C_is_cross_validated_as_by_scikit_learn(seed):
    X, y = map(np.array, two_classes(seed, 12 + 2 * seed, reach=30, apart=20))
    prices, folds = [0.0001, 0.003, 0.1], [len(y), 3][seed % 2]
    trace = tracer.run("svm", X, y, C=prices, **({"folds": folds} if seed % 2 else {}))
    totals = []
    for choice, C in enumerate(prices, start=1):
        model = SVC(kernel="linear", C=C, tol=1e-9)
        errors = [sum(model.fit(X[kept], y[kept]).predict(X[out]) != y[out]) for kept, out in KFold(folds).split(X)]
        assert list(trace[f"choice{choice}.fold_errors"]) == errors
        assert float(trace[f"choice{choice}.margin"]) == pytest.approx(2 / np.linalg.norm(model.fit(X, y).coef_), 1e-4)
        totals.append(sum(errors))
    assert floats(trace["cv_errors"]) == close(np.divide(totals, len(y)))
    assert totals[prices.index(float(trace["C"]))] == min(totals)


def test_iris_agrees_with_scikit_learn():
    X, species = load_iris(return_X_y=True)
    y = np.where(species == 2, 1, -1)
    trace, model = tracer.run("svm", X, y, C=1), SVC(kernel="linear", tol=1e-9).fit(X, y)
    assert floats([*trace["w"], trace["b"]]) == close([*model.coef_[0], *model.intercept_], 1e-3)
    assert trace["objective"] == trace["dual_objective"]


@pytest.mark.parametrize("seed", range(6))
def test_a_given_line_agrees_with_scikit_learn(seed):
    (X, y), (w,), b, C = two_classes(seed), points(seed + 50, 1, reach=2), seed - 3, 0.5
    trace = tracer.run("svm", X, y, w=w, b=b, C=C)
    scores = floats(X) @ w + b
    assert floats(trace["slack"]) == close(np.maximum(0, 1 - scores * y))
    assert float(trace["hinge_loss"]) == pytest.approx(len(y) * hinge_loss(y, scores))
    assert float(trace["objective"]) == pytest.approx(np.dot(w, w) / 2 + C * len(y) * hinge_loss(y, scores))
    assert "not-optimal" in codes(trace)


@pytest.mark.parametrize("options", [{"C": 0.5}, {"C": 0.01}, {"C": 2, "kernel": "polynomial", "coef0": 1}])
@pytest.mark.parametrize("seed", range(3))
def test_the_optimum_is_known_when_it_is_given(seed, options):
    X, y = two_classes(seed, apart=2)
    best = tracer.run("svm", X, y, queries=[(1, 2)], **options)
    again = tracer.run("svm", X, y, queries=[(1, 2)], alpha=[*map(str, best["alpha"])], **options)
    assert (again["b"], again["query1.score"]) == (best["b"], best["query1.score"])
    assert "not-optimal" not in codes(again)
    assert "not-optimal" in codes(tracer.run("svm", X, y, alpha=[str(a / 2) for a in best["alpha"]], **options))
    if "w" in best:
        line = tracer.run("svm", X, y, w=[*map(str, best["w"])], b=str(best["b"]), **options)
        assert (line["slack"], line["objective"], codes(line)) == (best["slack"], best["objective"], set())


def test_scikit_learns_multipliers_give_its_scores():
    (X, y), queries = two_classes(4, reach=3), points(9, 3, reach=3)
    model = SVC(C=3, gamma=0.25, tol=1e-9).fit(X, y)
    alpha = np.zeros(len(X))
    alpha[model.support_] = abs(model.dual_coef_[0])
    trace = tracer.run("svm", X, y, queries=queries, kernel="rbf", gamma=0.25, C=3, alpha=alpha.round(8).tolist())
    assert floats([trace[f"query{q}.score"] for q in (1, 2, 3)]) == close(model.decision_function(queries), 1e-5)


HANG = {"X": [(3, 3), (4, 3), (1, 1)], "y": [1, 1, -1]}


def test_under_rounded_multipliers_any_support_vector_may_give_the_bias():
    trace = tracer.run("svm", **HANG, alpha=[0.3, 0, 0.3], queries=[(1, 3)])
    assert (trace["biases"], trace["b"], codes(trace)) == (exact(["-13/5", "-11/5"]), exact("-12/5"), {"not-optimal"})
    for b, score in (("-2.6", "-0.2"), ("-2.2", "0.2"), ("-2.4", "0")):
        assert tracer.check(trace, {"b": b, "query1.score": score}).score == 1
    assert tracer.check(trace, {"b": "-2"}).score == 0


@pytest.mark.parametrize(("w", "b", "is_optimal"), [([0.5, 0.5], -2, True), ([1, 1], -4, False), ([0.1, 0], 0, False)])
def test_a_hard_margin_wants_the_shortest_weights_without_slack(w, b, is_optimal):
    assert ("not-optimal" not in codes(tracer.run("svm", **HANG, w=w, b=b))) == is_optimal


def test_a_line_can_be_measured_on_one_row():
    assert tracer.run("svm", [(1, 2)], [-1], w=[1, 1], C=1)["hinge_loss"] == 4


@pytest.mark.parametrize("options", [{}, {"C": 0.1}, {"nu": 0.5}, {"kernel": "rbf", "gamma": 0.01, "C": 2}])
def test_the_shown_elimination_agrees_with_numpy(options):
    found = 0
    for seed in range(6):
        trace = tracer.run("svm", *two_classes(seed, 6, apart=7), **options)
        for event in trace.events:
            if event.kind == "support_vectors_proposed" and event.matrix is not None:
                matrix, side = (entrywise(float)(each) for each in (event.matrix, event.right_side))
                solved = eliminate(matrix, side, "alpha", event.free, ["b", "rho"][: len(side) - len(event.free)])
                shown = [float(each.unknown) for each in solved.found]
                assert shown == close(np.linalg.solve(matrix, side)[: len(event.free)], 1e-6)
                found += 1
    assert found >= 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"b": 1}, "a bias alone"),
        ({"alpha": [1, 0, 1], "w": [1, 1]}, "Keep one"),
        ({"alpha": [1, 1]}, "2 numbers for 3 rows"),
        ({"alpha": [1, 1, 0]}, "both classes"),
        ({"alpha": [1, 0, 3], "C": 2}, "row 3 is above C"),
        ({"w": [1, 1], "nu": 0.5}, "one price"),
        ({"w": [1, 1], "kernel": "rbf"}, "has no w"),
        ({"w": [1]}, "1 weight for 2 features"),
    ],
)
def test_a_given_model_that_does_not_fit_is_refused(options, message):
    with pytest.raises(tracer.InputError, match=message):
        tracer.run("svm", **HANG, **options)


@pytest.mark.parametrize(
    ("id", "typed", "mistake"),
    [
        ("slack", "(0.5, 0, 1.5)", "slack-without-label"),
        ("slack", "(0.5, -0.5, 0.5)", "negative-slack"),
        ("slack", "(0, 0, 0)", "slack-of-errors-only"),
        ("hinge_loss", "1/3", "hinge-averaged"),
        ("objective", "4", "objective-misread"),
    ],
)
def test_usual_mistakes_on_a_given_line_are_named(id, typed, mistake):
    """y × score is 0.5, 1.5 and 0.5."""
    trace = tracer.run("svm", [(2, 3), (3, 3), (1, 1)], [1, 1, -1], w=[1, 0], b=-1.5, C=3)
    assert mistake in tracer.check(trace, {id: typed})[id].mistakes


@pytest.mark.parametrize("options", [{}, {"C": 10, "kernel": "rbf", "gamma": 0.2}])
def test_a_wide_table_agrees_with_scikit_learn(options):
    random = np.random.default_rng(0)
    y = random.permutation([1, -1] * 45)
    X = (random.normal(size=(90, 12)) + 0.8 * y[:, None]).round(2)
    trace = tracer.run("svm", X, y, **options)
    model = SVC(**{"kernel": "linear", "C": 1e9, **options}, tol=1e-9).fit(X, y)
    assert [row - 1 for row in trace["support_vectors"]] == sorted(model.support_)
    assert [float(trace[f"row{row}.score"]) for row in range(1, 91)] == pytest.approx(model.decision_function(X), 1e-4)
