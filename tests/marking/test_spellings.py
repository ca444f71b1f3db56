"""Answers as people type them."""

import random
import re
from functools import cache

import pytest

import tracer
from tracer.marking.classes.answer_files import read_answers

load = cache(tracer.load)
EIGHT_THIRDS = ["8/3", "2.67", "2,67", "2 2/3", "2⅔", "(5+2+1)/3", r"\frac{8}{3}", r"2\frac{2}{3}", "8/3 ≈ 2.67"]
RIGHT = {
    ("centroid", "centroid.pos"): [
        *(f"({number}, 7)" for number in EIGHT_THIRDS),
        *("[2,67; 7]", "8/3 7", "<8/3,7>", "{8/3, 7}", "(8/3, 7)ᵀ", "(2.67, 7.0)", "(8/3, 7) ≈ (2.67, 7)"),
        *(r"\begin{pmatrix} 8/3 \\ 7 \end{pmatrix}", "(2.666..., 7)", "(2.67, 7).", "x=8/3, y=7"),
        *(
            "c(8/3, 7)",
            "8/3 and 7",
            "2,67 and 7",
            "2,667 7",
            "(2,667; 7)",
            "(2,67 | 7)",
            "（8/3，7）",
            "[1] 2.667 7.000",
        ),
        *(
            "np.array([2.6667, 7.    ])",
            "(2.67 cm, 7 cm)",
            "(8/3, 7) cm",
            "(8/3, 7) (the mean of three rows)",
            "2 2/3,7",
        ),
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
    ("centroid", "query1.class"): [
        "yes",
        "YES",
        '"Yes"',
        "+1",
        "class Yes",
        "yes.",
        "Yes (standing)",
        "1",
        "y = +1",
        "⊕",
    ],
    ("knn", "query1.class"): ["Yes (2 Yes, 1 No)", "Yes: 2 of 3", "Ｙｅｓ"],
    ("centroid", "boundary"): ["g(v) = -4.5 - 3.33v1 + 3.67v2"],
    ("knn", "query1.row2.distance"): ["√5", "sqrt(5)", r"\sqrt{5}", "5^(1/2)", "2.2", "2.236", "≈2.24", "√(1+4)"],
    ("knn", "query1.neighbors"): [
        "2, 5, 4",
        "4 5 2",
        "rows 2, 4 and 5",
        "{2,4,5}",
        "2, 4-5",
        "2, 5, 4 (nearest first)",
    ],
    ("svm-soft", "support_vectors"): ["1-4, 6-8", "1 to 4, 6, 7, 8"],
    ("ridge", "gram"): [
        "[[4, 8, 6], [8, 18, 11], [6, 11, 14]]",
        "[4 8 6; 8 18 11; 6 11 14]",
        "4 8 6\n8 18 11\n6 11 14",
    ],
    ("perceptron", "converged"): ["yes", "True", "Yes, it does", "yes (no mistake in the last epoch)"],
    # Mitchell's table: 9 days of play and 5 of none, a gain of 0.247 for Outlook, and 5 leaves.
    ("tree", "node1.impurity"): [
        *("0.94 bits", "0,94 bit", "0.940bits", "0.94 bits/symbol", "H = 0.94 bits.", "０．９４　bits", "94 percent"),
        *("0.94 (2 d.p.)", "0.94 bits (9 yes, 5 no)", "0.94 because p = 9/14", "0.94, rounded", "0.94 (n = 14)"),
        *("0.94 (0.9403)", "0.94 (0.41 + 0.53)", "0.94 - quite impure", "the answer is 0.94", "0.47 (2)"),
        "-9/14 log2(9/14) - 5/14 log2(5/14)",
        "-9/14log2(9/14)-5/14log2(5/14)",
        "−9/14 log₂ 9/14 − 5/14 log₂ 5/14",
        "-(9/14) log2 9/14 - (5/14) log2 5/14",
        "-[9/14 x log_2(9/14) + 5/14 x Log2(5/14)] bits",
        "9/14 ld(14/9) + 5/14 ld(14/5)",
        "log2 14 - 9/14 log2 9 - 5/14 log2 5",
        "(ln14 - 9/14 ln 9 - 5/14 ln 5)/ln 2",
        r"-\frac{9}{14}\log_2\frac{9}{14} - \frac{5}{14}\log_{2}\left(\frac{5}{14}\right)",
    ],
    ("tree", "node1.feature1.branch2.impurity"): ["-4/4 log2(4/4) - 0/4 log2(0/4)", "-(1 log2 1 + 0 log2 0)", "zero"],
    ("tree", "node1.split"): [
        *(
            "Outlook (0.247)",
            "Ｏｕｔｌｏｏｋ",
            "outlook, gain 0.247",
            "Outlook (gain = 0.247)",
            "split on Outlook",
            "x1",
        ),
        *("Outlook because it beats Humidity", "Outlook (0.247 > Humidity 0.151)", "Outlook = Sunny", "Outlook [best]"),
    ],
    ("tree", "errors"): ["none", "0 errors"],
    ("tree", "leaves"): [
        "5 leaves",
        "five",
        "5 leaf nodes",
        "5 (3 yes, 2 no)",
        "5 leaves in total",
        "5 leaves (3 + 2)",
    ],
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
        *(
            "±4.5",
            "-4.5 or 4.5",
            "-4.5 (or 4.5)",
            "-4.5 (4.5)",
            "-4.5, w = 3",
            "-4.5 x",
            "-4.5 width",
            "-4.5k",
            "-4.5?",
        ),
        *(
            "-4.5 thousand",
            "-4.5 (millions)",
            "-4.5 squared",
            "-4.5 or more",
            "-4.5 and a half",
            "-4.5 eta",
            "-4.5 (x 10)",
        ),
        *("ln 8/2", "1/2ln(8)", "log 8", "-4.5 if w is scaled", "(" * 5000 + "-4.5" + ")" * 5000),
    ],
    ("centroid", "centroid.pos"): [
        "(2,67,7)",
        "8/3",
        "(1, 2, 3)",
        "(8/3, 7",
        "±(8/3, 7)",
        "(8/3, 7) (6, 3)",
        "1,5 2/3",
    ],
    ("centroid", "query1.class"): ["maybe", "Yes (or No)", "Yes (No)", "Yes, No", "Yes/No"],
    ("tree", "node1.split"): ["Outlook (or Humidity)", "Outlook, Humidity", "Outlook (0.2), Wind (0.1)", "Outlook < 3"],
    ("tree", "leaves"): ["5 or 6", "5 (6)", "5 leaves (6 leaves)", "5, 6", "5 dozen", "5 (maybe 6)"],
    ("knn", "query1.neighbors"): ["2, 5, 40", "2.5", "2, 5, four", "2, 5, 4 (or 1)"],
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


def verdicts(trace, answers):
    return [answer.verdict for answer in tracer.check(trace, answers).answers]


def verdict(trace, id, text):
    return tracer.check(trace, {id: text})[id].verdict


@pytest.mark.parametrize(
    "text", ["Entropy: 0.94", r"\boxed{0.94\text{ bits}}", "0.94 to 2 d.p.", "0.94 (two decimals)", "0.94 (log2)"]
)
def test_labels_and_the_precision_are_set_aside(text):
    assert verdict(load("tree"), "node1.impurity", text) == "correct"


def test_a_calculation_may_have_rounded_operands():
    assert verdict(load("tree"), "node1.impurity", "-0.643 log2 0.643 - 0.357 log2 0.357") == "correct"


def test_a_value_in_two_units_is_two_values():
    assert verdict(load("tree"), "node1.impurity", "0.94 bits = 0.652 nats") == "unreadable"


def test_what_is_far_too_long_is_not_begun():
    for text in ("1" + " " * 19_000 + "x", "1 " * 9000, "[" * 5000 + "1" + "]" * 5000):
        assert re.search("too long|nested", tracer.check(load("centroid"), {"w": text})["w"].reason)


def test_a_factor_is_no_unit():
    assert verdict(load("tree"), "leaves", "5 pi") == "unreadable"
    assert verdict(load("centroid"), "b", "-4.5 pi") == "wrong"


def test_a_fraction_before_a_logarithm_is_its_factor():
    trace = tracer.run("calculation", steps=[{"name": "a", "formula": "ln(8)/2"}])
    assert verdict(trace, "a", "1/2 ln 8") == "correct"


def test_a_matrix_may_have_decimal_commas():
    trace = tracer.run("k-means", [[7, 5], [7, 6], [4, 6], [4.5, 7]], start_rows=[1, 3])
    for text in ("[7 5,5; 4,25 6,5]", "(7; 5,5), (4,25; 6,5)", "(7, 5.5) and (4.25, 6.5)", "[7,5.5;4.25,6.5]"):
        assert verdict(trace, "centres", text) == "correct", text


def test_either_sign_may_be_stated_where_either_is_right():
    trace = tracer.run("pca", covariance=[[5, 2], [2, 2]])  # (2, 1) is stretched sixfold
    for text in ("±(0.894, 0.447)", "+/- (2, 1)/sqrt(5)", r"u = \pm(-0.894, -0.447)"):
        assert verdict(trace, "component1", text) == "correct", text
    assert verdict(trace, "component1", "±(0.894, -0.447)") == "wrong"


def test_clusters_go_by_any_numbers_or_by_the_names_of_their_rows():
    rows = [[1, 1], [2, 1], [8, 8], [9, 8]]
    trace = tracer.run("k-means", rows, ["A", "B", "C", "Dee"], start_rows=[1, 3], queries=[[0, 0]])
    for text in (
        "0, 0, 1, 1",
        "[0 0 1 1]",
        "C1, C1, C2, C2",
        "{A, B}, {C, Dee}",
        "{dee, c}; {b, a}",
        "C1 = {1, 2}, C2 = {3, 4}",
    ):
        assert verdict(trace, "assignment", text) == "correct", text
    for text in ("0, 1, 1, 1", "{A}, {B, C, Dee}"):
        assert verdict(trace, "assignment", text) == "wrong", text
    assert verdict(trace, "query1.cluster", "cluster 0") == "correct"


@pytest.mark.parametrize(
    ("method", "id"),
    [
        ("tree", "node1.split"),
        ("tree", "node1.feature1.threshold"),
        ("adaboost", "round1.feature"),
        ("adaboost", "round1.threshold"),
    ],
)
def test_a_split_is_right_if_it_parts_the_rows_alike(method, id):
    rows = [[70, 1], [80, 2], [85, 1], [90, 2], [96, 1]]
    trace = tracer.run(method, rows, [1, 1, 1, 0, 0], features=["humidity", "wind"])
    for text in ("humidity <= 85", "Humidity ≤ 87.5", "humidity < 90", "x1 > 89", "humidity>=86", r"x_1 \le 85"):
        assert verdict(trace, id, text) == "correct", text
    for text in ("humidity < 85", "humidity <= 90", "humidity > 80"):
        assert verdict(trace, id, text) == "wrong", text


def test_a_column_that_only_names_the_rows_names_them_in_answers(cli, folder):
    (folder / "towns.csv").write_text("name,x,y\nA,1,1\nB,2,1\nC,8,8\nD,9,8\n", "utf-8")
    (folder / "a.txt").write_text("assignment = AB, CD\nround1.clusters = {D, C}, {A, B}\n", "utf-8")
    (folder / "p.toml").write_text('method = "k-means"\ndata.file = "towns.csv"\noptions.start_rows = [1, 3]', "utf-8")
    assert cli("check", "p.toml", "a.txt").exit_code == 0


def test_a_split_is_judged_on_the_rows_of_its_node():
    rows = [[0, 1], [0, 9], [0, 5], [0, 4], [0, 8], [1, 2], [1, 3], [1, 7]]
    trace = tracer.run("tree", rows, [0, 0, 0, 0, 0, 1, 1, 0], features=["a", "b"])
    assert (trace["node1.split"], trace["node3.split"]) == ("a", "b")  # whose rows have b = 2, 3 and 7
    assert verdicts(trace, {"node3.feature2.threshold": "3", "node3.split": "b <= 6"}) == ["correct", "correct"]
    assert verdict(trace, "node3.split", "b <= 7") == "wrong"


def test_a_line_that_is_left_empty_counts(tmp_path):
    (path := tmp_path / "answers.txt").write_text("centroid.pos ＝ (8/3, 7)\nw =\nb =\nb = -4.5\nmidpoint =\n", "utf-8")
    typed = read_answers(path, str).typed
    assert typed == {"centroid.pos": "(8/3, 7)", "w": "", "b": "-4.5", "midpoint": ""}
    result = tracer.check(load("centroid"), typed)
    assert (result.score, result["w"].verdict) == (0.5, "missing")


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
@pytest.mark.sweep(every=3)
def test_no_text_raises(name, id):
    rng, trace = random.Random(id), load(name)
    for _ in range(60):
        texts = ["".join(rng.choices(PIECES, k=rng.randint(1, 4))) for _ in range(2)]
        text = rng.choice([texts[0], f"({texts[0]}, 1)", "({}, {})".format(*texts)])
        assert 0 <= tracer.check(trace, {id: text}).score <= 1


@pytest.mark.sweep(every=3)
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


@pytest.mark.parametrize("unit", ["Sh", "shannons", "nats", "dits", "hartleys"])
def test_a_unit_of_information_is_set_aside(unit):
    assert verdict(load("tree"), "node1.impurity", f"0.94 {unit}") == "correct"


def test_so_many_out_of_so_many_is_a_share_or_a_count():
    trace = tracer.run("calculation", steps=[{"name": "a", "formula": "5/9"}, {"name": "b", "formula": "2 + 3"}])
    assert verdicts(trace, {"a": "5 out of 9", "b": "5 out of 9"}) == ["correct", "correct"]
    assert [verdict(trace, "a", text) for text in ("4 out of 9", "5 out of 9 or 10")] == ["wrong", "unreadable"]
    assert verdict(load("tree"), "node1.counts", "9 out of 14, 5 out of 14") == "correct"
