"""Tables and problem files, as people and spreadsheets save them."""

import openpyxl
import pytest
from methods.samples import exact

import tracer
from tracer.exam.roster import read_roster
from tracer.marking.files import read_class
from tracer.problem import read_problem

TABLE = "width,height,standing\n4,2.5,No\n5,9,Yes\n1200,-5,No\n"
CELLS = [["width", "height", "standing"], [4, 2.5, "No"], [5, 9, "Yes"], [1200, -5, "No"]]
EXPECTED = ("width", "height"), exact([[4, "5/2"], [5, 9], [1200, -5]]), ("No", "Yes", "No")
EUROPEAN = TABLE.replace(",", ";").replace(".", ",")

SAME = {
    "plain": TABLE,
    "Windows": TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 with tabs": TABLE.replace(",", "\t").encode("utf-16"),
    "decimal commas": EUROPEAN,
    "declared separator": "sep=;\n" + EUROPEAN,
    "spaces and quotes": TABLE.replace(",", ", ").replace("Yes", '"Yes"'),
    "typographic quotes": TABLE.replace("Yes", "“Yes”").replace("2.5", "„2,5“").replace("width", "‘width’"),
    "full-width digits": TABLE.replace("2.5", "２．５"),
    "code fence": f"```csv\n{TABLE}```\n",
    "blank lines": TABLE.replace("\n", "\n\n") + ",,\n",
    "trailing commas": TABLE.replace("\n", ",\n"),
    "minus sign and fraction": TABLE.replace("-", "−").replace("2.5", "5/2"),
}
DOUBTFUL = {
    "thousands comma": (TABLE.replace("1200", '"1,200"'), "line 4.*1.200 or 1200"),
    "thousands point": (EUROPEAN.replace("1200", "1.200"), "line 4.*1,200 or 1200"),
    "negative in brackets": (TABLE.replace("-5", "(5)"), "line 4, height.*negative"),
    "date": (TABLE.replace("1200", "2024-01-02"), "line 4, width.*date"),
    "date with slashes": (TABLE.replace("1200", "1/2/2024"), "line 4, width.*date"),
    "range": (TABLE.replace("1200", "31-40"), "line 4, width.*range"),
    "short line": (TABLE.replace("5,9", "5"), "line 3.*2 cells"),
    "empty cell": (TABLE.replace("5,9", "5,"), "line 3, height.*missing"),
    "empty label": (TABLE.replace("Yes", ""), "line 3, standing.*missing"),
    "label first": ("standing,width\nNo,4\nYes,5", "line 2, standing.*`label`"),
    "header only": ("width,standing\n", "no rows"),
    "empty": ("", "empty"),
}


def read(path, content=None, **data):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    found = read_problem(path, {"method": "centroid", "data": data}).data
    return found.features, exact([x.value for x in found.rows]), found.labels


def beside(*column, last=False):
    return "".join(f"{line},{cell}\n" if last else f"{cell},{line}\n" for cell, line in zip(column, TABLE.split()))


