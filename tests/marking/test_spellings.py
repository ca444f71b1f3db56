"""Answers as people type them."""

import random
from functools import cache

import pytest

import tracer

load = cache(tracer.load)
EIGHT_THIRDS = ["8/3", "2.67", "2,67", "2 2/3", "2⅔", "(5+2+1)/3", r"\frac{8}{3}", r"2\frac{2}{3}", "8/3 ≈ 2.67"]
RIGHT = {
    ("centroid", "centroid.pos"): [
        *(f"({number}, 7)" for number in EIGHT_THIRDS),
        *("[2,67; 7]", "8/3 7", "<8/3,7>", "{8/3, 7}", "(8/3, 7)ᵀ", "(2.67, 7.0)", "(8/3, 7) ≈ (2.67, 7)"),
        *(r"\begin{pmatrix} 8/3 \\ 7 \end{pmatrix}", "(2.666..., 7)", "(2.67, 7).", "x=8/3, y=7"),
    ],
    ("centroid", "b"): [
        "−4.5",
        "－４．５",
        "-4,5",
        "- 9/2",
        "-4 1/2",
        "-4½",
        "(-4.5)",
        "-45e-1",
        "-450%",
        "$-4.5$",
        "-4.50",
        "about -4.5",
        "-9/2 < 0",
    ],
    ("centroid", "query1.class"): ["yes", "YES", '"Yes"', "+1", "class Yes", "yes.", "Yes (standing)"],
    ("centroid", "boundary"): ["g(v) = -4.5 - 3.33v1 + 3.67v2"],
    ("knn", "query1.row2.distance"): ["√5", "sqrt(5)", r"\sqrt{5}", "5^(1/2)", "2.2", "2.236", "≈2.24", "√(1+4)"],
    ("knn", "query1.neighbors"): ["2, 5, 4", "4 5 2", "rows 2, 4 and 5", "{2,4,5}", "2, 4-5"],
    ("svm-soft", "support_vectors"): ["1-4, 6-8", "1 to 4, 6, 7, 8"],
    ("ridge", "gram"): ["[[4, 8, 6], [8, 18, 11], [6, 11, 14]]", "[4 8 6; 8 18 11; 6 11 14]"],
    ("perceptron", "converged"): ["yes", "True"],
}
UNREADABLE = {
    ("centroid", "b"): [
        "1,234",
        "1/0",
        "abc",
        "4 5",
        "(1, 2)",
        "sqrt(-1)",
        "1.2.3",
        "=",
        "2 +",
        "nan",
        "5%%",
        "-4.5 > 0",
    ],
    ("centroid", "centroid.pos"): ["(2,67,7)", "8/3", "(1, 2, 3)", "(8/3, 7"],
    ("centroid", "query1.class"): ["maybe", "Yes (or No)"],
    ("knn", "query1.neighbors"): ["2, 5, 40", "2.5"],
    ("perceptron", "epochs"): ["2.5"],
}


def cases(table):
    return [(name, id, text) for (name, id), texts in table.items() for text in texts]


@pytest.mark.parametrize(("name", "id", "text"), cases(RIGHT))
def test_a_right_answer_is_right_however_it_is_written(name, id, text):
    assert tracer.check(load(name), {id: text})[id].verdict == "correct"


@pytest.mark.parametrize(("name", "id", "text"), cases(UNREADABLE))
def test_unreadable_text_has_a_reason(name, id, text):
    answer = tracer.check(load(name), {id: text})[id]
    assert answer.verdict == "unreadable"
    assert answer.reason


def test_the_rest_is_still_marked():
    assert tracer.check(load("centroid"), {"w": "?", "b": "-9/2"}).score == 0.5


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(tracer.InputError, match="midpoint"):
        tracer.check(load("centroid"), {"midpiont": "1"})


PIECES = [*"0127-+*/^.,;()[]{}% √½²e=≈٣\\", "1e308", "1e-320", "9" * 40, r"\frac", "sqrt(", "exp(", "ln(", ", ", "10^"]


@pytest.mark.parametrize(
    ("name", "id"),
    [*RIGHT, ("centroid", "w"), ("svm", "alpha"), ("hull-svm", "candidates"), ("hull-svm", "candidate_margins")],
)
def test_no_text_raises(name, id):
    rng, trace = random.Random(id), load(name)
    for _ in range(60):
        texts = ["".join(rng.choices(PIECES, k=rng.randint(1, 4))) for _ in range(2)]
        text = rng.choice([texts[0], f"({texts[0]}, 1)", "({}, {})".format(*texts)])
        assert 0 <= tracer.check(trace, {id: text}).score <= 1


@pytest.mark.parametrize("number", ["1e308", "1e-320", "10^400", "1e999", "0e999", "exp(700)", "9" * 400, "0"])
@pytest.mark.parametrize("name", ["centroid", "fisher", "svm"])
def test_no_size_of_number_raises(name, number):
    result = tracer.check(load(name), {"w": f"(-{number}, {number})", "b": number, "query1.score": "17.5"})
    assert result["query1.score"].verdict != "correct"
    assert str(result)


def test_none_is_right_only_for_what_does_not_exist():
    xor = tracer.run("svm", [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, 0, 0])
    assert tracer.check(xor, {"w": "no solution", "alpha": "none"}).score == 1
    assert tracer.check(tracer.load("svm"), {"w": "none"})["w"].verdict == "wrong"


def test_entries_may_be_labelled_and_roots_spelled_out():
    # Li Hang, Statistical Learning Methods, example 7.2.
    trace = tracer.run("svm", [[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert tracer.check(trace, {"alpha": "a1=1/4, a2=0, a3=1/4", "margin": "sqrt8"}).score == 1


def test_zeros_in_front_do_not_hide_a_row_that_is_out_of_range():
    answer = tracer.check(tracer.load("knn"), {"query1.neighbors": "1-00000000199"})["query1.neighbors"]
    assert answer.verdict == "unreadable"
