"""A slip costs once across a question's parts, and what feedback and rulings say of it is so.

By hand: from (0, 0), the five rows lie at √2, 2, 3, √13 and 5, and at 2, 2, 3, 5 and 7 in Manhattan. The nearest row is
Red, and the nearest three vote Red too. The means are (1, 2) for Red and (2, 3) for Green, so the Red one is nearer.
One logistic step from 0 on x = (1, 3, 2), y = 1, at rate 0.1, gives 0.05 x = (0.05, 0.15, 0.1).
"""

import csv
import io

import pytest
from click.testing import CliRunner

import tracer
from tracer.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::tracer.InputWarning")

EXAM = """
format = 2
[[questions]]
[questions.problem]
method = "knn"
queries = [[0, 0]]
data.positive = "Red"
data.rows = [[1, 1, "Red"], [0, 2, "Red"], [0, 3, "Green"], [2, 3, "Red"], [4, 3, "Green"]]
[[questions.parts]]
ask = ["query1.row1.distance", "query1.row2.distance", "query1.row3.distance", "query1.row4.distance"]
[[questions.parts]]
ask = "query1.class"
[[questions.parts]]
set = { k = 3 }
ask = ["query1.neighbors", "query1.class"]
[[questions.parts]]
set = { method = "centroid" }
ask = ["centroid.pos", "centroid.neg", "query1.class"]
[[questions.parts]]
set = { k = 2 }
ask = "query1.row4.distance"
[[questions.parts]]
set = { k = 3, metric = "manhattan" }
ask = "query1.neighbors"
[[questions.parts]]
text = "A greater k smooths the boundary."
choices = ["True", "False"]
correct = 1
[[questions]]
problem = { method = "logistic", data.rows = [[1, 3, 2, 1]], options = { rate = 0.1, bias = false } }
parts = [{ ask = "w" }]
"""
D1, D2, D3, D4 = (f"q1a.query1.row{row}.distance" for row in (1, 2, 3, 4))
NEIGHBORS, VOTE = "q1c.query1.neighbors", "q1c.query1.class"
POS, NEG, NEARER = "q1d.centroid.pos", "q1d.centroid.neg", "q1d.query1.class"
TICKED = dict.fromkeys((D1, D2, D3, D4), "ok")
SCRIPTS = {
    "goes on": {D4: "1", NEIGHBORS: "4, 1, 2", "q1e": "1"},
    "starts afresh": {D4: "1", NEIGHBORS: "1, 2, 3", "q1e": "3.61"},
    "slips anew": {D4: "1", NEIGHBORS: "5, 1, 2", "q1e": "7", "q1f": "4, 1, 2"},
    "always Green": {"q1b": "Green", VOTE: "Green", NEARER: "Green"},
    "crossed distance": {D4: "wrong", NEIGHBORS: "4, 1, 2"},
    "crossed mean": {POS: "ok", NEG: "wrong", NEARER: "Green"},
    "one root": {NEIGHBORS: "1, 2, 4"},  # 9 for row 3 puts it behind √13
    "ticked roots": TICKED | {NEIGHBORS: "1, 2, 4"},
    "Manhattan": {D1: "2", D2: "2", D3: "3", D4: "5"},
    "squares": {D1: "2", D2: "4", D3: "9", D4: "13"},
    "exchanges": {POS: "(2, 3)", NEG: "(1, 2)", NEARER: "Green"},
    "initials": {"q1b": "R", VOTE: "g.", NEARER: "Blue"},
    "smudged": {D4: "Illegible", "q1b": "?", NEIGHBORS: "4, 1, 2"},
    "chooses badly": {NEIGHBORS: "5, 1, 2", "q1g": "False"},
    "adds a bias": {"q2a": "(0.05, 0.05, 0.15, 0.1)"},
}
RULINGS = [{"part": "q1a", "mistake": "root-omitted", "points": 1, "reason": r"Take $\sqrt{d}$ for <d>."}]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    (folder / "exam.toml").write_text(EXAM, encoding="utf-8")
    arguments = ["exam", str(folder / "exam.toml"), "--formats", "moodle", "-o", str(folder / "exam")]
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    table = io.StringIO()
    writer = csv.DictWriter(table, ["student", *dict.fromkeys(id for script in SCRIPTS.values() for id in script)])
    writer.writeheader()
    writer.writerows({"student": name, **script} for name, script in SCRIPTS.items())
    (folder / "class.csv").write_text(table.getvalue(), encoding="utf-8")
    return tracer.check_class(folder / "exam" / "manifest.json", folder / "class.csv", rulings=RULINGS)


@pytest.fixture(scope="module")
def scripts(marked):
    return {script.student: script.answers for script in marked.students}


