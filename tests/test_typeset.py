import io
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tracer.render.output.pdf import html_to_pdf
from tracer.render.typeset import (
    INVISIBLE_TIMES,
    Fenced,
    Frac,
    Grid,
    Ident,
    Num,
    Op,
    Scripts,
    Text,
    break_lines,
    font_css,
    parse_tex,
    row,
    to_mathml,
    to_svg,
    to_text,
    width,
)
from tracer.render.typeset.boxes import stretched
from tracer.render.typeset.conventions import shaped
from tracer.render.typeset.fonts import has_glyph
from tracer.render.typeset.layout import fits
from tracer.render.typeset.symbols import SYMBOLS

X, ONE, TWO = Ident("x"), Num("1"), Num("2")
MINUS = Op("−", "prefix")
LONG_SUM = "+".join(str(n) for n in range(100, 130))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("-x - 1", row(MINUS, X, Op("−"), ONE)),
        ("x = -1", row(X, Op("=", "relation"), MINUS, ONE)),
        ("(-1)^2", Scripts(Fenced("(", row(MINUS, ONE), ")"), sup=TWO)),
        (r"\|x\|^2", Scripts(Fenced("‖", X, "‖"), sup=TWO)),
        ("||x| - 1|", Fenced("|", row(Fenced("|", X, "|"), Op("−"), ONE), "|")),
        ("(x | -1)", Fenced("(", row(X, Op("|", "relation"), MINUS, ONE), ")")),
        (r"\left. x \right|", Fenced("", X, "|")),
        (r"\frac12", Frac(ONE, TWO)),
        (r"\mathbf{x}_10", Scripts(Ident("x", "bold"), Num("10"))),
        (r"\begin{bmatrix} 1 & 2 \\ x & 1 \\ \end{bmatrix}", Fenced("[", Grid(((ONE, TWO), (X, ONE))), "]")),
    ],
)
def test_tex_is_parsed(source, expected):
    assert parse_tex(source) == expected


def test_holes_are_flattened_and_take_scripts():
    assert parse_tex("#0 - #1^#2", [row(MINUS, ONE), Scripts(X, ONE), TWO]) == row(
        MINUS, ONE, Op("−"), Scripts(X, ONE, TWO)
    )


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("(x", "partner of “(” is missing"),
        ("x)", "“)” is out of place"),
        (r"\frac{1}", "an argument is missing"),
        (r"\nonesuch", r"\nonesuch is not a known command"),
        ("x_1_2", "use braces"),
        ("#0", "no value for #0"),
        (r"\begin{cases} x", r"\end{cases} is missing"),
        ("\\", "out of place"),
        pytest.param("{" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_bad_tex_is_explained(source, complaint):
    with pytest.raises(ValueError, match=re.escape(complaint)):
        parse_tex(source)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\frac{5+2+1}{3}", "(5 + 2 + 1)/3"),
        (r"\sqrt5 + \sqrt{1+4}", "√5 + √(1 + 4)"),
        (r"x_1^2 - w_{10}", "x₁² − w₁₀"),
        (r"-\frac{20}{27} v_1", "−(20/27) v₁"),
        (r"\frac{1}{2}\,x", "(1/2) x"),
        (r"2\frac12", "2(1/2)"),
        (r"\frac{1}{2\sqrt3}", "1/(2√3)"),
        (r"\frac{\frac12}{\frac34}", "(1/2)/(3/4)"),
        (r"1/\frac34", "1/(3/4)"),
        (r"{\frac83}^2 + (\frac83)^2", "(8/3)² + (8/3)²"),
        (r"{x^2}^3", "(x²)³"),
        (r"\sqrt2 x", "√2·x"),
        (r"2\sqrt[5]{3}", "2(3^(1/5))"),
        (r"e^{-z} w_b x", "e^(−z) w_b x"),
        (r"x1 + 2\ln 3", "x1 + 2 ln 3"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "[[1, 2], [3, 4]]"),
        (r"\begin{cases}1&\text{if } x>0\\-1&\text{otherwise}\end{cases}", "{1 if x > 0; −1 otherwise}"),
    ],
)
def test_plain_text_is_unambiguous(source, text):
    assert to_text(parse_tex(source)) == text


def test_plain_text_keeps_factors_apart():
    assert to_text(row(TWO, Op(INVISIBLE_TIMES), ONE)) == "2·1"


def test_mathml_stretches_only_tall_brackets():
    math = ElementTree.fromstring(to_mathml(parse_tex(r"f(x) = (\frac12)"), display=True))
    assert math.get("display") == "block"
    assert [mo.get("stretchy") for mo in math.iter("mo") if mo.get("fence")] == ["false", "false", "true", "true"]


