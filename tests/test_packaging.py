"""The wheel carries all that a handout needs."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, encoding="utf-8", **options)


def test_the_wheel_makes_a_pdf_outside_the_checkout(tmp_path):
    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = "import tracer; tracer.load('centroid').save('out.pdf'); print(tracer.core.resources.TEMPLATES)"
    done = python("-c", script, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")})
    assert Path(done.stdout.strip()).is_relative_to(tmp_path.resolve())
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, and so on Debian 12, Python matches (…)++ wrongly. (?>(…)+) means the same."""
    sources = (ROOT / "tracer").rglob("*.py")
    assert not [path.name for path in sources if re.search(r"(?<!\\)\)[*+?]\+", path.read_text(encoding="utf-8"))]
