"""Other problems of the same shape, for an exam's versions; and slips that leave nothing to work out."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from statistics import fmean, pstdev
from typing import Any

from tracer.authoring import Dataset, Dice, Run
from tracer.core.numbers import Rational, Scalar, decimal_places
from tracer.methods.naive_bayes.features import Category, Feature, Gaussian, Sample
from tracer.methods.naive_bayes.model import words_in
from tracer.methods.naive_bayes.options import BayesOptions, of_the_evidence
from tracer.methods.naive_bayes.reading import read
from tracer.methods.naive_bayes.stated import is_gaussian
from tracer.methods.naive_bayes.tables import LEEWAY, Cell

Rows = list[list[Any]]

CLOSE = 0.02  # posteriors that differ by less could be put in either order by rounding
TRIES = 150  # for a small sample with a round mean and variance


def redraw_rows(dice: Dice, problem: dict[str, Any], data: Dataset, options: BayesOptions) -> None:
    """The classes keep their sizes and the features their values, so denominators stay. What is unseen stays so."""
    model = read(data, options)
    rows, queries = problem.get("data", {}).get("rows", []), problem.get("queries", [])
    if options.takes_text and not model.counts_words:
        _deal_words(dice, rows, queries, len(data.features))
        return
    for j, name in enumerate(data.features):
        feature = model.features.get(j + 1)
        if isinstance(feature, Gaussian) and name not in problem.get("data", {}).get("scale", {}):
            _redraw_numbers(dice, feature, j, data, rows, queries)
        elif feature:
            _deal_column(dice, feature, j, data, rows, queries)
    rows[:] = dice.shuffled(rows)


def _resampled(dice: Dice, items: Sequence[Any]) -> list[Any]:
    """As many again, with each of them at least once."""
    once = list(dict.fromkeys(items))
    return dice.shuffled([*once, *(dice.pick(items) for _ in items[len(once) :])])


def _deal_column(dice: Dice, feature: Feature, j: int, data: Dataset, rows: Rows, queries: Rows) -> None:
    cells = _resampled(dice, [row[j] for row in rows])
    for row, cell in zip(rows, cells):
        row[j] = cell
    for query, x in zip(queries, data.queries):
        if isinstance(feature, Category) and feature.find(x.value[j]) is not None:
            query[j] = dice.pick(cells or list(feature.values))


def _deal_words(dice: Dice, rows: Rows, queries: Rows, width: int) -> None:
    """The rows' words are drawn afresh. A query's words keep their places in the vocabulary, and so their ids."""

    def words() -> list[str]:
        return [word for row in rows for cell in row[:width] for word in words_in(str(cell))]

    def reworded(cells: list[Any], new: Callable[[str], str]) -> list[Any]:
        return [" ".join(map(new, words_in(str(cell)))) or cell for cell in cells]

    before, deck = dict.fromkeys(map(str.casefold, words())), _resampled(dice, words())
    rows[:] = [reworded(row[:width], lambda _: deck.pop()) + row[width:] for row in dice.shuffled(rows)]
    swaps = dict(zip(before, {word.casefold(): word for word in words()}.values()))
    queries[:] = [reworded(query, lambda word: swaps.get(word.casefold(), word)) for query in queries]


def _redraw_numbers(dice: Dice, feature: Gaussian, j: int, data: Dataset, rows: Rows, queries: Rows) -> None:
    """Each class lies about where it did, and each query about as many deviations from it."""
    grid = _grid([x.value[j] for x in data.rows + data.queries])
    before, after = [], []
    for label, own in zip(data.classes, feature.classes):
        if isinstance(own, Sample):
            before.append([round(float(x) * grid) for x in own.numbers])
            after.append(_round_sample(dice, before[-1], own.divisor))
            for row, units in zip((row for row, its in zip(rows, data.labels) if its == label), after[-1]):
                row[j] = _typed(units, grid)

    for query, x in zip(queries, data.queries):
        old = round(float(x.value[j]) * grid)
        reach = max(abs(old) // 10, 2)
        near = [dice.between(min(old, max(old - reach, 0)), old + reach) for _ in range(8)]
        wanted = _deviations(old, before)
        unlikeness = {units: math.dist(_deviations(units, after), wanted) for units in near}
        query[j] = _typed(min(near, key=unlikeness.__getitem__), grid)


def _deviations(x: int, samples: Sequence[Sequence[int]]) -> list[float]:
    return [abs(x - fmean(sample)) / (pstdev(sample) or 1) for sample in samples]


def _round_sample(dice: Dice, model: Sequence[int], divisor: int) -> list[int]:
    """Whole numbers like the model's, with a whole mean and variance if some tries find them."""
    size, low, high = len(model), min(model), max(model)
    span = (low - 1 if low else 0, high + 1)

    def roughness(sample: list[int]) -> tuple[bool, bool, bool]:
        squares = size * sum(x * x for x in sample) - sum(sample) ** 2
        return not squares, bool(sum(sample) % size), bool(squares % (size * divisor))

    best = list(model)
    for attempt in range(TRIES if size <= 12 else 1):
        sample = [dice.between(*span) for _ in model]
        best = min(best, sample, key=roughness) if attempt or len(set(sample)) == 1 else sample
        if not any(roughness(best)):
            break
    return best


