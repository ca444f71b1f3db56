"""Sets of words, ragged rows, empty lists and a plug-in's own kind work wherever the other kinds do."""

import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

import tracer
from tracer.authoring import registry
from tracer.web import practice, problems

CLUBS = Path(__file__).parent / "plugins" / "clubs.py"
# By hand, for the clubs {Ann, Bo, Cy}, {Bo, Ann} and {Cy, Di, Bo}.
RIGHT = {
    "busy": "cy, Ann and Bo",
    "pairs": "{Cy, Bo}, {Bo, Ann}, {Ann, Cy}",
    "pair_count": "3 pairs",
    "idle": "none",
    "idle_shares": "[]",
    "overlaps": "[1; 0.667 1/3]",
    "overlap": "2",
    "ranks": "(1, 2, 3), (2, 1), (3, 4, 2)",
    "sizes": "3-2",
    "spread": "1",
}


@pytest.fixture
def trace():
    registry.load_plugin(CLUBS)
    return tracer.load("clubs")


def verdicts(trace, **answers):
    return [answer.verdict for answer in tracer.check(trace, answers).answers]


def test_it_passes_its_checks(trace):
    tracer.check_method("clubs")


def test_the_handout_and_the_json_keep_the_nesting(trace, folder):
    text = " ".join(str(trace).split())
    for phrase in ("2 Bo, Ann 3 Cy, Di, Bo", "{Ann, Bo}, {Ann, Cy}, {Bo, Cy}", "⎣ 2/3 1/3 ⎦", "That is none", "2 to 3"):
        assert phrase in text
    assert "each of those is in: none." in text
    trace.save("out.json")
    values = json.loads(Path("out.json").read_text(encoding="utf-8"))["values"]
    assert (values["pairs"][0], values["idle"], values["sizes"]) == (["Ann", "Bo"], [], {"from": 2, "to": 3})
    assert [[entry["exact"] for entry in row] for row in values["overlaps"]] == [["1"], ["2/3", "1/3"]]


def test_right_answers_earn_all(trace):
    assert tracer.check(trace, RIGHT).score == 1
    assert tracer.check(trace, {"pairs": [["Bo", "Cy"], ["Ann", "Bo"], ["Ann", "Cy"]], "idle": []}).score == 1


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("{{Ann, Bo}, {Ann, Cy}, {Bo, Cy}}", "correct"),
        ("Ann Bo, Ann Cy, Bo Cy", "correct"),
        ("Ann, Bo; Ann, Cy; Bo, Cy", "correct"),
        (r"\{Ann, Bo\}, \{Ann, Cy\} and \{Bo, Cy\} (all of them)", "correct"),
        ("{Ann, Bo, Cy}", "wrong"),
        ("{}", "wrong"),
        ("{Ann, Bo}, {Ann, Cy}, {Bo, Eve}", "unreadable"),
        ("{Ann, Bo}, {Ann, Cy}, {Bo, Cy}, Di", "unreadable"),
        ("{Ann, Bo}, {Ann, Cy}, {Bo, Cy} (Bo, Dee)", "unreadable"),
    ],
)
def test_sets_of_sets(trace, text, verdict):
    assert verdicts(trace, pairs=text) == [verdict]


def test_a_slip_is_followed_through(trace):
    assert verdicts(trace, busy="Ann, Bo", pairs="{Ann, Bo}", pair_count="1") == ["wrong", "follows", "follows"]
    assert verdicts(trace, busy="Ann, Di", pairs="none") == ["wrong", "follows"]
    assert verdicts(trace, overlaps="[1; 2/3 1/2]", overlap="13/6") == ["wrong", "follows"]
    assert verdicts(trace, sizes="2 to 5", spread="3") == ["wrong", "follows"]
    assert verdicts(trace, idle="Ann", idle_shares="1", sizes="big") == ["wrong", "wrong", "unreadable"]
    assert tracer.check(trace, {"pairs": "{Ann, Cy}, {Bo, Cy}"})["pairs"].mistakes == ("pair-forgotten",)


