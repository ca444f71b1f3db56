"""What was released keeps working: its files open, and the manual's names exist. The files here are never edited."""

import dataclasses
import inspect
import json
import re
import warnings
from pathlib import Path

import pytest
import sympy

import tracer
from tracer import authoring
from tracer.authoring.declaration import Method
from tracer.authoring.registry import is_built_in, methods
from tracer.cli import main
from tracer.exam.schema.spec import ExamSpec
from tracer.problem import example_names, features
from tracer.problem.keys import keys_of
from tracer.problem.spec import ProblemSpec

HERE = Path(__file__).parent
FORMAT_1, FORMAT_2 = HERE / "format1", HERE / "format2"
CHAPTER_CENTROID = (sympy.Rational(8, 3), 7)
DOCS = HERE.parents[1] / "docs"


def key_names(prefix, keys):
    for key in keys:
        yield f"{prefix} {key.name}"
        yield from (f"{prefix} {key.name} = {choice}" for choice in key.choices)
        yield from key_names(f"{prefix} {key.name}", key.inner)


def authoring_names():
    yield from (f"tracer.method({field.name})" for field in dataclasses.fields(Method) if field.kw_only)
    for name in authoring.__all__:
        yield f"tracer.authoring.{name}"
        if inspect.isclass(item := getattr(authoring, name)):
            members = {*vars(item), *inspect.get_annotations(item)}
            yield from (f"tracer.authoring.{name}.{member}" for member in sorted(members) if member[0] != "_")


def existing_names():
    for name in tracer.__all__:
        item = getattr(tracer, name)
        yield f"tracer.{name}"
        if inspect.isfunction(item) and name != "method":
            yield from (f"tracer.{name}({parameter})" for parameter in inspect.signature(item).parameters)
        elif inspect.isclass(item):
            members = {*vars(item), *inspect.get_annotations(item)}
            yield from (f"tracer.{name}.{member}" for member in sorted(members) if not member.startswith("_"))
    yield from authoring_names()
    yield from (f"tracer {flag}" for option in main.params for flag in option.opts)
    for name, command in main.commands.items():
        yield f"tracer {name}"
        yield from (f"tracer {name} {flag}" for option in command.params for flag in option.opts if flag[0] == "-")
    yield from key_names("problem", keys_of(ProblemSpec))
    yield from key_names("exam", keys_of(ExamSpec))
    yield from (f"value {value.id}" for value in features.VALUES)
    for method in filter(is_built_in, methods().values()):
        yield from key_names(f"{method.name} option", keys_of(method.options))
        yield from (f"{method.name} value {value.id}" for value in method.listed_values)
    yield from (f"example {name}" for name in example_names())


def promised_names():
    return set((HERE / "public_names.txt").read_text(encoding="utf-8").splitlines())


def test_the_manuals_names_keep_working():
    """To take a name off the list, users must gain by it, and the changelog must give the upgrade step."""
    assert not promised_names() - set(existing_names())


def test_each_listed_name_is_promised():
    """The reference and the commands' own lists show every flag, key, value and example. Add a new one to the file."""
    assert not {name for name in existing_names() if not name.startswith("tracer.")} - promised_names()


def test_only_the_python_names_that_the_manual_shows_are_promised():
    manual = set(re.findall(r"\w+", " ".join(page.read_text(encoding="utf-8") for page in DOCS.rglob("*.md"))))
    python_names = (name for name in promised_names() if name.startswith("tracer."))
    assert not [name for name in python_names if re.findall(r"\w+", name)[-1] not in manual]


def test_a_problem_file_opens():
    assert tracer.load(FORMAT_1 / "problem.toml")["centroid.pos"] == CHAPTER_CENTROID


@pytest.mark.parametrize("path", [FORMAT_1 / "trace.json", FORMAT_2 / "methods" / "traces.json"])
def test_a_trace_opens_with_every_value(path):
    """A value that has changed gives a warning."""
    with warnings.catch_warnings(action="error", category=tracer.InputWarning):
        traces = tracer.load_all(path)
    saved = json.loads(path.read_text(encoding="utf-8"))
    for stored, trace in zip(saved.get("traces", [saved]), traces, strict=True):
        assert set(stored["values"]) <= set(trace)
    assert [trace["centroid.pos"] for trace in traces if "midpoint" in trace] == [CHAPTER_CENTROID]


def test_a_filled_worksheet_is_marked(cli):
    cli("check", "centroid", FORMAT_2 / "worksheet.txt", "-o", "out.json")
    answers = json.loads(Path("out.json").read_text(encoding="utf-8"))["answers"]
    assert [answer["verdict"] for answer in answers] == ["correct"] * 7


def test_an_answers_file_is_marked(cli):
    cli("check", FORMAT_1 / "problem.toml", FORMAT_1 / "answers.txt", "-o", "out.json")
    answers = json.loads(Path("out.json").read_text(encoding="utf-8"))["answers"]
    assert [answer["verdict"] for answer in answers] == ["correct", "correct", "wrong"]


@pytest.mark.parametrize("stored", [FORMAT_1, FORMAT_2 / "midterm"])
def test_an_exam_file_makes_an_exam(cli, stored):
    assert cli("exam", stored / "exam.toml", "-o", "exam", "--formats", "html").exit_code == 0
    assert Path("exam/v001/paper.html").is_file()


@pytest.mark.parametrize(("stored", "scripts"), [(FORMAT_1, 2), (FORMAT_2 / "midterm", 2), (FORMAT_2 / "methods", 1)])
def test_a_manifest_gives_its_key_full_marks(cli, stored, scripts):
    cli("check", stored / "manifest.json", stored / "answers.csv", "-o", "out.json")
    students = json.loads(Path("out.json").read_text(encoding="utf-8"))["students"]
    assert [student["score"] for student in students] == [1] * scripts


def test_a_class_sheet_lists_its_roster(cli):
    cli("check", FORMAT_2 / "midterm" / "manifest.json", FORMAT_2 / "midterm" / "class.xlsx", "-o", "out.json")
    students = json.loads(Path("out.json").read_text(encoding="utf-8"))["students"]
    assert [(student["id"], student["absent"]) for student in students] == [("s01", True), ("s02", True)]


def test_a_versions_problem_file_opens():
    assert tracer.load(FORMAT_2 / "midterm" / "v001" / "q1.toml")["w"] == (-5, 3)  # (8/3, 23/3) − (23/3, 14/3)


@pytest.mark.parametrize("sheet", ["answers.csv", "class.xlsx"])
def test_a_manifest_with_parts_marks_its_exam(cli, sheet):
    cli("check", FORMAT_2 / "manifest.json", FORMAT_2 / sheet, "-o", "out.json")
    assert [student["score"] for student in json.loads(Path("out.json").read_text(encoding="utf-8"))["students"]] == [1]
