"""Tables and problem files, as people and spreadsheets save them."""

import tomllib
from datetime import date

import openpyxl
import pytest
from methods.samples import exact

import tracer
from tracer.exam.schema.roster import read_roster
from tracer.marking.classes.class_table import read_layout
from tracer.problem import read_problem
from tracer.problem.keys import to_toml_file

TABLE = "width,height,standing\n4,2.5,No\n5,9,Yes\n1200,-5,No\n"
CELLS = [["width", "height", "standing"], [4, 2.5, "No"], [5, 9, "Yes"], [1200, -5, "No"]]
EXPECTED = ("width", "height"), exact([[4, "5/2"], [5, 9], [1200, -5]]), ("No", "Yes", "No")
EUROPEAN = TABLE.replace(",", ";").replace(".", ",")
ARFF = """% Shapes
@RELATION shapes
@ATTRIBUTE 'width' REAL
@ATTRIBUTE height\tINTEGER
@ATTRIBUTE standing {No, Yes}
@DATA
""" + TABLE.partition("\n")[2]

SAME = {
    "plain": TABLE,
    "Windows": TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 with tabs": TABLE.replace(",", "\t").encode("utf-16"),
    "decimal commas": EUROPEAN,
    "declared separator": "sep=;\n" + EUROPEAN,
    "spaces and quotes": TABLE.replace(",", ", ").replace("Yes", '"Yes"'),
    "typographic quotes": TABLE.replace("Yes", "“Yes”").replace("2.5", "„2,5“").replace("width", "‘width’"),
    "full-width digits": TABLE.replace("2.5", "２．５"),
    "spaces": TABLE.replace(",", "   ").replace("\n", " \n  "),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "tabs that line the columns up": TABLE.replace(",", "\t").replace("5\t9", "5\t\t9"),
    "Markdown": "".join(f"| {line} |\n" for line in TABLE.replace(",", " | ").split("\n")).replace(
        "\n", "\n|--:|---|---|\n", 1
    ),
    "UTF-16 with no mark": TABLE.encode("utf-16-le"),
    "ARFF": ARFF,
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
    "NA as a label": (TABLE.replace("Yes", "NA"), "line 3, standing.*missing.*drop"),
    "question mark": (TABLE.replace("5,9", "5,?"), "line 3, height.*missing"),
    "spreadsheet error": (TABLE.replace("5,9", "5,#DIV/0!"), "line 3, height.*missing"),
    "missing in ARFF": (ARFF.replace("5,9", "5,?"), "line 8, height.*missing"),
    "bad ARFF": (ARFF.replace("9,Yes", "9,'Yes"), "line 8.*left open"),
    "sparse ARFF": (ARFF.replace("5,9,Yes", "{0 5, 2 Yes}"), "line 8.*sparse"),
    "grouped digits": (EUROPEAN.replace("1200", "1 200,5"), "line 4, width.*grouped"),
    "fraction saved as a date": (TABLE.replace("2.5", "2-May"), "line 2, height.*fraction"),
    "measures with units": ("w,h,c\n1 cm,2,No\n2 cm,3,Yes\n5 cm,2,No\n7 cm,1,No", "line 2, w"),
    "colour code": (TABLE.replace("Yes", "\x1b[32mSí"), "line 3, standing.*colour"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(40), "isn't plain text"),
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
        ("Shapes, May, 2024\n" + TABLE, "title"),
        ("Three fine shapes\n" + TABLE.replace(",", "\t"), "title"),
        (TABLE.replace("\n", "\ncm,(cm),\n", 1), "line 2 was taken as units"),
        (beside("id", 1, 2, 3), "numbers the rows"),
        (beside("", 101, 102, 103), "numbers the rows"),
        (beside("", 73, 18, 118), "numbers the rows"),
        (beside("Unnamed: 0", 73, 18, 118), "numbers the rows"),
        (beside("PassengerId", 7, 2, 9), "numbers the rows"),
        (beside(",index", "0,7", "1,8", "2,9"), "numbers the rows"),
        (beside("Unnamed: 32", "", "", "", last=True), "is empty"),
        ('"width" "height" "standing"\n"1" 4 2.5 "No"\n"2" 5 9 "Yes"\n"3" 1200 -5 "No"\n', "numbers the rows"),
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
        [[entry]] = read_layout(folder / "a.csv", resolve_w).attempts()
    assert entry[:5] == ("Ada", "", {"w": "(1, 2)"}, "", "")


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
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


def test_toml_that_we_write_reads_back():
    table = {"a b": ['"é\\\n\x1b\x7f😀', 1e-07, 1e22, -3, True, {"k.1": 0.1}], "data": {"rows": [[1, "x"]]}}
    assert tomllib.loads(to_toml_file(table)) == table


def test_a_damaged_workbook_is_refused(folder):
    with pytest.raises(tracer.InputError, match="workbook"):
        read(folder / "a.xlsx", TABLE)


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_problem_file_from_a_word_processor(encoding, folder):
    (folder / "a.toml").write_bytes(
        'title = "Café “noir”"\r\nmethod = "boundary"\r\noptions.w = [-0.1]'.encode(encoding)
    )
    assert tracer.load("a.toml")["w"] == exact(["-1/10"])
    (folder / "a.toml").write_bytes("\r\nmethod = “boundary”\r\n".encode(encoding))
    with pytest.raises(tracer.InputError, match=r"line 2.*word processor.*plain quotes"):
        tracer.load("a.toml")


@pytest.mark.parametrize(
    "command",
    ["explain p.toml", "worksheet p.toml", "check p.toml a.txt", "exam e.toml -o out --force --formats md --jobs 1"],
)
def test_the_encoding_that_a_message_asks_for_serves_any_file(command, cli, folder):
    problem = (
        'title = "Сумма"\nmethod = "calculation"\noptions.steps = [{name = "x", formula = "1 + 1", text = "Сумма"}]'
    )
    (folder / "p.toml").write_bytes(problem.encode("cp1251"))
    (folder / "e.toml").write_bytes('title = "Сумма"\n[[questions]]\nproblem = "p.toml"'.encode("cp1251"))
    (folder / "a.txt").write_text("x = 2")
    assert "--encoding" in cli(*command.split()).stderr
    done = cli(*command.split(), "--encoding", "cp1251")
    papers = "".join(path.read_text(encoding="utf-8") for path in folder.glob("out/v001/paper.md"))
    assert (done.exit_code, done.stderr) == (0, "")
    assert "Сумма" in done.stdout + papers or command.startswith("check")


SHAPES = ["4,2,No", "5,9,Yes", "9,5,No", "2,4,Yes", "1,8,Yes", "5,3,No"]
CLASS_FIRST = ["1,4,2", "2,5,9", "1,9,5", "2,2,4", "2,1,8", "1,5,3"]
CYRILLIC = "\n".join(["ширина,высота,стоит", *SHAPES]).replace("Yes", "да").encode("cp1251")


def numbered(*header):
    return [*header, *(f"{count},{row}" for count, row in enumerate(SHAPES, start=1))]


@pytest.fixture
def explain(cli, folder):
    """What a run says about a table, and the positive centroid if it gets that far."""

    def run(content, *flags, name="a.csv"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else "\n".join(content).encode())
        done = cli("explain", name, "--method", "centroid", "-o", "out.json", *flags)
        return done.stderr, None if done.exit_code else tracer.load("out.json")["centroid.pos"]

    return run


def test_one_line_says_how_a_table_was_read(explain, folder):
    said, _ = explain(["Shapes", *numbered("id,width,height,standing"), "7,NA,1,No"], "--set", "missing=drop")
    line = 'Read a.csv: 6 rows; 2 features ("width", "height"); label "standing"; left out "id", line 1, line 9.'
    assert said.splitlines()[0] == line
    assert "1 row with a missing value: line 9" in said

    (folder / "b.data").write_text("\n".join(SHAPES))
    (folder / "b.toml").write_text('method = "centroid"\ndata.file = "b.data"')
    line = "Read b.data: 6 rows, no header; 2 features (column 1, column 2); label column 3."
    assert tracer.load("b.toml").reading == line


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (numbered("idx,width,height,standing"), ["--features", "width,height"]),
        (numbered("X,width,height,standing"), ["--features", "2,3"]),
        ([f"8423{count}7,{row}" for count, row in zip("914382", SHAPES)], ["--features", "2,3"]),
        (
            ["width,outcome,height", *("{1},{0},{2}".format(*row.split(",")) for row in CLASS_FIRST)],
            ["--label", 2, "--positive", 2],
        ),
        (["index,width,height,standing", *map(",".join, zip("914382", SHAPES))], ["--features", "2,3"]),
        (numbered(), ["--features", "2,3"]),
        (["0,1,outcome", *SHAPES], ["--header"]),
        (["2023,2024,outcome", *SHAPES], ["--header", "true"]),
        (["0,1,2", *(row.replace("Yes", "1").replace("No", "0") for row in SHAPES)], ["--header=true"]),
        (CLASS_FIRST, ["--label", 1, "--positive", 2]),
        (["cultivar,width,height", *CLASS_FIRST], ["--label", "cultivar", "--positive", 2]),
        (CYRILLIC, ["--encoding", "windows-1251", "--positive", "да"]),
        ("\n".join(SHAPES).replace("Yes", "是").encode("gbk"), ["--encoding", "gbk", "--positive", "是"]),
    ],
    ids=range(13),
)
def test_a_doubt_names_the_flag_that_settles_it(content, flags, explain):
    flag = flags[0].partition("=")[0]
    assert any(line.startswith("Note:") and flag in line for line in explain(content)[0].splitlines())
    said, centroid = explain(content, *flags)
    assert centroid == exact(["8/3", 7])
    assert "Note:" not in said


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (["Class,width,height", *CLASS_FIRST], ["--positive", 2]),
        (["target,width,height", *CLASS_FIRST], ["--positive", 2]),
        (["x,y,standing", *SHAPES], []),
        (["0,1,label", *SHAPES], []),
        (["0,1,2", *SHAPES], []),
        ([",0,1,2", *(row.replace("Yes", "1").replace("No", "0") for row in numbered())], []),
        (["Land,b,h,steht", *(f"{name},{row}" for name, row in zip("ABCDEF", SHAPES))], []),
        (["width,height,standing", *SHAPES, "7,7,NA", "?,1,Yes", "NaN,1,Yes", ",1,Yes"], ["--set", "missing=drop"]),
        (["x,y,region", *(row.replace("Yes", "NA") for row in SHAPES)], ["--positive", "NA"]),
        (SHAPES, ["--features", "width,height", "--label", "standing"]),
        ("\n".join(["año,b,c", *SHAPES]).replace("Yes", "Sí").encode("cp1252"), ["--positive", "Sí"]),
    ],
    ids=range(11),
)
def test_columns_are_judged_by_what_they_hold(content, flags, explain):
    assert explain(content, *flags)[1] == exact(["8/3", 7])


