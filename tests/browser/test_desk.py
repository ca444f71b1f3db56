"""Entering a class's scripts, ruling on them and keeping the work, in a real browser."""

import csv
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from browsing import SIZES, assert_usable, button, downloaded, go_to, paste, press, upload
from playwright.sync_api import expect

HERE = Path(__file__).parent
PROSE = 7  # the line of forty.toml that is marked by hand
SUMS = "student,centroid.pos,w\n"  # in the first example, the positive rows add up to (8, 21), and their mean is right


def turn_to(page, side):
    page.get_by_role("radio", name=side).click()


def open_file(page, what, path, content=None):
    press(page, "Open", exact=True)
    upload(page, what, path, content)


def download(page, what, folder):
    press(page, "Download", exact=True)
    return downloaded(page, what, folder)


def grades(page):
    """Each line's name and last two cells, once the marks are those of the work as it stands."""
    expect(page.locator(".view:not([aria-busy]) #gradebook")).to_have_attribute("aria-busy", "false")
    return page.locator("#gradebook tbody tr").evaluate_all(
        """(lines) => lines.map((line) => [
            [...line.querySelectorAll("th > :is(button, small)")].map((each) => each.textContent).join(""),
            (line.querySelector("b") ?? line.lastElementChild).textContent,
        ])"""
    )


def count_actions(page):
    """Gives a function that tells how many keys and clicks there were since it was last called."""
    page.evaluate(
        """() => {
            window.actions = 0;
            const count = ({ key }) => (window.actions += !["Control", "Shift"].includes(key));
            for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, count, { capture: true });
        }"""
    )
    return lambda: page.evaluate("() => [window.actions, (window.actions = 0)][0]")


def enter_script(page, wrong):
    """The prose's points and the answers that differ go in as text, so that only the other keys count as actions."""
    for line, answer in {PROSE: "2", **wrong}.items():
        page.keyboard.type(f"#{line:02}")
        page.keyboard.insert_text(answer)
    page.keyboard.press("Control+Enter")


def tick_scripts(page, count):
    """All in one frame, as drawing each of a hundred scripts would take longer than the rest of a test."""
    page.evaluate(
        """(count) => {
            const enter = { key: "Enter", bubbles: true };
            const press = (ctrlKey) =>
                document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...enter, ctrlKey }));
            while (count--) [true, false, true].forEach(press);
        }""",
        count,
    )


def test_a_class_of_120_is_entered_ruled_on_reopened_and_marked_alike_by_the_command(app, cli, url, tmp_path):
    app.goto("about:blank")
    page = app.context.new_page()
    page.goto(url)
    go_to(page, "Make an exam")
    upload(page, "Open…", HERE / "forty.toml")
    expect(page.get_by_label("Seed", exact=True)).to_have_value("7")
    page.get_by_label("Students").fill("\n".join(f"Student {n // 2} [{1000 + n}]" for n in range(120)))

    def hurry_to_the_desk(route):
        go_to(page, "Mark a class")  # before the exam has come there
        route.continue_()

    page.route("**/marking/open*", hurry_to_the_desk)
    downloaded(page, "Download the versions", tmp_path)
    expect(page.locator("#script-answers .answer")).to_have_count(40)
    expect(page.get_by_label("1 (a) The mean of the positive rows")).to_be_focused()
    expect(page.get_by_label("3 (a) The distance from (4, 4) to row 1")).to_have_accessible_description("√10 ≈ 3.1623")

    held = []  # nothing is marked until all the scripts are in
    page.route("**/marking/gradebook*", lambda route: held.append(route))
    actions = count_actions(page)
    for _ in range(2):  # however often it is pressed, it gives no points by hand
        page.keyboard.press("Control+Enter")
        expect(page.locator(f"#answer-{PROSE}")).to_be_focused()
        expect(page.locator(f"#answer-{PROSE}")).to_have_value("")
    page.keyboard.press("Enter")
    page.keyboard.press("Control+Enter")
    assert actions() == 4
    three = {8: "77", 23: "10", 37: "99"}  # half a point, and two whole ones
    enter_script(page, three)
    assert actions() == 13
    for line, answer in {PROSE: "2", **three}.items():
        page.locator(f"#answer-{line}").click()
        page.keyboard.insert_text(answer)
    press(page, "The rest is right")
    assert actions() == 5
    press(page, "Absent")
    tick_scripts(page, 6)
    for _ in range(10, 120, 10):
        enter_script(page, {23: "10.0"})
        tick_scripts(page, 9)
    expect(page.locator("#script-count")).to_have_text("120 of 120")  # and no new one
    expect(page.locator("#class-progress")).to_have_text("120 of 120 scripts entered")
    for route in held:
        route.continue_()
    page.unroute("**/marking/gradebook*")

    def expected(for_ten):
        return [40, 37.5 + for_ten, 37.5 + for_ten, None, *(40 if n % 10 else 39 + for_ten for n in range(4, 120))]

    def shown(points):
        return [[f"Student {n // 2} {1000 + n}", f"{x:g}" if x else "absent"] for n, x in enumerate(points)]

    assert grades(page) == shown(expected(0))
    turn_to(page, "Review")
    expect(page.locator("#ruling-group")).to_contain_text("13 students")  # however they wrote 10
    expect(page.get_by_label("Points, of 1")).to_be_focused()
    page.keyboard.type("0,5")
    page.keyboard.press("Tab")
    page.keyboard.insert_text("The square is right.")
    page.keyboard.press("Enter")
    assert grades(page) == shown(expected(0.5))
    expect(page.locator("#rulings")).to_contain_text("13 scripts")

    page.keyboard.press("Enter")  # the next group is left as marked, and the page closes at once
    page.close()
    app.goto(f"{url}#mark")
    assert grades(app) == shown(expected(0.5))
    expect(app.locator("#review-count")).to_have_text("1")
    app.locator("#find").fill("101 student 5")  # fits 1010, 1011, 1015 and 1101
    app.keyboard.press("Enter")
    highlighted = app.locator("#gradebook [aria-current]")
    expect(highlighted).to_contain_text("1010")
    expect(app.locator("#script-count")).to_have_text("120 of 120")
    app.keyboard.press("ArrowDown")
    expect(highlighted).to_contain_text("1011")
    app.keyboard.press("Enter")
    expect(app.locator("#script-count")).to_have_text("12 of 120")
    app.keyboard.type("@1010\n")
    expect(app.locator("#answer-23")).to_have_value("10.0")
    expect(app.locator("#answer-23-remark")).to_contain_text("0.5 of 1. The square is right.")

    with ZipFile(download(app, "All your work", tmp_path)) as archive:
        archive.extractall()
    cli("check", "manifest.json", "class.xlsx", "--rulings", "rulings.toml", "-o", "by-command.csv")
    by_page = download(app, "Gradebook", tmp_path).read_bytes()
    assert by_page == Path("by-command.csv").read_bytes()
    lines = csv.DictReader(by_page.decode("utf-8-sig").splitlines())
    assert [float(line["points"]) if line["points"] else None for line in lines] == expected(0.5)


