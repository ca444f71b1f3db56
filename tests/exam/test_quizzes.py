"""The quiz files, read back as a platform would read them, against answers worked out by hand."""

import pickle
import re
from base64 import b64decode
from html import unescape
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tracer.exam.papers.writers import Style
from tracer.exam.quizzes import canvas, moodle
from tracer.exam.schema.manifest import Front
from tracer.exam.schema.parts import Asked, parts_for
from tracer.exam.versions.drawn_question import DrawnQuestion
from tracer.problem import read_problem

# The class means are (8/3, 7) and (6, 10/3), so w = (-10/3, 11/3) and b = -9/2.
CENTROID = {"centroid.pos": 2, "w": 4, "b": 3, "query1.class": 1}
AWKWARD = r"<b>a&b</b> {1:SA:=x} {#1} \(y\) $$z$$ ~ ]]>"


def item(name, marks, points=10):
    return DrawnQuestion(
        1, Asked(points=points, parts=parts_for(marks, points), lists_ids=True), read_problem(str(name)).to_table()
    )


def export(module, *items, title="Midterm"):
    style = Style(Front(title=title, instructions=""))
    versions = [pickle.loads(pickle.dumps(module.question(one, n, style))) for n, one in enumerate(items, start=1)]
    return module.quiz(title, [versions])


def cloze(one):
    return ElementTree.fromstring(export(moodle, one)).find("question[@type='cloze']")


