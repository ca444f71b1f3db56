"""An edit in the web page, answered through HTTP, beside the whole `explain` command."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from measuring import Figure, python, timed


def post(host: str, route: str, body: object = None) -> Any:
    with closing(HTTPConnection(host)) as connection:
        connection.request("POST", route, json.dumps(body), {"Content-Type": "application/json"})
        return json.load(connection.getresponse())


def figures() -> Iterator[Figure]:
    command = [sys.executable, "-m", "tracer", "serve", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        try:
            assert server.stdout
            host = urlsplit(server.stdout.readline().split()[2]).netloc
            form, widths = post(host, "/example?name=centroid")["form"], count(5)

            def edit(route: str, wanted: str) -> None:
                """The first row moves each time, so that no answer could be a remembered one."""
                cells = form["data.rows"].replace("4, 2", f"{next(widths)}, 2")
                assert post(host, route, {"form": {**form, "data.rows": cells}})[wanted]

            explain = partial(python, "-m", "tracer", "explain", "centroid", "-o", f"{folder}/out.html")
            handout = timed(partial(edit, "/walkthrough", "html"), explain, runs=11)
            picture = timed(partial(edit, "/picture", "answer"), explain, runs=11)
        finally:
            server.terminate()
    yield Figure("An edit to six rows in the web page, against `explain centroid` to HTML", *handout, 0.1)
    yield Figure("The picture and the answer after that edit, against the same", *picture, 0.1)
