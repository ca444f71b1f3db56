"""Working as it is written. Each line's truth is plain by hand."""

import json
from pathlib import Path

import pytest

import tracer
from tests.examples import loaded
from tracer.marking.working.typesetting import pieces
from tracer.render.typeset import to_text


def verdicts(page, trace=None):
    return [line.verdict for line in tracer.check_working(page, trace).lines]


# Each holds with the first ending, and is false with the second.
ENDINGS = [
    ("area = 3x4 = ", "12", "13"),
    ("v = (3,4) + (1,8) = ", "(4,12)", "(5,2)"),
    ("v = (-3,4) + (-1,2) = ", "(-4,6)", "(-4,7)"),
    ("p = (0,5)^2 + 2(1,5) = ", "3,25", "3,75"),
    ("mass = 0.0250 mol × 44.01 g/mol = ", "1.10 g", "1.01 g"),
    ("n = 2.50 g / 100.09 g/mol = ", "0.0250 mol", "0.0350 mol"),
    ("So 60 km/h * 2 h = ", "120 km", "150 km"),
    ("1 apple + 3 apples = ", "4 apples", "5 apples"),
    ("A = 3 m * 4 m = ", "12 m²", "14 m²"),
    ("share = 2 kg / 8 kg = ", "0.25", "0.35"),
    ("[1 2; 3 4]^2 = ", "[7 10; 15 22]", "[7 10; 15 21]"),
    ("G = [1 2; 3 4]; Xty = (1, 1)\nw = G^-1 Xty = ", "(-1, 1)", "(-1, 2)"),
    ("15% of 80 = ", "12", "14"),
    ("price = $12 + $5 = ", "$17", "$18"),
    ("2) 3 × 4 − (−2) = ", "14", "10"),
    ("(1,2)·(3,4) = 3 + 8 = ", "11", "12"),
    ("[1 2; 3 4] * (1, 1) = ", "(3, 7)", "(4, 6)"),
    ("[1 2; 3 4]^-1 = ", "[-2 1; 1.5 -0.5]", "[-2 1; 1.5 0.5]"),
    ("det [2 0 1; 1 3 2; 1 1 4] = ", "18", "16"),
    ("(1/3)(8, 21) = ", "(2.67, 7)", "(2.87, 7)"),
    ("||(1, 1)|| ≈ ", "1.41", "1.51"),
    ("d = √(3²+4²) = √25 = ", "5 units", "6 units"),
    (r"$H = -\frac{1}{4}\log_2\frac{1}{4} - \frac34 \log_2 \frac34 \approx ", "0.811$", "0.861$"),
    (r"\mu &= \left(\frac{5+2+1}{3}, 7\right) = ", r"(\tfrac{8}{3}, 7) \\", r"(\tfrac{7}{3}, 7) \\"),
    ("H = -0.5 log 0.5 - 0.5 log 0.5 = ", "0.693", "0.5"),
    ("-3/7 log2 3/7 - 4/7 log2 4/7 = ", "0.985", "0.895"),
    ("σ(0.5) = 1/(1+e^-0.5) = ", "0.622", "0.378"),
    ("sigma(0.5) = ", "0.622", "-0.622"),
    ("e = 1 - 0.1 = ", "0.9", "0.8"),
    ("w = 2\nw(2) = 2 + 1 = ", "3", "4"),
    ("S = 4*7 + 6*10\nS = ", "88", "98"),
    ("| d | math.sqrt(3**2 + 4**2) = ", "5 (A) |", "6 (A) |"),
    ("3*5.1 + 9*12.6 = 15.3 + ", "113", "131"),
    ("\\lambda = 2\n\\mu = 3 \\lambda = ", "6", "7"),
    ("d = 6^2 + 7^2\n", "36 + 49", "36 + 58"),
    ("inv([[2, 0], [0, 4]]) = ", "[0.5 0; 0 0.25]", "[0.5 0; 0 0.75]"),
    ("r = 2; w = 1\ne = 3\nw = w + r*e = 7\ne = 1\nw = w + r*e = ", "9", "8"),
    ("acc = 9/14 = ", "64.3%", "69.3%"),
    ("m = 8/3 = ", "2,67", "2,87"),
    ("8/3 = ", "2.66", "2.5"),
    ("6.42*5 + 35.46 = ", "68", "65"),
    ("1,200 / 4 = ", "300", "400"),
    ("2 2/3 + 1 = ", "3 2/3", "3 1/3"),
    ("1/2(3+4) = ", "3.5", "4.5"),
    ("5*9 = 45 + 45 = ", "90", "80"),
    ("3*1 + 0*2 = ", "3 + 0", "3 + 2"),
    ("10/3 + 1/7 = ", "3.3 + 0.1", "3.3 + 0.7"),
    ("z = 1.2e-3 * 2 = ", "2.4 × 10^-3", "2.4 × 10^-2"),
    ("so then 0.4 * 0.3 = ", "0.12, which is small", "0.13, which is small"),
    ("k = 2, total 3+4 = ", "7", "8"),
    ("s = 2 - 5 = -3 ", "< 0", "> 0"),
    ("a = 3  b = 4\nc = a*b = ", "12", "13"),
    ("w = [1 -2 3]; x = [2, 0, 1]\nw^T x + 1 = ", "6", "7"),
    ("H(S) = 0.94\nH(a) = 0.69\ngain = H(S) - H(a) = ", "0.25", "0.35"),
    ("A = [1 2\n     3 4]\ndet(A) = ", "-2", "2"),
    ("x1 = 2*3 + 4*5\n   + 1*1 = ", "27", "26"),
    ("y = 2*3 + 4\n  = 6 + 4\n  = ", "10", "11"),
    ("t = 1/30 = 0.03\nu = 90 * 0.03 = ", "3", "3.3"),
    ("TP = 3; FN = 5\nrecall = TP/(TP + FN) = ", "3/8", "5/8"),
    ("$y_{1} = 2$\n$y_{2} = 4$\n$m = \\frac{y_{1} + y_{2}}{2} = ", "3$", "4$"),
    ("a = 3x4 = 12\nb = 2x2 + 1 = ", "5", "6"),
    ("M = [2 0; 0 4]\nM^-1 = 1/8 x [4 0; 0 2]\nM^-1 = ", "[0.5 0; 0 0.25]", "[0.5 0; 0 2.5]"),
    ("[12 -2; -2 4/3] * 2 = ", "[24 -4; -4 8/3]", "[24 -4; -4 7/3]"),
    ("w = 2  <- used below\ny = 3*w = ", "6", "7"),
    ("h = 1/2 = 0.5\nm = (24/3, 20/3) = ", "(8, 6.67)", "(8, 6)"),
    ("p = 5/7 = ", "0.71", "1"),
    ("sqrt(26) ≈ ", "5.1...", "5.4..."),
    ("sd = sqrt(182) = ", "13.49 (2dp)", "14.49 (2dp)"),
    ("a ≈ 1.1\nr = 1.1*3 = ", "3.4", "3.6"),
    ("3 times 4 = ", "12", "13"),
    ("3/20 = ", "15 percent", "25 percent"),
    ("⌊27/2⌋ + 1 = ", "14", "15"),
    ("sin(30) = ", "0.5", "0.866"),
]


