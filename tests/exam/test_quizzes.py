"""The quiz files, read back as a platform would read them, against answers worked out by hand."""

import pickle
import re
from base64 import b64decode, b64encode
from html import unescape
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image

from tracer.exam.papers.writers import Style
from tracer.exam.quizzes import canvas, moodle
from tracer.exam.schema.manifest import Front
from tracer.exam.schema.parts import Asked, parts_for
from tracer.exam.schema.spec import exam_of
from tracer.exam.versions.drawn_question import DrawnQuestion
from tracer.kinds import Kind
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


def marked(gap, typed):
    """As Moodle marks a short answer: by the first alternative that matches, in which * stands for any text."""
    _, kind, ways = gap
    assert kind == "SHORTANSWER"
    for way in ways:
        pattern = re.split(r"(?<!\\)#", way.removeprefix("=").removeprefix("%0%"))[0].replace("\\}", "}")
        pieces = (re.escape(piece.replace("\\*", "*")) for piece in re.split(r"(?<!\\)\*", pattern))
        if re.fullmatch(".*".join(pieces), typed, re.IGNORECASE):
            return way.startswith("=")
    return False


def usual(question):
    return [ways[0] for ways in right(question)]


def text_of(question):
    return unescape(re.sub(r"<[^>]*>|\{\d+:.*?(?<!\\)\}", "", question.findtext("questiontext/text")))


def set_by(**question):
    (one,) = exam_of({"format": 2, "questions": [question]}).questions
    return DrawnQuestion(1, one.asked, one.table)


def calculated(formula):
    return set_by(problem={"method": "calculation", "options": {"steps": [{"name": "y", "formula": formula}]}})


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
    assert usual(question) == [*numbers, "Yes"]
    assert [weight for weight, _, _ in gaps(question)] == [1, 1, 2, 2, 3, 1]
    text = question.findtext("questiontext/text")
    assert "3 places" in text and "Don’t rescale" in text and "multiple" not in text
    assert r"\frac{8}{3}" in question.findtext("generalfeedback/text") and r"\frac{8}{3}" not in text


def test_a_question_says_that_entries_are_marked_apart_only_if_it_has_some():
    vector, number = (text_of(cloze(item("centroid", {id: 1}))) for id in ("w", "b"))
    assert "Each entry" in vector and "Each entry" not in number


def test_weights_keep_their_proportions():
    assert [weight for weight, _, _ in gaps(cloze(item("centroid", {"w": 3, "b": 1}, points=7)))] == [3, 3, 2]


def test_a_usual_mistake_has_its_own_feedback():
    ways = gaps(cloze(item("centroid", CENTROID)))[0][2]
    assert any(way.startswith("%0%8#") and "without dividing" in way for way in ways)


def test_matrices_surds_rows_edges_and_counts():
    assert usual(cloze(item("least-squares", {"gram": 1}))) == list(map(str, (4, 8, 6, 8, 18, 11, 6, 11, 14)))
    question = cloze(item("hull-svm", {"hull.pos": 1, "candidates": 1, "margin": 1, "b": 1}))
    assert usual(question) == ["2, 4, 5", "1-6, 2-4, 3-6", f"{8**0.5:.3f}", "0"]
    assert usual(cloze(item("perceptron-batch", {"epochs": 1}))) == ["2"]


@pytest.mark.parametrize(
    ("formula", "taken", "refused"),
    [
        ("1/2", ["1/2", "0.5", "0,5", ".5", "0.50", "0.50000"], ["1", "5", "0.55", "0.51", "-0.5"]),
        ("1", ["1", "1.0", "1,00"], ["1/2", "10", "1.5"]),
        ("5", ["5"], ["0,5"]),
        ("-8/3", ["-8/3", "−2.667", "-2.67", "-2.666", "-2,667", "-2.66667"], ["-8", "-3", "2.667", "-2.669"]),
        ("sqrt(2)", ["1.414", "1.41", "1.4142", "sqrt(2)", "√2"], ["1", "1.42", "sqrt(3)", "-sqrt(2)"]),
        ("sqrt(8)", ["sqrt(8)", "√8", "2*sqrt(2)", "2sqrt(2)", "2√2"], ["sqrt(2)", "25sqrt(2)", "2+sqrt(2)"]),
        ("-sqrt(4/5)", ["-2/sqrt(5)", "-2*sqrt(5)/5", "-2√5/5", "-sqrt(4/5)"], ["2/sqrt(5)", "-sqrt(4)/5"]),
        ("sqrt(8)/3", ["sqrt(8)/3", "2*sqrt(2)/3"], ["sqrt(8/3)", "2/sqrt(2)"]),
        ("ln(2)/2", ["0.347", "ln(2)/2"], ["log(2)/2", "ln(2)"]),
        ("0.0000031", ["3.1e-6", "3.10e-06", "0.0000031", "0,0000031"], ["0", "0.000", "0.0000", "3.1", "3.2e-6"]),
        ("1 - sigmoid(35)", ["6.31e-16"], ["0", "0.000"]),
        ("sigmoid(2) + sigmoid(-2) - 1", ["0", "0.000"], ["1e-16"]),
        ("1/3000", ["1/3000", "0.000333", "3.33e-4"], ["0", "0.0003", "0.001"]),
        ("0.0009996", ["0.001", "0.00100", "1.00e-3"], ["0", "1.00e-4"]),
        ("0", ["0", "0.000"], ["0.001", "0.5"]),
        ("10^30 + 1", ["1" + "0" * 29 + "1"], ["1" + "0" * 30]),
    ],
)
def test_a_number_is_taken_as_a_student_types_it(formula, taken, refused):
    (gap,), (blank,) = gaps(cloze(calculated(formula))), blanks(package(calculated(formula))[1])
    assert [typed for typed in taken + refused if marked(gap, typed)] == taken
    assert set(taken) - {"0.50000"} <= set(blank) and not set(refused) & set(blank)


