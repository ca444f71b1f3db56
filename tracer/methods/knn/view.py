"""What a handout on nearest neighbors shows: which queries and distances are worked, and how each vote went."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from tracer.core.expr import Expr, Named, leaf
from tracer.methods.knn import RUNNERS_UP, DistanceMeasured
from tracer.methods.knn.distances import DistancesGiven
from tracer.methods.knn.figures import Figures
from tracer.methods.knn.voting import VotesCounted
from tracer.render.page.view import Page, Point, Written, signed

COLUMNS_ACROSS = 10  # of given distances, in one table


class Query:
    """A query, with its neighbors and their vote."""

    def __init__(self, page: Page, point: Point, count: VotesCounted | None) -> None:
        self._page, self._pen, self.number, self.x = page, page.pen, point.number, point.x
        self.neighbors = page.at(point.x)["neighbors"]
        self._listed = len(self.neighbors) + RUNNERS_UP
        self.has_few_neighbors, self.has_many_neighbors = len(self.neighbors) <= 5, len(self.neighbors) > 8
        self.counts, self.winner = (count.votes, count.winner) if count else ({}, None)
        self.commonest = [label for label, size in self.counts.items() if size == max(self.counts.values())]
        first_rows = [row.number for row in page.rows[: page.detail.worked]]
        self.worked_rows = [] if page.options.distances else first_rows if self.number == 1 else [self.neighbors[0]]

    def id(self, name: str) -> str:
        return f"query{self.number}.{name}"

    def has_note(self, code: str) -> bool:
        return any(note.code == code and note.at == self.x.at for note in self._page.record.remarks)

    @cached_property
    def measured(self) -> list[int]:
        """All the rows but the query's own."""
        return self._recorded if self._page.options.distances else [row.number for row in self._page.rows]

    @cached_property
    def _recorded(self) -> list[int]:
        return [event.at["row"] for event in self._page.events(DistanceMeasured, query=self.number)]

    @cached_property
    def nearest_of_many(self) -> list[int]:
        """The rows that the table is cut down to, if there are too many."""
        if len(self.measured) <= max(self._page.detail.table_rows, 24) // 2:
            return []
        return sorted(self._recorded, key=lambda row: self._of(row, "distance").value)[: self._listed]

    def working(self, row: int) -> list[Written]:
        return [self._pen.chain(each, formula=False, between=n) for each, n in zip(self._measures(row), (2, 0))]

    def cells(self, row: int) -> list[object]:
        point, bare = self._page.rows[row - 1], partial(self._pen.chain, name=False, formula=False, numbers=False)
        return [row, point.x, signed(point.label or ""), *(bare(each, decimal=True) for each in self._measures(row))]

    @property
    def weighing(self) -> list[tuple[int, Named, Named]]:
        return [(row, self._of(row, "distance"), self._of(row, "weight")) for row in self.neighbors]

    def vote(self, label: str) -> Named:
        votes: Named = self._page.at(self.x)["votes"]
        return votes[self._page.data.classes.index(label)]

    @property
    def totals(self) -> list[Written]:
        """The working of each vote that has a neighbor in it."""
        labels = [label for label in self._page.data.classes if label in self.counts]
        names = {label: self._pen.tex(r"\text{votes}(#0)", signed(label)) for label in labels}
        return [self._pen.chain(self.vote(label), name, between=0, decimal=True) for label, name in names.items()]

    def shares(self, word: Callable[[str, int, bool], str]) -> list[str]:
        """Each class and its count, as a macro words them."""
        return [word(label, count, i == 0) for i, (label, count) in enumerate(self.counts.items())]

    def _measures(self, row: int) -> list[Named]:
        names = ["similarity", "distance"] if self._page.options.metric == "cosine" else ["distance"]
        return [self._of(row, name) for name in names]

    def _of(self, row: int, name: str) -> Named:
        return self._page.record.steps[self.id(f"row{row}.{name}")].result


class View:
    def __init__(self, page: Page) -> None:
        options, worked = page.options, page.detail.worked
        if options.regression and page.data.targets:
            page.scenes.distinguish([])
        self.chooses_k = len(options.k) > 1
        self.weight_tex = "w_i = 1/d_i^2" if options.falloff == 2 else "w_i = 1/d_i"
        self.vote_can_tie = not options.regression and (max(options.k) > 1 or options.distance_ties == "all")

        counts = {count.at["query"]: count for count in page.events(VotesCounted)}
        self.queries = queries = [Query(page, point, counts.get(point.number)) for point in page.queries]
        self.worked = queries if len(queries) == worked + 1 else queries[:worked]  # one query makes no table
        self.tabulated = queries[len(self.worked) :]
        self.answered = page.queries[:8]
        self.figures = Figures(page, last_worked=len(self.worked))

        self.given = given = page.event(DistancesGiven)
        rows = given.down[: len(page.rows)] if given and given.down is given.across else ()
        self.leaves_own_row_out = any(query.x in rows for query in page.queries)
        # A single short line would be repeated by the query's own table.
        self.restates_given = bool(options.distances) and (len(options.distances) > 1 or len(page.rows) > 12)

    def given_tables(self) -> Iterator[tuple[list[object], list[list[Expr]]]]:
        """The given distances, in strips that fit the page: the points that head each, and its lines."""
        if given := self.given:
            for start in range(0, len(given.across), COLUMNS_ACROSS):
                strip = slice(start, start + COLUMNS_ACROSS)
                lines = [[point, *map(leaf, line[strip])] for point, line in zip(given.down, given.distances.value)]
                yield ["", *given.across[strip]], lines
