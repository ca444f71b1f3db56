"""Scoring the splits of one node, and choosing among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracer.authoring import Expr, InputError, Sheet, UndefinedError, number, option, total
from tracer.methods.shared.conditions import Column, Condition, best_of, let_threshold
from tracer.methods.tree.candidates import Candidate, around, candidates, scan_of
from tracer.methods.tree.events import CandidateChosen, SplitScored
from tracer.methods.tree.impurity import Group, entropy, measure
from tracer.methods.tree.options import TreeOptions
from tracer.methods.tree.table import Table

MOST_EFFORT = 30_000  # in branches measured, which takes some seconds
ROWS_A_BRANCH = {"classes": 60, "numbers": 12}  # so many rows cost as much as a branch does


@dataclass(frozen=True)
class Split:
    column: Column
    branches: Sequence[tuple[Condition, Group]]
    score: Expr
    tied: Sequence[Candidate] = ()  # the same feature's candidates that are as good, itself included


class Splitter:
    def __init__(self, sheet: Sheet, table: Table, options: TreeOptions) -> None:
        self.sheet, self.table, self.options = sheet, table, options
        self.scan, self.effort = scan_of(table, options), 0
        if self.scan:
            for branches, rows in self.scan.splits():  # a tree that is too large is refused before any exact work
                self._spend(branches, rows)
            self.effort = 0

    def best_split(self, group: Group) -> Split:
        sheet, splits = self.sheet, []
        for column in self.table.columns:
            with sheet.at(feature=column.number):
                if split := self._split_by(column, group):
                    splits.append(split)

        tied = [splits[i] for i in best_of([split.score.value for split in splits])]
        name = sheet.decide("split", tied[0].column.name)
        chosen = next((split for split in [*tied, *splits] if split.column.name == name), None)
        if chosen is None or len(chosen.branches) < 2:
            raise UndefinedError("makes a split that leaves the rows together")
        if tied[1:]:
            sheet.note("split-tie", features=[split.column.number for split in tied])
        if chosen.tied[1:]:
            sheet.note("candidate-tie", candidates=[[each.facts for each in candidate] for candidate in chosen.tied])
        if not tied[0].score.value:
            sheet.note("no-gain")
        return chosen

    def _split_by(self, column: Column, group: Group) -> Split | None:
        """A feature's best split, by the gain. It has none if it is the same in all of the rows."""
        sheet = self.sheet
        listed, count = candidates(self.table, column, group.rows, self.options, self.scan)
        if not listed:
            if len(group.rows) == self.table.size or sheet.wants("gain"):
                sheet.let("gain", number(0))
            return None
        tied = self._best_candidates(column, group, listed, count) if listed[1:] else listed
        if count > 1 and not listed[1:]:
            sheet.emit(CandidateChosen(1, count))
        best = tied[0]
        if not column.words:
            best = around(column, let_threshold(sheet, [first for first, _ in tied], self.options))

        split = self._scored(column, group, best)
        if self.options.criterion == "gain-ratio":
            sizes = tuple(branch.size for _, branch in split.branches)
            information = sheet.let("split_information", entropy(sizes, self.options.log_base))
            split = replace(split, score=sheet.let("gain_ratio", split.score / information))
        return replace(split, tied=tied)

    def _best_candidates(self, column: Column, group: Group, listed: list[Candidate], count: int) -> list[Candidate]:
        """The one that is taken, and then any that are as good."""
        gains = []
        for place, candidate in enumerate(listed, start=1):
            with self.sheet.at(candidate=place):
                gains.append(self._scored(column, group, candidate).score.value)
        tied = best_of(gains)
        best = min(self.sheet.decide("best", tied[0] + 1), len(listed)) - 1
        self.sheet.emit(CandidateChosen(best + 1, count))
        return [listed[best], *(listed[i] for i in tied if i != best and best in tied)]

    def _scored(self, column: Column, group: Group, candidate: Candidate) -> Split:
        sheet, branches = self.sheet, []
        self._spend(len(candidate), len(group.rows))
        for count, condition in enumerate(candidate, start=1):
            if rows := tuple(row for row in group.rows if condition.holds(column.cells[row])):
                with sheet.at(branch=count):
                    branches.append((condition, measure(sheet, self.table, rows, self.options)))

        conditions, groups = zip(*branches)
        size = sum(branch.size for branch in groups)
        remainder = sheet.let("remainder", total(number(branch.size) / size * branch.impurity for branch in groups))
        gain = sheet.let("gain", group.impurity - remainder)
        if self.options.is_regression and sheet.wants("sse"):
            sheet.let("sse", total(branch.size * branch.impurity for branch in groups))
        if sheet.is_heard:
            sheet.emit(SplitScored(tuple(each.facts for each in conditions), tuple(each.size for each in groups), gain))
        return Split(column, branches, gain)

    def _spend(self, branches: int, rows: int) -> None:
        self.effort += branches + branches * rows // ROWS_A_BRANCH["numbers" if self.table.targets else "classes"]
        if self.effort > MOST_EFFORT:
            mend = "Set a small max_depth, raise min_rows, or use fewer rows or features."
            raise InputError(f"this tree has too many splits to work out exactly. {mend}", option("max_depth"))
