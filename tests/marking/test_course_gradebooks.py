"""Gradebooks, against the rules of Canvas's lib/gradebook_importer.rb and Moodle's grade/import/csv."""

import csv
from pathlib import Path

import pytest

import tracer
from tracer.core.errors import InputError, InputWarning
from tracer.marking.classes.choices_and_points import Pick
from tracer.marking.classes.course_gradebooks import course_gradebook
from tracer.marking.classes.papers import Column, Paper, Question
from tracer.marking.classes.scoring import mark
from tracer.marking.judging import Policy

QUESTIONS = [
    Question(None, "q1a", 5, columns={"": Column("q1a", 1, "a")}),
    Question(None, "q1b", 2.5, columns={"": Column("q1b", 1, "b", Pick("q1b", ("p", "q"), 1))}),
]


def paper(student, id, by_hand="5", version=1):
    return Paper(mark(QUESTIONS, {"q1a": by_hand, "q1b": "A"}, Policy()), student, version, student_id=id)


def rows(papers, system, title="Midterm"):
    return list(csv.reader(course_gradebook(papers, system, title).removeprefix("\ufeff").splitlines()))


def test_canvas_gets_its_headings_the_maximum_and_no_score_for_an_absent_student():
    papers = [
        paper("Müller, Zoë", "17"),
        paper("S2", "18", "0.5"),
        Paper([], "S3", is_absent=True, student_id="19"),
    ]
    assert rows(papers, "canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Midterm"],
        ["Points Possible", "", "", "", "", "7.5"],
        ["Müller, Zoë", "", "17", "17", "", "7.5"],
        ["S2", "", "18", "18", "", "3"],
        ["S3", "", "19", "19", "", ""],
    ]


@pytest.mark.parametrize("id", ["71", "0071", "71b", "71@example.com"])
def test_canvas_takes_no_id_for_its_own(id):
    found = rows([paper("S1", id), paper("S2", "1072")], "canvas")[2:]
    assert [row[1:4] for row in found] == [["", id, id], ["", "1072", "1072"]]


@pytest.mark.parametrize("date", ["08/03/2026", "8/3/26", "2026-03-08", "8-Mar", "08. Mär", "3月8日"])
def test_no_grade_is_sent_while_a_spreadsheets_date_costs_a_mark(date, folder):
    Path("class.csv").write_text(f"student,id,b\nA,1,{date}\nB,2,-90/2/10\nC,3,no idea\n", encoding="utf-8")
    result = tracer.check_class("centroid", "class.csv")
    with pytest.warns(InputWarning, match='no grade yet for "A",'):
        result.save("grades.csv", system="moodle")
    assert Path("grades.csv").read_text(encoding="utf-8").splitlines()[1:] == ["1,A,", "2,B,100", "3,C,0"]
    assert any("this is a date" in note for note in result.notes)


@pytest.mark.parametrize(("title", "heading"), [("Quiz (2)", "Quiz 2"), ("ML: Final Score", "ML: Final score")])
def test_canvas_reads_the_title_as_a_title(title, heading):
    assert rows([paper("S1", "17")], "canvas", title)[0][-1] == heading


def test_moodle_gets_the_students_that_it_can_find():
    with pytest.warns(InputWarning, match='leaves out "S2"'):
        found = rows([paper("=S1", "a@example.com"), paper("S2", "")], "moodle")
    assert found == [["Email address", "Student", "Midterm (out of 7.5)"], ["a@example.com", "'=S1", "7.5"]]
    with pytest.raises(InputError, match="column `id`"):
        rows([paper("S1", "")], "moodle")


def test_a_worksheet_is_out_of_100():
    assert rows([paper("S1", "17", "0", version=None)], "moodle") == [
        ["ID number", "Student", "Midterm (out of 100)"],
        ["17", "S1", "33.33"],
    ]


@pytest.mark.parametrize(("system", "second", "id"), [("canvas", "S1", ""), ("moodle", "S2", "17")])
def test_two_students_never_become_one(system, second, id):
    with pytest.raises(InputError, match="take them for one"):
        rows([paper("S1", id), paper(second, id)], system)


@pytest.mark.parametrize("by_hand", ["", "9"])
def test_a_score_that_lacks_its_points_by_hand_is_not_exported(by_hand):
    with pytest.warns(InputWarning, match='no grade yet for "S1"'):
        found = rows([paper("S1", "17", by_hand), paper("S2", "18")], "moodle")
    assert [row[-1] for row in found[1:]] == ["", "7.5"]