def test_the_positive_class_outweighs_a_column_called_class(explain):
    said, centroid = explain(["class,age,survived", *SHAPES], "--positive", "Yes")
    assert centroid == exact(["8/3", 7])
    assert 'If the label is "class"' in said


@pytest.mark.parametrize("name", ["a.data", "a.dat", "a.txt", "a.tab", "a"])
def test_a_table_under_any_ending(name, explain):
    assert explain([row.replace(",", " ") for row in SHAPES], name=name)[1] == exact(["8/3", 7])


def test_a_problem_file_under_any_ending(explain):
    problem = ['method = "knn"', 'data.rows = [[1, 2, "Yes"], [3, 4, "No"]]']
    assert explain(problem, name="a.problem") == ("", exact([1, 2]))


def test_a_first_line_of_words_that_recur(cli, folder):
    (folder / "a.csv").write_text("sunny,hot,no\nsunny,cool,no\nrainy,hot,yes\nrainy,cool,yes\n")
    arguments = [
        "explain",
        "a.csv",
        "--method",
        "knn",
        "--set",
        "metric=hamming",
        "--query",
        "sunny,hot",
        "-o",
        "a.json",
    ]
    assert "--header false" in cli(*arguments).stderr
    assert "4 rows, no header" in cli(*arguments, "--header", "false").stderr
    assert tracer.load("a.json")["query1.row1.distance"] == 0


