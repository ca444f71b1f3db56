"""What a teacher meets in marking a first class.

By hand: the nearest rows of the two classes are (3, 3) and (1, 1), so w = (1/2, 1/2), b = −2, and the margin is 2√2.
The centroids are (7/2, 9/2) and (1/2, 1), which differ by (3, 7/2).
"""

import json
from pathlib import Path

import pytest

import tracer

EXAM = """
format = 2
[[questions]]
problem.method = "svm"
problem.data.rows = [[3, 3, 1], [4, 6, 1], [1, 1, -1], [0, 1, -1]]
parts = [
  { ask = "support_vectors", points = 2, grid = true },
  { ask = ["w", "b"], points = 4 },
  { ask = "margin", choices = 4, points = 1 },
  { ask = "w", set = { method = "centroid" }, points = 1 },
  { text = "Why?", answer = "So.", points = 2 },
]
"""


@pytest.fixture
def mark(cli):
    Path("exam.toml").write_text(EXAM)
    cli("exam", "exam.toml", "-o", "exam", "--formats", "md", "--jobs", 1)

    def feedback(*lines, rulings=""):
        Path("class.csv").write_text("\n".join(["student;q1a;q1b.w;q1b.b;q1c;q1d;q1e", *lines]))
        Path("rulings.toml").write_text(rulings)
        cli("check", "exam/manifest.json", "class.csv", "--rulings", "rulings.toml", "-o", "out.md", "-o", "out.csv")
        return " ".join(Path("out.md").read_text(encoding="utf-8").split())

    return feedback


def letter_of(value):
    [version] = json.loads(Path("exam/manifest.json").read_text(encoding="utf-8"))["versions"]
    return "ABCD"[version["choices"]["q1c"]["options"].index(value)]


def test_a_choice_that_a_usual_mistake_gives_is_named_and_can_be_ruled_on(mark):
    ruling = '[[rulings]]\npart = "q1c"\nmistake = "half-margin"\npoints = 0.5\n'
    page = mark(f"A;ok;ok;ok;{letter_of('sqrt(2)')};ok;2", rulings=ruling)
    assert "You would get yours if you gave half the margin" in page
    assert "9.5 of 10 points" in page
    assert "gave half the margin" in Path("out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("points", "overruled"), [(2, []), (3, ["wrong: the first slip**, but"]), (1, ["correct, but"])]
)
def test_points_for_a_part_overrule_only_the_verdicts_that_they_go_against(mark, points, overruled):
    page = mark("A;ok;ok;17;ok;ok;2", rulings=f'[[rulings]]\npart = "q1b"\nstudent = "A"\npoints = {points}\n')
    assert page.count("but overruled") == len(overruled)
    assert all(f"{words} overruled" in page for words in overruled)


def test_rows_are_not_shown_as_a_point_and_blanks_get_their_values(mark):
    page = mark("A;1;ok;;ok;ok;", "B;ok;ok;ok;ok;ok;2")
    assert "It should be 1, 3." in page
    assert "$−2$" in page.partition("Where you gave no answer")[2].replace("-", "−")
    assert "leaves out the scripts on which that part hasn’t been marked yet" in page


def test_the_scheme_says_where_a_multiple_is_right(mark):
    scheme = Path("exam/v001/scheme.md").read_text(encoding="utf-8")
    assert scheme.count("Any positive multiple") == 1  # of the centroids' w, and not of the machine's
    assert "10 of 10 points" in mark("A;ok;ok;ok;ok;(6, 7);2")


def test_the_key_plots_what_the_paper_gave_a_grid_for(mark):
    assert Path("exam/v001/key.md").read_text(encoding="utf-8").partition("(b)")[0].count("![](data:image") == 1


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *[(typed, "correct") for typed in ("(8/3, 7), b=0", "w = [8/3, 7]; b = −1/2", "(8/3,7) w0=2")],
        ("(3, 8), b = 0", "wrong"),
        *[(typed, "unreadable") for typed in ("(3, 8), w = (8/3, 7)", "(8/3, 7) or b = 2", "8/3, b = 7, c = 1")],
    ],
)
def test_a_number_may_be_kept_beside_a_vector(typed, verdict):
    assert tracer.check(tracer.load("centroid"), {"centroid.pos": typed}).answers[0].verdict == verdict


def test_a_table_named_in_the_place_of_its_keys_is_told_its_key(cli):
    Path("p.toml").write_text('method = "centroid"\ndata = "pass.csv"\n')
    assert 'Write data.file = "pass.csv".' in cli("explain", "p.toml").stderr