def gaps(question):
    found = re.findall(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", question.findtext("questiontext/text"))
    return [(int(weight), kind, body.split("~")) for weight, kind, body in found]


def right(question):
    return [[way[1:] for way in ways if way.startswith("=")] for _, _, ways in gaps(question)]


def package(*items):
    archive = ZipFile(BytesIO(export(canvas, *items)))
    path = ElementTree.fromstring(archive.read("imsmanifest.xml")).find(".//{*}file").get("href")
    return archive, ElementTree.fromstring(archive.read(path))


def texts(element, tag):
    return [found.text for found in element.findall(f".//{{*}}{tag}")]


@pytest.fixture
def awkward(tmp_path):
    path = tmp_path / "awkward.toml"
    path.write_text(
        f"method = 'centroid'\ntitle = '{AWKWARD}'\ntext = '{AWKWARD}'\nqueries = [[3, 0]]\n"
        f"[data]\nrows = [[2, 0, '{AWKWARD}'], [0, 0.001, '=no']]\npositive = '{AWKWARD}'\n"
    )
    return path


def test_moodle_has_the_answers_and_the_points():
    question = cloze(item("centroid", CENTROID))
    numbers = ["2.667", "7", "-3.333", "3.667", "-4.5"]
    assert right(question) == [*([f"{number}:0.001"] for number in numbers), ["Yes"]]
    assert [weight for weight, _, _ in gaps(question)] == [1, 1, 2, 2, 3, 1]
    text = question.findtext("questiontext/text")
    assert "3 decimal places" in text and "Don’t rescale" in text and "multiple" not in text
    assert r"\frac{8}{3}" in question.findtext("generalfeedback/text") and r"\frac{8}{3}" not in text


def test_weights_keep_their_proportions():
    assert [weight for weight, _, _ in gaps(cloze(item("centroid", {"w": 3, "b": 1}, points=7)))] == [3, 3, 2]


def test_a_usual_mistake_has_its_own_feedback():
    ways = gaps(cloze(item("centroid", CENTROID)))[0][2]
    assert any(way.startswith("%0%8:0.001#") and "without dividing" in way for way in ways)
    assert "If you typed a fraction" in next(way for way in ways if way.startswith("%0%8:"))  # 8/3 is read as 8


def test_matrices_surds_rows_edges_and_counts():
    assert right(cloze(item("least-squares", {"gram": 1}))) == [[f"{n}:0.001"] for n in (4, 8, 6, 8, 18, 11, 6, 11, 14)]
    hull, edges, margin, bias = right(cloze(item("hull-svm", {"hull.pos": 1, "candidates": 1, "margin": 1, "b": 1})))
    assert hull == ["row 2", "row 4", "row 5"] and edges[0] == "1-6, 2-4, 3-6"
    assert (margin, bias) == ([f"{8**0.5:.3f}:0.001"], ["0:0.001"])
    assert right(cloze(item("perceptron-batch", {"epochs": 1}))) == [["2:0"]]


def test_small_answers_get_another_decimal(awkward):
    question = cloze(item(awkward, {"w": 1}))
    assert right(question) == [["2:0.0001"], ["-0.001:0.0001"]]
    assert "4 decimal places" in question.findtext("questiontext/text")


def test_moodle_attaches_each_figure_where_it_is_shown():
    part = cloze(item("network", {"layer1.w": 1})).find("questiontext")
    files = {file.get("name"): ElementTree.fromstring(b64decode(file.text)) for file in part.findall("file")}
    assert files and set(re.findall(r'src="@@PLUGINFILE@@/(.*?)"', part.findtext("text"))) == set(files)
    assert "<svg" not in part.findtext("text")
    assert all(figure[0].get("fill") == "#fff" for figure in files.values())


def test_users_text_stays_text(awkward):
    one = item(awkward, {"query1.class": 1})
    question = cloze(one)
    ((_, _, (yes, no)),) = gaps(question)
    shown = [unescape(re.sub("</?span>", "", way.replace("\\#", "#"))) for way in (yes, no)]
    assert shown == [f"={AWKWARD}", "=no"] and not no.startswith("=")
    assert "{#1}" not in question.findtext("questiontext/text")
    for html in [question.findtext("questiontext/text"), *texts(package(one)[1], "mattext[@texttype='text/html']")]:
        assert not any(raw in html for raw in ("<b>", r"\(y", "$$"))


def test_a_slash_in_the_title_starts_no_category():
    root = ElementTree.fromstring(export(moodle, item("centroid", {"b": 1}), title="A/B & C"))
    assert root.findtext("question/category/text") == "$course$/top/A//B & C/Question 1 (10 points)"


def test_moodle_boxes_are_equally_wide():
    widths = {
        max(len(way.lstrip("=").removeprefix("%0%").partition(":")[0]) for way in ways)
        for _, _, ways in gaps(cloze(item("svm", {"alpha": 1, "b": 1})))
    }
    assert len(widths) == 1


def blanks(one):
    return [texts(blank.find("{*}render_choice"), "mattext") for blank in one.findall(".//{*}response_lid")]


def test_a_canvas_student_stays_on_one_set_of_data():
    _, root = package(item("centroid", CENTROID), item("centroid-added", CENTROID))
    (group,) = root.findall(".//{*}section/{*}section")
    first, _ = group.findall("{*}item")
    assert texts(root, "points_per_item") == ["10.0"]
    assert re.findall(r"\[blank(\d)\]", texts(first, "mattext")[0]) == list("123456")
    mean, whole, _, _, bias, label = blanks(first)
    assert set(mean) == {"2.667", "2.666", "8/3"}
    assert whole == ["7", "7.0", "7.00", "7.000"]
    assert {"-4.5", "−4.5", "-4.500"} <= set(bias) and label == ["Yes"]


def test_canvas_takes_rows_in_any_order():
    (rows,) = blanks(package(item("hull-svm", {"hull.pos": 1}))[1])
    assert {"2, 4, 5", "5,2,4"} <= set(rows)


@pytest.mark.parametrize("count", [24, 400])
def test_canvas_text_stays_within_its_limits(tmp_path, count):
    rows = [[n, n * n % 17, -n, n % 5, 1 if n % 2 else -1] for n in range(count)]
    (tmp_path / "big.toml").write_text(f"method = 'centroid'\ndata.rows = {rows}")
    archive, root = package(item(tmp_path / "big.toml", {"w": 1, "b": 1}))
    question, *_, comment = texts(root, "mattext")
    assert len(question) <= 16_384 and 0 < len(comment) <= 5_120
    attached = [archive.read(name).decode() for name in archive.namelist() if name.endswith(".html")]
    assert "".join([question, *attached]).count("<tr") == count + 1


def test_parts_become_gaps_choices_and_essays(cli):
    exam = Path(__file__).parent.parent / "released" / "format2" / "exam.toml"
    assert cli("exam", exam, "-o", "out", "--formats", "moodle,canvas").exit_code == 0
    questions = [each for each in ElementTree.parse("out/moodle.xml").getroot() if each.get("type") != "category"]
    assert [(each.get("type"), float(each.findtext("defaultgrade"))) for each in questions] == [
        ("cloze", 4),
        ("essay", 2),
        ("cloze", 1),
        ("essay", 2),
        ("cloze", 6),
    ]
    assert right(questions[2]) == [["B"]]
    assert "cannot tie" in questions[3].findtext("graderinfo/text")
    assert "cannot tie" not in questions[3].findtext("questiontext/text")

    archive = ZipFile("out/canvas.zip")
    items = ElementTree.fromstring(archive.read(archive.namelist()[1])).findall(".//{*}item")
    kinds = [texts(each, "fieldentry")[0].removesuffix("_question") for each in items]
    blank = "fill_in_multiple_blanks"
    assert kinds == [blank, "essay", "essay", "multiple_choice", blank, "multiple_choice"]
    assert texts(items[3], "varequal") == ["2"]
    assert "<table" in texts(items[5], "mattext")[0]


def test_the_canvas_package_is_whole_and_reproducible():
    archive, root = package(item("network", {"layer1.w": 1}))
    links = set(re.findall(r'src="%24IMS-CC-FILEBASE%24/(.*?)"', "".join(texts(root, "mattext"))))
    listed = {
        file.get("href") for file in ElementTree.fromstring(archive.read("imsmanifest.xml")).findall(".//{*}file")
    }
    assert links and links < listed == set(archive.namelist()) - {"imsmanifest.xml"}
    assert export(canvas, item("centroid", CENTROID)) == export(canvas, item("centroid", CENTROID))
