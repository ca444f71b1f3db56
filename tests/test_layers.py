"""Imports point down the layers only, and nothing outside `methods/` knows a method."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tracer
from tracer.authoring import registry

PACKAGE = Path(tracer.__file__).parent
LAYERS = [
    {"__main__", "__init__"},
    {"cli"},
    {"web"},
    {"api"},
    {"exam"},
    {"marking"},
    {"methods"},
    {"render"},
    {"problem"},
    {"authoring", "kinds"},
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


def test_of_a_method_only_its_views_and_figures_know_the_page():
    for path in (PACKAGE / "methods").rglob("*.py"):
        names = list(imported_by(path))
        if not path.stem.endswith(("view", "figures")):
            assert not any(name[:2] in (["tracer", "render"], ["tracer", "problem"]) for name in names), path
            assert not any(part.endswith(("view", "figures")) for name in names for part in name), path


def test_only_the_registry_imports_a_method():
    for path in PACKAGE.rglob("*.py"):
        room = path.relative_to(PACKAGE).with_suffix("").parts[:2]
        allowed = {room[1], "shared"} if room[0] == "methods" else set()
        reached = {name[2] for name in imported_by(path) if name[:2] == ["tracer", "methods"]}
        assert reached <= allowed, path


def particular_words():
    for method in registry.methods().values():
        yield method.name
        yield from (note.code for note in method.notes)
        yield from (mistake.code for mistake in ([] if callable(method.mistakes) else method.mistakes))
        for value in method.listed_values:
            yield value.name
            yield from value.places.keys() - {"row", "query"}


# Words that some method has too, and that mean something else in these layers.
HOMONYMS = {
    "core": "step norm root mean sign value column round class",
    "kinds": "value class choice",
    "authoring": "step norm root mean sign",
    "problem": "value feature column mean deviation normal class error height",
    "render": "step norm root mean sign value column centre start metrics normal centroid edge score mistakes class b "
    "C lambda split rule height",
    "marking": "step norm root mean sign deviation score mistake mistakes class centre errors joined",
    "exam": "gap border score mistakes class choice weights rules",
    "api": "value trace",
    "web": "rules normal score mistakes class error start",
}


def strings_in(path):
    """Every string in the code but its documentation."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    documentation = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in documentation)
    return {node.value for node in constants if isinstance(node.value, str)}


def named_in(strings):
    """A word counts where it is a whole string, or a whole part of a dotted id. A method's name counts anywhere."""
    words = set(particular_words())
    ids = [text for text in strings if " " not in text and "://" not in text]
    parts = {re.sub(r"(?<=[a-z])[A-Z0-9]+$", "", part) for text in ids for part in text.split(".")}
    names = {
        name for name in registry.methods() if any(re.search(rf"(?<![\w-]){name}(?![\w-])", text) for text in strings)
    }
    return (words & (strings | parts)) | names


@pytest.mark.parametrize("layer", HOMONYMS)
def test_a_layer_names_no_method_and_none_of_its_ids(layer):
    history = PACKAGE / "problem" / "older_formats.py"  # what was released stays so, whatever a method becomes
    for path in set((PACKAGE / layer).rglob("*.py")) - {history}:
        assert named_in(strings_in(path)) <= set(HOMONYMS[layer].split()), path


def test_that_search_would_find_them():
    strings = {"epoch1.w", ".neighbors", "not-converged", "Use --method knn.", "weight of a question"}
    assert named_in(strings) == {"epoch", "w", "neighbors", "not-converged", "knn"}


def test_the_references_are_for_tests_only():
    used = {name[0] for path in PACKAGE.rglob("*.py") for name in imported_by(path)}
    assert not used & {"sklearn", "scipy", "pandas"}


def test_a_page_in_fractions_imports_nothing_that_it_does_not_need(folder):
    script = (
        "import sys, tracer.cli; tracer.cli.main(['explain', 'centroid', '-o', 'a.html'], standalone_mode=False);"
        "print(sorted({'weasyprint', 'sympy', 'numpy', 'tracer.marking', 'tracer.exam'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.endswith("[]\n")


def test_the_python_interface_is_whole_from_a_bare_import():
    script = "import tracer; print(tracer.authoring.Options.__name__, 'run' in dir(tracer), hasattr(tracer, 'walk'))"
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "Options True False\n"
    )
