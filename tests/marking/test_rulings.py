"""Marking a class: ticks, absence, points by hand and rulings.

By hand, the exam's first question has centroids (8/3, 7) and (6, 10/3), w = (-10/3, 11/3), the midpoint (13/3, 31/6),
b = -9/2, and the score 47/6 for (4, 7).
"""

import csv
import json
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import tracer
from tracer.api.setting import open_setting
from tracer.cli import main
from tracer.exam.schema.roster import Student, read_roster
from tracer.marking.classes import file_marking
from tracer.marking.classes.overruling import apply_rulings
from tracer.marking.classes.review import review_groups
from tracer.marking.classes.rulings import Rulings, rulings_of
from tracer.marking.judging import Policy

pytestmark = pytest.mark.filterwarnings("ignore::tracer.InputWarning")

EXAM = """
format = 2
title = "Quiz 3"
[[questions]]
problem = "centroid"
parts = [
  { ask = "centroid.pos", points = 2 },
  { ask = "centroid.neg", points = 2 },
  { ask = "w", points = 3 },
  { ask = ["b", "query1.score"], points = 4 },
]
[[questions]]
parts = [
  { text = "The claim is", choices = ["sound", "wrong", "absent"], correct = 2, points = 1 },
  { text = "Say why.", points = 3 },
]
"""
VARIED = """
format = 2
[[questions]]
problem = "centroid"
vary = {}
parts = [{ ask = "centroid.pos" }, { ask = "centroid.neg" }, { ask = "w" }]
"""
CLASS = [
    "student,id,q1a,q1b,q1c",
    'Ann Lee,0071,"(8, 21)","(18, 10)",',
    'Bo,0072,"(7, 8/3)",ok,',
    'Cy,0073,"[7; 2,667]",ok,',
    'Di,0074,"(8/3, 7)","(1, 1)",no idea',
]


def made(folder, exam, *flags):
    (folder / "exam.toml").write_text(exam, encoding="utf-8")
    arguments = ["exam", folder / "exam.toml", "--formats", "moodle", "-o", folder / "exam", *flags]
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return folder / "exam" / "manifest.json"


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return made(tmp_path_factory.mktemp("exam"), EXAM)


@pytest.fixture(scope="module")
def rostered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rostered")
    (folder / "roster.csv").write_text("student,id\nAnn Lee,0071\nBo,0072\nCy,0073\n", encoding="utf-8")
    return made(folder, VARIED, "--roster", folder / "roster.csv", "--seed", "1")


