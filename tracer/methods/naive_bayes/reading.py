"""A problem as a model, whether it has rows, counts or probabilities."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tracer.authoring import Dataset, InputError, number, option
from tracer.core.errors import quoted, suggestion
from tracer.core.expr import Named
from tracer.methods.naive_bayes import counting, stated
from tracer.methods.naive_bayes.features import Category, Chance, Share, Stated
from tracer.methods.naive_bayes.model import ModelRead
from tracer.methods.naive_bayes.options import BayesOptions
from tracer.methods.shared.cells import sense
from tracer.methods.shared.reading import check_class_count

MOST_FACTORS = 200  # in one score
MOST_LIKELIHOODS = 12_000

_latest: deque[tuple[Dataset, BayesOptions, ModelRead]] = deque(maxlen=1)


def read(data: Dataset, options: BayesOptions) -> ModelRead:
    """The latest is remembered, since a handout asks for it at every symbol that names a class or a feature."""
    for its_data, its_options, model in tuple(_latest):
        if its_data is data and its_options is options:
            return model
    _latest.append((data, options, model := _read(data, options)))
    return model


def _read(data: Dataset, options: BayesOptions) -> ModelRead:
    if data.mapping or data.standardise:
        raise InputError("naive Bayes takes the features as they are. Remove `map` and `standardise`.", "[data]")
    if len(data.label_names) > 1:
        raise InputError("naive Bayes predicts one class. Name one column.", "[data] label")
    if options.table and data.rows:
        fault = "these stand in place of rows, but there are rows too."
        raise InputError(f"{fault} Remove one or the other.", option(options.table_key))
    if not options.table:
        data.require_rows()

    sizes = options.class_sizes or Counter(data.labels)
    classes = data.classes or tuple(sizes or options.priors or ())
    check_class_count(classes, "Check which column is the label, or merge some.")
    priors = _priors(classes, sizes, options)
    if options.table:
        model = stated.from_table(options.table, data, classes, priors, options)
    else:
        model = (counting.from_texts if options.takes_text else counting.from_columns)(data, priors, options)
    _check_size(model, options)
    return model


def as_tested(data: Dataset, model: ModelRead) -> Dataset:
    """With a query for what was seen, if only its likelihoods are given; and with classes spelled as the model's."""
    if model.queries and not data.queries:
        return replace(data, queries=(Named("x", (), {"query": 1}),))
    spellings = {sense(label): label for label in model.classes}
    positive = data.positive and spellings.get(sense(data.positive), data.positive)
    labels = tuple(spellings.get(sense(label), label) for label in data.query_labels)
    return replace(data, positive=positive, query_labels=labels)


def _priors(classes: Sequence[str], sizes: Mapping[str, int], options: BayesOptions) -> list[Chance]:
    if not options.priors:
        alpha = options.smoothing if options.smooth_prior else 0
        return [Share(sizes[label], sum(sizes.values()), len(classes), alpha) for label in classes]
    for label in options.priors:
        if sense(label) not in map(sense, classes):
            raise InputError(f"there is no class {quoted(label)}. {suggestion(label, classes)}", option("priors"))
    priors = {sense(label): prior for label, prior in options.priors.items()}
    if missing := [label for label in classes if sense(label) not in priors]:
        raise InputError(f"{quoted(missing[0])} has no prior. Give one for each class.", option("priors"))
    return [Stated(number(priors[sense(label)])) for label in classes]


def _check_size(model: ModelRead, options: BayesOptions) -> None:
    if options.likelihoods and not model.queries:
        raise InputError("given probabilities leave only a query to work out. Add `queries`.", "queries")
    for count, query in enumerate(model.queries, start=1):
        if len(query.seen) > MOST_FACTORS:
            fault = f"its score would have {len(query.seen)} factors, and the limit is {MOST_FACTORS}."
            mend = 'Use fewer words, or model = "multinomial".' if options.model == "bernoulli" else "Shorten it."
            raise InputError(f"{fault} {mend}", f"query {count}")
    estimates = sum(len(each.values) if isinstance(each, Category) else 1 for each in model.features.values())
    size = len(model.classes) * (estimates + sum(len(query.seen) for query in model.queries))
    if size > MOST_LIKELIHOODS:
        fault = f"this takes {size} likelihoods, and the limit is {MOST_LIKELIHOODS}."
        raise InputError(f"{fault} Use fewer queries or features, and leave out any that name the rows.", "[data]")
