"""A student's practice in the page of `tracer serve`, in a real browser."""

from fractions import Fraction

import pytest
from browsing import assert_usable, at_both_widths, button, go_to, paper, press, upload
from playwright.sync_api import expect

MINE = 'title = "Mine"\nmethod = "centroid"\n[data]\nrows = [[1, 2, "Yes"], [3, 4, "Yes"], [8, 1, "No"]]'


@pytest.mark.sweep(every=2)
@at_both_widths
def test_a_student_types_takes_a_hint_and_tries_again(app, axe):
    go_to(app, "Practise")
    expect(button(app, "Nearest centroid")).to_be_visible()
    assert_usable(app, axe)
    press(app, "Nearest centroid")
    mean, score = app.get_by_role("textbox", name="The mean of the positive rows"), app.locator("#score")
    expect(mean).to_be_editable()
    assert "Step 1" not in app.locator("#question article").inner_text()
    rows = [line.split()[1:] for line in app.locator("#attempt tbody tr:visible").all_inner_texts()]
    assert len(rows) == 6  # the table is shown once
    sums = [sum(int(row[axis]) for row in rows if row[2] == "Yes") for axis in (0, 1)]
    assert [" ".join(row[:2]) for row in rows] != ["4 2", "5 9", "9 5", "2 4", "1 8", "5 3"]  # the example's own

    mean.fill(f"({sums[0]}, {sums[1]})")
    mean.press("Enter")
    expect(score).to_contain_text("0 of 7 marks")
    expect(app.locator(".blank").first).to_contain_text("without dividing")
    press(app, "Hint for the mean of the positive rows")
    expect(app.locator(".hints math")).to_have_count(1)

    app.reload()
    expect(score).to_contain_text("0 of 7 marks")
    expect(app.locator(".hints math")).to_have_count(1)
    app.locator(".blank").last.scroll_into_view_if_needed()
    press(app, "Check my answers")
    expect(app.locator(".verdict").first).to_be_in_viewport(ratio=0.9)
    assert_usable(app, axe)
    right = f"({Fraction(sums[0], 3)}, {Fraction(sums[1], 3)})"
    mean.fill(right)
    expect(score).to_be_empty()
    mean.press("Enter")
    expect(score).to_contain_text("1 of 7 marks")
    expect(mean).to_have_accessible_description("✓ Correct")
    assert "%" not in app.locator("#attempt").inner_text()

    press(app, "Topics")
    upload(app, "Open a problem file", "mine.toml", MINE)
    expect(app.locator("#question h1")).to_have_text("Mine")
    expect(mean).to_have_value("")
    press(app, "Topics")
    press(app, "1 answer")
    expect(mean).to_have_value(right)
    press(app, "Show the worked solution")
    expect(paper(app)).to_contain_text("Step 1")


@pytest.mark.parametrize("app", ["phone"], indirect=True)
def test_on_a_phone_the_data_stays_above_the_blank_in_use(app):
    go_to(app, "Practise")
    press(app, "The problem under Explore")
    blanks, data = app.locator(".blank input"), app.locator("#at-hand")
    for blank in (blanks.last, blanks.nth(1)):
        blank.focus()
        expect(app.locator("#question table")).not_to_be_in_viewport()
        expect(data.locator("table")).to_be_in_viewport(ratio=0.95)
        assert blank.bounding_box()["y"] > data.bounding_box()["y"] + data.bounding_box()["height"]
    assert data.locator("tbody tr").last.inner_text().split() == ["6", "5", "3", "No"]  # as in the chapter's table
    blanks.nth(3).evaluate("blank => blank.scrollIntoView({ block: 'end' })")
    app.locator(".blank button").nth(3).press("Enter")
    expect(app.locator(".hints math")).to_have_count(1)
    hint = app.locator(".hints > *").bounding_box()
    assert hint["y"] + hint["height"] <= app.locator("#scoring").bounding_box()["y"]
    data.get_by_text("The data").press("Enter")
    expect(data.locator("table")).to_be_hidden()