def table(*lines):
    Path("class.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return Path("class.csv")


def points(result):
    return [script.points for script in result.students]


def verdicts(script):
    return {id: each.verdict for id, each in script.answers.items() if each.verdict != "missing"}


def noted(result, words):
    return [note for note in result.notes if words in note]


def test_ticks(exam, folder):
    head = "student,q1a,q1b,q1c,q1d.b,q1d.query1.score,q2a,q2b"
    lines = ["A,ok,✓,OK,✔️,✓,✓,✓", 'B,"(3, 7)",ok,"(-3, 11/3)",,,✗,✗', "C,ok,ok,Wrong,✗,—,-,-", "D,,,,,,wrong,"]
    assert points(tracer.check_class(exam, table(head, *lines))) == [15, 5, 4, 1]


def test_the_work_goes_on_from_a_ticked_value(exam, folder):
    """From w = (-10/3, 11/3) and the student's midpoint (4.5, 31/6), b = 15 - 341/18. Their own w gives -49/9."""
    lines = ['A,"(3, 7)",ok,ok,-71/18', 'B,"(3, 7)",ok,ok,-49/9']
    result = tracer.check_class(exam, table("student,q1a,q1b,q1c,q1d.b", *lines))
    assert [verdicts(script)["q1d.b"] for script in result.students] == ["follows", "wrong"]
    assert {verdicts(script)["q1c"] for script in result.students} == {"correct"}


def test_a_tick_costs_no_student_their_rounding_or_their_scale(exam, folder):
    """With two decimals, b = -(-3.33 × 4.34 + 3.67 × 5.17), or -4.52. With w tripled, the score is 47/2."""
    lines = ["B,ok,ok,ok,-4.52,", 'C,ok,ok,"(-10, 11)",ok,23.5']
    result = tracer.check_class(exam, table("student,q1a,q1b,q1c,q1d.b,q1d.query1.score", *lines))
    assert [set(verdicts(script).values()) for script in result.students] == [{"correct"}] * 2


def test_what_may_follow_from_a_cross_gets_a_doubt(exam, folder):
    [script] = tracer.check_class(exam, table("student,q1a,q1b,q1c", 'A,✗,"(1, 9)","(14, -9)"')).students
    assert script.points == 0 and script.answers.first_error == "q1a"
    assert [bool(script.answers[id].doubt) for id in ("q1a", "q1b", "q1c")] == [False, False, True]


def test_a_crossed_decision(folder):
    [script] = tracer.check_class(
        "k-means", table("student,round1.assignment,round1.centres", 'A,✗,"[[1, 1], [9, 9]]"')
    ).students
    assert "may follow from" in script.answers["round1.centres"].doubt


@pytest.mark.parametrize("other", ["wrong", "absent"])
def test_a_word_that_is_a_class_is_that_answer(other, folder):
    rows = f'[[0, 0, "ok"], [1, 0, "ok"], [9, 9, "{other}"]]'
    Path("p.toml").write_text(f'method = "knn"\nqueries = [[9, 8]]\noptions.k = 1\ndata.rows = {rows}')
    result = tracer.check_class("p.toml", table("student,query1.class", "A,ok", f"B,{other}", "C,✓", "D,✗"))
    assert [script.score for script in result.students] == [0, 1, 1, 0]


def test_a_student_cannot_tick_their_own_answer(cli):
    Path("answers.txt").write_text("b = ok")
    assert "can’t be marked" in cli("check", "centroid", "answers.txt").output
    assert tracer.check(tracer.load("centroid"), {"b": "✓"}).score == 0
    from_a_form = tracer.check_class("centroid", table("Timestamp,name,b", "2026/10/01 9:00,Ann,ok"))
    assert noted(from_a_form, "Check who ticked b")


def test_absent_is_not_zero(exam, cli):
    lines = [
        "A,1,ok,,",
        "B,,,,",
        "C,1,Absent,,",
        "D,absent,,,",
        "E,1,-,-,",
        "F,1,ok,,absent",
        "G,1,✗,,",
        "H,1,,absent,",
    ]
    table("student,version,q1a,q2a,note", *lines)
    done = cli("check", exam, "class.csv", "-o", "out.json", "-o", "out.csv")
    saved = json.loads(Path("out.json").read_text(encoding="utf-8"))
    assert [each["student"] for each in saved["students"] if each.get("absent")] == list("BCDF")
    assert saved["summary"]["mean"] == pytest.approx(2 / 15 / 4)
    rows = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["points"] for row in rows] == ["2.0", "", "", "", "0.0", "", "0.0", "0.0"]
    assert '"F": line 7 says absent, so 1 answer in it went unmarked' in done.stderr


def test_a_blank_script_scores_zero_if_it_was_handed_in(exam, folder):
    lines = ["A,,-,", "B,Finished,,", "C,In progress,-,-", "D,-,-,-", "E,,,", "F,Finished,ok,", "F,Finished,-,-"]
    result = tracer.check_class(exam, table("student,State,q1a,q1b", *lines))
    assert [script.points for script in result.students] == [0, 0, None, None, None, 2]
    assert noted(result, '"A": the script was handed in blank') and noted(result, "type dashes")


def test_a_dash_alone_is_an_answer_where_it_can_be_a_class(folder):
    result = tracer.check_class("centroid", table("student,query1.class,b", "A,-,", "B,-,-"))
    assert [script.answers["query1.class"].typed for script in result.students] == ["-", ""]


def test_the_roster_lists_those_with_no_script(rostered, folder):
    result = tracer.check_class(rostered, table("student,version,q1a", "Bo,2,", "Bo,,ok", "Anne Li,1,ok"))
    found = [(script.student, script.id, script.absent) for script in result.students]
    assert found == [("Bo", "0072", False), ("Anne Li", "", False), ("Ann Lee", "0071", True), ("Cy", "0073", True)]
    assert noted(result, '"Anne Li": this fits no one student on the roster')


