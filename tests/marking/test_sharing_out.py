"""A class is marked alike by one process and by several."""

import multiprocessing
import os
import pickle
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tracer.api.setting import open_setting
from tracer.core.errors import InputWarning
from tracer.marking.classes import file_marking
from tracer.marking.judging import Policy
from tracer.problem import workers
from tracer.problem.reading import note

EXAM = """
format = 2
[[questions]]
problem = "centroid"
parts = [{ ask = "centroid.pos", points = 1 }, { ask = "w", points = 1 }]
[[questions]]
problem = "knn"
parts = [{ ask = "query1.row1.distance", points = 1 }]
"""
CLASS = """student,q1a,q1b,q2a
A,ok,ok,ok
B,"(8, 21)","(2, 53/3)",ok
C,"(8, 21)","(2, 53/3)",99
D,wrong,"(1, 1)",99
"""


@pytest.fixture
def check(cli, folder):
    Path("exam.toml").write_text(EXAM, encoding="utf-8")
    Path("class.csv").write_text(CLASS, encoding="utf-8")
    assert cli("exam", "exam.toml", "-o", "exam", "--formats", "md").exit_code == 0
    return lambda *options: cli("check", "exam/manifest.json", "class.csv", *options)


@pytest.fixture
def spawning_at_once(monkeypatch):
    monkeypatch.setattr(workers, "WORTH_SHARING", 0)
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("spawn", force=True)
    yield
    multiprocessing.set_start_method(before, force=True)


def noting_process(item):
    note(f"item {item}")
    return item, os.getpid()


def test_other_processes_keep_the_order_and_pass_their_notes_on(spawning_at_once):
    with pytest.warns(InputWarning) as notes:
        items, processes = zip(*workers.shared_out(noting_process, range(5), 2))
    assert items == (0, 1, 2, 3, 4) and processes[-1] != os.getpid()
    assert [str(each.message) for each in notes] == [f"item {item}" for item in items]


def test_a_short_job_starts_no_process():
    assert set(workers.shared_out(lambda _: os.getpid(), range(50), 2)) == {os.getpid()}


def test_new_processes_give_the_same_marks_and_feedback(check, spawning_at_once):
    check("-o", "one.json", "-o", "one.html", "--jobs", "1")
    check("-o", "two.json", "-o", "two.html", "-o", "two.zip", "--jobs", "2")
    for ending in ("json", "html"):
        assert Path(f"one.{ending}").read_bytes() == Path(f"two.{ending}").read_bytes()
    with ZipFile("two.zip") as archive:
        assert archive.namelist() == ["A.pdf", "B.pdf", "C.pdf", "D.pdf"]


def test_equal_answers_to_a_question_are_judged_once(check, monkeypatch):
    judged, judge = [], file_marking.judge_together
    monkeypatch.setattr(file_marking, "judge_together", lambda *given: judged.append(given) or judge(*given))
    monkeypatch.delattr("tracer.marking.classes.scoring.judge_together")
    papers = file_marking.mark_file(
        open_setting(Path("exam/manifest.json")), Path("class.csv"), Policy(), lambda *_: None
    )
    assert [paper.points for paper in papers] == [3, 2, 1, 0] and len(judged) == 3 + 2
    assert pickle.loads(pickle.dumps(papers[1])).lines[0].question.key is papers[1].lines[0].question.key


def test_a_script_without_a_main_guard_runs_once(check):
    Path("script.py").write_text(
        "import multiprocessing, tracer, tracer.problem.workers\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "tracer.problem.workers.WORTH_SHARING = 0\n"
        "print(tracer.check_class('exam/manifest.json', 'class.csv').mean)\n"
    )
    printed = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True).stdout
    assert float(printed) == pytest.approx(0.5)


def test_marking_loads_nothing_that_a_browser_lacks():
    script = "import sys; sys.modules['multiprocessing'] = None; import tracer.api.classes"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
