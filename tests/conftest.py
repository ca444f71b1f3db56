"""Fixtures that several test files share."""

import gc

import pytest
from click.testing import CliRunner

from tracer.authoring import registry
from tracer.cli import main


def pytest_collection_finish():
    """As in the command, the collector needn't keep looking through what was imported."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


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
