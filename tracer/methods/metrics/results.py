"""A classifier's results, from a given matrix, a column of predictions or a column of scores."""

from dataclasses import dataclass

from tracer.authoring import Dataset, Event, Expr, InputError, number, option
from tracer.authoring.headings import are_truth_and_output
from tracer.core.errors import counted, quoted
from tracer.methods.metrics.options import MetricsOptions
from tracer.methods.shared.cells import affirms, as_text, opposite, sense
from tracer.methods.shared.evaluation.confusion import Confusion, tally
from tracer.methods.shared.reading import check_class_count


@dataclass(frozen=True)
class ResultsRead(Event):
    classes: tuple[str, ...]  # the positive one first
    positive: str | None
    matrix: Confusion | None  # none for scores with no threshold
    predictions: tuple[str, ...] = ()
    scores: tuple[tuple[Expr, bool], ...] = ()  # each with whether its row is positive


def read(data: Dataset, options: MetricsOptions) -> ResultsRead:
    if options.confusion is not None:
        return _from_matrix(options.oriented(options.confusion), options)
    _check_table(data)
    if options.threshold is None and _holds_predictions(data):
        return _from_predictions(data)
    return _from_scores(data, options)


def _from_matrix(given: Confusion, options: MetricsOptions) -> ResultsRead:
    names, positive = options.names, None
    if options.positive_class is not None:
        positive = next(name for name in names if sense(name) == sense(options.positive_class))
    elif len(names) == 2:
        is_no_then_yes = list(map(affirms, names)) == [False, True]
        positive = names[1] if is_no_then_yes else names[0]
    order = sorted(range(len(names)), key=lambda i: names[i] != positive)
    return ResultsRead(
        tuple(names[i] for i in order), positive, tuple(tuple(given[i][j] for j in order) for i in order)
    )


def _holds_predictions(data: Dataset) -> bool:
    """Words do, and so do numbers that are all classes. Numbered classes may be predicted without ever being true."""
    cells = {x.value[0] for x in data.rows}
    if any(isinstance(cell, str) for cell in cells) or cells <= {sense(label) for label in _known_classes(data)}:
        return True
    are_numbered = data.positive is None and not any(isinstance(sense(label), str) for label in data.classes)
    return are_numbered and all(isinstance(cell, int) for cell in cells)


def _known_classes(data: Dataset) -> list[str]:
    """Where every row is yes, no is a class all the same."""
    sides = [data.positive, opposite(data.positive)] if data.positive and len(data.classes) == 1 else []
    return list({sense(label): label for label in (*sides, *data.classes) if label}.values())


def _from_predictions(data: Dataset) -> ResultsRead:
    spellings = {sense(label): label for label in _known_classes(data)}
    known = set(spellings)
    predictions = tuple(spellings.setdefault(sense(x.value[0]), as_text(x.value[0])) for x in data.rows)
    classes = tuple(spellings.values())
    if len(known) > 1 and known.isdisjoint(map(sense, predictions)):
        fault = f"the predictions, such as {quoted(predictions[0])}, are none of the true classes."
        raise InputError(f"{fault} Spell the classes alike in both columns, or give numbers as scores.", "[data]")
    check_class_count(classes, "Check that both columns hold classes, or merge some.")
    return ResultsRead(classes, data.positive, tally(classes, data.labels, predictions), predictions)


def _from_scores(data: Dataset, options: MetricsOptions) -> ResultsRead:
    for row, x in enumerate(data.rows, start=1):
        if isinstance(word := x.value[0], str):
            fault = f"a threshold cuts scores, but row {row} has {quoted(word)}."
            raise InputError(f"{fault} Give numbers, or remove the threshold.", option("threshold"))
    classes = (data.class_of(True), data.class_of(False))
    scores = tuple((number(x.value[0]), label == data.positive) for x, label in zip(data.rows, data.labels))
    if (threshold := options.threshold) is None:
        if len({is_positive for _, is_positive in scores}) == 1:
            fault = f"every row is {quoted(data.labels[0])}, but an ROC curve needs two classes."
            raise InputError(f"{fault} Add rows of the other class, or give a `threshold`.", "[data]")
        return ResultsRead(classes, data.positive, None, scores=scores)
    is_inclusive = options.at_threshold == "positive"
    predictions = tuple(data.class_of(s > threshold or (is_inclusive and s == threshold)) for s, _ in scores)
    truths = [data.class_of(is_positive) for _, is_positive in scores]
    return ResultsRead(classes, data.positive, tally(classes, truths, predictions), predictions, scores)


def _check_table(data: Dataset) -> None:
    if not data.rows:
        mend = "Give `confusion` under [options], or rows of a prediction or a score, and then the true class."
        raise InputError(f"there is nothing to measure. {mend}", "[data]")
    if data.mapping or data.standardise:
        raise InputError("predictions and scores are measured as they are. Remove `map` and `standardise`.", "[data]")
    if len(data.features) > 1 or len(data.label_names) > 1:
        fault = f"the table has {counted(len(data.features + data.label_names), 'column')}, but metrics takes two."
        mend = "Name the column of predictions or scores in `features`, and that of true classes in `label`."
        raise InputError(f"{fault} {mend}", "[data]")
    if data.queries:
        raise InputError("metrics classifies nothing. Remove the queries.", "queries")
    (feature,), (label,) = data.features, data.label_names
    if are_truth_and_output(feature, label):
        fault = f"{quoted(label)} was taken for the true class, which seems to be {quoted(feature)}."
        raise InputError(f"{fault} Make the true class the `label`, and put it last in `rows`.", "[data] label")