@pytest.mark.long
def test_a_worksheet_is_entered_key_by_key_and_every_side_is_usable_at_both_widths(app, axe, tmp_path):
    go_to(app, "Mark a class")
    press(app, "The problem under Explore")
    expect(app.get_by_label("Student", exact=True)).to_be_focused()
    app.keyboard.type("Ada\n(8, 21)\n\n?_")
    app.keyboard.type("#7\n")
    expect(app.locator("#script-count")).to_have_text("1 of 1")  # the last line opens no other script
    app.keyboard.press("Control+z")
    app.keyboard.press("Control+Enter")
    app.keyboard.type("@nobody")
    expect(app.locator("#find")).to_have_value("nobody")  # and is not the next student's name
    app.locator("#find").clear()
    app.keyboard.press("Escape")
    app.keyboard.press("Control+z")  # it goes back to the script that it changes
    answers = app.locator(".answer input")
    assert answers.evaluate_all("(all) => all.map(({ value }) => value)")[:5] == ["(8, 21)", "✓", "?", "—", ""]
    expect(app.locator("#answer-1-key")).to_have_text("(8/3, 7) ≈ (2.6667, 7)")
    expect(app.locator("#answer-1-remark")).to_contain_text("without dividing")
    app.get_by_label("Points for centroid.pos").fill("0,5")
    assert grades(app) == [["Ada", "1.5"]]
    expect(app.locator("#answer-1-remark")).to_contain_text("Your 0.5 counts in place of the marker’s 0.")
    app.keyboard.press("Control+z")
    for size, sides in (("desktop", ("Scripts", "Sheet")), ("phone", ("Review", "Scripts"))):
        app.set_viewport_size(SIZES[size])
        for side in sides:
            turn_to(app, side)
            assert grades(app) == [["Ada", "1"]]
            assert_usable(app, axe)
    answers.nth(4).focus()
    app.locator("#answer-1-remark").evaluate("(remark) => (remark.style.height = '60rem')")
    expect(answers.nth(4)).to_be_in_viewport()

    omission = "Nothing is entered for 3 answers"
    app.get_by_label("Next script").click()
    expect(app.locator("#gradebook")).to_contain_text(omission)
    app.get_by_label("Previous script").click()
    asked = []
    app.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    download(app, "Grades for Canvas", tmp_path)
    assert f"Ada: {omission}" in asked[0]
    turn_to(app, "Review")
    expect(app.locator("#flagged")).to_contain_text(omission)
    press(app, "left all those answers blank")
    expect(app.locator("#flagged")).to_be_hidden()
    turn_to(app, "Scripts")
    press(app, "Feedback", exact=True)
    expect(app.get_by_role("dialog")).to_contain_text("Ada")


