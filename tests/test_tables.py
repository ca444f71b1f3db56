"""Tables and problem files, as people and spreadsheets save them."""

import openpyxl
import pytest
from methods.samples import exact

import tracer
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
        ("".join(f"{n},{line}\n" for n, line in zip(["id", 1, 2, 3], TABLE.split())), "numbers the rows"),
    ],
)
def test_what_is_skipped_is_said(content, wanted, folder):
    with pytest.warns(tracer.InputWarning, match=wanted):
        assert read(folder / "a.csv", content) == EXPECTED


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