def test_only_the_very_rows_earn_marks():
    (gap,) = gaps(cloze(item("hull-svm", {"hull.pos": 1})))
    assert marked(gap, "5, 2, 4") and not any(marked(gap, typed) for typed in ("1, 2, 3, 4, 5, 6", "2", "2, 4"))


def test_many_neighbors_may_come_nearest_first():
    rows = [[x, 1 if x % 2 else -1] for x in (5, 4, 3, 2, 1, 9)]
    problem = {"method": "knn", "options": {"k": 5}, "queries": [[0]], "data": {"rows": rows}}
    (gap,) = gaps(cloze(set_by(problem=problem, ask=["query1.neighbors"])))
    assert marked(gap, "5, 4, 3, 2, 1") and marked(gap, "1, 2, 3, 4, 5")


def test_both_quizzes_say_how_to_type_an_answer():
    one = item("hull-svm", {"candidates": 1, "query1.class": 1})
    in_canvas = texts(package(one)[1], "mattext")[0]
    assert "as in 1-2, 2-5" in text_of(cloze(one)) and "as in 1-2, 2-5" in in_canvas and "Type one of" in in_canvas


def test_every_tied_answer_is_taken():
    twins = {"method": "tree", "data": {"rows": [["a", "x", "p", "Y"], ["b", "y", "p", "N"]], "features": list("FGH")}}
    one = set_by(problem=twins, ask=["node1.split"])
    assert right(cloze(one)) == blanks(package(one)[1]) == [["F", "G"]]
    assert "go on with the first" in text_of(cloze(one))


def test_a_threshold_is_the_midpoint_of_any_best_gap():
    rows = [[1, "Y"], [3, "N"], [5, "N"], [8, "Y"]]
    question = cloze(set_by(problem={"method": "tree", "data": {"rows": rows}}, ask=["node1.feature1.threshold"]))
    assert [typed for typed in ("2", "4", "6.5") if marked(gaps(question)[0], typed)] == ["2", "6.5"]
    assert "midpoint" in text_of(question)


def test_rules_are_stated_without_the_conventions_too():
    assert "nonzero entry positive" in text_of(cloze(set_by(problem="pca", ask=["component1"], conventions=False)))
    assert "Don’t rescale" in text_of(cloze(set_by(problem="centroid", ask=["w"], conventions=False)))


def test_a_rule_is_stated_once_even_where_the_conventions_have_none():
    assert text_of(cloze(calculated("eigenvectors([[2, 1], [1, 2]])"))).count("nonzero entry positive") == 1
    assert text_of(cloze(item("pca", {"component1": 1}))).count("nonzero entry positive") == 1


def test_any_support_vectors_are_taken_and_open_multipliers_go_to_the_teacher():
    square = {"method": "svm", "data": {"rows": [[0, 1, 1], [2, 1, 1], [0, -1, -1], [2, -1, -1]]}}
    one = set_by(problem=square, ask=["alpha", "support_vectors"])
    (gap,) = gaps(cloze(one))
    assert [rows for rows in ("1, 3", "2, 4", "1, 2, 3, 4", "1, 4") if marked(gap, rows)] == [
        "1, 3",
        "2, 4",
        "1, 2, 3, 4",
    ]
    assert ElementTree.fromstring(export(moodle, one)).find("question[@type='essay']") is not None


@pytest.mark.parametrize(
    ("covariance", "id"), [([[2, 0], [0, 2]], "component1"), ([[2, 1], [1, 2]], "component1.eigenvector")]
)
def test_a_direction_or_a_length_that_is_free_goes_to_the_teacher(covariance, id):
    one = set_by(problem={"method": "pca", "options": {"covariance": covariance}}, ask=[id])
    assert cloze(one) is None


