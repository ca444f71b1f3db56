"""No run destroys what a user typed, or leaves keys or processes behind."""

import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import tracer
from tracer.core.overwriting import check_replaceable
from tracer.exam.folder import drafting
from tracer.exam.schema.manifest import Manifest

TABLE = "x,y,standing\n4,2,No\n5,9,Yes\n"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses modes, links, limits or /dev/full")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


@pytest.fixture
def exam(cli):
    write("exam.toml", '[[questions]]\nproblem = "centroid"\nask = ["b"]')
    return lambda *more: cli("exam", "exam.toml", "-o", "out", "--formats", "moodle", "--jobs", 1, *more)


@pytest.mark.parametrize(
    "command",
    [
        "check p.toml a.txt -o data.csv",
        "check p.toml a.txt -o ./sub/../data.csv",
        "explain t.json -o t.json",
        "explain data.md --method centroid -o data.md",
        "worksheet q.toml --force -o data.txt",
    ],
)
def test_no_output_replaces_an_input(command, cli, folder):
    (folder / "sub").mkdir()
    for name in ("data.csv", "data.md", "data.txt"):
        write(name, TABLE)
    write("p.toml", 'method = "centroid"\ndata.file = "data.csv"')
    write("q.toml", 'method = "centroid"\ndata.file = "data.txt"')
    write("a.txt", "b = 1")
    tracer.load("centroid").save("t.json")
    target = Path(command.split()[-1])
    before, done = target.read_bytes(), cli(*command.split())
    assert (done.exit_code, "one of the inputs" in done.stderr, target.read_bytes()) == (2, True, before)


def test_python_keeps_a_data_file_but_may_save_a_trace_again(folder):
    write("data.csv", TABLE)
    trace = tracer.load(write("p.toml", 'method = "centroid"\ndata.file = "data.csv"'))
    with pytest.raises(tracer.InputError, match="one of the inputs"):
        tracer.check(trace, {"b": 1}).save("data.csv")
    trace.save("t.json")
    tracer.load("t.json").save("t.json")
    assert (Path("data.csv").read_text(), tracer.load("t.json")["b"]) == (TABLE, trace["b"])


def test_a_worksheet_replaces_only_a_blank_one(cli):
    assert [cli("worksheet", "centroid", "-o", "a.txt").exit_code for _ in range(2)] == [0, 0]
    blank = Path("a.txt").read_text(encoding="utf-8")
    write("a.txt", filled := blank.replace("\nb =", "\nb = 3"))
    assert "--force" in cli("worksheet", "centroid", "-o", "a.txt").stderr
    assert Path("a.txt").read_text(encoding="utf-8") == filled
    cli("worksheet", "centroid", "-o", "a.txt", "--force")
    assert Path("a.txt").read_text(encoding="utf-8") == blank


def test_a_gradebook_replaces_a_gradebook_but_no_other_list_of_a_class(cli):
    write("week1.csv", "student,b\nA01,-4\n")
    write("week2.csv", "student,b\nA01,-4.5\n")
    outputs = (["grades.csv"], ["grades.csv"], ["week1.csv"])
    assert [cli("check", "centroid", "week2.csv", "-o", *each).exit_code for each in outputs] == [0, 0, 2]
    assert Path("week1.csv").read_text() == "student,b\nA01,-4\n"
    assert cli("check", "centroid", "week2.csv", "-o", "week1.csv", "--force").exit_code == 0


WRITERS = {
    "explain centroid": ".html .pdf .tex .md .json",
    "worksheet centroid": ".html .pdf .tex .md .txt",
    "check centroid one.txt": ".html .pdf .tex .md .json .csv",
    "check centroid class.csv": ".html .pdf .tex .md .json .csv",
}


@pytest.mark.parametrize("ending", [".html", ".pdf", ".tex", ".md", ".json", ".csv", ".txt"])
def test_an_output_replaces_only_its_own_kind(ending, cli):
    write("one.txt", "b = -4.5")
    write("class.csv", "student,b\nA01,-4.5\n")
    write("exam.toml", '[[questions]]\nproblem = "centroid"\nask = ["b"]')
    formats = ending[1:] if ending in (".html", ".pdf", ".tex", ".md") else "moodle"
    cli("exam", "exam.toml", "-o", "out", "--formats", formats, "--jobs", 1)
    others = [
        b"My own notes",
        b"# My own notes",
        b'{"answers": []}',
        *map(Path.read_bytes, Path("out").rglob(f"*{ending}")),
    ]
    target, written = Path(f"target{ending}"), {}
    for command in (command for command, endings in WRITERS.items() if ending in endings):
        assert cli(*command.split(), "-o", target, "--force").exit_code == 0
        written[command] = target.read_bytes()

    for command, own in written.items():
        for old in [*others, *written.values()]:
            target.write_bytes(old + b"\n")
            if old is own:
                assert cli(*command.split(), "-o", target).exit_code == 0
                continue
            with pytest.raises(tracer.InputError, match="--force"):
                check_replaceable(target, own)


