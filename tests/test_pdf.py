"""The shortcuts on the way to a PDF change nothing in it."""

import gc
import io
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pypdf
import pytest
import weasyprint
from PIL import Image
from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.text.fonts import FontConfiguration

from tracer.api.opening import open_problem
from tracer.core.resources import TEMPLATES
from tracer.render.output.pdf import html_to_pdf, measuring
from tracer.render.output.pdf.source import Source
from tracer.render.page.handout import handout
from tracer.render.typeset import font_css, parse_tex, to_svg

LABEL = (
    '<svg class="drawing" role="img" width="90" height="20" viewBox="0 0 90 20" font-family="serif">'
    '<title>t</title><text y="12" font-size="9">{}</text></svg>'
)


def pages(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf)).pages


def alternative_texts(tag):
    if not isinstance(tag := tag.get_object(), dict):
        return []
    return [*([tag["/Alt"]] if "/Alt" in tag else []), *(text for kid in tag["/K"] for text in alternative_texts(kid))]


def pixels(pdf):
    image = subprocess.run(["pdftoppm", "-r", "80", "-singlefile"], input=pdf, capture_output=True, check=True).stdout
    return np.asarray(Image.open(io.BytesIO(image)), dtype=int)


@pytest.fixture(scope="module")
def ours_and_unaided():
    """One page with every kind of shape: tints, dashes, markers, ovals, a turned label, rules and brackets."""
    found = [handout([open_problem(Path(name))]).html("print") for name in ("centroid", "network")]
    svgs = [re.findall(r"<svg .*?</svg>", html, re.DOTALL) for html in found]
    figures = [[svg for svg in each if 'class="drawing"' in svg][-1] for each in svgs]
    formula = to_svg(parse_tex(r"\sqrt{\frac{x_1^2}{3}} + (\frac{1}{2}, \sum_i y_i)"), display=True)
    html = found[0].partition("<main>")[0] + "".join([*figures, formula, *svgs[0][1:4]])
    return html_to_pdf(html), weasyprint.HTML(string=html).write_pdf(pdf_variant="pdf/ua-1", pdf_tags=True)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")
def test_the_page_looks_as_weasyprint_draws_it_unaided(ours_and_unaided):
    ours, unaided = map(pixels, ours_and_unaided)
    assert (unaided < 128).any(axis=2).sum() > 3000
    assert (abs(ours - unaided) > 64).any(axis=2).sum() < 150  # our labels are kerned


def test_the_page_has_the_same_letters_and_alternative_texts_in_a_smaller_file(ours_and_unaided):
    ours, unaided = (pypdf.PdfReader(io.BytesIO(pdf)) for pdf in ours_and_unaided)
    letters = [sorted("".join(pdf.pages[0].extract_text().split())) for pdf in (ours, unaided)]
    texts = [alternative_texts(pdf.root_object["/StructTreeRoot"]) for pdf in (ours, unaided)]
    assert letters[0] == letters[1]
    assert texts[0] == texts[1] and len(texts[0]) == 6
    assert len(ours_and_unaided[0]) < len(ours_and_unaided[1])


def described(document):
    """Each box that can be seen, with its place and every property of its style."""
    names = [name for name in INITIAL_VALUES if not re.match("border_(block|inline)", name)]  # which are never read
    return [
        (box.element_tag, [round(n, 3) for n in box.hit_area()], [str(box.style[name]) for name in names])
        for page in document.pages
        for box in page._page_box.descendants(placeholders=True)
        if getattr(box, "text", "").strip() or box.element_tag in ("td", "th") or hasattr(box, "replacement")
    ]


def laid_out_alike(html):
    ours = described(Source(html, None).lay_out())
    assert ours == described(weasyprint.HTML(string=html).render(FontConfiguration()))
    return ours


def test_every_box_has_the_place_and_style_that_weasyprint_gives_it_unaided():
    more = f"""
        <table><tr><td>{"too wide " * 30}</td><td>to fit</td></tr></table>
        <table><tr><td colspan="2">one wide cell</td></tr><tr><td>a</td><td>b</td></tr></table>
        <table><tr><td style="width: 30%">a</td><td style="min-width: 7em">b</td></tr></table>
        <table><tr><td style="min-width: 7em; border: 3pt solid">a</td><td></td></tr></table>
        <aside><ol><li>one<ul><li><a href="#end">two</a> two <b>two</b>
        <code>three</code></li></ul></li></ol></aside><hr>"""
    style = "aside { margin-inline: 3em; border-inline-start: 2px solid; text-decoration: underline }"
    html = handout([open_problem(Path("centroid"))]).html("print")
    html = html.replace("<main>", f"<main>{more}").replace("</style>", f"{style}</style>")
    assert len(laid_out_alike(html)) > 200


