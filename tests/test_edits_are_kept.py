"""An output that somebody has edited is never overwritten, and an untouched one always is."""

import json
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.annotations import Text

from tracer.core.errors import InputError
from tracer.web.site.folder import with_listing, write_site


def refused(done, path, content):
    return done.exit_code == 2 and "--force" in done.stderr and Path(path).read_bytes() == content


def edit(path, old, new):
    content = Path(path).read_bytes()
    assert old in content
    Path(path).write_bytes(edited := content.replace(old, new, 1))
    return edited


@pytest.mark.parametrize(
    ("command", "name"),
    [("explain", "a.md"), ("explain", "a.tex"), ("explain", "a.html"), ("worksheet", "a.txt")],
)
def test_an_edited_document_goes_only_by_force(cli, command, name):
    def run(title, *more):
        Path("p.toml").write_text(f'title = "{title}"\nmethod = "boundary"\noptions.w = [3, 4]', encoding="utf-8")
        return cli(command, "p.toml", "-o", name, *more)

    run("First")
    Path(name).write_bytes(Path(name).read_bytes().replace(b"\n", b"\r\n"))  # as Git does on Windows
    assert run("Second").exit_code == 0
    edited = edit(name, b"Second", b"My own")
    assert refused(run("Third"), name, edited)
    run("Third", "--force")
    assert b"Third" in Path(name).read_bytes()


@pytest.mark.parametrize("ending", ["My own last words\n", None])
def test_an_edit_at_the_very_end_counts(cli, ending):
    cli("explain", "centroid", "-o", "a.md")
    lines = Path("a.md").read_text(encoding="utf-8").splitlines(keepends=True)
    Path("a.md").write_bytes(edited := "".join([*lines, ending] if ending else ["Mine\n", *lines[:-1]]).encode())
    cli("explain", "centroid", "-o", "a.md")
    assert Path("a.md" if ending else "a-earlier.md").read_bytes() == edited  # the second has lost its checksum


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
def test_a_document_of_an_earlier_release_is_replaced_and_a_copy_kept(cli, name):
    cli("explain", "centroid", "-o", name)
    lines = Path(name).read_bytes().splitlines(keepends=True)
    unsigned = b"".join(line for line in lines if b"Written by tracer:" not in line and b"Checksum" not in line)
    for copy in ("a-earlier", "a-earlier-2"):
        Path(name).write_bytes(unsigned)
        done, kept = cli("explain", "knn", "-o", name), Path(name).with_stem(copy)
        assert (done.exit_code, kept.name in done.stderr, kept.read_bytes()) == (0, True, unsigned)
    assert (cli("explain", "centroid", "-o", name).exit_code, len([*Path().iterdir()])) == (0, 3)


@pytest.mark.parametrize("system", [[], ["--for", "canvas"], ["--for", "moodle"]])
def test_a_gradebook_that_was_changed_by_hand_is_kept(cli, system):
    def mark(b):
        Path("class.csv").write_text(f"student,id,b\nRobin,71,{b}\n", encoding="utf-8")
        return cli("check", "centroid", "class.csv", "-o", "marks.csv", *system)

    mark("ok")
    first = Path("marks.csv").read_bytes()
    assert (mark("wrong").exit_code, Path("marks.csv").read_bytes() != first) == (1, True)
    assert not Path("marks-earlier.csv").exists()
    edited = edit("marks.csv", b",0", b",0.5")
    assert "marks-earlier.csv" in mark("ok").stderr
    assert (Path("marks.csv").read_bytes(), Path("marks-earlier.csv").read_bytes()) == (first, edited)


def test_a_gradebook_is_written_again_where_no_checksum_can_be_kept(cli, folder, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / "class.csv"))
    for answer, status in (("ok", 0), ("wrong", 1)):
        Path("class.csv").write_text(f"student,b\nRobin,{answer}\n", encoding="utf-8")
        assert cli("check", "centroid", "class.csv", "-o", "marks.csv").exit_code == status


def test_a_pdf_with_comments_is_kept(cli):
    cli("worksheet", "bayes-rule", "-o", "a.pdf")
    writer = PdfWriter("a.pdf", incremental=True)
    writer.add_annotation(0, Text(rect=(50, 50, 90, 90), text="See me."))
    writer.write("a.pdf")
    edited = Path("a.pdf").read_bytes()
    assert refused(cli("worksheet", "bayes-rule", "-o", "a.pdf"), "a.pdf", edited)


def test_a_matched_problem_is_replaced_until_it_is_edited(cli):
    def match(score):
        Path("printed.txt").write_text(f"query1.row1.distance = {score}", encoding="utf-8")
        return cli("match", "p.toml", "printed.txt", "-o", "book.toml")

    Path("p.toml").write_text('method = "knn"\nqueries = [[0, 0]]\ndata.rows = [[3, 4, "A"]]', encoding="utf-8")
    assert [match(7).exit_code, match(4).exit_code] == [0, 0]
    edited = edit("book.toml", b'"chebyshev"', b'"chebyshev"  # page 12')
    assert refused(match(7), "book.toml", edited)


@pytest.mark.parametrize("name", ["v001/paper.md", "v001/q1.toml", "moodle.xml"])
def test_an_exam_keeps_an_edited_file_and_stops_where_it_would_be_stale(cli, name):
    def make(*more):
        return cli("exam", "exam.toml", "-o", "out", "--formats", "md,moodle", "--jobs", 1, *more)

    Path("exam.toml").write_text('[[questions]]\nproblem = "centroid"\nask = ["b"]', encoding="utf-8")
    make()
    edited = edit(path := Path("out", name), b"\n", b"\n\n\t\n")
    again = make()
    assert (again.exit_code, name in again.stderr.replace("\\", "/"), path.read_bytes()) == (0, True, edited)
    assert refused(make("--versions", 2), path, edited)
    assert len(json.loads(Path("out/manifest.json").read_bytes())["versions"]) == 1


def test_a_site_keeps_an_edited_page(tmp_path):
    write_site(with_listing({"index.html": b"one", "old.html": b"old", "mine.html": b"old"}), tmp_path, False)
    (tmp_path / "mine.html").write_bytes(b"mine")
    write_site(with_listing({"index.html": b"two"}), tmp_path, False)
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.html")} == {
        "index.html": b"two",
        "mine.html": b"mine",
    }
    (tmp_path / "index.html").write_bytes(b"two, and a logo")
    with pytest.raises(InputError, match="edited"):
        write_site(with_listing({"index.html": b"three"}), tmp_path, False)
