"""The section that ends a handout whose problems share their data."""

import json
import re

import numpy as np
import pytest
from readback import Boundary, read

ROWS = [[4, 2, "No"], [5, 9, "Yes"], [9, 5, "No"], [2, 4, "Yes"], [1, 8, "Yes"], [5, 3, "No"]]
OTHER = [[x + 1, y, label] for x, y, label in ROWS]
TARGETS = [[1, 2], [2, 3], [3, 7]]


def problem(method, rows=ROWS, options="", **data):
    keys = "".join(f"{key} = {json.dumps(value)}\n" for key, value in {"rows": rows, **data}.items())
    return f'method = "{method}"\n[data]\n{keys}[options]\n{options}'


@pytest.fixture
def compared(cli, folder):
    """The comparison sections of a handout of these problems."""

    def sections(*problems):
        names = [f"{count}.toml" for count in range(len(problems))]
        for name, text in zip(names, problems):
            (folder / name).write_text(text, encoding="utf-8")
        result = cli("explain", *names, "-o", "handout.html")
        assert result.exit_code == 0, result.output
        page = (folder / "handout.html").read_text(encoding="utf-8")
        return re.findall(r'<article id="comparison-.*?</article>', page, re.S)

    return sections


def table(section):
    return [re.findall(r"<td\b[^>]*>(.*?)</td>", row, re.S) for row in re.findall(r"<tr\b.*?</tr>", section, re.S)[1:]]


def text(cell):
    return re.sub(r"<[^>]*>", "", cell).strip()


@pytest.mark.parametrize(
    "problems",
    [
        [problem("centroid")],
        [problem("centroid"), problem("lms", OTHER)],
        [problem("centroid", ROWS[:4]), problem("centroid", ROWS[2:])],
        [problem("centroid"), problem("centroid", positive="No")],
        [problem("centroid"), problem("centroid", [*ROWS[:-1], [5, 3, "Yes"]])],
        [problem("least-squares", TARGETS), problem("least-squares", [[x, 2 * y] for x, y in TARGETS])],
    ],
    ids=["alone", "other rows", "overlapping rows", "other positive class", "other label", "other targets"],
)
def test_nothing_is_compared_without_shared_data(compared, problems):
    assert compared(*problems) == []


def test_each_boundary_is_listed_and_drawn(compared):
    """The chapter's perceptron ends at w = (−4, 4), b = 0."""
    [section] = compared(problem("perceptron"), problem("least-squares", ROWS[::-1]))
    X, y = np.array([[1, *row[:2]] for row in ROWS]), [1 if row[2] == "Yes" else -1 for row in ROWS]
    b, *w = fitted = np.linalg.lstsq(X, y)[0]
    for cells, boundary in zip(table(section), [Boundary((-4, 4), 0), Boundary(w, b)], strict=True):
        report = read(cells[-1], boundary)
        assert (report.faults, report.counts["boundary"]) == ([], 1)
    assert list(np.sign(X @ fitted)) == y and "No problem misclassifies a row" in text(section)
    assert section.count("<figure") == 1


def test_added_rows_are_compared(compared):
    [section] = compared(problem("centroid", ROWS[:4]), problem("centroid"))
    assert [text(cells[1]) for cells in table(section)] == ["4", "6"]


def test_each_data_set_has_its_own_comparison(compared):
    sections = compared(*(problem(method, rows) for method in ("centroid", "fisher") for rows in (ROWS, OTHER)))
    assert [re.findall(r"\d", text(re.search("<h1.*?</h1>", each)[0])) for each in sections] == [["1", "3"], ["2", "4"]]


@pytest.mark.parametrize(
    "problems",
    [
        [problem("least-squares", TARGETS), problem("ridge", TARGETS), problem("lasso", TARGETS, "lambda = 900")],
        [problem("centroid"), problem("least-squares", map=["v1^2", "v2"])],
        [problem("logistic"), problem("lasso", options="lambda = 900"), problem("fisher", standardise="z-score")],
        [problem(method, [row[1:] for row in ROWS]) for method in ("centroid", "fisher")],
        [problem(method, [[row[0] ** 2, *row] for row in ROWS]) for method in ("centroid", "ridge")],
    ],
    ids=["regression", "mapped", "no boundary", "one feature", "three features"],
)
def test_unlike_models_are_compared(compared, problems):
    [section] = compared(*problems)
    assert len(table(section)) == len(problems)
    assert read(section).faults == []


def test_a_run_that_diverges_is_left_out(compared):
    [section] = compared(problem("centroid"), problem("lms", options="rate = 1\nepochs = 500"), problem("fisher"))
    assert len(table(section)) == 2


def test_a_standardised_model_has_a_straight_boundary(compared):
    [section] = compared(problem("centroid"), problem("centroid", standardise="min-max"))
    assert "curved" not in section
