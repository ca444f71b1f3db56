"""Frequent itemsets by Apriori, as a plug-in. Try it with: tracer --plugin itemsets.py explain itemsets"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import Any

from pydantic import Field

import tracer.authoring as tr

Itemset = tuple[str, ...]

EXAMPLE = """[options]
transactions = [
  ["bread", "jam", "milk"], ["bread", "jam", "milk"], ["bread", "eggs"],
  ["bread", "eggs", "milk"], ["jam", "tea"], ["bread", "milk"],
]
min_support = 2"""


class Baskets(tr.Options):
    transactions: list[list[str]] = Field(min_length=1, description="The items of each transaction.")
    min_support: tr.Count = Field(description="The least support count of a frequent set.")

    @property
    def items(self) -> list[str]:
        return sorted({item for basket in self.transactions for item in basket})


def joined(frequent: Sequence[Itemset]) -> list[Itemset]:
    """The unions of two sets that differ only in their last item."""
    return [(*a, b[-1]) for a, b in combinations(sorted(frequent), 2) if a and b and a[:-1] == b[:-1]]


def pruned(frequent: Sequence[Itemset]) -> list[Itemset]:
    """The joined sets that stay frequent whichever item is left out."""
    return [s for s in joined(frequent) if all(part in frequent for part in combinations(s, len(s) - 1))]


def not_pruned(moment: tr.Moment) -> Iterator[object]:
    if moment.name == "candidates" and moment.at["level"] > 1:
        yield joined(moment.here("frequent", level=moment.at["level"] - 1))


def strictly_above(moment: tr.Moment) -> Iterator[object]:
    if moment.name == "frequent":
        supports = zip(sorted(moment.here("candidates")), moment.here("supports") or ())
        yield [s for s, n in supports if n > moment.options.min_support]


def draw(dice: tr.Dice, options: dict[str, Any]) -> None:
    """Refill each transaction with as many items as it had."""
    items = Baskets(**options).items
    options["transactions"] = [sorted(dice.shuffled(items)[: len(basket)]) for basket in options["transactions"]]


def unfair(run: tr.Run) -> Iterator[str]:
    if "level3.candidates" not in run or len(run["level3.candidates"]) == len(joined(run["level2.frequent"])):
        yield "no candidate of level 3 is pruned"


SETS: dict[str, Any] = {"kind": tr.Kind.WORD_SETS, "ask": True, "choices": lambda _, baskets: baskets.items}
VALUES = [
    tr.Value("levelK.candidates", meaning="the candidates of level K", symbol="C_{#level}", **SETS),
    tr.Value("levelK.supports", tr.Kind.COUNTS, "the support counts at level K, in alphabetical order", ask=True),
    tr.Value("levelK.frequent", meaning="the frequent sets of level K", symbol="L_{#level}", **SETS),
    tr.Value("itemsets", meaning="all the frequent sets", symbol="L", text="Gather those of every level.", **SETS),
]


@tr.method(
    "itemsets",
    data=tr.Data.NONE,
    options=Baskets,
    example=EXAMPLE,
    values=VALUES,
    question="Find all the frequent itemsets by the Apriori algorithm.",
    conventions=[
        "A set is frequent if its support count is at least the minimum.",
        "Join the frequent sets that differ only in their last item, then prune any with an infrequent subset.",
        "Items and sets go in alphabetical order. Stop at the first level that has no frequent set.",
    ],
    mistakes=[
        tr.Mistake("not-pruned", not_pruned, did="kept a candidate that has an infrequent subset"),
        tr.Mistake("strictly-above", strictly_above, did=r"tested the support with $>$ in place of $\ge$"),
    ],
    draw=draw,
    degenerate=unfair,
    effort=["itemsets"],
)
def itemsets(sheet: tr.Sheet, _: tr.Dataset, baskets: Baskets) -> None:
    """Frequent itemsets by Apriori."""
    found: list[Itemset] = []
    candidates: Sequence[Itemset] = [(item,) for item in baskets.items]
    for level in count(1):
        with sheet.at(level=level):
            candidates = sorted(sheet.decide("candidates", candidates))
            supports = sheet.decide("supports", [sum({*s} <= {*t} for t in baskets.transactions) for s in candidates])
            frequent = sheet.decide("frequent", [s for s, n in zip(candidates, supports) if n >= baskets.min_support])
        if not frequent:
            break
        found += frequent
        candidates = pruned(frequent)
    sheet.decide("itemsets", found)