def workbook(path, *sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("form", SAME)
def test_forms_of_one_table(form, folder):
    assert read(folder / "a.CSV", SAME[form]) == EXPECTED


@pytest.mark.parametrize("form", DOUBTFUL)
def test_doubt_is_refused_with_its_place(form, folder):
    content, wanted = DOUBTFUL[form]
    with pytest.raises(tracer.InputError, match=wanted):
        read(folder / "a.csv", content)


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        ("Shapes\n\n" + TABLE, "title"),
        ("Shapes, 2024\n" + TABLE, "title"),
        (TABLE.replace("\n", "\ncm,(cm),\n", 1), "line 2 was taken as units"),
        (beside("id", 1, 2, 3), "numbers the rows"),
        (beside("", 101, 102, 103), "numbers the rows"),
        (beside("Student ID", 507, 113, 920), "numbers the rows"),
        (beside("sample", "S01", "S02", "S07"), "names the rows"),
        (beside("Name", "Ada", "Alan", "Grace"), "names the rows"),
        (beside("name", "Ada", "Alan", "Grace", last=True), "names the rows"),
        (beside("Remarks", "seen", "", "seen", last=True), "remarks"),
        (beside("name", "Ada", "Alan", "Grace") + "Total,1209,6.5,\n", "summary|names the rows"),
        ("standing,width,height\nNo,4,2.5\nYes,5,9\nNo,1200,-5\n", "taken as the label"),
    ],
)
def test_what_is_skipped_is_said(content, wanted, folder):
    with pytest.warns(tracer.InputWarning, match=wanted):
        assert read(folder / "a.csv", content) == EXPECTED


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("content", "data", "first"),
    [
        (beside("age", 21, 22, 23), {}, "age"),
        (beside("id", 1, 2, 3), {"features": ["id", "width"]}, "id"),
        (beside("name", "S", "M", "L"), {"scale": {"name": ["S", "M", "L"]}}, "name"),
        ("size,width,cost\nS,1,4\nL,2,5\nS,3,6\n", {"scale": {"size": ["S", "L"]}}, "size"),
    ],
)
def test_real_features_are_kept(content, data, first, folder):
    assert read(folder / "a.csv", content, **data)[0][0] == first


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("content", ["name,kind\nAda,F\nAlan,M\n", "colour,legs,pet\nred,4,1\nred,2,0\ntan,4,1\n"])
def test_words_stay_features(content, folder):
    (folder / "a.csv").write_text(content)
    found = read_problem(folder / "a.csv", {"method": "knn", "options": {"metric": "hamming", "k": 1}}).data
    assert ",".join(found.features + found.label_names) == content.split()[0]


def resolve_w(id):
    if id != "w":
        raise tracer.InputError("unknown")
    return id


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        ("student,w\nAda,“(1, 2)”\nAverage,3\nTotal:,3\n", "line 3 to line 4 was taken as a summary"),
        ("student;w\n;(cm)\nAda;(1, 2)\n", "line 2 was taken as units"),
        ("Quiz 1\n#,Name,w\n1,Ada,(1, 2)\n", "line 1 was taken as a title"),
    ],
)
def test_only_students_are_marked(content, wanted, folder):
    (folder / "a.csv").write_bytes(content.encode())
    with pytest.warns(tracer.InputWarning, match=wanted):
        assert list(read_class(folder / "a.csv", resolve_w)) == [("Ada", "", {"w": "(1, 2)"}, "", "")]


def test_a_numbered_roster_with_a_total(folder):
    (folder / "a.csv").write_bytes("#,Name\n1,“Lovelace, Ada”\n2,O’Neil\nTotal,2\n".encode("cp1252"))
    with pytest.warns(tracer.InputWarning, match="summary"):
        assert [student.name for student in read_roster(folder / "a.csv")] == ["Lovelace, Ada", "O’Neil"]


def test_a_table_may_have_no_header(folder):
    assert read(folder / "a.csv", TABLE.partition("\n")[2])[1:] == EXPECTED[1:]


def test_spellings_of_a_label_are_one_class(folder):
    assert read(folder / "a.csv", TABLE + "1,1,NO \n")[2] == ("No", "Yes", "No", "No")


def test_ranges_are_words():
    trace = tracer.run("knn", ["21-30", "31-40"], ["1-2", "2-3"], metric="hamming", queries=["31-40"])
    assert (trace["query1.row1.distance"], trace["query1.class"]) == (1, "2-3")


def test_a_workbook_with_margins(folder):
    assert read(workbook(folder / "a.xlsx", [[], *([None, *row] for row in CELLS)])) == EXPECTED


def test_a_workbooks_cover_sheet_is_passed_over(folder):
    with pytest.warns(tracer.InputWarning, match="only the sheet"):
        assert read(workbook(folder / "a.xlsx", [["Notes"], ["Measured in cm"]], CELLS)) == EXPECTED


def test_a_workbooks_number_is_the_one_that_it_shows(folder):
    assert read(workbook(folder / "a.xlsx", [["x", "y"], [0.1 + 0.2, "No"]]))[1] == exact([["3/10"]])


def test_a_damaged_workbook_is_refused(folder):
    with pytest.raises(tracer.InputError, match="workbook"):
        read(folder / "a.xlsx", TABLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_problem_file_from_a_word_processor(encoding, folder):
    (folder / "a.toml").write_bytes("method = “boundary”\r\n[options]\r\nw = [–0.1]\r\n".encode(encoding))
    assert tracer.load("a.toml")["w"] == exact(["-1/10"])