@pytest.mark.parametrize(("encoding", "wanted"), [("klingon", "not an encoding"), ("utf-8", "can't be read as utf-8")])
def test_a_wrong_encoding_is_refused(encoding, wanted, explain):
    said, centroid = explain(CYRILLIC, "--encoding", encoding)
    assert (wanted in said, centroid) == (True, None)


def test_a_missing_value_in_typed_rows_gets_no_advice_to_give_a_scale():
    with (
        pytest.warns(tracer.InputWarning),
        pytest.raises(tracer.InputError, match="row 1, feature 1: the value is missing"),
    ):
        tracer.run("centroid", ["NA", 2], ["Yes", "No"])
    with pytest.warns(tracer.InputWarning, match="row 3"):
        trace = tracer.run("centroid", [1, 2, float("nan")], ["Yes", "No", "Yes"], missing="drop")
    assert trace["centroid.pos"] == exact([1])


def test_a_hidden_sheet_is_passed_over(folder):
    book = openpyxl.load_workbook(workbook(folder / "a.xlsx", [["old", "kind"], [1, "No"]], CELLS))
    book.worksheets[0].sheet_state = "hidden"
    book.active = 1
    book.save(folder / "a.xlsx")
    with pytest.warns(tracer.InputWarning, match="only the sheet"):
        assert read(folder / "a.xlsx") == EXPECTED


@pytest.mark.parametrize(("cell", "wanted"), [("=A2*2", "no stored value"), (date(2026, 8, 3), "date.*fraction")])
def test_a_spoilt_cell_is_refused_only_where_it_is_used(cell, wanted, folder):
    path = workbook(folder / "a.xlsx", [*CELLS, [7, cell, "No"]])
    with pytest.raises(tracer.InputError, match=f"row 5, height.*{wanted}"):
        read(path, missing="drop")
    assert read(path, features=["width"])[1] == exact([[4], [5], [1200], [7]])


def test_a_written_problem_file_reads_back_whatever_its_text():
    text = "a \"b\" \\ ''' \x7f \x1b \n é 🙂"
    table = {"title": text, "data": {"rows": [[1e-90, text]], "scale": {text: ["a"]}}, "options": {"a": [{"b": [[1]]}]}}
    assert tomllib.loads(to_toml_file(table)) == table


def test_a_method_without_labels_doubts_a_measurement_that_is_called_one(folder):
    (folder / "a.csv").write_text("width,height,target\n4,2,0.5\n5,9,1\n1,5,7\n", encoding="utf-8")
    with pytest.warns(tracer.InputWarning, match='"target" was used as a feature.*--label'):
        assert read_problem(folder / "a.csv", {"method": "pca"}).data.features == ("width", "height", "target")
