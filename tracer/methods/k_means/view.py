"""What a k-means page shows: which rounds are written out, what the tables hold, and the figures."""

import math
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from tracer.core.expr import Named
from tracer.methods.k_means import BY_HAND, FIRST_FEW, CentresPlaced, ClustersCompared, RoundEnded
from tracer.methods.k_means.options import is_free
from tracer.render.figures.sketch import Size
from tracer.render.page.view import Page, Plot, Point, Solid

MOST_WRITTEN = {"brief": 4, "normal": 5, "full": 24}  # rounds, in a run that is written out whole


class View:
    def __init__(self, page: Page) -> None:
        self._page, options, rows = page, page.options, page.rows
        [self.start] = page.events(CentresPlaced)
        self.k = len(self.start.centres)
        self.is_free = is_free(page.data, options)
        self.is_euclidean = options.metric.endswith("euclidean")
        self.has_round_limit = "max_rounds" in options.model_fields_set or "not-converged" in page.noted
        self.compared = page.event(ClustersCompared)

        self.rounds = page.events(RoundEnded)
        is_short = len(self.rounds) <= MOST_WRITTEN[page.look.detail] and len(rows) <= 30
        last_measured = len(rows) if len(rows) <= BY_HAND else FIRST_FEW
        wanted = self.rounds if is_short else self.rounds[: page.detail.worked]
        self.written = [e for e in wanted if "distances" in page.at(e, row=last_measured)]
        self.is_all_written = len(self.written) == len(self.rounds)
        self.shows_outcome = not page.brief and bool(
            not self.is_all_written or page.queries or (page.width == 3 and page.look.detail == "full")
        )

        # A row that stands at a centre makes a poor example.
        self.first_measured = next((row for row in rows[:FIRST_FEW] if row.x not in self.start.centres), rows[0])
        self.first_squared = next((row for row in rows if row.x not in page.v["centres"]), rows[0])
        self.tabled = rows if len(rows) <= min(page.detail.table_rows, BY_HAND) else rows[:FIRST_FEW]
        self.is_table_small = self.k <= 3 and len(self.tabled) <= 16
        self.tabled_centres = self.symbols(page.v["centres"]) if self.k * page.width <= 6 else []
        self.shows_numbers = page.width <= 8

        self._power = {"manhattan": 1, "chebyshev": math.inf}.get(options.metric, 2)
        self.draws_rounds = page.look.figures and page.medium != "text" and page.scenes.drawable()
        self.has_scenes = self.draws_rounds and page.stepped and len(rows) <= BY_HAND

    def symbols(self, centres: Named) -> list[Markup]:
        return [self._page.pen.value(self._page.pen.symbol(centre)) for centre in centres]

    @property
    def worked_distances(self) -> list[Named]:
        distances = self._page.at(round=1, row=self.first_measured.number)["distances"]
        return list(distances)[: self._page.detail.worked]

    def needs_whole_list(self, members: Sequence[int]) -> bool:
        """A long list is usually cut short, but a first partition must be whole wherever the rows are."""
        return len(members) > 16 and len(self._page.rows) <= self._page.detail.table_rows

    def can_add_up(self, members: Sequence[int]) -> bool:
        """Whether the sum in a cluster's mean is short enough to write out."""
        return self._page.width <= 2 or len(members) * self._page.width <= 24

    def distance_line(self, e: RoundEnded, row: Point) -> list[Any]:
        distances = self._page.at(e, row=row.number)["distances"]
        if self._page.options.metric == "euclidean" and self._page.look.numbers != "fractions":
            distances = map(self._page.pen.decimal, distances)  # roots are hard to compare at sight
        cluster = next(j for j, members in enumerate(e.members, start=1) if row.number in members)
        return [row.number, *distances, cluster]

    def round_line(self, e: RoundEnded) -> list[Any]:
        changes = len(e.switched) if e.at["round"] > 1 or self.start.members else ""
        return [e.at["round"], changes, *(e.after if self.tabled_centres else ()), e.sse]

    def round_plot(self, e: RoundEnded, builds: bool = False) -> Plot:
        """The old centres' regions, and where the centres go. If it `builds`, a row is a dot until it is measured."""
        page, plot = self._page, self._plane("normal" if builds else "medium")
        for centre in self.start.centres:
            plot.include(centre)
        plot.regions(page.scenes.nearest(e.before, self._power))
        for cluster, members in enumerate(e.members):
            for row in members:
                x, joins = page.rows[row - 1].x, page.at(e, row=row).get("distances", e.after).id
                if builds:
                    plot.point(x, "dot", step=f"/{joins}")
                plot.point(x, cluster, row if len(page.rows) <= 20 else None, step=joins)
        for old, new in zip(e.before, e.after):
            if new != old:
                if builds:
                    plot.point(old, "centroid", step=f"/{e.after.id}")
                plot.point(old, "centroid", faded=True)
                plot.arrow(old, new, "thin", step=e.after.id)
            plot.point(new, "centroid", step=e.after.id if new != old else None)
        return plot

    def outcome(self) -> Plot | Solid | None:
        page, last = self._page, self.rounds[-1]
        if not page.scenes.drawable(most=3):
            return None
        plot = page.scenes.scatter(numbered=False) if page.width == 3 else self._plane("normal")
        if isinstance(plot, Plot) and last.is_settled:
            plot.regions(page.scenes.nearest(page.v["centres"], self._power))
        for cluster, members in enumerate(last.members):
            for row in members:
                number = row if len(page.rows) <= 30 else None
                plot.point(page.rows[row - 1].x, cluster, number, f"cluster {cluster + 1}")
        for centre in page.v["centres"]:
            plot.point(centre, "centroid", page.pen.lettered(centre))
        for query in page.queries:
            plot.point(query.x, "query", legend="query")
        return plot

    def _plane(self, size: Size) -> Plot:
        """An empty plot, with equal scales if the data's own plot has them."""
        data = self._page.scenes.scatter()
        return Plot(self._page.scenes.axes(), size=size, equal=isinstance(data, Plot) and data.is_equal)
