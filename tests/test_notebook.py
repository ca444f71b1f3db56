"""A trace and a check result display themselves in a real notebook."""

from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import nbformat
from nbclient import NotebookClient

CELLS = ['import tracer\ntrace = tracer.load("centroid")\ntrace', 'tracer.check(trace, {"b": "-9/2"})']


def elements_of(html):
    found, parser = {}, HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.update({tag: dict(attributes)})
    parser.feed(html)
    return found


def test_a_trace_and_a_result_display_in_frames_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in CELLS])
    with ThreadPoolExecutor() as pool:  # the browser tests may have left Playwright's event loop running on this thread
        pool.submit(NotebookClient(notebook, timeout=120, kernel_name="python3").execute).result()

    trace, result = (elements_of(cell.outputs[-1].data["text/html"]) for cell in notebook.cells)
    assert set(trace) == set(result) == {"div", "iframe"}  # no style or script reaches the notebook
    assert "Join the centroids" in trace["iframe"]["srcdoc"]
    assert "<td>correct</td>" in result["iframe"]["srcdoc"]
    assert "<script" not in result["iframe"]["srcdoc"]
