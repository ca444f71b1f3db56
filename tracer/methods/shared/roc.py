"""The ROC curve: what each threshold on a projection gets right and wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from tracer.authoring import Event, Expr, Kind, Sheet, Value, number, total
from tracer.core.expr import Named

VALUES = [
    Value("cutN.threshold", Kind.NUMBER, "the Nth threshold of the ROC curve, from the top"),
    Value("cutN.tpr", Kind.NUMBER, "the share of the positive rows above it"),
    Value("cutN.fpr", Kind.NUMBER, "the share of the negative rows above it"),
    Value("cutN.gain", Kind.NUMBER, "that TPR less that FPR"),
    Value("auc", Kind.NUMBER, "the area under the ROC curve"),
]


@dataclass(frozen=True)
class ThresholdTried(Event):
    threshold: Expr
    positives_above: int
    negatives_above: int
    tpr: Expr
    fpr: Expr
    gain: Expr


@dataclass(frozen=True)
class BestThresholdFound(Event):
    cut: int


def trace_curve(sheet: Sheet, projections: Sequence[tuple[Named, bool]]) -> Expr:
    """Lower a threshold past each projection in turn, and give the highest one with the greatest TPR − FPR.

    Each lies halfway between two projections, but the first is the highest, and the last 1 below the lowest.
    """
    ordered = sorted(projections, key=lambda pair: pair[0].value, reverse=True)
    levels = [list(level) for _, level in groupby(ordered, key=lambda pair: pair[0].value)]
    heights = [level[0][0] for level in levels]
    thresholds = [heights[0], *((above + below) / 2 for above, below in pairwise(heights)), heights[-1] - 1]
    positives = sum(is_positive for _, is_positive in projections)

    cuts = []
    hits = false_alarms = 0
    for count, (threshold, passed) in enumerate(zip(thresholds, [[], *levels]), start=1):
        hits += sum(is_positive for _, is_positive in passed)
        false_alarms += sum(not is_positive for _, is_positive in passed)
        with sheet.at(cut=count):
            threshold = sheet.let("threshold", threshold)
            tpr = sheet.let("tpr", number(hits) / positives)
            fpr = sheet.let("fpr", number(false_alarms) / (len(projections) - positives))
            cuts.append(ThresholdTried(threshold, hits, false_alarms, tpr, fpr, sheet.let("gain", tpr - fpr)))
            sheet.emit(cuts[-1])

    strips = [(left, right) for left, right in pairwise(cuts) if right.fpr.value != left.fpr.value]
    sheet.let("auc", total((right.fpr - left.fpr) * _height(left.tpr, right.tpr) for left, right in strips))
    best = max(range(len(cuts)), key=lambda i: cuts[i].gain.value)
    sheet.emit(BestThresholdFound(best + 1))
    return cuts[best].threshold


def _height(left: Expr, right: Expr) -> Expr:
    return left if left.value == right.value else (left + right) / 2