@pytest.mark.parametrize(
    "earlier, later, earned, said",
    [
        (",ok,ok", ",-,-", 4, "line 2 counts, as the most finished, and replaces line 3 (no answers)"),
        (",ok,ok", ",ok,", 4, "replaces line 3 (1 answer, scoring 2 of 15)"),
        (",ok,ok", ",✗,✗", 0, "line 3 counts, as the last, and replaces line 2 (2 answers, scoring 4 of 15)"),
        ("Finished,ok,", "In progress,✗,✗", 2, "line 2 counts"),
        ("Finished,ok,ok", "Finished,ok,-", 2, "line 3 counts"),
    ],
)
def test_which_attempt_counts(earlier, later, earned, said, exam, folder):
    result = tracer.check_class(exam, table("student,State,q1a,q1b", f"A,{earlier}", f"A,{later}"))
    result.save("grades.csv")
    [row] = csv.DictReader(Path("grades.csv").read_text(encoding="utf-8-sig").splitlines())
    assert float(row["points"]) == earned and said in row["fault"]


def test_an_attempt_that_lacks_its_version_is_the_same_student(exam, folder):
    assert points(tracer.check_class(exam, table("student,version,q1a,q1b", "A,1,ok,ok", "A,,ok,"))) == [4]


def test_the_wrong_manifest(rostered, folder):
    answers = rostered.with_name("answers.csv")
    assert not noted(tracer.check_class(rostered, answers), "manifest")
    other = made(folder, VARIED, "--versions", "3", "--seed", "2")
    assert "probably the wrong one" in tracer.check_class(other, answers).notes[0]


def test_points_by_hand(exam, folder):
    head = "student,q1a,q1a points,q1b,q1c,q1d.b,Q1d (Points),q2b points"
    lines = ['A,"(8, 21)",1,ok,"(2, 53/3)",,,', "B,ok,0,,,ok,3,", "C,,,,,,,2.5", "D,ok,9,,,,-,"]
    result = tracer.check_class(exam, table(head, *lines))
    assert points(result) == [6, 3, 2.5, 2]
    assert verdicts(result.students[0])["q1c"] == "follows"
    assert noted(result, '"D": the points for q1a were set aside') and not noted(result, '"C"')
    headed = table("student,q1a (2 points),q1d.b (2 points),q1d.query1.score points", "A,ok,ok,1")
    assert points(tracer.check_class(exam, headed)) == [5]
    with pytest.raises(tracer.InputError, match="q1z points"):
        tracer.check_class(exam, table("student,q1a,q1z points", "A,ok,1"))


@pytest.mark.parametrize(
    "ruling, earned",
    [
        ({"part": "q1a", "mistake": "sum-not-mean", "points": 1}, [3, 2, 2, 2]),
        ({"part": "1 (a)", "answer": "(7, 2.67)", "points": "3/2"}, [2, 3.5, 3.5, 2]),
        ({"part": "q1a", "answer": [7, "8/3"], "points": 1, "version": 1}, [2, 3, 3, 2]),
        ({"part": "q1a", "answer": "(2.7, 7)", "points": 0}, [2, 2, 2, 2]),
        ({"part": "q1c", "answer": "No  idea", "points": 1}, [2, 2, 2, 3]),
        ({"part": "q1d", "student": 71, "points": 3}, [5, 2, 2, 2]),
        ({"part": "q2b", "student": "lee, ann", "points": 3}, [5, 2, 2, 2]),
        ({"part": "q1d.b", "void": True}, [4, 4, 4, 4]),
        ({"part": "q1", "void": True}, [11, 11, 11, 11]),
    ],
)
def test_a_ruling(ruling, earned, exam, folder):
    """Ann's second sum is the same mistake again, which is charged once."""
    assert points(tracer.check_class(exam, table(*CLASS, "Ed,0075,,,"), rulings=[ruling])) == [*earned, None]


def test_a_choice_is_known_by_its_words(folder):
    part = '{ text = "Which?", choices = ["A", "B", "C", "D"], correct = 1, shuffle = true, points = 2 }'
    exam = made(folder, f"format = 2\n[[questions]]\nparts = [{part}]", "--versions", "4", "--seed", "1")
    options = [each["choices"]["q1a"]["options"] for each in json.loads(exam.read_text(encoding="utf-8"))["versions"]]
    letters = ["ABCD"[each.index("C")] for each in options]
    assert len(set(letters)) > 1
    path = table("student,version,q1a", *(f"S{n},{n},{letter}" for n, letter in enumerate(letters, start=1)))
    assert points(tracer.check_class(exam, path, rulings=[{"part": "q1a", "answer": "C", "points": 1}])) == [1] * 4