def test_the_practice_page_says_what_to_type(trace):
    form = problems.example("clubs")["form"]
    likes = {blank.id: blank.like for blank in practice.question(form)["blanks"]}
    assert (likes["pairs"], likes["sizes"]) == ("{…, …}, {…, …}", "two whole numbers, as in 3 to 7")
    assert practice.check(form, RIGHT).earned == len(RIGHT)
    assert all(practice.hints(form, id)["hints"] for id in RIGHT)


def test_one_weight_is_asked_for_as_a_number():
    form = {"method": "least-squares", "data.rows": "x, y\n1, 2\n2, 3.5\n4, 7"}
    assert {blank.id: blank.like for blank in practice.question(form)["blanks"]}["w"] == "a number"


def test_an_exam_with_its_key_and_both_quizzes(trace, cli):
    exam = f'format = 2\n[[questions]]\nproblem = "clubs"\n[[questions.parts]]\nask = {list(RIGHT)}'
    Path("exam.toml").write_text(exam, "utf-8")
    assert cli("exam", "exam.toml", "-o", "x", "--formats", "md,moodle,canvas").exit_code == 0
    key = Path("x/v001/key.md").read_text(encoding="utf-8").replace("\\", "")
    assert "{Ann, Bo}, {Ann, Cy}, {Bo, Cy}" in key
    assert "2 to 3" in key
    [row] = csv.DictReader(Path("x/answers.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (
        verdicts(trace, **{id: text for name, text in row.items() if (id := name.partition(".")[2])})
        == ["correct"] * 10
    )

    cloze = ElementTree.parse("x/moodle.xml").findtext("question[@type='cloze']/questiontext/text")
    assert "SHORTANSWER:=Ann, Bo, Cy~" in cloze
    assert r"SHORTANSWER:={Ann, Bo\}, {Ann, Cy\}, {Bo, Cy\}~" in cloze
    assert "SHORTANSWER:=2 to 3~" in cloze
    assert "Type two whole numbers, as in 3 to 7." in cloze
    with ZipFile("x/canvas.zip") as archive:
        [quiz] = [archive.read(name).decode() for name in archive.namelist() if re.fullmatch(r"(.*)/\1\.xml", name)]
    for spelling in ("Cy, Bo, Ann", "{Ann, Bo}, {Ann, Cy}, {Bo, Cy}", "none", "0.667", "2 to 3"):
        assert f">{spelling}<" in quiz


@pytest.mark.parametrize("id", ["busy", "pairs", "overlaps", "sizes"])
def test_a_multiple_choice_has_enough_wrong_options(trace, cli, id):
    exam = f'format = 2\n[[questions]]\nproblem = "clubs"\n[[questions.parts]]\nask = "{id}"\nchoices = 4'
    Path("exam.toml").write_text(exam, "utf-8")
    assert cli("exam", "exam.toml", "-o", "x", "--formats", "md").exit_code == 0
    assert cli("check", "x/manifest.json", "x/answers.csv").exit_code == 0


def test_none_follows_as_a_count(trace):
    assert verdicts(trace, pairs="none", pair_count="none") == ["wrong", "follows"]


def test_rows_of_counts_of_other_lengths_are_wrong(trace):
    for text in ("(1, 2, 3), (2, 1)", "(1, 2, 3), (2, 1), (3, 4)", "[1 2; 3]"):
        assert verdicts(trace, ranks=text) == ["wrong"]
    assert verdicts(trace, ranks="1, 2, 3, 2, 1, 3, 4, 2") == ["unreadable"]


def test_if_no_value_says_that_it_is_asked_the_handout_finds_them_all(folder):
    Path("all.py").write_text(CLUBS.read_text("utf-8").replace('"ask": True, ', "").replace(", ask=True", ""), "utf-8")
    registry.load_plugin(Path("all.py"))
    text = " ".join(str(tracer.load("clubs")).split())
    question, answer = text.partition("Given")[0], text.rpartition("Answer")[2]
    assert ("the least and the greatest size" in question, "2 to 3" in answer) == (True, True)


def test_practice_remarks_on_a_slip_that_is_no_usual_mistake(trace):
    [marked] = practice.check(problems.example("clubs")["form"], {"overlap": "77"}).answers
    assert "Work this step again" in marked.remark
