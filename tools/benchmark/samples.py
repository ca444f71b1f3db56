"""Tables like real ones: measurements of three decimals, words or texts, in classes that overlap."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

TEXT_LENGTH = 100  # words


@dataclass(frozen=True)
class Sample:
    rows: int
    features: int
    classes: int = 2  # with 0, the label is a measurement too
    shift: float = 0.05  # between the classes' means, in each feature's standard deviations
    words: int = 0  # if not 0, a cell is one of so many words
    are_texts: bool = False  # a cell is many of those words

    def __str__(self) -> str:
        cells = f", {'texts in ' * self.are_texts}{self.words:,} words" if self.words else ""
        labels = {0: ", a number to predict", 2: ""}.get(self.classes, f", {self.classes:,} classes")
        return f"{self.rows:,} × {self.features}{cells}{labels}{', far apart' * (self.shift > 1)}"

    def write_problem(
        self, path: Path, method: str, options: str = "", queries: int = 0, data: str = "", display: str = ""
    ) -> None:
        """`options`, `data` and `display` are the keys of inline tables."""
        random = Random(0)

        def point(shift: float) -> list[float] | list[str]:
            if self.words:
                length = TEXT_LENGTH if self.are_texts else 1
                return [" ".join(_word(random, self.words) for _ in range(length)) for _ in range(self.features)]
            return [round(random.gauss(shift, 1), 3) for _ in range(self.features)]

        names = ["no", "yes"] if self.classes == 2 else [f"class {count}" for count in range(self.classes)]

        def line(row: int) -> list[object]:
            if self.classes:
                return [*point(self.shift * (row % self.classes)), names[row % self.classes]]
            return [*(x := point(0)), round(random.gauss(self.shift * sum(map(float, x)), 1), 3)]

        lines: list[list[object]] = [[*(f"f{j}" for j in range(self.features)), "label"], *map(line, range(self.rows))]
        table = path.with_suffix(".csv")
        table.write_text("".join(",".join(map(str, cells)) + "\n" for cells in lines), encoding="utf-8")
        keys = {
            "method": f'"{method}"',
            "queries": json.dumps([point(0) for _ in range(queries)]),
            "data": f'{{ file = "{table.name}", label = "label"{data and ", "}{data} }}',
            "options": f"{{ {options} }}",
            "display": f"{{ {display} }}",
        }
        path.write_text("".join(f"{key} = {value}\n" for key, value in keys.items()), encoding="utf-8")


def _word(random: Random, words: int) -> str:
    return "w" + "".join(chr(ord("a") + int(digit)) for digit in str(random.randrange(words)))


def measurements(*sides: int, low: float = -3, high: float = 3) -> str:
    """A list, or lists of lists, of random numbers of three decimals, as a problem file has it."""
    random = Random(str(sides))

    def drawn(sides: tuple[int, ...]) -> object:
        return [drawn(sides[1:]) for _ in range(sides[0])] if sides else round(random.uniform(low, high), 3)

    return json.dumps(drawn(sides))


def symmetric(size: int, diagonal: int) -> str:
    """Distances between points if the diagonal is 0, and a covariance if it is large."""
    half = json.loads(measurements(size, size, low=1, high=2))
    return json.dumps([[half[max(i, j)][min(i, j)] if i != j else diagonal for j in range(size)] for i in range(size)])


def counts(features: int, branches: int, classes: int, each: int) -> str:
    """For each feature, `each` rows of every class, dealt at random among its branches."""
    random = Random(0)

    def feature() -> str:
        dealt = [[*range(branches), *random.choices(range(branches), k=each - branches)] for _ in range(classes)]
        return ", ".join(f"v{branch} = {[rows.count(branch) for rows in dealt]}" for branch in range(branches))

    return "{ " + ", ".join(f"f{j} = {{ {feature()} }}" for j in range(features)) + " }"


def baskets(count: int, items: int, size: int) -> str:
    random = Random(0)
    return json.dumps([[f"item{item}" for item in random.sample(range(items), size)] for _ in range(count)])
