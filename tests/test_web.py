"""The web page's form, guards and limits."""

import io
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import openpyxl
import pytest
from serving import served

from tracer.core.errors import InputError
from tracer.problem import example_names, read_problem
from tracer.web import jobs
from tracer.web.form import field_at, problem_of
from tracer.web.server import _listening

SECRET = "a,b,label\n31337,2,yes\n3,4,no\n"


def form(name="centroid", changes=()):
    return {**jobs.example(name)["form"], **dict(changes)}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "secret.csv").write_text(SECRET)
    (folder / "secret.toml").write_text('method = "centroid"\n[data]\nfile = "secret.csv"\n')
    return folder


@pytest.fixture(scope="module")
def port(home):
    with served(home, edit_seconds=4, request_bytes=100_000) as port:
        yield port


@pytest.fixture
def send(port):
    def send(route, body=b"", method="POST", **headers):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        body = body if isinstance(body, bytes) else json.dumps(body)
        connection.request(method, route, body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        content = response.read()
        connection.close()
        return response.status, json.loads(content) if "json" in response.headers["Content-Type"] else content

    return send


@pytest.mark.parametrize("name", example_names())
def test_an_example_is_the_same_problem_in_the_form(name):
    given, typed = read_problem(name), problem_of(form(name))
    assert (typed.options, typed.spec.display, repr(typed.data)) == (
        given.options,
        given.spec.display,
        repr(given.data),
    )


@pytest.mark.parametrize(
    ("example", "field", "text"),
    [
        ("knn", "options.k", "0"),
        ("knn", "options.k", "99"),
        ("knn", "options.metric", "nearby"),
        ("centroid", "data.rows", "a, b, c\n1, 2, Yes\n3, No"),
        ("centroid", "data.rows", "a, b, c\n1, 2, Yes\n3, x, No"),
        ("centroid", "data.positive", "Maybe"),
        ("centroid", "data.map", "x1 +"),
        ("centroid", "queries", "1, 2, 3"),
        ("centroid", "display.decimals", "many"),
        ("network", "options.layers.2.w", "1, x"),
    ],
)
def test_an_error_names_its_field(example, field, text):
    with pytest.raises(InputError) as raised:
        jobs.walkthrough(form(example, {field: text}))
    assert f"{field_at(raised.value)}.".startswith(f"{field}.")


def test_it_listens_on_loopback_only():
    with _listening(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_is_one_message(cli, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "is in use" in result.output and result.output.count("\n") == 1


def test_other_hosts_and_origins_are_refused(send, port):
    for host in ("other.example", f"other.example:{port}", f"127.0.0.1.other.example:{port}", "127.0.0.1:1"):
        assert send("/", method="GET", Host=host)[0] == 403
        assert send("/static/main.js", method="GET", Host=host)[0] == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"https://127.0.0.1:{port}"):
        assert send("/example?name=knn", Origin=origin)[0] == 403
    assert send("/example?name=knn", Host=f"localhost:{port}", Origin=f"http://localhost:{port}")[0] == 200


def test_no_named_path_is_read(send, home):
    for name in ("secret", "secret.toml", home / "secret", "../examples/knn"):
        assert "no example" in send(f"/example?name={name}")[1]["error"]["fault"]
        exam = {"formats": ["html"], "questions": [{"problem": str(name)}]}
        assert "not a problem that can be used" in send("/exam", exam)[1]["error"]["fault"]
    for name in ("secret.csv", home / "secret.csv"):
        naming = f"method = 'centroid'\n[data]\nfile = '{name}'".encode()
        assert "can't be named" in send("/upload?name=a.toml", naming)[1]["error"]["fault"]
        assert "empty" in send(f"/upload?name={name}")[1]["error"]["fault"]
        assert "error" in send("/walkthrough", {"form": {"method": "centroid", "data.file": str(name)}})[1]
    assert send("/static/../page.html.jinja", method="GET")[0] == 404
    assert (home / "secret.csv").read_text() == SECRET


def test_a_workbook_becomes_cells(send):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["size, in m", "age", "kind"], [1.5, 2, "a"], [3, 4, "b"]):
        book.active.append(row)
    book.save(content)
    cells = send("/upload?name=Data.XLSX", content.getvalue())[1]["changes"]
    assert problem_of({"method": "knn", **cells}).data.features == ("size, in m", "age")


def test_large_and_malformed_requests_are_refused(send):
    assert send("/upload?name=a.csv", b"1" * 100_001)[0] == 413
    assert send("/walkthrough", {"form": {"title": "a" * 100_000}})[0] == 413
    assert send("/walkthrough", b"{")[0] == send("/walkthrough", b"[" * 90_000)[0] == 400
    assert send("/download/other.pdf", {"form": form()})[0] == 404
    for body in ([], {}, {"form": {"method": 3}}, {"form": {}}):
        assert "error" in send("/walkthrough", body)[1]


def test_twenty_at_once_are_answered_though_one_is_too_heavy(send):
    heavy = form("car-network", {"options.epochs": "10000", "options.layers.1.w": "", "options.layers.1.b": ""})
    heavy |= {"options.layers.1.links": "", "options.layers.1.units": "50"}
    heavy |= {"options.layers.2.w": "", "options.layers.2.b": "", "options.layers.2.units": "1"}
    forms = [heavy, *(form(changes={"title": f"Request {count}."}) for count in range(19))]
    with ThreadPoolExecutor(20) as pool:
        stopped, *others = pool.map(lambda sent: send("/walkthrough", {"form": sent})[1], forms)
    assert "more than 4 seconds" in stopped["error"]["fault"]
    assert all(f"Request {count}." in reply["html"] for count, reply in enumerate(others))
    assert "html" in send("/walkthrough", {"form": form()})[1]


def test_an_upload_in_a_named_encoding_under_any_ending(send):
    cells = send("/upload?name=a.dat&encoding=cp1251", "ширина вид\n1 да\n2 нет\n".encode("cp1251"))[1]["changes"]
    assert problem_of({"method": "knn", **cells}).data.labels == ("да", "нет")


@pytest.mark.parametrize("features", [["class", "age"], ["0", "1"]])
def test_a_problems_columns_keep_their_parts_in_the_form(features):
    text = f'method = "knn"\n[data]\nfeatures = {features}\nlabel = "kind"\nrows = [[1, 5, "a"], [3, 7, "b"]]'
    data = problem_of(jobs.upload("a.toml", text.encode())["form"]).data
    assert (list(data.features), data.labels) == (features, ("a", "b"))
