"""A user's templates are laid over the bundled ones."""

from pathlib import Path

import pytest

OVERRIDES = [
    ("notation.toml", "[methods.knn]\ndistance = 'D_{#row}'", "D₁ = "),
    ("methods/knn/notation.toml", "[methods.knn]\ndistance = 'D_{#row}'", "D₁ = "),
    ("notes.html.jinja", "{% macro vote_tie(at, classes, votes, winner) %}A dead heat.{% endmacro %}", "A dead heat."),
    (
        "methods/knn/notes.html.jinja",
        "{% macro vote_tie(at, classes, votes, winner) %}A dead heat.{% endmacro %}",
        "A dead heat.",
    ),
]


def write(path, text):
    Path("own", path).parent.mkdir(parents=True, exist_ok=True)
    Path("own", path).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(("path", "text", "shown"), OVERRIDES)
def test_a_file_need_hold_only_what_it_changes(cli, path, text, shown):
    write(path, text)
    assert shown in cli("explain", "knn", "--set", "k=2", "--query", "3,4", "--templates", Path("own").resolve()).output


@pytest.mark.parametrize("path", ["mistakes.toml", "methods/knn/mistakes.toml"])
def test_mistakes_can_be_reworded(cli, path):
    write(path, 'root-omitted.did = "lost a root"')
    Path("a.txt").write_text("query1.row1.distance = 25")
    assert "lost a root" in cli("check", "knn", "a.txt", "--templates", Path("own").resolve()).output


@pytest.mark.parametrize(
    "head",
    [
        "",
        '{% import "shared/parts.html.jinja" as parts with context %}',
        '{% set results = "Mine" %}',
    ],
)
def test_the_shared_macros_need_no_import_and_survive_a_namesake(cli, head):
    write(
        "methods/centroid.html.jinja",
        '{% extends "bundled/methods/centroid.html.jinja" %}' + head + "{% block question %}Go.{% endblock %}"
        '{% block steps %}{% call parts.step("Begin") %}{% endcall %}{{ flat.check_rows() }}{% endblock %}',
    )
    shown = cli("explain", "centroid", "--templates", Path("own").resolve()).output
    assert "Step 1. Begin" in shown
    assert "classified correctly" in shown
