"""Setting an exam and marking its class in the page of `tracer serve`, in a real browser."""

import csv
import io
import tomllib
from zipfile import ZipFile

import pytest
from browsing import assert_usable, at_both_widths, button, downloaded, go_to, paper, press, upload
from playwright.sync_api import expect


def write_exam(app):
    go_to(app, "Make an exam")
    app.get_by_label("Exam title").fill("Quiz 1")
    press(app, "Add a question from a problem")
    press(app, "open under Explore")
    app.get_by_label("Add a value").select_option(label="The mean of the positive rows")
    press(app, "Write the parts myself")
    first = app.get_by_role("group", name="Part (a)")
    first.get_by_label("What is asked").fill("Find $m$.")
    first.get_by_label("Points").fill("-1")
    expect(first.get_by_label("Points")).to_have_attribute("aria-invalid", "true")
    first.get_by_label("Points").fill("2,5")
    press(app, "Add a part")
    second = app.get_by_role("group", name="Part (b)")
    second.get_by_label("Kind of part").select_option(label="An answer in words")
    second.get_by_label("What is asked").fill("Why a *mean*?")
    upload(app, "Open a class list", "class.csv", "Name,ID\nAda A,11\nBo B,12\nCy C,13\n")
    expect(app.get_by_label("Students")).to_have_value("Ada A [11]\nBo B [12]\nCy C [13]")
    for name in ("PDF", "Web page"):
        app.get_by_role("checkbox", name=name).press("Space")


@pytest.mark.sweep(every=2)
@at_both_widths
def test_an_exam_is_set_and_its_class_is_marked(app, axe, tmp_path):
    write_exam(app)
    app.reload()
    expect(paper(app)).to_contain_text("Why a mean?")
    expect(app.locator("#exam-total")).to_have_text("1 question · 3.5 points · 3 versions")
    app.locator(".question > summary").press("Enter")
    assert_usable(app, axe)
    versions = downloaded(app, "Download the versions", tmp_path)
    saved = downloaded(app, "Save the exam file", tmp_path)
    assert [part["text"] for part in tomllib.loads(saved.read_text())["questions"][0]["parts"]][1] == "Why a *mean*?"
    press(app, "New", exact=True)
    expect(button(app, "Start from a sample exam")).to_be_visible()
    upload(app, "Open…", saved)
    expect(app.locator("#exam-total")).to_have_text("1 question · 3.5 points · 1 version")

    with ZipFile(versions) as archive:
        assert "Cy C" in archive.read("v003/paper.html").decode()
        head, *rows = csv.reader(io.StringIO(archive.read("answers.csv").decode()))
        problem = tomllib.loads(archive.read("v002/q1.toml").decode())
    sums = (sum(row[axis] for row in problem["data"]["rows"] if row[2] == "Yes") for axis in (0, 1))
    rows[1][head.index("q1a")] = "({}, {})".format(*sums)
    sheet = io.StringIO()
    csv.writer(sheet).writerows([head, *rows])
    go_to(app, "Mark a class")
    upload(app, "Open the exam", versions)
    upload(app, "Open the class", "class.csv", sheet.getvalue())
    expect(app.locator("#class-mean")).to_have_text("3 students marked, with a mean of 76%")

    app.reload()
    expect(app.locator("#mistakes")).to_contain_text("without dividing")
    press(app, "Edit them here")
    expect(app.get_by_label("Answers, row 3, q1b")).to_have_accessible_description("points, out of 1")
    assert_usable(app, axe)
    press(app, "Bo B")
    expect(app.get_by_role("dialog")).to_contain_text("Score: 1 of 3.5 points")
    app.keyboard.press("Escape")
    app.get_by_label("Answers, row 3, q1b").fill("5")
    press(app, "Mark the class")
    expect(app.locator("#gradebook")).to_contain_text("from 0 to 1")
    app.get_by_label("Answers, row 3, q1b").fill("0,5")
    expect(app.locator("#results")).to_be_hidden()
    expect(app.locator("#sheet-flags")).to_contain_text("from 0 to 1")
    press(app, "Mark the class")
    grades = csv.DictReader(downloaded(app, "Gradebook", tmp_path).read_text().splitlines())
    assert [(line["id"], float(line["points"])) for line in grades] == [("11", 3.5), ("12", 1), ("13", 3)]


def test_the_teacher_is_shown_each_doubt(app, axe):
    """In the first example, b is −4.5. Mixing three and four digits moves it by a few hundredths."""
    go_to(app, "Mark a class")
    press(app, "The problem under Explore")
    upload(app, "Open the class", "class.csv", "student,b\nAda,-4.5\nBo,-4.4712\nCy,-9\n")
    doubts = app.locator("#doubts li")
    expect(doubts).to_have_count(1)
    expect(doubts).to_contain_text("Bo · The bias: -4.4712Uneven rounding on the way could give about this value")
    assert_usable(app, axe)
    doubts.get_by_role("button").press("Enter")
    expect(app.get_by_role("dialog")).to_contain_text("Bo")
    app.keyboard.press("Escape")
    upload(app, "Open the class", "class.csv", "student,b\nAda,-4.5\n")
    expect(app.locator("#class-mean")).to_contain_text("1 student marked")
    expect(app.locator("#doubts")).to_be_hidden()


@pytest.mark.long
def test_a_questions_data_is_edited_under_explore_and_a_long_run_is_stopped(app):
    go_to(app, "Make an exam")
    press(app, "Start from a sample exam")
    app.locator(".question > summary").first.press("Enter")
    press(app, "Edit its data")
    app.get_by_label("Queries, row 1, column 2").fill("6")
    app.get_by_role("link", name="Back to the exam").press("Enter")
    expect(paper(app)).to_contain_text("(4,6)")

    app.get_by_label("Versions", exact=True).fill("200")
    app.get_by_role("checkbox", name="PDF").uncheck()
    app.get_by_role("checkbox", name="Web page").check()
    press(app, "Download the versions")
    expect(app.locator("#making")).to_contain_text("%")
    press(app, "Stop")
    expect(app.locator("#preview .status")).to_have_text("This was stopped.")
