"""The finished stumps' weighted vote, on the rows and on the queries."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracer.authoring import Dataset, Event, Expr, Sheet, total
from tracer.core.expr import Named, step, unknown
from tracer.core.numbers import same
from tracer.methods.adaboost.stumps import Stump
from tracer.methods.shared.evaluation import assess

Ensemble = Sequence[tuple[Expr, Stump]]


@dataclass(frozen=True)
class StumpsVoted(Event):
    votes: tuple[int, ...]


def conclude(sheet: Sheet, data: Dataset, ensemble: Ensemble) -> None:
    scores: dict[tuple[int, ...], Expr] = {}  # sums of logarithms are slow, and many points share one
    tied: list[dict[str, int]] = []

    def classify(x: Named) -> str:
        cells = [stump.column.read(x.value[stump.column.number - 1]) for _, stump in ensemble]
        votes = tuple(stump.says(cell) for (_, stump), cell in zip(ensemble, cells))
        if votes not in scores:
            scores[votes] = signed_sum([alpha for alpha, _ in ensemble], votes)
        score = sheet.let("score", scores[votes])
        sheet.emit(StumpsVoted(votes))

        pairs = ((stump.column, cell) for (_, stump), cell in zip(ensemble, cells))
        for feature, word in {c.number: cell for c, cell in pairs if c.words and cell not in c.words}.items():
            sheet.note("unseen-category", feature=feature, word=word)
        if is_tied := same(score.value, 0):
            tied.append(dict(x.at))
        return data.class_of(score > 0 and not is_tied)

    classes = data.class_of(True), data.class_of(False)
    assess.classify_rows(sheet, data, classify, classes)
    assess.classify_queries(sheet, data, classify, classes)
    if tied:
        sheet.note("score-is-zero", points=tied)
    if not any(stump.column.words for _, stump in ensemble):
        sheet.define("side", 1 - step(total(alpha * _everywhere(stump, data) for alpha, stump in ensemble), 0))


def signed_sum(alphas: Sequence[Expr], votes: Sequence[int]) -> Expr:
    result = alphas[0] if votes[0] > 0 else -alphas[0]
    for alpha, vote in zip(alphas[1:], votes[1:]):
        result = result + alpha if vote > 0 else result - alpha
    return result


def _everywhere(stump: Stump, data: Dataset) -> Expr:
    """What a stump says, as a formula to draw. No figure shows which side the threshold itself is on."""
    condition = stump.condition
    is_above = step(unknown(len(data.features))[condition.feature - 1], condition.threshold or 0)
    return (stump.sign if condition.relation in ">≥" else -stump.sign) * (2 * is_above - 1)
