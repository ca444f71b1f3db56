"""Imports point down the layers only."""

import ast
import subprocess
import sys
from pathlib import Path

import tracer

PACKAGE = Path(tracer.__file__).parent
LAYERS = [
    {"__main__", "__init__"},
    {"cli"},
    {"web"},
    {"api"},
    {"exam"},
    {"marking"},
    {"render"},
    {"problem"},
    {"methods"},
    {"authoring"},
    {"solvers"},
    {"core"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = path.relative_to(PACKAGE.parent).parts[: -node.level]
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)


def test_imports_point_down():
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert own in DEPTH, f"{own} has no layer"
        for package, *inner in imported_by(path):
            if package == "tracer":
                assert DEPTH.get(inner[0] if inner else "", 0) >= DEPTH[own], f"{path} imports {inner}"


def test_the_references_are_for_tests_only():
    used = {name[0] for path in PACKAGE.rglob("*.py") for name in imported_by(path)}
    assert not used & {"sklearn", "scipy", "pandas"}


def test_html_does_not_import_weasyprint(folder):
    script = "import sys, tracer.cli; tracer.load('centroid').save('a.html'); print('weasyprint' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
