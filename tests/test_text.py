"""A teacher's own text: what it may hold, in every format, and what it may never do."""

import re
from html import escape, unescape
from pathlib import Path

import pytest

import tracer
from tracer.render.page.teacher_text import holds_numbers

ROWS = "[data]\nrows = [[1, 1, 1], [2, 3, 1], [6, 5, -1], [7, 8, -1]]\n"


@pytest.fixture
def page(cli):
    """The output of a command on a problem with this text, or its message."""

    def make(text, ending="md", command="explain", head="format = 2\nmethod = 'knn'", options="k = 3"):
        problem = f"{head}\ntext = '''{text}'''\nqueries = [[4, -7]]\n{ROWS}[options]\n{options}\n"
        Path("p.toml").write_text(problem, encoding="utf-8")
        result = cli(command, "p.toml", "-o", f"out.{ending}")
        return result.output if result.exit_code else Path(f"out.{ending}").read_text(encoding="utf-8")

    return make


@pytest.mark.parametrize(
    ("ending", "wanted"),
    [
        ("md", ["*nearest*", "Take 3 rows", r"$\frac{1}{2}$", "-   one", r"\$5 to \$9", "(4,-7)"]),
        ("tex", [r"\emph{nearest}", "Take 3 rows", r"$\frac{1}{2}$", r"\item one", r"\$5 to \$9"]),
        ("html", ["<em>nearest</em>", "Take 3 rows", "<mfrac>", "<li><p>one</p></li>", "$5 to $9"]),
    ],
)
def test_formulas_emphasis_lists_and_placeholders(page, ending, wanted):
    written = page("Take {{k}} rows *nearest* to {{query1}}, $\\dfrac12$, from $5 to $9.\n\n- one\n- two", ending)
    assert [text for text in wanted if text not in written] == []


def test_format_1_stays_plain(page):
    assert "*a* $b$ {{k}}" in page("*a* $b$ {{k}}", "html", head="method = 'knn'")


def test_on_a_worksheet_it_replaces_the_question_but_not_the_query(page):
    written = page("Vote.", command="worksheet")
    assert "Classify" not in written
    assert "Query: $(4,-7)$" in written


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{{kk}}", 'p.toml, text: "{{kk}}" stands for nothing here. Did you mean "k"?'),
        ("{{ 7 * 7 }}", "stands for nothing"),
        ("{{k.__class__}}", "stands for nothing"),
        ("{{query1.class}}", "would print an answer"),
        ("$x = {{query1.row1.distance}}$", "would print an answer"),
        (r"$\input{secret}$", r"\input is not a known command"),
        ("$#0$", r"Write it as \#"),
    ],
)
def test_a_fault_is_one_message(page, text, words):
    message = page(text)
    assert words in message
    assert len(message.strip().splitlines()) == 1
    assert not Path("out.md").exists()


def test_nothing_is_run_or_fetched(page):
    written = page("<script>x</script> ![a](b.png) [c](javascript:x) {% raw %} $@x$", "html")
    body = written[written.index("<article") :]
    assert "<script>x" not in body and "<img" not in body and 'href="javascript' not in body
    assert "{% raw %}" in unescape(body)


def test_a_number_in_a_formula_keeps_the_formula_true(page):
    written = page(
        "$4 - {{b}}$, ${{rate}}^2$, $3{{max_epochs}}$",
        head="format = 2\nmethod = 'perceptron'",
        options="b = -2\nrate = '1/3'\nmax_epochs = 5",
    )
    assert re.findall(r"\$(.*?)\$", written)[:3] == ["4 - (-2)", r"{\left (\frac{1}{3}\right )}^{2}", "3(5)"]


def test_a_step_of_a_calculation_may_give_its_value(cli):
    Path("p.toml").write_text(
        "format = 2\nmethod = 'calculation'\n[options]\ngiven = { side = 3 }\n"
        "steps = [{ name = 'area', formula = 'side^2', text = 'A side of {{side}} gives **{{area}}**.' }]"
    )
    assert "A side of 3 gives 9." in cli("explain", "p.toml").output


@pytest.mark.parametrize(
    ("text", "holds"),
    [("Use {{query1}} and $x_1^2 + w_{12}$.", False), ("1. One\n2. Two", False), ("Use 3.", True), ("$k = 3$", True)],
)
def test_which_texts_hold_numbers(text, holds):
    assert holds_numbers(text) == holds


@pytest.mark.parametrize(
    "text",
    [
        "*a* _b_ `c` $x$ $$y$$ {{k}} [d](e) <f> &amp; \\alpha",
        "# one\n- two\n+ three\n> four\n1. five\n2) six\n---\n===\n~~~\n    seven",
        "a | b\n:-: | --\nends with \\\nlast",
    ],
)
def test_text_of_format_1_is_printed_as_it_is(text, recwarn):
    trace = tracer.run("centroid", [[1], [3]], [1, -1], text=f"{text}\n\nNext.", format=1)
    lines = (escape(line.strip()) for line in text.split("\n"))
    assert f"<p>{'<br>'.join(lines)}</p><p>Next.</p>" in unescape(trace._repr_html_())
    assert not recwarn
