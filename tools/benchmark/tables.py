"""Every method on a wide table of three-decimal numbers, through the whole command, beside `centroid` on that table."""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from measuring import Figure, python, timed

ROWS, FEATURES, QUERIES = 500, 30, 50
OPTIONS = {
    "knn": "k = 5",
    "boundary": f"w = {[1] * FEATURES}",
    "perceptron": "",
    "least-squares": "",
    "ridge": "lambda = 1",
    "lasso": "lambda = 1",
    "lms": "rate = 0.001",
    "fisher": "",
    "logistic": "",
    "svm": "C = 1",
    "network": "layers = [{ units = 4 }, { units = 1 }]",
    "tree": "",
    "adaboost": "",
    "naive-bayes": "",
    "k-means": "start_rows = [1, 2, 3]",
    "pca": "",
}


def write_problem(path: Path, method: str) -> None:
    """Two classes that overlap."""
    random = Random(0)

    def point(shift: float) -> list[float]:
        return [round(random.gauss(shift, 1), 3) for _ in range(FEATURES)]

    rows: list[list[object]] = [[*point(0.3 * (row % 2)), ["no", "yes"][row % 2]] for row in range(ROWS)]
    lines: list[list[object]] = [[*(f"f{j}" for j in range(FEATURES)), "label"], *rows]
    path.with_name("table.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in lines), encoding="utf-8")
    queries = json.dumps([point(0) for _ in range(QUERIES if method == "knn" else 0)])
    data = '[data]\nfile = "table.csv"\nlabel = "label"'
    text = f'method = "{method}"\nqueries = {queries}\n{data}\n[options]\n{OPTIONS.get(method, "")}\n'
    path.write_text(text, encoding="utf-8")


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:

        def explain(method: str) -> partial[None]:
            write_problem(path := Path(folder, f"{method}.toml"), method)
            return partial(python, "-m", "tracer", "explain", str(path), "-o", f"{folder}/out.json")

        for method in OPTIONS:
            times = timed(explain(method), explain("centroid"), runs=1)
            yield Figure(f"`{method}` to JSON on {ROWS} × {FEATURES}, against `centroid`", *times, 6)
