import json

import pytest

import tracer
from tracer.problem import example_names


@pytest.fixture
def saved(folder):
    tracer.load("centroid").save("a.json")
    return json.loads((folder / "a.json").read_text(encoding="utf-8"))


def assert_loads_whole(trace, folder):
    trace.save("a.json")
    loaded = tracer.load("a.json")
    assert (dict(loaded), loaded.events, loaded.notes) == (dict(trace), trace.events, trace.notes)
    trace.save("a.html")
    loaded.save("b.html")
    assert (folder / "a.html").read_bytes() == (folder / "b.html").read_bytes()


@pytest.mark.sweep(every=4)
@pytest.mark.filterwarnings("error::tracer.InputWarning")
@pytest.mark.parametrize("example", [name for name in example_names() if not name.startswith("car-network")])
def test_examples_save_and_load_whole(example, folder):
    assert_loads_whole(tracer.load(example), folder)


def test_a_trace_needs_no_data_file(folder):
    (folder / "a.csv").write_text("größe;b;kind\n0,10;1/3;ja\n0,12345678901234567891;sqrt(2);nein\n", encoding="utf-8")
    (folder / "a.toml").write_text('method = "centroid"\n[data]\nfile = "a.csv"\npositive = "ja"')
    trace = tracer.load("a.toml")
    (folder / "a.csv").unlink()
    assert_loads_whole(trace, folder)


def test_the_format(saved):
    assert (saved["format"], saved["method"], saved["notes"]) == (3, "centroid", [])
    assert saved["values"]["centroid.pos"] == [{"exact": "8/3", "float": 8 / 3}, {"exact": "7", "float": 7.0}]
    assert saved["values"]["errors"] == 0
    assert saved["events"][0]["kind"] == "centroid_computed"
    assert saved["problem"]["data"]["rows"][0] == [4, 2, "No"]


def test_an_approximate_number_has_no_exact_form(folder):
    tracer.run("boundary", w=[1], b="sigmoid(1)").save("a.json")
    saved = json.loads((folder / "a.json").read_text(encoding="utf-8"))
    assert saved["values"]["b"] == {"exact": None, "float": pytest.approx(0.7310586)}
    assert [note["code"] for note in saved["notes"]] == ["approximate"]


def test_several_problems_share_a_file(cli):
    cli("explain", "knn", "centroid", "-o", "a.json")
    assert [trace.method for trace in tracer.load_all("a.json")] == ["knn", "centroid"]
    with pytest.raises(tracer.InputError, match="load_all"):
        tracer.load("a.json")


def test_an_edited_value_is_reported_and_worked_afresh(saved, folder):
    saved["values"]["b"] = {"exact": "1", "float": 1.0}
    (folder / "a.json").write_text(json.dumps(saved))
    with pytest.warns(tracer.InputWarning, match="stored b"):
        assert 2 * tracer.load("a.json")["b"] == -9


def test_a_trace_cannot_name_a_file(saved, folder):
    (folder / "a.csv").write_text("x,class\n1,yes\n2,no\n")
    saved["problem"]["data"] = {"file": "a.csv"}
    (folder / "a.json").write_text(json.dumps(saved))
    with pytest.raises(tracer.InputError, match="`rows`"):
        tracer.load("a.json")


@pytest.mark.parametrize("text", ["", "{", "[]", "[" * 9999, '{"format": 1}', '{"format": 3}'], ids=range(6))
def test_what_is_no_trace_is_refused(text, folder):
    (folder / "a.json").write_text(text)
    with pytest.raises(tracer.InputError, match=r"a\.json"):
        tracer.load("a.json")


def test_a_long_row_is_saved_exactly_and_compared_on_opening(tmp_path):
    X, path = [[f"{row}/3"] for row in range(120)], tmp_path / "long.json"
    tracer.run("svm", X, [-1] * 60 + [1] * 60).save(path)
    saved = json.loads(path.read_text(encoding="utf-8"))
    assert saved["values"]["gram"][119][2] == {"exact": "238/9", "float": 238 / 9}
    assert tracer.load(path)["support_vectors"] == (60, 61)

    saved["values"]["gram"][119][2] = {"exact": "1", "float": 1.0}
    path.write_text(json.dumps(saved), encoding="utf-8")
    with pytest.warns(tracer.InputWarning, match="stored gram"):
        tracer.load(path)
