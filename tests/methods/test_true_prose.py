"""What the handouts of naive Bayes, metrics, trees and boosting say in the runs where their usual words are false."""

import pytest

import tracer


def handout(method, **settings):
    """As one line, without the bars beside its notes."""
    return " ".join(str(tracer.run(method, **settings)).replace("\n|", " ").split())


SKY = {"X": ["sun", "sun", "rain"], "y": ["Yes", "Yes", "No"]}
HEIGHTS = {"X": [[1, 7], [3, 7], [4, 7], [8, 7]], "y": list("aabb"), "queries": [[3, 7]], "features": ["size", "legs"]}
TEXTS = {"X": ["win cash", "lunch now"], "y": ["spam", "ham"], "smoothing": 1}
SIGN = {"priors": {"ill": 0.5, "well": 0.5}}

BAYES = {
    "an unseen value": (SKY | {"queries": ["fog"]}, "total = 2/3 + 1/3 = 1", "P(x)"),
    "an unseen value, smoothed": (SKY | {"queries": ["fog"], "smoothing": 1}, "total = 2/3 + 1/3 = 1", "P(x)"),
    "an unseen value in a later query": (SKY | {"queries": ["sun", "fog"]}, "total = 2/3 + 1/3 = 1", "P(x)"),
    "an unknown word": (TEXTS | {"queries": ["win zebra"], "model": "bernoulli"}, "left out has no factor", "P(x)"),
    "words in any order": (TEXTS | {"queries": ["win now"], "model": "multinomial"}, "one order of the words", "P(x)"),
    "a number that is left out": (HEIGHTS, "total ≈", "p(x)"),
    "its curve": (HEIGHTS, "size has a normal distribution", "each feature has"),
    "a density": (HEIGHTS | {"X": [1, 3, 4, 8], "queries": [3], "features": ["size"]}, "density that the", "P(x)"),
    "smoothing": (SKY | {"queries": ["sun"], "smoothing": 1}, "P(x) = 1/2 + 1/9 = 11/18", "total"),
    "a tie": (SIGN | {"likelihoods": [0.3, 0.3]}, "ill and well are equally likely", "likeliest"),
    "posteriors that round alike": (
        {
            "priors": [0.5, 0.5],
            "likelihoods": {"size": {"mean": [0, 0], "variance": [0.01, 0.01]}, "tail": {"yes": [1, 0.99]}},
            "queries": [[0, "yes"]],
            "round_steps": 2,
        },
        "The greater score belongs to class 1",
        "greater posterior",
    ),
    "no feature": ({"X": [7, 7], "y": ["a", "b"]}, "The priors are", "table above"),
    "a constant that the query lacks": ({"X": ["a", "a"], "y": [1, 0], "queries": ["b"]}, "no score", "factor of 1"),
}

BALANCED = {"also": ["balanced_accuracy"]}
THREE = {"classes": list("abc")}

METRICS = {
    "a class with no cases": (
        BALANCED | {"confusion": [[0, 0], [1, 3]]},
        "has no recall, and is left out",
        "counts as 0 in an average",
    ),
    "equal classes": (BALANCED | {"confusion": [[3, 1], [2, 2]]}, "recall is the specificity", "large class"),
    "an absent class": (
        THREE | {"confusion": [[2, 1, 0], [1, 2, 0], [0, 0, 0]]},
        "every class that occurs or is predicted",
        "every class the same",
    ),
    "wrong, but truly negative": (
        THREE | {"confusion": [[2, 0, 0], [0, 0, 3], [0, 3, 0]], "positive_class": "a", "also": ["npv", "mcc"]},
        "that truly are negative",
        "negative predictions that are right",
    ),
    "worse than guessing": ({"confusion": [[1, 3], [3, 1]], "also": ["kappa"]}, "guessing does better", "towards 1:"),
    "a rounded area": (
        {"X": [6, 5, 4, 3, 2, 1], "y": [1, 0, 1, 0, 1, 0], "round_steps": 1},
        "But for the rounding, this is also the chance",
        "This is also",
    ),
}

