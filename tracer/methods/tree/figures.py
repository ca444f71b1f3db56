"""The tree, and the regions into which it cuts the data."""

from collections.abc import Callable, Sequence
from typing import cast

from markupsafe import Markup

from tracer.methods.shared import conditions_view
from tracer.methods.tree.node_view import Node
from tracer.render.figures import Plot, Tree
from tracer.render.figures.sketch import Size
from tracer.render.page.grammar import agreeing, signed
from tracer.render.page.view import Page


class Figures:
    def __init__(self, page: Page, nodes: Sequence[Node], classes: Sequence[str], path: Sequence[int]) -> None:
        self._page, self._nodes, self._classes, self.path = page, nodes, classes, path
        has_regions = bool(page.rows and nodes[1:]) and page.scenes.drawable() and not page.options.categorical
        self.has_cells = has_regions and (bool(classes) or page.width == 2)
        is_as_given = bool(page.data.targets) and not (page.data.mapping or page.data.standardise)
        self.has_staircase = has_regions and not self.has_cells and is_as_given
        self.fit_side_by_side = has_regions and page.width == 2 and page.brief and page.v["leaves"] <= 4

    def tree(self, outcome: Callable[..., Markup]) -> Tree:
        """The template words the outcome that leads down a branch."""
        drawing, feature = Tree(), self._page.view(conditions_view.View).feature
        for node in self._nodes:
            tint: int | str | None
            if not node.stop:
                title, tint = f"{feature(node.test['feature'], plain=True)}?", None
            elif self._classes:
                title, tint = signed(node.own["class"]), self._classes.index(node.own["class"])
            else:
                title, tint = self._page.pen.label(node.own["value"]), "side"
            counts = ", ".join(map(str, node.own.get("counts", ())))
            drawing.node(
                node.number,
                [title, f"({counts})" if counts else f"{node.size} {agreeing(node.size, 'row')}"],
                node.parent,
                outcome(node.conditions[-1]).striptags() if node.parent else "",
                tint=tint,
                bold=node.number in self.path,
                edge_step=f"node{node.parent}.split" if node.parent else None,
                step=node.step,
                bold_step="query1.node",
            )
        return drawing

    def cells(self, size: Size) -> Plot:
        plot = cast(Plot, self._page.scenes.scatter(size=size))
        for node in self._nodes:
            limits = [(c["feature"] - 1, c["threshold"], c["relation"] == ">") for c in node.conditions]
            if not node.stop:
                plot.cut(node.test["feature"] - 1, node.test["threshold"], limits, step=node.step)
            elif self._classes:
                plot.cell(limits, self._page.scenes.style_of(node.own["class"]), step=node.step)
        return plot

    def staircase(self) -> Plot:
        plot, xs = self._page.scenes.responses(), [row.x[0] for row in self._page.rows]
        for leaf in (node for node in self._nodes if node.stop):
            ends, height = {c["relation"]: c["threshold"] for c in leaf.conditions}, leaf.own["value"]
            plot.segment((ends.get(">", min(xs)), height), (ends.get("≤", max(xs)), height), "bold", step=height.id)
            if "≤" in ends:
                plot.cut(0, ends["≤"], step=f"node{leaf.parent}.split")
        return plot
