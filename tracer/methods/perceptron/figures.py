"""A perceptron's figures: its wiring, its boundary as it moves, and its pocket."""

from collections.abc import Iterator

from tracer.core.expr import Expr, Named, given, unknown
from tracer.methods.shared.linear.training import WeightUpdated
from tracer.render.figures.network import Layer
from tracer.render.page.view import Network, Page, Plot, Solid


class Figures:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.updates = page.events(WeightUpdated)
        self.drawn_updates = self.updates if len(self.updates) <= 6 else self.updates[:5]

    def diagram(self) -> tuple[Network, Plot]:
        lettered, width = self._page.pen.lettered, self._page.width
        weights = [*map(lettered, unknown(width, "w"))]
        bias = lettered(given("b", 0)) if self._page.options.bias else None
        unit = Layer(["Σ"], [weights], [bias], activation="step", outputs=["class"])
        step = Plot(["score", "output"], equal=False, size="small")
        step.curve([(-3, -1), (0, -1), (0, 1), (3, 1)], "bold")
        return Network([*map(lettered, unknown(width))], [unit]), step

    def moving_line(self) -> Iterator[Plot | Solid]:
        page = self._page
        if not page.scenes.drawable():
            return
        for count, (before, update) in enumerate(zip([None, *self.updates], self.drawn_updates), start=1):
            panel = self._panel(page.at(update)["w"], update.b, f"after update {count}")
            if before:
                panel.line(before.w, before.b, "faint")
            if page.options.form != "batch":
                row = update.at.get("row") or page.options.visits[update.at["visit"] - 1]
                panel.ring(page.rows[row - 1].x)
            yield panel
        if self.drawn_updates != self.updates and "diverged" not in page.noted:
            yield self._panel(page.v["w"], page.v["b"], "at the end")

    def _panel(self, w: Named, b: Expr, legend: str) -> Plot | Solid:
        panel = self._page.scenes.scatter(numbered=False, queries=False, size="small")
        for update in self.drawn_updates:  # so that all the panels have one range
            panel.include_line(update.w, update.b)
        panel.side(w, b)
        panel.line(w, b, legend=legend, step=w.id)
        return panel

    def pocket(self) -> Plot | None:
        v = self._page.v
        if plot := self._page.scenes.plane() if v["pocket.w"] else None:
            plot.side(v["pocket.w"], v["pocket.b"])
            plot.line(v["pocket.w"], v["pocket.b"], legend="pocket")
            plot.line(v["w"], v["b"], "dashed", legend="last")
        return plot
