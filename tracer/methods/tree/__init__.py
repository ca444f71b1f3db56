"""Decision trees: split each node where its impurity falls most, until no node is left to split."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tracer.authoring import Caveat, Data, Dataset, Sheet, method, number, total
from tracer.core.expr import Named
from tracer.methods.shared.conditions import Condition, best_of
from tracer.methods.shared.evaluation import assess
from tracer.methods.tree import values, versions
from tracer.methods.tree.events import NodeReached, NodeSplit, PathFollowed, TreeGrown
from tracer.methods.tree.impurity import Group, carry_over, measure
from tracer.methods.tree.mistakes import MISTAKES
from tracer.methods.tree.options import TreeOptions
from tracer.methods.tree.splitting import Splitter
from tracer.methods.tree.table import Table, table_of


@dataclass
class Node:
    number: int
    group: Group
    parent: int | None = None
    conditions: tuple[Condition, ...] = ()  # on the way from the root
    children: list["Node"] = field(default_factory=list)
    label: str | None = None  # the commonest class
    is_leaf: bool = False


@method(
    "tree",
    summary="A decision tree, grown one split at a time",
    data=lambda options: Data.NONE if options.counts else Data.CATEGORICAL,
    options=TreeOptions,
    values=values.VALUES,
    symbols=values.symbols,
    names=values.names,
    ask=values.asked,
    notes=[
        *map(Caveat, ("split-tie", "candidate-tie", "class-tie", "no-gain", "constant-feature", "one-class")),
        Caveat("unseen-category"),
        Caveat("rows-alike", repeats=True),
        Caveat("numbers-as-classes", is_a="harmless"),
    ],
    mistakes=MISTAKES,
    effort=["leaves", "depth"],
    degenerate=versions.too_easy,
    draw=versions.redraw_counts,
)
def tree(sheet: Sheet, data: Dataset, options: TreeOptions) -> None:
    table = table_of(data, options)
    remark_on(sheet, table, data)
    splitter = Splitter(sheet, table, options)
    with sheet.at(node=1):
        nodes = [Node(1, measure(sheet, table, tuple(range(table.size)), options))]
        settle(sheet, nodes[0], table, options)

    for node in nodes:  # children join the end of the list, so the tree grows breadth first
        if node.is_leaf:
            continue
        with sheet.at(node=node.number):
            split = splitter.best_split(node.group)
            for condition, branch in split.branches:
                with sheet.at(node=len(nodes) + 1):
                    child = Node(len(nodes) + 1, carry_over(sheet, branch), node.number, (*node.conditions, condition))
                    settle(sheet, child, table, options)
                nodes.append(child)
                node.children.append(child)
            sheet.emit(NodeSplit(split.column.number, tuple(child.number for child in node.children)))

    sum_up(sheet, [node for node in nodes if node.is_leaf], table)
    known = tuple(dict.fromkeys(table.classes + data.query_labels)) if table.classes else ()
    predictions: list[Named] = []
    assess.classify_queries(sheet, data, lambda query: predict(sheet, query, nodes, table, predictions), known)
    if options.is_regression:
        assess.score_predictions(sheet, data, predictions)


def settle(sheet: Sheet, node: Node, table: Table, options: TreeOptions) -> None:
    """Whether a new node is a leaf, and if so of which class. One that predicts a number has its mean already."""
    rows, counts = node.group.rows, node.group.counts
    node.label = table.classes[counts.index(max(counts))] if counts else None
    stops = {
        "pure": sum(map(bool, counts)) == 1 if counts else len({table.targets[row] for row in rows}) == 1,
        "depth": len(node.conditions) == options.depth_limit,
        "rows": len(rows) < options.min_rows,
        "alike": all(column.cells[row] == column.cells[rows[0]] for column in table.columns for row in rows),
    }
    stop = next(filter(stops.get, stops), None)
    if stop == "alike":
        sheet.note("rows-alike")
    numbered = () if options.counts else tuple(row + 1 for row in rows)
    sheet.emit(NodeReached(node.parent, tuple(each.facts for each in node.conditions), numbered, len(rows), stop))

    node.is_leaf = stop is not None
    if node.is_leaf and node.label is not None:
        node.label = sheet.decide("class", node.label)
        if (tied := best_of(counts))[1:]:
            sheet.note("class-tie", classes=[table.classes[c] for c in tied])


def sum_up(sheet: Sheet, leaves: Sequence[Node], table: Table) -> None:
    sheet.decide("leaves", len(leaves))
    sheet.decide("depth", len(leaves[-1].conditions))
    wrong = []
    if table.classes:
        wrong = [
            row + 1 for leaf in leaves for row in leaf.group.rows if table.classes[table.labels[row]] != leaf.label
        ]
        sheet.decide("errors", len(wrong))
    else:
        sheet.let("sse", total(number(leaf.group.size) * leaf.group.impurity for leaf in leaves))
    sheet.emit(TreeGrown(table.classes, tuple(sorted(wrong))))


def predict(sheet: Sheet, query: Named, nodes: Sequence[Node], table: Table, predictions: list[Named]) -> str | None:
    """A query goes down as far as there is a branch for it. Gives its class, or adds its number to `predictions`."""
    cells = {column.number: column.read(cell) for column, cell in zip(table.columns, query.value)}
    path = [nodes[0]]
    while children := path[-1].children:
        feature = children[0].conditions[-1].feature
        child = next((child for child in children if child.conditions[-1].holds(cells[feature])), None)
        if child is None:
            sheet.note("unseen-category", feature=feature, word=cells[feature], node=path[-1].number)
            break
        path.append(child)
    sheet.emit(PathFollowed(tuple(node.number for node in path)))

    reached = sheet.decide("node", path[-1].number)
    end = nodes[reached - 1] if reached <= len(nodes) else path[-1]
    if end.group.value is not None:
        predictions.append(sheet.let("value", end.group.value))
    return end.label


def remark_on(sheet: Sheet, table: Table, data: Dataset) -> None:
    if len(table.classes) == 1:
        sheet.note("one-class", label=table.classes[0])
    elif constant := [column.number for column in table.columns if len(set(column.cells)) == 1 < table.size]:
        sheet.note("constant-feature", features=constant)
    if data.targets and 2 * len(table.classes) > max(table.size, 4):
        sheet.note("numbers-as-classes")
