"""What makes a fair version of a question about a tree."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from tracer.authoring import Dice, Run
from tracer.core.numbers import same
from tracer.methods.tree.table import features_of

CLEAR_LEAD = 0.01  # rounding to three digits on the way seldom makes up a lead of so much


def too_easy(run: Run) -> Iterator[str]:
    features = range(1, len(features_of(run.data, run.options)) + 1)
    for node in (id.removesuffix(".split") for id in run if id.endswith(".split")):
        ids = (f"{node}.feature{j}.{run.options.score}" for j in features)
        *others, best = sorted(run[id] for id in ids if id in run)
        if others and not same(best, others[-1]) and float(best) - float(others[-1]) < CLEAR_LEAD:
            yield f"the best split of {node} leads by too little"
    if "node1.split" not in run:
        return
    yield from (f"feature {j} gains nothing" for j in features if same(run[f"node1.feature{j}.gain"], 0))

    root = features_of(run.data, run.options).index(run["node1.split"]) + 1
    ends = [run[f"query{query}.node"] for query in range(1, len(run.data.queries) + 1)]
    if ends and run["depth"] > 1 and all(f"node1.feature{root}.branch{end - 1}.impurity" in run for end in ends):
        yield "the root alone decides every query"


def redraw_counts(dice: Dice, options: dict[str, Any]) -> None:
    """Each class keeps its size, and is dealt out to the branches afresh. None of them is left empty."""
    for name, branches in (options.get("counts") or {}).items():
        is_named = isinstance(branches, dict)
        given = list(branches.values()) if is_named else branches
        deals = (_redealt(dice, given) for _ in range(20))
        dealt = next((deal for deal in deals if all(map(any, deal))), given)
        options["counts"][name] = dict(zip(branches, dealt)) if is_named else dealt


def _redealt(dice: Dice, branches: list[list[int]]) -> list[list[int]]:
    by_class = [_dealt(dice, sum(counts), len(branches)) for counts in zip(*branches)]
    return [list(counts) for counts in zip(*by_class)]


def _dealt(dice: Dice, size: int, parts: int) -> list[int]:
    cuts = sorted(dice.between(0, size) for _ in range(parts - 1))
    return [end - start for start, end in pairwise([0, *cuts, size])]
