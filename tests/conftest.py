"""Fixtures that several test files share."""

import pytest
from click.testing import CliRunner

from tracer.authoring import registry
from tracer.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder):
    """Runs the command in `folder`. What would reach a user as a traceback is raised."""
    return lambda *arguments: CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture(autouse=True)
def only_built_in_methods(monkeypatch):
    """A method that one test loads is gone by the next."""
    monkeypatch.setattr(registry, "_methods", dict(registry.methods()))
