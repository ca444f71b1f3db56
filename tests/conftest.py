"""Fixtures that several test files share, and the choice between a quick run and a whole one."""

import gc
from collections import Counter
from zlib import crc32

import pytest
from click.testing import CliRunner

from tracer.authoring import registry
from tracer.cli import main


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the long tests too, as CI does")
    parser.addoption("--all", action="store_true", help="run the long tests and every case of each sweep")


def pytest_configure(config):
    config.addinivalue_line(
        "markers",
        "sweep(every, whole): a costly test, of whose cases only --all takes all; with `whole`, so does --long",
    )
    config.addinivalue_line("markers", "long: a simulation or another slow test, which a quick run leaves out")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each sweep starts at a case of its own, so that between them they reach more examples. `-k` thins nothing."""
    if config.getoption("all") or config.getoption("keyword"):
        return
    seen, kept, left = Counter(), [], []
    for item in items:
        sweep, name = item.get_closest_marker("sweep"), item.nodeid.partition("[")[0]
        is_passed_over = sweep and (crc32(name.encode()) + seen[name]) % sweep.kwargs["every"]
        is_named = any(argument.endswith(f"::{item.name}") for argument in config.args)
        if config.getoption("long"):
            is_left = is_passed_over and not sweep.kwargs.get("whole") and not is_named
        else:
            is_left = (is_passed_over or item.get_closest_marker("long")) and not is_named
        (left if is_left else kept).append(item)
        seen[name] += 1
    items[:] = kept
    config.hook.pytest_deselected(items=left)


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


@pytest.fixture(autouse=True, scope="session")
def own_state(tmp_path_factory):
    """The checksums of the tests' tables stay out of the user's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(autouse=True)
def only_built_in_methods(monkeypatch):
    """A method that one test loads is gone by the next."""
    monkeypatch.setattr(registry, "_methods", dict(registry.methods()))