@pytest.mark.parametrize("render", [to_mathml, to_svg])
@pytest.mark.parametrize("display", [True, False])
def test_labels_are_escaped(render, display):
    element = ElementTree.fromstring(render(Text('<b>"R&D"'), display))
    assert "".join(element.itertext()) == '<b>"R&D"' * (1 + element.tag.endswith("svg"))  # its title says it too


def test_a_wide_formula_is_scaled_to_fit():
    assert "width:10.000em" in to_svg(parse_tex(LONG_SUM), display=False, max_width=10)


def test_joined_scripts_are_placed_whole():
    element = ElementTree.fromstring(to_svg(Frac(Text("نعم"), TWO), display=True))
    assert {text.text: len(text.get("x").split()) for text in element.iter("text")} == {"نعم": 1, "2": 1}


@pytest.mark.parametrize("char", "([{|‖⟨√")
@pytest.mark.parametrize("height", [1.5, 4, 40])
def test_brackets_reach_any_height(char, height):
    assert height <= stretched(char, height, size=1).height < height + 0.5


def test_the_font_has_every_symbol():
    printed = [shaped(node) if isinstance(node, Ident) else getattr(node, "text", "") for node in SYMBOLS.values()]
    assert [char for char in "".join(printed) + "ᵢⱼₖᵀ⁻₉✓Ж" if not has_glyph(char)] == []


def test_a_formula_that_fits_is_not_broken():
    node = parse_tex("x = 1 + 2 = 3")
    assert break_lines(node, 30) is node


def test_chains_break_before_relations_and_pack_short_members():
    lines = break_lines(parse_tex(r"x = 100+200+300+400 = 300+700 \approx 1000"), 13)
    assert to_text(lines).splitlines() == ["x = 100 + 200 + 300 + 400", "  = 300 + 700 ≈ 1000"]


def test_independent_equations_get_a_line_each():
    lines = break_lines(parse_tex(r"x = 1+2+3 = 6, \quad y = 4+5+6 = 15"), 14)
    assert to_text(lines).splitlines() == ["x = 1 + 2 + 3 = 6,", "y = 4 + 5 + 6 = 15"]


@pytest.mark.parametrize(
    "source",
    [
        LONG_SUM,
        f"{LONG_SUM} = 0",
        f"x = 2({LONG_SUM})^2 = 1",
        f"x = (({LONG_SUM}), 1)",
        f"x = ({LONG_SUM.replace('+', ',')})",
        "x = " + "(1 - 25)" * 12,
        r",\quad ".join(f"w_{{{i}}} = {i}" for i in range(16)),
    ],
)
def test_broken_lines_fit_and_lose_nothing(source):
    node = parse_tex(source)
    lines = break_lines(node, 20)
    assert width(lines) <= 20
    assert re.sub(r"[\s×]", "", to_text(lines)) == re.sub(r"\s", "", to_text(node))


@pytest.mark.parametrize(
    ("source", "ending"),
    [(rf"x = \sqrt{{{LONG_SUM}}}", "129)^(1/2)"), (rf"x = \frac{{{LONG_SUM}}}{{2n}}", "129) / (2n)")],
)
def test_long_roots_and_fractions_are_unfolded(source, ending):
    lines = break_lines(parse_tex(source), 24)
    assert width(lines) <= 24
    assert " ".join(to_text(lines).split()).endswith(ending)


def test_a_fraction_in_a_pdf_is_two_numbers_in_the_bundled_font():
    from pypdf import PdfReader

    html = f"<style>{font_css(embed=False)}</style>{to_svg(Frac(Num('8'), Num('3')), display=True)}"
    page = PdfReader(io.BytesIO(html_to_pdf(html))).pages[0]
    assert page.extract_text().split() == ["8", "3"]
    assert any("Tracer-Math" in font["/BaseFont"] for font in page["/Resources"]["/Font"].values())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_an_inline_fraction_is_not_extracted_as_one_number():
    html = f"<style>{font_css(embed=False)}</style>so {to_svg(Frac(Num('8'), Num('3')), display=False)} it is"
    result = subprocess.run(["pdftotext", "-", "-"], input=html_to_pdf(html), capture_output=True)
    assert {b"8", b"3"} <= set(result.stdout.split())


def test_embedded_fonts_are_small_and_self_contained():
    css = font_css(embed=True)
    assert len(css) < 170_000
    assert set(re.findall(r'url\("(\w+):', css)) == {"data"}


def test_importing_does_not_load_font_or_pdf_libraries():
    code = "import sys, tracer.render.typeset; sys.exit(bool({'fontTools', 'weasyprint'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "source",
    [r"W = (-\frac{1}{2}, 3) + [a = b]", r"(\frac{\frac{a}{b}}{\frac{c}{d}})", r"\sum_i x_i^2 \quad y"],
)
def test_the_quick_test_of_a_formulas_width_agrees_with_its_layout(source):
    node = parse_tex(source)
    assert fits(node, width(node))
    assert not fits(node, width(node) - 0.001)
