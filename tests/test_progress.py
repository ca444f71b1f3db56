"""The progress bar. Each test waits for what is drawn, and none times it."""

import sys
from queue import SimpleQueue

import pytest

from tracer.cli import progress


@pytest.fixture
def drawn(monkeypatch):
    written = SimpleQueue()
    monkeypatch.setattr(progress, "_write", written.put)
    monkeypatch.setattr(progress, "_PATIENCE", 0.001)
    return written


def test_on_a_terminal_the_bar_moves_then_fills_and_is_wiped(drawn, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.progress_bar("class.csv") as advance:
        first = drawn.get(timeout=60)
        assert first.startswith("\rclass.csv  [")
        assert first.count("#") == 3
        advance(1, 2)
        while (line := drawn.get(timeout=60)).count("#") == 3:
            pass
        assert f"[{'#' * 15}{'-' * 15}]" in line
    *_, last, wipe = [line, *(drawn.get() for _ in range(drawn.qsize()))]
    assert wipe == f"\r{' ' * len(last[1:])}\r"


def test_a_pipe_stays_clean(drawn, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: False)
    with progress.progress_bar("class.csv") as advance:
        advance(1, 2)
    assert drawn.empty()