@pytest.mark.parametrize(("start", "sound", "slipped"), ENDINGS)
def test_a_line_holds_until_it_slips(start, sound, slipped):
    assert verdicts(start + sound)[-1] == "true"
    assert tracer.check_working(start + sound).first_wrong_line is None
    assert tracer.check_working(start + slipped).first_wrong_line == start.count("\n") + 1


@pytest.mark.parametrize(
    "page",
    [
        "2x1 + 3x2 = 5",
        "y = 6.42x - 3 = 0",
        "20% of 50 + 10 = 12",
        "half of 6 + 4 = 5",
        "mean of 1, 2, 3 = 2",
        "x = 1+1, 2+2 = 2, 4",
        "row 3 = 5",
        "(4, 7) = 5.98",
        "is -2 > 0? no",
        "0.94 bits = 0.65 nats",
        "3 * 4 = 1 dozen",
        "size = (8 - 3)/3 + 1 = 2",
        "x = 7\nx + 3 = 5\nx = 2",
        "w = 2; x = 1\ns = w*x = 2\nfor the next row, s = w*x = 6",
        "mean x = 3.2\ny = 2*x = 10",
        "(5 + 6 + 8)/3 = 6",
        "5/0 = 3",
        "w = 0.5\nw += 0.1*2 = 0.7",
        "80 + 10% = 88",
        "9^9^9^9 = 1",
        "y = " + "(" * 5000 + "1" + ")" * 5000 + " = 2",
        "1" + "+1" * 400 + " = 2",
        "__import__('os').getcwd() = 1",
    ],
    ids=lambda page: page[:30],
)
def test_what_cannot_be_told_is_left_unchecked(page):
    result = tracer.check_working(page)
    assert result.first_wrong_line is None
    assert result.lines[-1].verdict == "unchecked"


