"""The three views of `tracer serve`, in a real browser."""

import re
import zipfile

import pytest
from playwright.sync_api import expect
from serving import served

import tracer
from tracer.authoring.registry import methods

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with served(tmp_path_factory.mktemp("served")) as port:
        yield f"http://127.0.0.1:{port}/"


@pytest.fixture
def app(page, url):
    page.goto(url)
    expect(paper(page)).to_contain_text("Standing or lying?")
    return page


def paper(page):
    return page.frame_locator(".view:not([hidden]) iframe:not(.loading)").locator("body")


def field(page, name):
    return page.locator(f'.view:not([hidden]) [name="{name}"]')


def downloaded(page, button, folder):
    with page.expect_download(timeout=60_000) as download:
        page.locator("button", has_text=button).press("Enter")
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_pasted_cells_are_worked_and_downloaded(app, tmp_path):
    app.get_by_label("Table", exact=True).fill("sugar\tfat\ttasty\n1\t2,5\tNo\n6\t7\tYes\n8\t5\tYes\n")
    expect(paper(app)).to_contain_text("sugar")
    expect(app.get_by_role("button", name="Row 1 at 1, 2.5: No")).to_be_visible()
    assert tracer.load(downloaded(app, "Problem file", tmp_path))["centroid.pos"] == (7, 6)
    for button in ("PDF", "Worksheet"):
        assert downloaded(app, button, tmp_path).read_bytes().startswith(b"%PDF")


def test_files_are_uploaded(app):
    def upload(name, text):
        app.locator("#upload").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})

    upload("fruit.csv", "mass;girth;ripe\n1;2;yes\n5;6;no\n")
    expect(paper(app)).to_contain_text("girth")
    upload("line.toml", 'title = "My line"\nmethod = "boundary"\n[options]\nw = [1, 2]')
    expect(paper(app)).to_contain_text("My line")
    expect(field(app, "options.w")).to_have_value("1, 2")
    upload("large.csv", "1" * 2_000_001)
    expect(app.locator("#upload + .error")).to_contain_text("larger than 2 MB")


def test_points_move_by_pointer_and_by_keyboard(app):
    def centre(name):
        box = app.get_by_role("button", name=name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def rows():
        return field(app, "data.rows").input_value().splitlines()

    (x4, y2), (x9, y5) = centre("Row 1 at 4, 2"), centre("Row 3 at 9, 5")
    app.mouse.move(x4, y2)
    app.mouse.down()
    app.mouse.move(x9, y2, steps=4)
    app.mouse.up()
    app.mouse.click(x4, y5)
    assert (rows()[1], rows()[7:]) == ("9, 2, No", ["4, 5, Yes"])

    app.get_by_role("radio", name="Yes").press("ArrowRight")
    app.get_by_role("button", name="Add a point").press("Enter")
    app.keyboard.press("ArrowRight")
    app.keyboard.press("ArrowDown")
    assert rows()[8:] == ["6, 4, No"]
    app.keyboard.press("Delete")
    assert not rows()[8:]


def test_bad_input_is_kept_with_its_message_and_the_walkthrough_keeps_its_place(app):
    app.get_by_label("Example", exact=True).select_option("network")
    expect(paper(app)).to_contain_text("One step of backpropagation")
    paper(app).evaluate("() => scrollTo({ top: 300, behavior: 'instant' })")
    weights = field(app, "options.layers.2.w")
    weights.fill("0.7, oops")
    expect(weights).to_have_attribute("aria-invalid", "true")
    expect(weights).to_have_accessible_description(re.compile("oops"))
    expect(weights).to_have_value("0.7, oops")
    weights.fill("0.7, 0.8125")
    expect(paper(app)).to_contain_text("0.8125")
    assert paper(app).evaluate("() => scrollY") == 300

    app.get_by_role("button", name="Add a layer").press("Enter")
    field(app, "options.layers.3.w").fill("0.4375")
    expect(paper(app)).to_contain_text("0.4375")
    app.get_by_role("button", name="Remove layer 2").press("Enter")
    expect(field(app, "options.layers.2.w")).to_have_value("0.4375")


def test_every_method_runs_on_the_first_data(app):
    for name in methods():
        with app.expect_response(lambda reply, name=name: f'"method":"{name}"' in reply.request.post_data) as reply:
            app.get_by_label("Method", exact=True).select_option(name)
        assert reply.value.json().get("error") is None


def test_answers_are_checked(app):
    app.get_by_role("link", name="Check answers").press("Enter")
    app.get_by_label("centroid.pos").fill("(8/3, 7)")
    app.get_by_label("centroid.neg").fill("(6, 4)")
    app.keyboard.press("Enter")
    expect(app.get_by_label("centroid.pos")).to_have_accessible_description("✓ Correct")
    expect(app.get_by_label("centroid.neg")).to_have_accessible_description("✗ Wrong")
    expect(app.get_by_role("status")).to_contain_text("50%")
    expect(paper(app)).to_contain_text("first slip", ignore_case=True)


def test_an_exam_is_downloaded(app, tmp_path):
    app.get_by_role("link", name="Make an exam").press("Enter")
    app.get_by_role("button", name="Add my current problem").press("Enter")
    app.get_by_label("Or an example").select_option("knn")
    app.get_by_role("button", name="Add the example").press("Enter")
    for name in ("PDF", "HTML"):
        app.get_by_role("checkbox", name=name).press("Space")
    points = field(app, "question.2.points")
    points.fill("-1")
    points.press("Enter")
    expect(points).to_have_attribute("aria-invalid", "true")
    points.fill("5")
    with zipfile.ZipFile(downloaded(app, "Download the exam", tmp_path)) as exam:
        assert {"manifest.json", "v002/paper.html", "v002/key.html", "v002/q2.toml"} <= set(exam.namelist())


def test_every_view_is_accessible_at_phone_width(app, axe):
    app.set_viewport_size({"width": 375, "height": 700})
    for summary in app.locator("summary").all():
        summary.press("Enter")
    for link, shown in (("Explore", ".mark"), ("Check answers", "#blanks input"), ("Make an exam", "#order")):
        app.get_by_role("navigation").get_by_role("link", name=link).press("Enter")
        expect(app.locator(shown).first).to_be_visible()
        assert app.evaluate("document.documentElement.scrollWidth") == 375
        assert axe(app) == []
