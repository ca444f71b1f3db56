"""Rosters and sheets of answers, as course systems and forms export them."""

import csv
from datetime import date
from pathlib import Path

import openpyxl
import pytest

import tracer
from tracer.exam.schema.roster import Student, author_of, read_roster
from tracer.marking.classes.answer_files import Entry

pytestmark = pytest.mark.filterwarnings("ignore::tracer.InputWarning")

ROSTERS = {
    "Canvas": "Student,ID,SIS User ID,Section,Quiz (5)\n,,,,Manual Posting\n  Points Possible,,,,10.00\n"
    '"Alder, Robin",12,11,A,9\n"Birch, Sam",901,12,A,8\n"Student, Test",13,,A,\n',
    "Canvas in German": "Student;ID;SIS-Benutzer-ID;SIS-Anmelde-ID;Test (5)\n  Mögliche Punkte;;;;10,00\n"
    f"Alder, Robin;12;;11;9,5\nBirch, Sam;901;s2;12;8\nTestteilnehmer;13;;{'3f' * 20};\n",
    "Moodle": '"First name","Last name","ID number",Institution,"Email address","Course total"\n'
    "Robin,Alder,11,,a@example.org,-\nSam,Birch,12,,b@example.org,-\n",
    "Moodle in German": "Vorname;Nachname;Matrikelnummer;Gruppen\nRobin;Alder;11;A\nSam;Birch;12;A\n",
    "Moodle in French": "Prénom;Nom;Numéro d'identification\nRobin;Alder;11\nSam;Birch;12\n",
    "Moodle in Spanish": "Nombre,Apellido(s),Número de ID\nRobin,Alder,11\nSam,Birch,12\n",
    "Moodle in Russian": "Имя,Фамилия,Индивидуальный номер\nRobin,Alder,11\nSam,Birch,12\n",
    "name beside surname": "group;surname;name;id\nG1;Alder;Robin;11\nG1;Birch;Sam;12\n",
    "details above": "Name,Quiz\nDate,Monday\n\nLast name,First name,ID\nAlder,Robin,11\nBirch,Sam,12\n",
    "pandas": ",student,id\n0,“Alder, Robin”,11.0\n1,“Birch, Sam”,12.0\n",
    "in two sections": "Name;ID;Section\nAlder, Robin;11;A\nBirch, Sam;12;A\nBirch, Sam;12;B\n",
}
SHEETS = {
    "Google Forms": (
        "Timestamp,Email Address,Score,What is your name?,b: the bias,b [Feedback]\n"
        "2026/10/01 9:00:00 AM GMT+1,a@example.org,0 / 1,Robin,3,\n"
        "2026/10/01 9:01:00 AM GMT+1,b@example.org,0 / 1,Sam,3,\n"
        "2026/10/01 9:02:00 AM GMT+1,a@example.org,0 / 1,robin,-9/2,\n",
        [("robin", "a@example.org", "1.0"), ("Sam", "b@example.org", "0.0")],
        '"robin": line 4 counts, as the last, and replaces line 2',
    ),
    "Google Forms in German": (
        'Zeitstempel,Vollständiger Name,Matrikelnummer,b\n01.10.2026 09:00:00,Robin,11,"-4,5"\n',
        [("Robin", "11", "1.0")],
        'left out "Zeitstempel"',
    ),
    "Microsoft Forms": (
        "ID,Start time,Completion time,Email,Name,Name2,b,Points - b,Feedback - b\n"
        "1,10/1/26 9:00:00,10/1/26 9:05:00,anonymous,,Robin,3,,\n"
        "2,10/1/26 9:10:00,10/1/26 9:15:00,anonymous,,Robin,-4.5,,\n",
        [("Robin", None, "1.0")],
        "add a column `id`",
    ),
    "Canvas": (
        "Student,ID,SIS Login ID,Section,b (501)\n  Points Possible,,,,1\n"
        '"Birch, Sam",11,sb1,A,-4.5\n"Birch, Sam",12,sb2,A,3\n"Student, Test",13,x,A,\n',
        [("Birch, Sam", "sb1", "1.0"), ("Birch, Sam", "sb2", "0.0")],
        "test student",
    ),
    "Moodle": (
        "Last name,First name,ID number,Email address,State,Grade/10.00,b\n"
        "Alder,Robin,,a@example.org,Finished,5,-4.5\nOverall average,,,,,5,\n",
        [("Alder, Robin", "a@example.org", "1.0")],
        "summary",
    ),
    "one id for two names": (
        "name,id,b\nRobin,11,-4.5\nSam,11,3\n",
        [("Robin", "11", "1.0"), ("Sam", "11", "0.0")],
        'both have "11"',
    ),
    "one name on two versions": (
        "name,version,b\nSam,1,-4.5\nSam,2,3\n",
        [("Sam", None, "1.0"), ("Sam", None, "0.0")],
        'line 2 and line 3 both have "Sam"',
    ),
}