def test_no_emoticon_is_left_where_moodle_looks():
    parts = [{"text": "Find $P(y)$ and f(n) 8-)", "ask": f"row{row}.score"} for row in range(1, 9)]
    rows = [[row, 1 if row > 4 else -1] for row in range(1, 9)]
    problem = {"method": "boundary", "options": {"w": [1]}, "data": {"rows": rows}}
    html = cloze(set_by(problem=problem, parts=parts)).findtext("questiontext/text")
    outside = re.sub(r'<span class="nolink">.*?</span>', "", html, flags=re.DOTALL)
    assert all(face in html and face not in outside for face in ("(h)", "(y)", "(n)", "8-)"))


def test_canvas_prints_the_points_that_it_gives():
    question = texts(package(item("centroid", {"w": 2, "b": 4}, points=6))[1], "mattext")[0]
    assert re.findall(r"\[(\d) points", question) == ["4", "2"]  # three blanks, of two points each


def test_repeated_steps_speak_of_no_table_and_an_empty_list_looks_like_any_other():
    steps = ["epoch1.row1.score", "epoch1.row2.score"]
    assert "table" not in text_of(cloze(set_by(problem="perceptron", ask=steps)))
    empty, full = (Kind.COUNTS.gap(counts, None) for counts in ((), (3, 1)))
    assert empty.hint == full.hint and (empty.spellings[0], full.spellings[0]) == ("none", "3, 1")


def test_sets_of_sets_go_smaller_first():
    assert Kind.WORD_SETS.gap((("b", "a"), ("c",), ("a",)), None).spellings[0] == "{a}, {c}, {a, b}"


def test_moodle_attaches_each_figure_where_it_is_shown():
    part = cloze(item("network", {"layer1.w": 1})).find("questiontext")
    files = {file.get("name"): ElementTree.fromstring(b64decode(file.text)) for file in part.findall("file")}
    assert files and set(re.findall(r'src="@@PLUGINFILE@@/(.*?)"', part.findtext("text"))) == set(files)
    assert "<svg" not in part.findtext("text")
    assert all(figure[0].get("fill") == "#fff" for figure in files.values())


def test_a_teachers_picture_becomes_a_file_wherever_it_stands(cli):
    saved = BytesIO()
    Image.new("RGB", (4, 3), "red").save(saved, "PNG")
    picture = f"![A net](data:image/png;base64,{b64encode(saved.getvalue()).decode()})"
    part = f"{{ text = 'Which is it?', choices = ['{picture}', 'Neither'], correct = 1 }}"
    Path("exam.toml").write_text(f"format = 2\n[[questions]]\nparts = [{part}]")
    assert cli("exam", "exam.toml", "-o", "out", "--formats", "moodle,canvas").exit_code == 0
    text = ElementTree.parse("out/moodle.xml").find("question/questiontext")
    (file,) = text.findall("file")
    assert (
        f'src="@@PLUGINFILE@@/{file.get("name")}"' in text.findtext("text") and b64decode(file.text) == saved.getvalue()
    )
    archive = ZipFile("out/canvas.zip")
    root = ElementTree.fromstring(archive.read(archive.namelist()[1]))
    (link,) = re.findall(r'src="%24IMS-CC-FILEBASE%24/(.*?)"', texts(root.find(".//{*}render_choice"), "mattext")[0])
    assert archive.read(link) == saved.getvalue()


def test_moodle_is_given_no_space_that_its_importer_would_drop():
    written = export(moodle, item("centroid", {"b": 1})).decode()
    assert "</span> <span" in written and "&gt; &lt;" not in written


def test_moodle_explains_weights_that_are_not_points():
    scaled, whole = (cloze(item("centroid", {"w": 1}, points)).findtext("generalfeedback/text") for points in (3, 4))
    assert "add up to 2, which is scaled to 3 points" in scaled and "scaled" not in whole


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
    category = root.findtext("question/category/text")
    assert re.fullmatch(r"\$course\$/top/A//B & C \(\w{6}\)/Question 1 \(10 points\)", category)


def test_two_exams_of_one_title_share_no_category():
    roots = (ElementTree.fromstring(export(moodle, item(name, {"b": 1}))) for name in ("centroid", "centroid-added"))
    assert len({root.findtext("question/category/text") for root in roots}) == 2


def test_moodle_boxes_are_equally_wide():
    widths = {
        max(len(way.lstrip("=").removeprefix("%0%").partition("#")[0]) for way in ways)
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
    assert {"2.667", "2.666", "2,667", "8/3"} <= set(mean) and not {"8", "3", "2.668"} & set(mean)
    assert {"7", "7.0", "7.00", "7.000"} <= set(whole)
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
