"""The shortcuts on the way to a PDF change nothing in it."""

import gc
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdf
import pytest
import weasyprint

from tracer.api.opening import open_problem
from tracer.render.output.pdf import html_to_pdf
from tracer.render.page.handout import handout

LABEL = '<svg class="drawing" width="90" height="20"><title>t</title><text y="12">{}</text></svg>'


def pages(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf)).pages


def test_the_pages_are_those_that_weasyprint_draws_unaided():
    html = handout([open_problem(Path("centroid"))]).html("print")
    unaided = weasyprint.HTML(string=html).write_pdf(pdf_variant="pdf/ua-1", pdf_tags=True)
    ours, theirs = ([page.get_contents().get_data() for page in pages(pdf)] for pdf in (html_to_pdf(html), unaided))
    assert ours == theirs


def test_a_figure_that_is_html_but_not_xml_is_still_drawn():
    text = pages(html_to_pdf(LABEL.format("caf&eacute;") + LABEL.format("tea")))[0].extract_text()
    assert "".join(text.split()) == "cafétea"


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