def redraw_givens(dice: Dice, typed: dict[str, Any]) -> None:
    """Each given distribution keeps its total and its fineness. Means and spreads stay, as the query moves."""
    options = BayesOptions.model_validate(typed)
    if not options.table:
        return
    holder = of_the_evidence(typed[options.table_key])
    wholes = list((options.class_sizes or dict.fromkeys(options.priors or (), 1)).values())
    tables = [list(values.values()) for values in options.table.features.values() if not is_gaussian(values)]
    if options.model == "multinomial":
        tables = [[line for table in tables for line in table]]
    for table in tables:
        for cells, whole in zip(zip(*table), wholes):
            _redraw_parts(dice, holder, cells, 0 if options.counts and options.model == "multinomial" else whole)
    if options.likelihoods and options.priors:
        keys = typed["priors"] if isinstance(typed["priors"], dict) else range(len(options.priors))
        _redraw_parts(dice, typed["priors"], [Cell(p, (k,)) for k, p in zip(keys, options.priors.values())], 1)


def _redraw_parts(dice: Dice, holder: Any, cells: Sequence[Cell], whole: int) -> None:
    """Move a little between the parts of a whole, the unlisted rest included. A 0 stays, and a rare part rare."""
    grid = _grid([cell.number for cell in cells])
    units = [round(float(cell.number) * grid) for cell in cells]
    rest = whole * grid - sum(units)
    is_rounding = whole == 1 and len(cells) > 1 and rest <= LEEWAY * grid
    units.append(0 if is_rounding else max(rest, 0))
    present = [i for i, part in enumerate(units) if part]
    for _ in range(len(present) + 1 if present[1:] else 0):
        giver, taker = dice.shuffled(present)[:2]
        moved = dice.between(0, min(units[giver] // 2, units[taker]))
        units[giver], units[taker] = units[giver] - moved, units[taker] + moved
    for cell, part in zip(cells, units):
        reduce(operator.getitem, cell.path[:-1], holder)[cell.path[-1]] = _typed(part, grid)


def _grid(numbers: Sequence[Scalar]) -> int:
    """How many steps these numbers need to a unit. Decimals get all the steps of their places."""
    places = [decimal_places(x) for x in numbers]
    if None not in places:
        return int(10 ** max(filter(None, places), default=0))
    return math.lcm(*(int(x.denominator) if isinstance(x, int | Rational) else 10 for x in numbers))


def _typed(units: int, grid: int) -> int | float | str:
    if units % grid == 0:
        return units // grid
    return units / grid if str(grid).rstrip("0") == "1" else f"{units}/{grid}"


def too_close(run: Run) -> Iterator[str]:
    for query in range(1, max(len(run.data.queries), 1) + 1):
        ids = (id for id in run if id.startswith(f"query{query}.") and id.endswith(".posterior"))
        best, *others = sorted((float(run[id]) for id in ids), reverse=True) or [1.0]
        if others and best - others[0] < CLOSE and "tied-classes" not in run.notes and len(run.data.queries) <= 4:
            yield f"query {query} is too close to call"


def left_without_work(student: Run, key: Run) -> Iterator[str]:
    """A likelihood or a prior that is wrongly 0 leaves no product to find."""
    for id, value in student.items():
        if id.endswith(".score") and not value and key.get(id):
            yield from (id, id.replace(".score", ".posterior"))