def test_precedence_whatever_the_order(exam, folder):
    lines = ['A,"(8, 21)",0.25', 'B,"(8, 21)",', 'C,"(8.0, 21.0)",', 'D,"(8.001, 21)",']
    rulings = [
        {"part": "q1a", "student": "A", "points": 2},
        {"part": "q1a", "student": "B", "points": 0.5},
        {"part": "q1a", "answer": "(8, 21)", "points": 1},
        {"part": "q1a", "mistake": "sum-not-mean", "points": 1.5},
    ]
    path = table("student,q1a,q1a points", *lines)
    for order in (rulings, rulings[::-1]):
        result = tracer.check_class(exam, path, rulings=order)
        assert points(result) == [0.25, 0.5, 1, 1.5]
        assert len(noted(result, "gives way to the points column of q1a")) == 1
    assert points(tracer.check_class(exam, path, rulings=[{"part": "q1a", "void": True}, *rulings])) == [2] * 4


def test_rulings_that_need_a_look(exam, folder):
    rulings = [
        {"part": "q1a", "answer": "(7, 8/3)", "points": 1},
        {"part": "q1a", "answer": "(7, 2.667)", "points": 0.5},
        {"part": "q1a", "student": "Zed", "points": 1},
        {"part": "q1c", "mistake": "sign-flipped", "points": 1},
        {"part": "q1b", "mistake": "sum-not-mean", "points": 1},
        {"part": "q1c", "void": True, "version": 2},
    ]
    result = tracer.check_class(exam, table(*CLASS), rulings=rulings)
    assert points(result) == [1, 3, 3, 2]
    assert [note.partition(". ")[0] for note in noted(result, "ruling ")] == [
        'ruling 2, on q1a, conflicts with ruling 1 for "Bo", "Cy"',
        'ruling 3, on q1a, matches nobody: no student has the name or id "Zed".',
        "ruling 4, on q1c, matches nobody: no answer shows sign-flipped.",
        'ruling 5, on q1b, takes points from "Ann Lee"',
        "ruling 6, on q1c, matches nobody: no script is of version 2.",
    ]


@pytest.mark.parametrize(
    "text, said",
    [
        ('part = "q1a"\nstudent = "Bo"\npoints = 9', "ruling 1, points: 9 is more than q1a has"),
        ('part = "q7a"\nvoid = true', 'ruling 1, part: no points are given for "q7a"'),
        ('part = "q1a"\nmistake = "sum-not-meen"\npoints = 1', 'Did you mean "sum-not-mean"'),
        ('part = "q1d"\nanswer = 3\npoints = 1', "q1d.b, q1d.query1.score"),
        ('part = "q1a"\npoints = 1', "ruling 1: say who gets the points"),
        ('part = "q1a"\nstudent = "Bo"', "decides nothing"),
        ('part = "q1a"\nstudent = "Bo"\nvoid = true', "Remove `student`"),
        ('part = "q1a"\nstudent = "Bo"\npoints = -1', "too small"),
        ('part = "q1a"\nstudent = "Bo"\npoint = 1', 'Did you mean "points"'),
        ('part = "q1a"\nstudent = "Di"\npoints = 1', '2 students are called "Di"'),
    ],
)
def test_a_bad_ruling_is_refused(text, said, exam, cli):
    Path("r.toml").write_text(f"[[rulings]]\n{text}\n")
    done = cli("check", exam, table(*CLASS, "Di,0075,ok,,"), "--rulings", "r.toml", "-o", "out.csv")
    assert done.exit_code == 2 and "r.toml" in done.stderr and said in done.stderr
    assert not Path("out.csv").exists()


