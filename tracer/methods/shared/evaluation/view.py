"""How a classifier does on the rows, on the queries and on a test set."""

from collections.abc import Sequence

from tracer.authoring import Event
from tracer.core.expr import Expr, Named
from tracer.methods.shared.evaluation.assess import QueryClassified, RowClassified, TestSetScored
from tracer.render.page.view import Page, signed


class Confusion:
    """A confusion matrix. Where the classes' names wouldn't fit across the page, their numbers stand in."""

    def __init__(self, classes: Sequence[str], counts: Sequence[Sequence[object]]) -> None:
        names = list(map(signed, classes))
        is_numbered = len("   ".join(names)) > 80
        self.has_room_for_words = not is_numbered and len(names) <= 4
        self.head = list(range(1, len(names) + 1)) if is_numbered else names
        titles = [f"{n}. {name}" for n, name in enumerate(names, start=1)] if is_numbered else names
        self.lines = [[title, *line] for title, line in zip(titles, counts)]


class View:
    confusion = Confusion

    def __init__(self, page: Page) -> None:
        self._at = page.at
        data, rows = page.data, page.events(RowClassified)
        mistaken = [row for row in rows if not row.correct]
        self.wrong_rows = [row.at["row"] for row in mistaken]
        # Where a table can't hold every row, the misclassified ones are those worth seeing.
        self.lists_only_mistaken = bool(mistaken) and len(page.rows) > page.detail.table_rows
        self.listed_rows = mistaken if self.lists_only_mistaken else rows

        self.queries = page.events(QueryClassified)
        self.is_lone_number = len(data.features) == 1 and not page.scenes.has_words  # which would read as a quantity
        self.test_set = page.event(TestSetScored)
        self.rates = [page.v[name] for name in ("accuracy", "precision", "recall") if name in page.v]
        self._has_named_label = bool(page.problem.spec.data.label) and len(data.features) > 1

    def values_at(self, point: Event | Named, *names: str) -> list[Expr]:
        return [self._at(point)[name] for name in names]

    def answers_the_heading(self, label: str) -> bool:
        """A bare yes or no means little without the heading of its column."""
        return self._has_named_label and label.lower() in ("yes", "no", "true", "false")

    def queries_by_class(self) -> list[tuple[str, list[int]]]:
        labels = sorted({query.predicted for query in self.queries if query.predicted})
        return [(label, [e.at["query"] for e in self.queries if e.predicted == label]) for label in labels]