@pytest.mark.parametrize(
    "body",
    [
        '<style media="print">p { margin-left: 9em }</style><p>tea</p>',
        '<p dir="rtl">tea</p>',
        "<pre><div>  tea</div></pre>",
        '<div style="display: inline">tea</div> <div style="display: inline">pot</div>',
        f'<table style="margin-left: 30em"><tr><td>{"tea " * 20}</td></tr></table>',
    ],
)
def test_so_has_every_box_of_a_plug_ins_unusual_template(body):
    assert laid_out_alike(f"<style>{font_css(embed=False)} table {{ border-collapse: collapse }}</style>{body}")


def test_weasyprint_still_takes_the_shortcuts_in_measuring(monkeypatch):
    """They hook into its private parts, and would change nothing but the speed if it stopped calling them."""
    measured, measure = [], measuring.split_first_line
    monkeypatch.setattr(measuring, "split_first_line", lambda *a, **k: measured.append(a[0]) or measure(*a, **k))
    html_to_pdf(f"<style>table {{ border-collapse: collapse }}</style><table>{'<tr><td>a pot of tea' * 9}</table>")
    assert measured == ["a pot of tea"]


def test_a_later_pdf_embeds_the_letters_that_an_earlier_one_had():
    assert [pages(html_to_pdf(LABEL.format("tea")))[0].extract_text() for _ in range(2)] == ["tea", "tea"]


def test_a_figure_that_is_html_but_not_xml_is_still_drawn():
    text = pages(html_to_pdf(LABEL.format("caf&eacute;") + LABEL.format("tea")))[0].extract_text()
    assert "".join(text.split()) == "cafétea"


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")
@pytest.mark.parametrize(
    "shape",
    [
        '<rect width="80" height="16"/>',
        '<g><path d="M0 0h80v16h-80z"/></g>',
        '<path d="M0 8h80" stroke="#000" stroke-width="12pt" stroke-dasharray="none"/>',
        '<path d="M0 8h80" style="stroke: #000; stroke-width: 16"/>',
    ],
)
def test_a_users_drawing_that_passes_for_one_of_ours_is_drawn_whole(shape):
    html = LABEL.format("").replace("</svg>", f"{shape}</svg>")
    assert (pixels(html_to_pdf(html)) < 128).all(axis=2).sum() == pytest.approx(80 * 16 * (80 / 96) ** 2, rel=0.1)


def test_formulas_are_copied_in_their_place_in_the_sentence():
    html = f"<style>{font_css(embed=False)}</style><p>so {to_svg(parse_tex('x_3^8'), display=False)} it is</p>"
    assert re.fullmatch("so𝑥(38|83)itis", "".join(pages(html_to_pdf(html))[0].extract_text().split()))


def test_a_long_word_in_a_table_of_verdicts_stays_on_the_page():
    head = handout([open_problem(Path("centroid"))]).html("print").partition("<main>")[0]
    source = Source(f'{head}<table class="verdicts"><tr><td>{"9" * 200}</td><td>unreadable</td></tr></table>', None)
    page = source.lay_out().pages[0]
    texts = [box for box in page._page_box.descendants() if hasattr(box, "text")]
    assert max(box.position_x + box.width for box in texts) < page.width
    assert "unreadable" in [box.text for box in texts]


def test_a_users_fonts_reach_no_other_document_but_a_users_other_styles_load_no_fonts_again(tmp_path):
    shutil.copy(TEMPLATES / "fonts" / "text-italic.ttf", tmp_path / "own.ttf")
    plain = f"<style>{font_css(embed=False)} p {{ font-family: Own, 'Tracer Text' }}</style><p>tea</p>"
    own = plain + "<style>@font-face { font-family: Own; src: url(own.ttf) }</style>"
    documents = [Source(html, tmp_path).lay_out() for html in (plain, own, plain)]
    assert documents[0].font_config is documents[2].font_config is not documents[1].font_config
    assert described(documents[0]) == described(documents[2]) != described(documents[1])


def test_threads_make_pdfs_side_by_side_and_leave_the_collector_as_it_was():
    before = gc.get_threshold()
    gc.set_threshold(700, 10, 10)
    try:
        with ThreadPoolExecutor(2) as pool:
            made = list(pool.map(html_to_pdf, [f"<p>page {count}</p>" for count in range(4)]))
        assert gc.get_threshold() == (700, 10, 10)
    finally:
        gc.set_threshold(*before)
    assert [pages(pdf)[0].extract_text() for pdf in made] == [f"page {count}" for count in range(4)]


@pytest.mark.long
def test_workers_leave_no_fonts_behind(tmp_path):
    (tmp_path / "exam.toml").write_text('[[questions]]\nproblem = "boundary"\n', encoding="utf-8")
    order = ["exam", tmp_path / "exam.toml", "-o", tmp_path / "out", "--versions", "2", "--jobs", "2"]
    subprocess.run([sys.executable, "-m", "tracer", *order], env={**os.environ, "TMPDIR": str(tmp_path)}, check=True)
    assert (tmp_path / "out" / "papers.pdf").exists() and not list(tmp_path.glob("weasyprint-*"))