def write(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding=encoding)
    return Path(name)


def gradebook():
    return list(csv.DictReader(Path("grades.csv").read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("form", ROSTERS)
def test_rosters(form, folder):
    assert read_roster(write("a.csv", ROSTERS[form])) == [("Alder, Robin", "11"), ("Birch, Sam", "12")]


def test_a_student_of_canvas_who_has_only_its_own_number_is_kept_without_it(folder):
    export = "name,id,sis_id,section_sis_id\nRobin,12,,c1\nSam,901,12,c1\n"
    assert read_roster(write("a.csv", export)) == [("Robin", ""), ("Sam", "12")]


def test_columns_under_headings_that_are_unknown(folder):
    with pytest.warns(tracer.InputWarning, match="each whole line"):
        read_roster(write("a.csv", "Όνομα;Επώνυμο;Τμήμα\nRobin;Alder;A\n"))


def test_a_list_under_a_heading_that_is_unknown(folder):
    assert read_roster(write("a.txt", "Wer\nRobin Alder\n"), header=True) == [("Robin Alder", "")]


@pytest.mark.parametrize("form", SHEETS)
def test_sheets(form, cli):
    text, expected, noted = SHEETS[form]
    said = cli("check", "centroid", write("a.csv", text), "-o", "grades.csv").stderr
    assert [(row["student"], row.get("id"), row["score"]) for row in gradebook()] == expected
    assert said.startswith(f"Read a.csv: {len(expected)} student")
    assert noted in said


@pytest.mark.parametrize("heading", ["centroid.pso", "centriod.pos: the mean", "centroid pos", "bb", "query7.class"])
def test_a_misspelt_id_is_refused(heading, cli):
    done = cli("check", "centroid", write("a.csv", f"student,b,{heading}\nRobin,1,2\n"))
    assert (done.exit_code, "line 1: there is no value" in done.stderr) == (2, True)


def test_a_sheet_saved_as_text_in_a_named_encoding(cli):
    write("a.txt", "ФИО\tb\nЖ\t-4.5\n", "cp1251")
    failed = cli("check", "centroid", "a.txt")
    assert (failed.exit_code, "--encoding" in failed.stderr) == (2, True)
    assert cli("check", "centroid", "a.txt", "--encoding", "cp1251", "-o", "grades.csv").exit_code == 0
    assert gradebook()[0]["student"] == "Ж"


@pytest.mark.parametrize(("cell", "cause"), [(date(2026, 9, 2), "this is a date"), ("=-9/2", "this is a formula")])
def test_a_spoilt_answer_is_unreadable_and_its_cause_is_told(cell, cause, cli):
    book = openpyxl.Workbook()
    book.active.append(["student", "b", "centroid.pos"])
    book.active.append(["Robin", cell, "(8/3, 7)"])
    book.save("a.xlsx")
    assert f"row 2, b: {cause}" in cli("check", "centroid", "a.xlsx", "-o", "grades.csv").stderr
    assert [(row["b"], row["centroid.pos"]) for row in gradebook()] == [("unreadable", "correct")]


@pytest.mark.parametrize(
    ("name", "id", "index"),
    [
        ("Robin Alder", "a@example.org", 0),
        ("Birch, Sam", "12", 2),
        ("Sam Birch", "", None),
        ("011", "", 1),
        ("", "", None),
    ],
)
def test_whose_an_entry_is(name, id, index):
    students = [Student("Alder, Robin", "10"), Student("Birch, Sam", "011"), Student("Birch, Sam", "012"), Student()]
    assert author_of(Entry(name, "", {}, id=id), students) == index


def test_namesakes_are_marked_on_their_own_versions(cli):
    write("exam.toml", '[[questions]]\nproblem = "centroid"\nask = ["b"]\nvary = {}')
    write("roster.csv", "name,id\nSam,11\nSam,12\n")
    cli("exam", "exam.toml", "--roster", "roster.csv", "-o", "out", "--formats", "md", "--jobs", 1)
    b = tracer.load("out/v002/q1.toml")["b"]
    cli("check", "out/manifest.json", write("a.csv", f"name,id,q1.b\nSam,12,{b}\nSam,,{b}\n"), "-o", "grades.csv")
    second, unknown, absent = gradebook()
    assert (second["id"], second["version"], second["score"]) == ("12", "2", "1.0")
    assert "no version is given" in unknown["fault"]
    assert (absent["id"], absent["score"], absent["fault"]) == ("11", "", "absent")
