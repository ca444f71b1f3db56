"""One node of a tree as the handout shows it: what it holds, the splits that it tried, and what became of it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tracer.methods.tree.events import CandidateChosen, Facts, NodeReached, SplitScored
from tracer.render.page.lookup import Values
from tracer.render.page.view import Page


class Branch(NamedTuple):
    condition: Facts
    size: int
    own: Values


class Split:
    def __init__(self, page: Page, scored: SplitScored) -> None:
        self.feature, self.test, self.own = scored.at["feature"], scored.conditions[0], page.at(scored)
        self.is_best = "candidate" not in scored.at  # of its feature
        names = ("split_information", "gain_ratio") if page.options.criterion == "gain-ratio" else ()
        self.ratio = [page.pen.decimal(self.own[name]) if self.is_best else "" for name in names]
        sized = enumerate(zip(scored.conditions, scored.sizes), start=1)
        self.branches = [Branch(condition, size, page.at(scored, branch=b)) for b, (condition, size) in sized]


class Line(NamedTuple):
    split: Split
    is_taken: bool
    new_group: bool


class Node:
    def __init__(self, page: Page, reached: NodeReached) -> None:
        self._page, self.number, self.own = page, reached.at["node"], page.at(reached)
        self.parent, self.conditions, self.rows = reached.parent, reached.conditions, reached.rows
        self.size, self.stop = reached.size, reached.stop
        self.children: list[Node] = []
        self.most_lines = page.detail.table_rows // 2 + 4  # in its table
        counts = self.own.get("counts", ())
        self.is_tied = bool(counts) and counts.count(max(counts)) > 1
        self.step = f"node{self.number}.{'split' if not self.stop else 'class' if counts else 'value'}"  # settles it

    # The rest is of a node that is split.

    @property
    def test(self) -> Facts:
        """The condition of its first branch."""
        return self.children[0].conditions[-1]

    @property
    def taken(self) -> Values:
        return self._page.at(node=self.number, feature=self.test["feature"])

    @property
    def makes_way_for(self) -> "Node | None":
        """If its own split gains nothing, the first child whose split does."""
        gaining = (child for child in self.children if not child.stop and child.taken["gain"] > 0)
        return None if self.taken[self._page.options.score] else next(gaining, None)

    def splits(self, features: Collection[int] = (), **place: bool) -> list[Split]:
        found = self._page.events(SplitScored, node=self.number, **place)
        return [Split(self._page, each) for each in found if each.at["feature"] in features or not features]

    def choice_of(self, split: Split) -> CandidateChosen | None:
        """None if that was the feature's only candidate."""
        return self._page.event(CandidateChosen, node=self.number, feature=split.feature)

    def in_full(self) -> Sequence[Split]:
        """Those of its features' best splits that are written out."""
        page, bests = self._page, self.splits(candidate=False)
        if page.look.detail == "full":
            return bests[:6]
        return bests[:1] if self.number == 1 and not (page.brief and self.splits()[1:]) else []

    def table(self, features: Collection[int]) -> tuple[list[Line], int]:
        """Every candidate if there is room, or else each feature's best; and how many candidates there are."""
        bests, count = self.splits(features, candidate=False), 0
        shown: list[Split] = []
        for best in bests:
            chosen, tried = self.choice_of(best), self.splits([best.feature], candidate=True) or [best]
            tried[chosen.candidate - 1 if chosen else 0] = best
            shown, count = shown + tried, count + (chosen.out_of if chosen else 1)
        if not len(shown) == count <= self.most_lines:
            shown = bests
        taken, has_groups = self.test["feature"], len(shown) > len(bests)
        lines = [
            Line(split, split.is_best and split.feature == taken, has_groups and split.feature != before.feature)
            for before, split in zip([shown[0], *shown], shown)
        ]
        return lines, count