def feedback(answers):
    return " ".join(str(answers).split())


@pytest.mark.parametrize(
    ("student", "verdicts"),
    [
        ("goes on", "wrong follows follows"),
        ("starts afresh", "wrong correct correct"),
        ("slips anew", "wrong wrong wrong wrong"),  # a Manhattan distance is another step
        ("always Green", "wrong wrong wrong"),  # three decisions, which agree by chance
        ("exchanges", "wrong follows follows"),
        ("initials", "correct wrong unreadable"),
    ],
)
def test_a_slip_costs_once_and_two_cost_twice(scripts, student, verdicts):
    assert [scripts[student][id].verdict for id in SCRIPTS[student]] == verdicts.split()


def test_the_first_slip_is_not_a_later_choice(scripts):
    assert scripts["chooses badly"]["q1g"].verdict == "wrong"
    assert "The first slip is in 1 (c)." in feedback(scripts["chooses badly"])


def test_a_repeated_slip_is_traced_to_its_part(scripts):
    assert "the same slip as the distance from (0, 0) to row 4 in part (a)" in feedback(scripts["goes on"])
    assert "query 1" not in feedback(scripts["goes on"]) + feedback(scripts["crossed distance"])


@pytest.mark.parametrize(("student", "id"), [("crossed distance", NEIGHBORS), ("crossed mean", NEARER)])
def test_what_may_follow_from_a_crossed_answer_gets_a_doubt(scripts, student, id):
    assert "may follow from the wrong answer" in scripts[student][id].doubt


def test_a_mistake_is_named_only_as_the_other_answers_allow(scripts):
    assert "root-omitted" in scripts["one root"][NEIGHBORS].mistakes
    assert "left out the root, at just one earlier step" in feedback(scripts["one root"])
    assert scripts["ticked roots"][NEIGHBORS].mistakes == ()


def test_a_ruling_goes_by_the_mistake_that_explains_most(marked, scripts):
    """2 is both the Manhattan distance of row 1 and its squared one."""
    assert [scripts[name][D1].mistakes for name in ("Manhattan", "squares")] == [("wrong-metric",), ("root-omitted",)]
    points = {script.student: script.points for script in marked.students}
    assert (points["Manhattan"], points["squares"]) == (3, 1)


def test_a_reason_has_its_formulas_typeset(scripts):
    assert "Take √d for <d>." in feedback(scripts["squares"])


def test_exchanged_values_are_one_named_slip(scripts):
    assert scripts["exchanges"][POS].mistakes == ("values-exchanged",)


@pytest.mark.parametrize(
    ("typed", "verdicts"),
    [
        (("3", "5", "4"), "wrong follows follows"),
        (("3", "7", "4"), "wrong wrong wrong"),
    ],
)
def test_only_a_whole_ring_of_values_is_an_exchange(typed, verdicts):
    problem = tracer.run("knn", rows=[(4, "a"), (3, "b"), (5, "a")], queries=[(0,)])
    answers = {f"query1.row{row}.distance": text for row, text in enumerate(typed, start=1)}
    assert [tracer.check(problem, answers)[id].verdict for id in answers] == verdicts.split()


def test_the_teacher_hears_of_an_answer_that_cannot_be_read(marked):
    assert any("can't be read" in note and f'{NEARER} of "initials"' in note for note in marked.notes)


def test_an_illegible_answer_earns_nothing_and_is_not_quoted(marked, scripts):
    answers = scripts["smudged"]
    assert (answers[D4].verdict, answers["q1b"].verdict, answers.score) == ("unreadable", "unreadable", 0)
    assert "may follow from the illegible answer" in answers[NEIGHBORS].doubt
    assert feedback(answers).count("This earns nothing, as your answer could not be made out.") == 2
    assert not any("smudged" in note for note in marked.notes)


def test_a_scale_that_came_of_a_slip_is_not_called_a_choice():
    """The sums give three times the key's w = (−10/3, 11/3), whose b is −9/2. They have the midpoint (13, 31/2)."""
    answers = {"centroid.pos": "(8, 21)", "centroid.neg": "(18, 10)", "w": "(-10, 11)", "b": "-81/2"}
    said = feedback(tracer.check(tracer.load("centroid"), answers)).replace("−", "-")
    assert "The worked solution has -9/2, which would be" in said.replace("-4.5", "-9/2")
    assert "which would be -27/2 if it took the multiple" in said


def test_no_correction_shows_a_bias_that_the_problem_lacks(scripts):
    said = feedback(scripts["adds a bias"])
    assert "one entry too many" in said
    assert "The worked solution has (0.05, 0.15, 0.1)." in said