def test_a_reason_reaches_every_output_and_is_not_forgotten(exam, cli):
    ruling = 'part = "q1a"\nmistake = "sum-not-mean"\npoints = 1\nreason = "The sum is right."'
    Path("rulings.toml").write_text(f"[policy]\nfollow_through = 0.5\n[[rulings]]\n{ruling}\n")
    outputs = ["out.json", "out.csv", "out.html"]
    cli("check", exam, table(*CLASS), "--rulings", "rulings.toml", *(f"-o{name}" for name in outputs))
    assert all("The sum is right." in Path(name).read_text(encoding="utf-8") for name in outputs)
    ann = json.loads(Path("out.json").read_text(encoding="utf-8"))["students"][0]
    assert (ann["points"], ann["answers"][0]["verdict"], ann["answers"][0]["ruling"]["by"]) == (2, "wrong", "mistake")
    assert points(tracer.check_class(exam, "class.csv", rulings="rulings.toml", follow_through=0))[0] == 1
    assert "rulings.toml was not applied" in cli("check", exam, "class.csv").stderr


def test_outside_an_exam_each_answer_has_a_point(folder):
    path = table("student,w,b,b points", "A,ok,4.5,", "B,ok,7,0.25")
    result = tracer.check_class("centroid", path, rulings=[{"part": "b", "answer": "9/2", "points": 0.5}])
    assert [script.score for script in result.students] == [0.75, 0.625]


def test_a_group_becomes_a_ruling_without_judging_again(exam, folder, monkeypatch):
    marker = file_marking.Marker(open_setting(exam), Policy())
    path = table(*CLASS, 'Ed,0075,✗,"(1.0, 1.0)",', 'Flo,0076,ok,"(2/2, 1)",')
    marker.mark(path, lambda *_: None)
    monkeypatch.delattr(file_marking, "mark")
    papers = marker.mark(path, lambda *_: None)

    groups = review_groups(papers)
    assert [(group.part, group.mistake or group.answer, len(group.members)) for group in groups] == [
        ("q1b", "(1, 1)", 3),
        ("q1a", "components-swapped", 2),
        ("q1a", "sum-not-mean", 1),
        ("q1c", "no idea", 1),
    ]
    rulings = Rulings()
    for group in (*groups, groups[0]):
        rulings = rulings.with_ruling(group.ruling(0.5, 'Half, for "effort".'))
    assert rulings_of(tomllib.loads(rulings.to_toml())) == rulings
    ruled = apply_rulings(papers, rulings)
    assert (ruled.reach, ruled.notices) == ([2, 1, 1, 3], [])
    assert all(group.is_decided for group in review_groups(ruled.papers))
    assert [paper.points for paper in ruled.papers] == [2.5, 2.5, 2.5, 3, 0.5, 2.5]


def test_a_course_system_gets_its_gradebook(exam, cli):
    cli("check", exam, table(*CLASS), "--for", "moodle", "-o", "moodle.csv")
    assert "Quiz 3" in Path("moodle.csv").read_text(encoding="utf-8").partition("\n")[0]
    assert cli("check", exam, "class.csv", "--for", "canvas", "-o", "out.json").exit_code == 2


def test_blackboard(folder):
    head = [
        "Last Name",
        "First Name",
        "Username",
        "Student ID",
        "Last Access",
        "Availability",
        "b",
        "Total [Pts: 9] |7",
    ]
    rows = [head, ["Müller", "Zoë", "zm1", "0071", "2026-10-01 09:00:00", "Yes", "-4.5", ""]]
    lines = "".join("\t".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
    Path("gc.xls").write_bytes(lines.encode("utf-16"))
    assert read_roster(Path("gc.xls")) == [Student("Müller, Zoë", "zm1")]
    assert tracer.check_class("centroid", "gc.xls").mean == 1


@pytest.mark.parametrize(
    "head, line, student",
    [
        ("OrgDefinedId,Username,Last Name,First Name", "#0071,#a.lee,Lee,Ann", ("Lee, Ann", "0071")),
        ("Username,Last Name,First Name", "#a.lee,Lee,Ann", ("Lee, Ann", "a.lee")),
        ("Username", "#a.lee", ("a.lee", "a.lee")),
    ],
)
def test_brightspace(head, line, student, folder):
    path = table(f"{head},b,End-of-Line Indicator", f"{line},-4.5,#")
    assert read_roster(path) == [student]
    assert [(each.student, each.id, each.score) for each in tracer.check_class("centroid", path).students] == [
        (*student, 1)
    ]