def test_a_manifest_goes_only_by_force(exam, cli):
    exam()
    manifest, trace = Path("out/manifest.json"), tracer.load("centroid")
    before, done = manifest.read_bytes(), cli("explain", "centroid", "-o", "a.html", "-o", manifest)
    assert (done.exit_code, "an exam's manifest" in done.stderr, Path("a.html").exists()) == (2, True, False)
    for saved in (trace, tracer.check(trace, {"b": 1})):
        with pytest.raises(tracer.InputError, match="force=True"):
            saved.save(manifest)
    assert manifest.read_bytes() == before
    trace.save(manifest, force=True)
    assert tracer.load(manifest)["b"] == trace["b"]


def test_an_exam_spares_a_strangers_file_that_has_one_of_its_names(exam):
    exam()
    own = write("out/v001/key.md", "My own key")
    assert ("--force" in exam("--formats", "md").stderr, own.read_text()) == (True, "My own key")


def test_rows_added_to_the_answers_go_only_by_force(exam):
    exam()
    answers = Path("out/answers.csv")
    key = answers.read_bytes()
    answers.write_bytes(typed := key + b"Robin,1,3\r\n")
    same, more = exam(), exam("--versions", 2)
    assert (same.exit_code, more.exit_code, answers.read_bytes()) == (0, 2, typed)
    assert "--force" in same.stderr and "--force" in more.stderr
    exam("--force")
    assert answers.read_bytes() == key


def test_a_filled_class_sheet_goes_only_by_force(exam):
    def redraft(*rows, force=False):
        manifest = Manifest.model_validate_json(Path("out/manifest.json").read_bytes())
        with drafting(Path("out"), manifest, force) as draft:
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            book.save(draft / "class.xlsx")
        return list(openpyxl.load_workbook("out/class.xlsx").active.values)

    exam()
    empty, filled = [("student", "q1a"), ("Robin", None)], [("student", "q1a"), ("Robin", "3")]
    assert redraft(*empty, force=True) == empty
    assert redraft(*empty, ("Sam", None)) == [*empty, ("Sam", None)]
    assert redraft(*filled, force=True) == filled
    with pytest.warns(tracer.InputWarning, match="--force"):
        assert redraft(*empty) == filled
    with pytest.warns(tracer.InputWarning, match="class-earlier.xlsx"):
        assert redraft(*empty, force=True) == empty
    [copy] = Path("out").glob("class-*")
    assert list(openpyxl.load_workbook(copy).active.values) == filled


def test_not_even_force_replaces_an_exams_input(exam):
    exam()
    roster = write("out/answers.csv", "student\nRobin\n")
    assert "one of the inputs" in exam("--roster", roster, "--force").stderr
    assert roster.read_text() == "student\nRobin\n"


@linux_only
def test_a_replaced_file_keeps_its_permissions(cli, exam):
    exam()
    private = [write("a.json", ""), Path("out/answers.csv"), Path("out/v001/q1.toml")]
    for path in private:
        path.chmod(0o600)
    assert (cli("explain", "centroid", "-o", "a.json").exit_code, exam("--seed", 2, "--force").exit_code) == (0, 0)
    assert [path.stat().st_mode & 0o777 for path in private] == [0o600] * 3


def test_only_the_drafts_of_ended_runs_are_cleared(exam, folder):
    ended = subprocess.Popen([sys.executable, "-c", ""])
    ended.wait()
    running = folder / f".{os.getppid()}.tracer-draft"
    for draft in (running, folder / f".{ended.pid}.tracer-draft"):
        (draft / "v001").mkdir(parents=True)
    write(f".{ended.pid}-0.tracer-draft", "")
    exam()
    assert list(folder.glob(".*")) == [running]


def test_workers_end_with_their_parent():
    script = "import multiprocessing\nfrom tracer.problem.workers import workers\nwith workers(2) as each:\n"
    script += "    [*each(abs, [1, 2])]\n    print(len(multiprocessing.active_children()), flush=True)\n    input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        assert int(parent.stdout.readline()) > 0
        parent.kill()
        assert parent.communicate(timeout=60)[0] == b""  # the pipe ends only when every worker has let go of it


@linux_only
def test_a_full_disk_is_one_message(exam, folder):
    import resource

    def run(*arguments, **options):
        command = [sys.executable, "-B", "-m", "tracer", *arguments]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)
        return done.returncode, done.stderr.count("\n"), "room on the disk" in done.stderr

    with Path("/dev/full").open("w") as full:
        assert run("examples", stdout=full) == (2, 1, True)
    arguments = ["exam", "exam.toml", "-o", "out", "--formats", "html", "--versions", "2", "--jobs", "2"]
    assert run(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))) == (2, 1, True)
    assert [path.name for path in folder.iterdir()] == ["exam.toml"]
