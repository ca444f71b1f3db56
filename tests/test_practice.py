"""What Practise asks, and what its hints tell."""

import re

import pytest

import tracer
from tracer.authoring.registry import methods
from tracer.core.arrays import entries
from tracer.problem import read_example
from tracer.web import practice, working
from tracer.web.problem_form import form_of, worked_of

MOST_NUMBERS = 125  # in a whole working, of which many are only copied: about ten minutes by hand


def blanks(name):
    return {blank.id: blank for blank in practice.question(practice.topic(name)["form"])["blanks"]}


def hints(name, id):
    return [re.sub("<.*?>", "", hint) for hint in practice.hints(practice.topic(name)["form"], id)["hints"]]


@pytest.mark.parametrize("name", methods())
def test_a_topic_can_be_worked_by_hand(name):
    record = worked_of(practice.topic(name)["form"]).record
    assert record.rounds <= 3
    assert sum(len(list(entries(step.result.value))) for step in record.steps.values()) <= MOST_NUMBERS


def test_a_long_run_is_asked_only_as_far_as_a_hand_gets():
    asked = [blank.id for blank in practice.question(form_of(read_example("logistic")))["blanks"]]
    assert asked[-2:] == ["epoch1.w", "epoch1.b"] and all(id.startswith("epoch1.") for id in asked)
    assert {"w", "b", "query1.class"} <= set(blanks("logistic"))  # which has two epochs


def test_the_solution_has_the_score_that_is_asked():
    """By hand, -9/2 - (10/3) 4 + (11/3) 7 = 47/6."""
    assert re.sub("<.*?>", "", blanks("centroid")["query1.score"].label).endswith("g")
    assert re.search(r"g\(4, 7\) = .* = 47/6", str(tracer.load("centroid")))


def test_a_teachers_plain_question_stands_alone_and_loses_no_number(cli, folder):
    text = 'text = "Train it."\nmethod = "perceptron"\nqueries = [[7, 9]]\ndata.rows = [[1, 2, 1], [3, 1, -1]]\n'
    (folder / "p.toml").write_text(text + "options = { w = [5, 6], b = 8 }", encoding="utf-8")
    cli("worksheet", "p.toml", "-o", "a.txt")
    sheet = (folder / "a.txt").read_text(encoding="utf-8")
    assert "# Train it.\n#\n#   Row" in sheet and all(given in sheet for given in ("(5, 6)", "= 8", "(7, 9)"))


def test_a_blank_prompts_for_as_many_numbers_as_are_due():
    assert blanks("pca")["row1.projection"].like == "a number"
    assert blanks("ridge")["moments"].like == "(…, …, …)"
    assert blanks("svm")["alpha"].like == "6 numbers, with commas"


def test_a_blank_gives_its_symbol_and_says_what_its_rows_are():
    assert "A row for each centre" in blanks("k-means")["round1.centres"].layout
    assert re.sub("<.*?>", "", blanks("calculation")["evidence"].label).endswith(": P(+)")


def test_a_first_hint_names_no_support_vector_and_puts_in_no_number():
    first, formula, _ = hints("svm", "w")
    assert not re.search(r"α\d", first) and re.search(r"α\d", formula)
    assert not re.search(r"\d", hints("tree", "node1.impurity")[0])
    assert "α" not in hints("car-kernel", "query1.score")[0]


def test_checked_working_names_the_step_but_keeps_back_the_right_value():
    html = working.checked(practice.topic("centroid")["form"], "((5+2+1)/3, (9+4+8)/3) = (2.67, 7)\n13 * 17 = 231")
    assert "the numbers for the mean of the positive rows" in html["html"] and "Line 2 is wrong" in html["html"]
    assert "221" not in html["html"]