def test_lines_are_laid_beside_the_problems_steps():
    page = """cY = ((5+2+1)/3, (9+4+8)/3) = (2.67, 7)
        cN = (18/3, 10/3) = (6, 3.33)
        twice = 2 * (3.33, -3.67) = (6.66, -7.34)
        4 + 2 = 6"""
    found = tracer.check_working(page, loaded("centroid")).lines
    assert [(line.verdict, line.id) for line in found] == [
        ("agrees", "centroid.pos"),
        ("agrees", "centroid.neg"),
        ("true", None),
        ("true", None),  # its value is a centroid's, but its operands aren't
    ]


def test_the_2_of_a_square_is_no_operand():
    trace = tracer.run("knn", [[2, 0], [-1, 1]], ["a", "b"], queries=[[0, 0]])
    assert verdicts("d = (-1)^2 + 1 = 2\nd = sqrt(2^2 + 0) = 2", trace) == ["true", "agrees"]


def test_a_value_on_the_way_is_a_mistake_only_under_the_steps_own_name_and_if_it_is_left_so():
    trace = tracer.run("boundary", queries=[[3, 4]], w=[3, 4], b=-5)
    assert verdicts("distance = |9 + 16 - 5| = 20", trace) == ["mistake"]
    assert "mistake" not in verdicts("top = |9 + 16 - 5| = 20", trace)
    assert "mistake" not in verdicts("distance = |9 + 16 - 5| = 20\ndistance = 20/5 = 4", trace)


def mistakes(page, trace):
    return {line.line: line.mistakes for line in tracer.check_working(page, trace).lines if line.mistakes}


@pytest.mark.parametrize(
    ("example", "page"),
    [
        ("knn", "no need for roots\ndistance to (4,2) = 0 + 25 = 25\ndistance to (9,5) = 25 + 4 = 29"),
        ("metrics", "FPR = 1 - 0.867 = 0.133"),
        ("pca", "pc2 = -3*0.447 + 4*0.894 = 2.235\npc1 = -3*0.894 - 4*0.447 = -4.47"),
        ("pca", "v2 = (1, -2)\nu2 = (1, -2)/2.236 = (0.447, -0.894)"),
    ],
)
def test_a_sound_route_through_a_mistakes_value_is_not_faulted(example, page):
    assert mistakes(page, loaded(example)) == {}


@pytest.mark.parametrize(
    ("example", "page", "code"),
    [
        ("tree", "Gain(S, Outlook) = 0.694", "remainder-for-gain"),
        ("tree", "H = -9/14 ln(9/14) - 5/14 ln(5/14) = 0.652\n(0.562 + 0.693)/2 = 0.628", "branches-unweighted"),
        ("naive-bayes", "4/9 = 0.44\n5/9 = 0.56\nP(Y|x) = 0.094/(0.094 + 0.064) = 0.595", "prior-left-out"),
    ],
)
def test_the_rest_of_the_page_tells_a_mistake(example, page, code):
    assert mistakes(page, loaded(example)) == {page.count("\n") + 1: (code,)}


def test_a_vector_that_is_sound_to_work_out_is_faulted_where_it_is_used():
    """Three times the covariance is [20 10; 10 14], whose eigenvectors are (1, 0.744) and (0.744, −1)."""
    trace = tracer.run("pca", [[1, 2], [3, 3], [5, 7], [7, 4]], components=1)
    assert mistakes("v = (1, 0.744)\nz = 1*1 + 3*0.744 = 3.232", trace) == {2: ("not-unit-length",)}
    assert mistakes("v = (1, 0.744)\nz = 1*1 + 3*0.744 = 3.232\n3.232/1.246 = 2.594", trace) == {}
    assert mistakes("u = (0.597, -0.802)\nz = 1*0.597 - 3*0.802 = -1.809", trace) == {2: ("least-eigenvalue",)}