XOR = {"X": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": list("abba")}
EVEN = {"X": list("ppqq"), "y": list("abab")}

TREE = {
    "no gain, and then some": (XOR, "as this one does at node 2", "is the best"),
    "no gain at the depth limit": (XOR | {"max_depth": 1}, "gain of 0 doesn’t make a node a leaf", "make way"),
    "no gain, and no other feature": (EVEN, "gain of 0 doesn’t make a node a leaf", "make way"),
    "no gain to argue from": (EVEN, "The only feature is x₁", "So x₁ splits"),
    "a gain that rounds to 0": (
        {"counts": {"wind": [[6, 4], [4, 4]]}, "criterion": "gini", "round_steps": 1},
        "to the decimals that are kept",
        "gains anything.",
    ),
    "a tied leaf": (EVEN, "the first of its commonest classes", "its commonest class,"),
    "a query that stops at a tie": (
        {"X": list("pq"), "y": list("ab"), "queries": ["r"]},
        "takes the first of the commonest classes",
        "stops, and takes the commonest",
    ),
    "tied thresholds": ({"X": [1, 2, 3, 4], "y": list("abba")}, "none gains more than", "the best"),
    "a stump that isn't split": ({"X": [1, 2], "y": list("aa"), "max_depth": 1}, "one leaf", "Only the root is split"),
    "a rounded target": (
        {"X": [1, 2, 3], "y": [1.26, 1.26, 5], "criterion": "squared-error", "round_steps": 1},
        "has only one target",
        "are all 1.3",
    ),
}

LINE = {"X": list(range(10)), "y": [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]}

BOOSTING = {
    "no next stump": (LINE | {"rounds": 1}, "as good as a guess", "next stump"),
    "the same stump again": (LINE | {"stumps": ["x <= 2.5"] * 2}, "as good as a guess", "can’t afford"),
    "rounded weights": (LINE | {"round_steps": 2}, "about half of all the weight", "add up to 1 again."),
    "an error that rounds to 0": (
        {"X": [1, 2, 3], "y": [1, -1, 1], "weights": [500, 499, 1], "round_steps": 2},
        "its error rounds to 0",
        "has no error",
    ),
}

CASES = {"naive-bayes": BAYES, "metrics": METRICS, "tree": TREE, "adaboost": BOOSTING}


@pytest.mark.parametrize(("method", "case"), [(method, case) for method in CASES for case in CASES[method]])
def test_the_handout_says_what_is_so(method, case):
    problem, true, false = CASES[method][case]
    text = handout(method, **problem)
    assert true in text
    assert false not in text


def test_a_kappa_that_only_rounding_has_lost_is_not_said_not_to_exist():
    with pytest.raises(tracer.InputError, match=r"kappa.*round_steps"):
        tracer.run("metrics", confusion=[[1000, 1], [1, 0]], also=["kappa"], round_steps=2)
    assert "kappa doesn’t exist" in handout("metrics", confusion=[[9, 0], [0, 0]], also=["kappa"], round_steps=2)


def test_a_worksheet_says_how_each_average_takes_a_class_with_no_cases(cli, folder):
    tracer.run("metrics", confusion=[[0, 0], [1, 3]], **BALANCED).save("p.json")
    cli("worksheet", "p.json", "-o", "p.html")
    assert "balanced accuracy leaves out a class that has no recall" in (folder / "p.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("method", "problem", "caption"),
    [
        ("metrics", THREE | {"confusion": [[2, 1, 0], [1, 2, 0], [1, 1, 0]]}, "recall, if it has both."),
        ("adaboost", LINE | {"weights": [1.2345, *[1] * 9]}, "The weights are rounded."),
    ],
)
def test_a_caption_says_what_its_figure_lacks(tmp_path, method, problem, caption):
    tracer.run(method, **problem).save(tmp_path / "p.html")
    assert caption in (tmp_path / "p.html").read_text(encoding="utf-8")