@pytest.mark.long
def test_the_sheet_has_a_spreadsheets_keys_its_files_line_numbers_and_all_its_rows(app):
    go_to(app, "Mark a class")
    press(app, "The problem under Explore")
    lines = "".join(f"S{n},✓,✓\n" for n in range(200))
    open_file(app, "The class’s sheet", "class.csv", f"Week 3\n\n{SUMS}Ada,(8, 21),\n\nBo,,\n{lines}")
    turn_to(app, "Sheet")

    def cell(line, column):
        return app.get_by_label(f"Answers, line {line}, {column}", exact=True)

    expect(cell(4, "centroid.pos")).to_have_value("(8, 21)")  # it had fallen apart at its comma
    paste(cell(6, "centroid.pos"), "19/3, 5/3\n8/3, 7\n")
    expect(cell(7, "centroid.pos")).to_have_value("8/3, 7")
    expect(cell(6, "w")).to_have_value("")
    cell(6, "w").press("Enter")
    expect(cell(7, "w")).to_be_focused()
    cell(8, "centroid.pos").focus()
    app.keyboard.press("Tab")
    app.keyboard.press("Enter")
    expect(cell(9, "centroid.pos")).to_be_focused()
    app.locator("#class-sheet .grid").evaluate("(grid) => grid.scrollTo(0, grid.scrollHeight)")
    cell(206, "w").fill("✗")
    app.reload()
    found = grades(app)
    assert (len(found), found[-2:]) == (202, [["S198", "2"], ["S199", "1"]])


@pytest.mark.long
def test_work_that_the_released_page_kept_opens_whole_and_each_exam_keeps_its_own(app):
    """That page gave Ada 5 and Bo 1, with half the points for work after a slip."""
    kept = json.loads((HERE.parent / "released" / "format2" / "browser.json").read_text(encoding="utf-8"))
    expect(app.locator("#problem")).to_be_visible()
    app.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
    app.reload()
    go_to(app, "Make an exam")
    expect(app.get_by_label("Seed", exact=True)).to_have_value("7")
    go_to(app, "Mark a class")
    assert grades(app) == [["Ada 11", "5"], ["Bo 12", "1"]]
    assert (
        app.evaluate("[localStorage['tracer.marking'], JSON.parse(localStorage['tracer.settings']).made]") == [None] * 2
    )

    classes = app.get_by_label("Your classes")
    classes.select_option(label="Quiz 2")
    expect(app.locator("#answer-1")).to_have_value("")
    press(app, "The rest is right")
    app.keyboard.press("Enter")  # at the part that is marked by hand
    assert grades(app) == [["Ada 11", "5"], ["Bo 12", "no answers"]]
    open_file(app, "The class’s sheet", "class.csv", "student,version,q1a\nAda,2,✓\nAda,1,✗\n")
    assert grades(app) == [["Ada line 2", "2"], ["Ada line 3", "0"], ["Bo 12", "no script"]]
    expect(app.locator("#gradebook tbody tr").first).to_contain_text("though the roster gives 1")
    app.reload()
    expect(classes.locator("option")).to_have_count(3)  # what was typed wasn't replaced by the file
    classes.select_option(label="Quiz 1")
    assert grades(app) == [["Ada 11", "5"], ["Bo 12", "1"]]


@pytest.mark.long
def test_a_doubt_is_queued_and_a_part_is_voided(app):
    """In the first example, b is −4.5. Mixing three and four digits moves it by a few hundredths."""
    go_to(app, "Mark a class")
    press(app, "The problem under Explore")
    open_file(app, "The class’s sheet", "class.csv", "student,b\nAda,-4.5\nBo,-4.4712\nCy,-9\n")
    turn_to(app, "Review")
    expect(app.locator("#ruling-group")).to_contain_text("Uneven rounding on the way could give about this value")
    app.get_by_label("Points, of 1").fill("2")
    press(app, "Make the ruling")
    expect(app.locator("#ruling-fault")).to_contain_text("from 0 to 1")
    expect(app.locator("#rulings")).to_be_hidden()
    app.get_by_label("Points, of 1").clear()
    app.locator("#ruling-reason").fill("Keep four digits.")
    app.keyboard.press("Enter")
    expect(app.locator("#rulings")).to_contain_text("0 points")
    expect(app.locator("#ruling-group")).to_contain_text("Cy")
    press(app, "Remove ruling 1")
    expect(app.locator("#ruling-reason")).to_have_value("Keep four digits.")
    expect(app.locator("#ruling-group")).to_contain_text("Bo")
    app.locator("#ruling-for").select_option(label="Everyone: void the bias")
    press(app, "Make the ruling")
    assert grades(app) == [["Ada", "1"], ["Bo", "1"], ["Cy", "1"]]
    expect(app.locator("#review-done")).to_have_text("No answer is waiting for you.")
    press(app, "Remove ruling 1")
    assert grades(app) == [["Ada", "1"], ["Bo", "0"], ["Cy", "0"]]
    turn_to(app, "Results")
    expect(app.frame_locator("#results iframe:not(.loading)").locator("body")).to_contain_text("33%")
    expect(button(app, "Try again")).to_be_hidden()