def test_a_usual_mistake_is_named_once_where_it_shows():
    page = (
        "cY = (5+2+1, 9+4+8) = (8, 21)\ncN = (18, 10)\nw = (8 - 18, 21 - 10) = (-10, 11)\nm = (26/2, 31/2) = (13, 15.5)"
    )
    found = tracer.check_working(page, loaded("centroid")).lines
    assert [line.verdict for line in found] == ["true", "unchecked", "mistake", "true"]  # a sum is on the way to a mean
    assert found[2].mistakes == ("sum-not-mean",)


def test_another_convention_is_a_mistake_only_if_the_problem_rules_it_out():
    page, table = "d = |5 - 1| + |9 - 2| = 11", {"X": [[5, 9], [0, 0]], "y": [1, 0], "queries": [[1, 2]], "k": 1}
    assert verdicts(page, tracer.run("knn", **table)) == ["true"]
    assert verdicts(page, tracer.run("knn", **table, metric="euclidean")) == ["mistake"]


def test_the_command_says_what_a_side_comes_to_unless_it_hints(cli):
    Path("w.txt").write_text("first <b>try</b>\n\nm = (7 + 3.33)/2 = 5.67\n")
    result = cli("check", "--working", "w.txt", "-o", "a.json", "-o", "a.html")
    assert result.exit_code == 1
    saved = json.loads(Path("a.json").read_text())
    assert (saved["first_wrong_line"], saved["lines"][1]["comes_to"]) == (3, "5.165")
    assert "<b>" not in Path("a.html").read_text(encoding="utf-8").partition("<main>")[2]
    cli("check", "--working", "w.txt", "--hint", "-o", "a.json", "-o", "a.html")
    assert not any(
        "5.16" in Path(name).read_text(encoding="utf-8").rpartition("</style>")[2] for name in ("a.json", "a.html")
    )


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("1/3 + 1/4 = 2/7", "7/12"),
        ("1/3 + 1/4 = 0.7", "about 0.5833"),
        ("5/7 = 1", "about 0.7143"),
        ("1/8 - 1 = 0.5", "−0.875"),
    ],
)
def test_what_a_side_comes_to_is_written_as_the_student_writes(line, value):
    assert f"comes to {value}, not" in " ".join(str(tracer.check_working(line)).split())


def test_sound_arithmetic_is_never_called_right(cli):
    Path("w.txt").write_text("3 * 4 = 12")
    result = cli("check", "--working", "w.txt")
    assert result.exit_code == 0
    assert "Only the arithmetic was checked" in " ".join(result.output.split())


@pytest.mark.parametrize("arguments", [[], ["centroid"], ["centroid", "w.txt", "--working", "w.txt"]])
def test_the_command_takes_answers_or_working(cli, arguments):
    assert cli("check", *arguments).exit_code == 2


@pytest.mark.parametrize(
    "line", [start + sound for start, sound, _ in ENDINGS if "\\" not in start and "e-" not in start]
)
def test_typesetting_keeps_every_digit(line):
    written = "".join(piece if isinstance(piece, str) else to_text(piece) for piece in pieces(line))
    small = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)
    assert [c for c in written.translate(small) if c.isdigit()] == [c for c in line.translate(small) if c.isdigit()]


def test_a_square_is_quoted_without_the_readers_brackets(cli):
    Path("w.txt").write_text("(5-2.5)² + 1² = 6.25", encoding="utf-8")
    assert "(5-2.5)^2 + 1^2 comes to 7.25" in cli("check", "--working", "w.txt").output


@pytest.mark.parametrize(
    "line",
    [
        "time = 1.5 h = 90 min",
        "2 km + 300 m = 2300 m",
        "t = 1.5 h * 2 = 3 h = 180 min",
        "t = 1.5 h * 2 = 180",
        "20 cm / 1 m = 0.2",
        "8 bits * 4 = 4 bytes",
        "2 out of 4 = 1 out of 2",
        "2 weeks + 3 days = 17 days",
        "3 mins + 30 ms = 3.0005 mins",
    ],
)
def test_a_change_of_units_is_no_slip(line):
    assert verdicts(line) != ["false"]


def test_pairs_without_spaces_are_worked_as_vectors(cli):
    Path("page.txt").write_text("w = (3,4) - (1,2) = (2,3)", encoding="utf-8")
    assert "comes to (2, 2), not" in cli("check", "--working", "page.txt").output


def test_a_sum_of_measures_defines_no_name():
    page = "t = 30 minutes + 60 minutes = 1.5 hours\n30 minutes + 60 minutes = 1.5 hours"
    assert verdicts(page) == ["unchecked", "unchecked"]
