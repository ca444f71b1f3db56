"""The quiz files, read back as a platform would read them, against answers worked out by hand."""

import pickle
import re
from base64 import b64decode
from html import unescape
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tracer.exam import canvas, moodle
from tracer.exam.item import Item
from tracer.problem import read_problem

# The class means are (8/3, 7) and (6, 10/3), so w = (-10/3, 11/3) and b = -9/2.
CENTROID = {"centroid.pos": 2, "w": 4, "b": 3, "query1.class": 1}
AWKWARD = r"<b>a&b</b> {1:SA:=x} {#1} \(y\) $$z$$ ~ ]]>"


def item(name, marks, points=10):
    return Item(read_problem(str(name)), points, marks)


def export(module, *items, title="Midterm"):
    versions = [pickle.loads(pickle.dumps(module.question(one, f"v{n}"))) for n, one in enumerate(items)]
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
    question = cloze(item("centroid", CENTROID))
    for part in (question.find("questiontext"), question.find("generalfeedback")):
        files = {file.get("name"): ElementTree.fromstring(b64decode(file.text)) for file in part.findall("file")}
        assert files and set(re.findall(r'src="@@PLUGINFILE@@/(.*?)"', part.findtext("text"))) == set(files)
        assert "<svg" not in part.findtext("text")


def test_users_text_stays_text(awkward):
    one = item(awkward, {"query1.class": 1})
    question = cloze(one)
    ((_, _, (yes, no)),) = gaps(question)
    shown = [unescape(re.sub("</?span>", "", way.replace("\\#", "#"))) for way in (yes, no)]
    assert shown == [f"={AWKWARD}", "=no"] and not no.startswith("=")
    assert "{#1}" not in question.findtext("questiontext/text")
    for html in [question.findtext("questiontext/text"), *texts(package(one)[1], "mattext")]:
        assert not any(raw in html for raw in ("<b>", r"\(y", "$$"))


def test_a_slash_in_the_title_starts_no_category():
    root = ElementTree.fromstring(export(moodle, item("centroid", {"b": 1}), title="A/B & C"))
    assert root.findtext("question/category/text") == "$course$/top/A//B & C/Question 1 (10 points)"


def test_canvas_has_a_group_for_each_gap_and_only_right_answers():
    _, root = package(item("centroid", CENTROID), item("centroid-added", CENTROID))
    groups = root.findall(".//{*}section/{*}section")
    assert [float(points) for points in texts(root, "points_per_item")] == [1, 1, 2, 2, 3, 1]
    assert all(len(group.findall("{*}item")) == 2 for group in groups)
    bias, label = (group.find("{*}item") for group in groups[-2:])
    assert [texts(bias, tag) for tag in ("vargte", "varequal", "varlte")] == [["-4.501"], ["-4.5"], ["-4.499"]]
    assert "<table" in texts(bias, "mattext")[0] and "Step 1" in texts(bias, "mattext")[-1]
    assert texts(label.find(f".//{{*}}response_label[@ident='{texts(label, 'varequal')[0]}']"), "mattext") == ["Yes"]


def test_canvas_ticks_rows():
    _, root = package(item("hull-svm", {"hull.pos": 1}))
    assert [ticked.text for ticked in root.findall(".//{*}and/{*}varequal")] == ["2", "4", "5"]


def test_the_canvas_package_is_whole_and_reproducible():
    archive, root = package(item("centroid", CENTROID))
    links = set(re.findall(r'src="%24IMS-CC-FILEBASE%24/(.*?)"', "".join(texts(root, "mattext"))))
    listed = {
        file.get("href") for file in ElementTree.fromstring(archive.read("imsmanifest.xml")).findall(".//{*}file")
    }
    assert links and links < listed == set(archive.namelist()) - {"imsmanifest.xml"}
    assert export(canvas, item("centroid", CENTROID)) == export(canvas, item("centroid", CENTROID))
