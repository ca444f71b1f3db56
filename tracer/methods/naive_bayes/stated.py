"""A model's features and queries, from given likelihoods or counts."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tracer.authoring import Dataset, InputError, number, option
from tracer.core.arrays import total
from tracer.core.errors import located, quoted, suggestion
from tracer.methods.naive_bayes.counting import observe
from tracer.methods.naive_bayes.features import Bell, Category, Chance, Feature, Gaussian, Share, Stated, Word
from tracer.methods.naive_bayes.model import ModelRead, Query, Seen, text_query, words_in
from tracer.methods.naive_bayes.options import BayesOptions
from tracer.methods.naive_bayes.tables import LEEWAY, Cell, GivenTable
from tracer.methods.shared.cells import as_text, opposite, sense

Values = Mapping[str, Sequence[Cell]]


def from_table(
    table: GivenTable, data: Dataset, classes: Sequence[str], priors: Sequence[Chance], options: BayesOptions
) -> ModelRead:
    features: dict[int, Feature] = {}
    for j, (name, values) in enumerate(table.features.items(), start=1):
        with located(option(options.table_key), name):
            if is_gaussian(values) and not options.counts:
                features[j] = _gaussian(name, values)
                continue
            _check(values, classes, options)
            features[j] = _category(name, values, options) if table.has_values else _word(name, table, options)

    if options.takes_text:
        vocabulary = _vocabulary(table, options)
        queries = [text_query(Counter(words_in(" ".join(x.value))), vocabulary, options.model) for x in data.queries]
        return ModelRead(classes, priors, features, queries, vocabulary=len(vocabulary))
    if not table.has_values:
        return ModelRead(classes, priors, features, [Query([Seen(j, True) for j in features])])
    if len(data.features) != len(features):
        raise InputError("the given table names the features. Remove this.", "[data] features")
    for count, x in enumerate(data.queries, start=1):
        for feature, cell in zip(features.values(), x.value):
            if isinstance(feature, Category) and feature.find(cell) is None and not _is_complete(feature):
                fault = f"nothing is given for {quoted(as_text(cell))}. {suggestion(as_text(cell), feature.values)}"
                raise InputError(fault, f"query {count}", feature.name)
    return ModelRead(classes, priors, features, [observe(features, x) for x in data.queries])


def is_gaussian(values: Values) -> bool:
    return set(values) in ({"mean", "variance"}, {"mean", "deviation"})


def _gaussian(name: str, values: Values) -> Gaussian:
    [spread] = set(values) - {"mean"}
    if any(cell.number <= 0 for cell in values[spread]):
        raise InputError(f"a normal curve needs some spread. Give each class a {spread} above 0.")
    return Gaussian(name, [Bell(mu.number, each.number, spread) for mu, each in zip(values["mean"], values[spread])])


def _check(values: Values, classes: Sequence[str], options: BayesOptions) -> None:
    if len(set(map(sense, values))) < len(values):
        raise InputError("a value is named twice. Give each once.")
    for label, cells in zip(classes, zip(*values.values())):
        for x in (cell.number for cell in cells):
            if options.counts and not (isinstance(x, int) and x >= 0):
                raise InputError(f"{as_text(x)} is not a count. Use a whole number, from 0.")
            if not options.counts and not 0 <= x <= 1:
                raise InputError(f"{as_text(x)} is not a probability. Use a number from 0 to 1, or give `counts`.")
        whole = total(cell.number for cell in cells)
        most = options.class_sizes[label] if options.class_sizes else 1 + LEEWAY
        if float(whole) > most and options.model != "multinomial":
            fault = f"for {quoted(label)} this comes to {as_text(whole)}, which is more than {int(most)}."
            raise InputError(f"{fault} Check the numbers, and that each list is in the order {', '.join(classes)}.")


def _category(name: str, values: Values, options: BayesOptions) -> Category:
    """Where only yes is given, or only no, the other is what is left."""
    rest = opposite(next(iter(values))) if len(values) == 1 else None
    names = (*values, rest) if rest else tuple(values)
    numbers = [[cell.number for cell in cells] for cells in zip(*values.values())]
    if not options.class_sizes:
        workings = [[*map(number, own), 1 - number(own[0])][: len(names)] for own in numbers]
        return Category(name, names, [list(map(Stated, own)) for own in workings])
    shares = []
    for own, size in zip(numbers, options.class_sizes.values()):
        parts = [*own, size - own[0]][: len(names)]
        if options.smoothing and sum(parts) < size:
            raise InputError("smoothing needs to know how many values there are. Give the counts of them all.")
        shares.append([Share(part, size, len(names), options.smoothing) for part in parts])
    return Category(name, names, shares)


def _is_complete(feature: Category) -> bool:
    """Whether the counts take in every row, so that any other value is one that no row has."""
    shares = [[chance for chance in own if isinstance(chance, Share)] for own in feature.chances]
    return all(own and sum(share.part for share in own) == own[0].whole for own in shares)


def _word(name: str, table: GivenTable, options: BayesOptions) -> Word:
    cells = table.features[name][""]
    if not options.class_sizes:
        return Word(name, [Stated(number(cell.number)) for cell in cells])
    wholes, kinds = list(options.class_sizes.values()), 2
    if options.model == "multinomial":
        by_class = zip(*(values[""] for values in table.features.values()))
        wholes, kinds = [sum(cell.number for cell in own) for own in by_class], len(table.features)
    return Word(name, [Share(cell.number, whole, kinds, options.smoothing) for cell, whole in zip(cells, wholes)])


def _vocabulary(table: GivenTable, options: BayesOptions) -> list[str]:
    words = list(table.features)
    times = Counter(map(str.casefold, words))
    for word in words:
        if words_in(word) != [word] or times[word.casefold()] > 1:
            fault = f"{quoted(word)} is not one word, or is given twice."
            raise InputError(f"{fault} Give each word once.", option(options.table_key))
    return words
