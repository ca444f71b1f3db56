"""Which nodes of a tree the handout works in full, its figures, and what an exam's key shows."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, cast

from markupsafe import Markup

from tracer.core.expr import Named
from tracer.methods.shared import conditions_view
from tracer.methods.tree.events import NodeReached, PathFollowed, SplitScored, TreeGrown
from tracer.methods.tree.node_view import Node
from tracer.render.figures import Tree
from tracer.render.figures.branching import Vertex
from tracer.render.figures.sketch import Size
from tracer.render.page.grammar import agreeing
from tracer.render.page.view import Page, Plot, signed

MOST_WORKED = {"brief": 3, "normal": 5, "full": 24}

KeyPart = tuple[Node, bool, list[int], bool]  # whether it is introduced, the features in its table, whether it is split


class View:
    def __init__(self, page: Page) -> None:
        self._page, options, naming = page, page.options, page.view(conditions_view.View)
        if not naming.are_named:
            page.notation.adopt("unnamed")
        if options.is_regression:
            page.scenes.distinguish([])
        [grown] = page.events(TreeGrown)
        self.classes, self.misclassified = grown.classes, grown.misclassified
        self.is_stump, self.by_ratio = options.depth_limit == 1, options.criterion == "gain-ratio"
        self.has_logs = self.by_ratio or options.criterion == "entropy"
        self.has_one_feature = len(naming.features) == 1
        tests = [scored.conditions[0] for scored in page.events(SplitScored, node=1, candidate=False)]
        self.has_words, self.has_numbers = any(c["words"] for c in tests), not all(c["words"] for c in tests)

        self.nodes = [Node(page, reached) for reached in page.events(NodeReached)]
        for node in self.nodes:
            if node.parent:
                self.nodes[node.parent - 1].children.append(node)
        self.root, self.leaves = self.nodes[0], [node for node in self.nodes if node.stop]
        inner, most = [node for node in self.nodes if not node.stop], MOST_WORKED[page.look.detail]
        self.worked, self.others = (inner, []) if len(inner) <= most + 1 else (inner[:most], inner[most:])
        self.paths = [followed.nodes for followed in page.events(PathFollowed)]
        self.bold_path = self.paths[0] if len(page.queries) == 1 else ()

        has_regions = bool(page.rows and inner) and page.scenes.drawable() and not options.categorical
        self.has_cells = has_regions and (bool(self.classes) or page.width == 2)
        is_as_given = bool(page.data.targets) and not (page.data.mapping or page.data.standardise)
        self.has_staircase = has_regions and not self.has_cells and is_as_given
        self.figures_fit_side_by_side = has_regions and page.width == 2 and page.brief and len(self.leaves) <= 4

    def given_lines(self) -> list[list[Any]]:
        return [
            [name if place == 0 else "", word, *counts]
            for name, branches in self._page.options.counts.items()
            for place, (word, counts) in enumerate(branches.items())
        ]

    def present(self, counts: Sequence[int]) -> list[tuple[int, str]]:
        return [(count, label) for count, label in zip(counts, self.classes) if count]

    def tree(self, outcome: Callable[..., Markup]) -> Tree:
        """The template words the outcome that leads down a branch."""
        drawing, feature = Tree(), self._page.view(conditions_view.View).feature
        for node in self.nodes:
            tint: int | str | None
            if not node.stop:
                title, tint = f"{feature(node.test['feature'], plain=True)}?", None
            elif self.classes:
                title, tint = signed(node.own["class"]), self.classes.index(node.own["class"])
            else:
                title, tint = self._page.pen.label(node.own["value"]), "side"
            counts = ", ".join(map(str, node.own.get("counts", ())))
            vertex = Vertex(
                str(node.number),
                [title, f"({counts})" if counts else f"{node.size} {agreeing(node.size, 'row')}"],
                outcome(node.conditions[-1]).striptags() if node.parent else "",
                tint=tint,
                is_bold=node.number in self.bold_path,
                edge_step=f"node{node.parent}.split" if node.parent else None,
                step=node.step,
                bold_step="query1.node",
            )
            drawing.add(vertex, str(node.parent))
        return drawing

    def cells(self, size: Size) -> Plot:
        plot = cast(Plot, self._page.scenes.scatter(size=size))
        for node in self.nodes:
            limits = [(c["feature"] - 1, c["threshold"], c["relation"] == ">") for c in node.conditions]
            if not node.stop:
                plot.cut(node.test["feature"] - 1, node.test["threshold"], limits, step=node.step)
            elif self.classes:
                plot.cell(limits, self._page.scenes.style_of(node.own["class"]), step=node.step)
        return plot

    def staircase(self) -> Plot:
        plot, xs = self._page.scenes.responses(), [row.x[0] for row in self._page.rows]
        for leaf in self.leaves:
            ends, height = {c["relation"]: c["threshold"] for c in leaf.conditions}, leaf.own["value"]
            plot.segment((ends.get(">", min(xs)), height), (ends.get("≤", max(xs)), height), "bold", step=height.id)
            if "≤" in ends:
                plot.cut(0, ends["≤"], step=f"node{leaf.parent}.split")
        return plot

    @staticmethod
    def asks_below_the_root(blanks: Sequence[Any]) -> bool:
        return any(blank.id.startswith("node") and not blank.id.startswith("node1.") for blank in blanks)

    def for_the_key(self, steps: Sequence[Named], asked: Collection[str], blanks: Sequence[Any]) -> Iterator[KeyPart]:
        # The table that finds a threshold has its gains too, so a part that asks for it has shown them.
        elsewhere = {blank.id for blank in blanks}.difference(asked)
        for n in dict.fromkeys(step.at["node"] for step in steps if "node" in step.at):
            node, own = self.nodes[n - 1], [step for step in steps if step.at.get("node") == n]
            wanted, ids = {step.at.get("feature") for step in own}, {step.id for step in own}
            scored = (split.feature for split in node.splits(candidate=False))
            features = [j for j in scored if j in wanted and f"node{n}.feature{j}.threshold" not in elsewhere]
            is_introduced = "node1.impurity" in ids if n == 1 else bool(features or ids.intersection(asked))
            yield node, is_introduced, features, f"node{n}.split" in ids

    @staticmethod
    def key_has_tree(steps: Sequence[Named], blanks: Sequence[Any]) -> bool:
        """A query needs it, unless the part that counts the leaves has drawn it."""
        is_followed = any("query" in step.at for step in steps) and all(blank.id != "leaves" for blank in blanks)
        return is_followed or any(step.id in ("leaves", "depth", "errors", "sse") for step in steps)
