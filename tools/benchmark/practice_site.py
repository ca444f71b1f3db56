"""A first visit to a site in Chromium, from a plain file server, beside the whole `explain` command."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from threading import Thread

from measuring import Figure, python, timed
from playwright.sync_api import sync_playwright

PROBLEMS = ("centroid", "svm", "naive-bayes")


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # a visit may end while its Python is still being fetched
            super().handle()


def figures() -> Iterator[Figure]:
    explain, guesses = partial(python, "-m", "tracer", "explain", "centroid"), count(2)
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server,
        sync_playwright() as playwright,
    ):
        python("-m", "tracer", "site", *PROBLEMS, "-o", folder)
        megabytes = sum(path.stat().st_size for path in Path(folder).rglob("*.*")) / 1e6
        Thread(target=server.serve_forever, daemon=True).start()
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)

        def visit(problem: str, until: str) -> None:
            """Each context starts with nothing cached."""
            for earlier in browser.contexts:
                earlier.close()
            page = browser.new_context().new_page()
            page.goto(f"http://127.0.0.1:{server.server_port}/#check/{problem}")
            page.wait_for_selector(until, timeout=120_000)

        def check() -> None:
            page = browser.contexts[0].pages[0]
            page.get_by_role("textbox", name="The full width of the margin").fill(f"{next(guesses)}.17")
            page.keyboard.press("Enter")
            page.wait_for_function("() => document.getElementById('score').textContent")

        shown = timed(partial(visit, "svm", ".blank"), explain, runs=5)
        ready = timed(partial(visit, "svm", '#loading:is([data-state="ready"], [data-state="kept"])'), explain, runs=5)
        checked = timed(check, explain)
        server.shutdown()
    yield Figure("A site of three problems, against the most that it may be", megabytes, 25, 1, "MB")
    yield Figure("A site's first question, against `explain centroid`", *shown)
    yield Figure("A site is ready to mark, against the same", *ready, 8)
    yield Figure("A later check of a wrong answer to `svm` there, against a second", checked[0], 1000, 1)
