"""A model's features and queries, from the rows of a table."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tracer.authoring import Dataset, InputError
from tracer.core.errors import quoted
from tracer.core.expr import Named
from tracer.core.numbers import Scalar
from tracer.methods.naive_bayes.features import Category, Chance, Feature, Gaussian, Sample, Share, Word
from tracer.methods.naive_bayes.model import ModelRead, Query, Seen, text_query, words_in
from tracer.methods.naive_bayes.options import BayesOptions
from tracer.methods.shared.cells import as_class, as_text, sense
from tracer.methods.shared.reading import check_features

MOST_WORDS_LISTED = 48  # of a larger vocabulary, only the words that a query needs are estimated

Column = tuple[Scalar | str, ...]


def from_columns(data: Dataset, priors: Sequence[Chance], options: BayesOptions) -> ModelRead:
    check_features(options.categories, data, "categories")
    features: dict[int, Feature] = {}
    constant, classes = [], data.classes
    for j, (name, column) in enumerate(zip(data.features, zip(*(x.value for x in data.rows))), start=1):
        if options.model == "categorical" or name in options.categories or str in map(type, column):
            listed = tuple(str(value).strip() for value in options.categories.get(name, ()))
            features[j] = category = _category(name, listed, column, data.labels, classes, options.smoothing)
            constant += [name] * (len(category.values) == 1)
        elif len(set(column)) == 1:
            constant.append(name)  # it has no spread, and is left out
        else:
            features[j] = Gaussian(name, [_sample(name, column, data, label, options) for label in classes])
    return ModelRead(classes, priors, features, [observe(features, x) for x in data.queries], constant=constant)


@lru_cache(maxsize=256)
def _category(
    name: str, listed: Column, column: Column, labels: tuple[str, ...], classes: tuple[str, ...], alpha: Scalar
) -> Category:
    values: dict[Scalar | str, str] = {}
    for cell in (*listed, *column):
        values.setdefault(sense(cell), as_text(cell))
    pairs, sizes = Counter(zip(labels, map(sense, column))), Counter(labels)
    shares = [[Share(pairs[label, value], sizes[label], len(values), alpha) for value in values] for label in classes]
    return Category(name, tuple(values.values()), shares)


def _sample(name: str, column: Sequence[Scalar], data: Dataset, label: str, options: BayesOptions) -> Sample:
    numbers = tuple(x for x, own in zip(column, data.labels) if own == label)
    if len(set(numbers)) == 1:
        rows = "every row" if numbers[1:] else "the only row"
        fault = f"{quoted(name)} is {as_text(numbers[0])} in {rows} of {quoted(label)}, so it has no spread to fit a"
        mend = (
            'If the numbers are categories, set model = "categorical" or list them in `categories`. If not, add rows.'
        )
        raise InputError(f"{fault} normal curve to. {mend}", "[data]")
    return Sample(numbers, len(numbers) - (options.variance == "sample"))


def observe(features: dict[int, Feature], query: Named) -> Query:
    seen, unknown = [], []
    for j, feature in features.items():
        cell = query.value[j - 1]
        if not isinstance(feature, Category):
            if isinstance(cell, str):
                fault = f"{quoted(cell)} is not a number, as this feature is. Write one."
                raise InputError(fault, f"query {query.at['query']}", feature.name)
            seen.append(Seen(j, cell))
        elif (v := feature.find(cell)) is not None:
            seen.append(Seen(j, v))
        else:
            unknown.append(f"{feature.name} = {as_text(cell)}")
    return Query(seen, unknown)


def from_texts(data: Dataset, priors: Sequence[Chance], options: BayesOptions) -> ModelRead:
    texts, is_bernoulli = tuple(x.value for x in data.rows), options.model == "bernoulli"
    headings = _counted_words(data)
    vocabulary, counts = _word_counts(headings, texts, data.labels, is_bernoulli)
    if not vocabulary:
        raise InputError("no row has a word. Give each row its text, and then its class.", "[data]")
    queries = [text_query(_bag(headings, x.value), vocabulary, options.model) for x in data.queries]
    needed = {seen.feature for query in queries for seen in query.seen}

    wholes = {label: data.labels.count(label) if is_bernoulli else counts[label].total() for label in data.classes}
    if not options.smoothing and (empty := [label for label, whole in wholes.items() if not whole]):
        raise InputError(f"the rows of {as_class(empty[0])} have no words. Add some, or set `smoothing`.", "[data]")
    kinds = 2 if is_bernoulli else len(vocabulary)
    features: dict[int, Feature] = {
        j: Word(
            word, [Share(counts[c][word.casefold()], whole, kinds, options.smoothing) for c, whole in wholes.items()]
        )
        for j, word in enumerate(vocabulary, start=1)
        if j in needed or len(vocabulary) <= MOST_WORDS_LISTED or not queries
    }
    return ModelRead(data.classes, priors, features, queries, vocabulary=len(vocabulary), counts_words=bool(headings))


def _counted_words(data: Dataset) -> tuple[str, ...]:
    """The words that the columns count, if a table for a text model holds several columns of whole numbers."""
    holds_counts = data.rows and data.features[1:] and all(cell.isdecimal() for x in data.rows for cell in x.value)
    return data.features if holds_counts else ()


@lru_cache(maxsize=8)
def _word_counts(
    headings: tuple[str, ...], texts: tuple[tuple[str, ...], ...], labels: tuple[str, ...], once_a_row: bool
) -> tuple[tuple[str, ...], dict[str, Counter[str]]]:
    """The words as they were first spelled, and how often each class has each."""
    spellings = {word.casefold(): word for word in headings}
    counts = {label: Counter[str]() for label in labels}
    for cells, label in zip(texts, labels):
        bag: Counter[str] = Counter()
        for word, times in _bag(headings, cells).items():
            spellings.setdefault(word.casefold(), word)
            bag[word.casefold()] += times
        counts[label].update(bag.keys() if once_a_row else bag)
    return tuple(spellings.values()), counts


def _bag(headings: Sequence[str], cells: Sequence[str]) -> Counter[str]:
    """With `headings`, each column counts one word. Otherwise the cells are text."""
    if not headings:
        return Counter(words_in(" ".join(cells)))
    if not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
        raise InputError("each column counts a word, so give whole numbers from 0 to 9999.", quoted(", ".join(cells)))
    return +Counter(dict(zip(headings, map(int, cells))))
