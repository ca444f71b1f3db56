"""Setting an exam in the page of `tracer serve`, in a real browser."""

import re
import tomllib
from zipfile import ZipFile

import pytest
from browsing import assert_usable, at_both_widths, button, downloaded, go_to, paper, press, upload
from playwright.sync_api import expect

SHARING = """format = 2
instructions = "![A square](square.svg)"
questions = [{ parts = [{ text = "Why?" }] }, { problem = "centroid" }, { problem = "perceptron" }]
"""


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
@pytest.mark.long
def test_an_exam_is_written_saved_and_opened_again(app, axe, tmp_path):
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
    expect(app.locator("#exam-total")).to_have_text("1 question · 3.5 points · 3 versions")
    expect(app.locator("#exams option")).to_have_text(["Quiz 1"])

    with ZipFile(versions) as archive:
        assert "Cy C" in archive.read("v003/paper.html").decode()

    go_to(app, "Mark a class")
    expect(app.locator("#answer-1")).to_be_focused()
    press(app, "The rest is right")
    late = "Ada A [11]\nBo B [12]\nCy C [13]\nDi D [14]"
    for label, text, where, words in (
        ("Students", late, "#gradebook", re.compile("Ada A 11.*71%.*Di D")),  # 2.5 of 3.5, with none by hand
        ("Seed", "2", "#class-notes", "Nothing is lost"),
    ):
        go_to(app, "Make an exam")
        app.get_by_label(label, exact=True).fill(text)
        downloaded(app, "Download the versions", tmp_path)
        go_to(app, "Mark a class")
        expect(app.locator(where)).to_contain_text(words)
    go_to(app, "Make an exam")

    app.get_by_label("Versions", exact=True).fill("many")
    press(app, "Add a question in words")
    draft = downloaded(app, "Save the exam file", tmp_path)
    app.get_by_label("Versions", exact=True).fill("3")
    upload(app, "Open…", draft)
    expect(app.locator("#exams option")).to_have_text([re.compile("Quiz 1 · ")] * 2)
    expect(app.locator("#preview .status > span")).to_contain_text(["Versions:", "Question 2"])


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


@pytest.mark.long
def test_a_question_keeps_the_table_that_it_takes_and_a_text_gets_its_picture(app, axe, tmp_path):
    go_to(app, "Make an exam")
    upload(app, "Open…", "exam.toml", SHARING)
    expect(app.locator("#preview .status")).to_contain_text("square.svg")
    app.locator("#order").get_by_text("Macros and pictures").press("Enter")
    upload(app, "Add a picture", "square.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>')
    expect(paper(app).get_by_alt_text("A square")).to_be_visible()

    def saved():
        return tomllib.loads(downloaded(app, "Save the exam file", tmp_path).read_text())["questions"]

    for summary in app.locator(".question > summary").all():
        summary.press("Enter")
    app.locator("#order").get_by_label("Table", exact=True).select_option(label="that of question 2")
    app.locator("#order").get_by_label("Method", exact=True).select_option("fisher")
    expect(paper(app)).to_contain_text("Fisher")
    assert_usable(app, axe)
    press(app, "Move question 2 up")
    *_, last = saved()
    assert (last["data_from"], last["problem"]) == (1, {"method": "fisher"})
    press(app, "Remove question 1")
    _, last = saved()
    assert "data_from" not in last and last["problem"]["data"]["rows"][0] == [4, 2, "No"]
