"""A picture in a teacher's own template reaches every format."""

import io
import re
from base64 import b64decode
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from tracer.core.resources import TEMPLATES

RED = (200, 0, 0)


@pytest.fixture
def explain(cli):
    Path("mine").mkdir()
    Image.new("RGB", (40, 20), RED).save("mine/our logo.png")

    def run(added, output):
        page = (TEMPLATES / "page.html.jinja").read_text(encoding="utf-8").replace("</main>", f"{added}</main>")
        Path("mine/page.html.jinja").write_text(page, encoding="utf-8")
        return cli("explain", "boundary", "--templates", "mine", "-o", output)

    return run


@pytest.mark.parametrize("output", ["a.md", "a.html"])
def test_the_file_holds_the_picture(explain, output):
    explain('<img src="our%20logo.png" height=60>', output)
    text = Path(output).read_text(encoding="utf-8")
    [held] = re.findall(r"data:image/png;base64,([\w+/=]+)", text)
    assert Image.open(io.BytesIO(b64decode(held))).getpixel((0, 0)) == RED
    assert ("{width=120px}" if output == "a.md" else 'height="60"') in text


def test_a_pdf_holds_it_though_it_has_no_words(explain):
    assert explain('<img src="our logo.png" width="120">', "a.pdf").exit_code == 0
    [held] = PdfReader("a.pdf").pages[-1].images
    assert held.image.convert("RGB").getpixel((0, 0)) == RED


def test_latex_holds_it_at_its_size(explain):
    explain('<figure><img src="our logo.png" style="max-width: 100%; width: 1in"></figure>', "a.tex")
    text = Path("a.tex").read_text(encoding="utf-8")
    [name] = re.findall(r"\\includegraphics\[width=72bp\]\{(.*?)\}", text)
    assert rf"\begin{{filecontents*}}{{{name}}}" in text


@pytest.mark.parametrize(
    ("added", "output", "words"),
    [
        ('<img src="gone.png">', "a.pdf", "gone.png"),
        ('<img src="gone.png">', "a.md", "gone.png"),
        ("<svg/>", "a.tex", "<img>"),
    ],
)
def test_what_would_be_left_out_is_refused(explain, added, output, words):
    done = explain(added, output)
    assert (done.exit_code, words in done.stderr, Path(output).exists()) == (2, True, False)
