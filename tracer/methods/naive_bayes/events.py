"""What happens in naive Bayes. The events' curves and regions are for figures, and no number of theirs is printed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tracer.authoring import Event, Expr
from tracer.methods.naive_bayes.features import Fit


@dataclass(frozen=True)
class ClassFitted(Event):
    index: int
    label: str
    prior: Expr
    fits: dict[int, Fit]  # by feature

    def outline(self, feature: int) -> list[tuple[float, float]]:
        """Points on a numeric feature's normal curve, to 3.5 deviations either way."""
        mean, _, sigma = map(float, self.fits[feature])
        zs = [step / 8 for step in range(-28, 29) if sigma]
        return [(mean + z * sigma, math.exp(-z * z / 2) / (sigma * math.sqrt(math.tau))) for z in zs]


@dataclass(frozen=True)
class ModelFitted(Event):
    priors: Sequence[Expr]
    fits: Sequence[dict[int, Fit]]  # by class, and then by feature

    def winner(self, *grids: Any) -> Any:
        """The index of the class with the greatest score, across a numpy grid for each feature. All are numeric."""
        import numpy

        def log_score(prior: Expr, fits: dict[int, Fit]) -> Any:
            bells = [(float(mean), float(variance)) for mean, variance, _ in fits.values()]
            terms = ((x - mean) ** 2 / variance + numpy.log(variance) for x, (mean, variance) in zip(grids, bells))
            return numpy.log(float(prior)) - sum(terms) / 2

        with numpy.errstate(all="ignore"):
            return numpy.argmax(list(map(log_score, self.priors, self.fits)), axis=0)


@dataclass(frozen=True)
class ClassScored(Event):
    label: str
    prior: Expr
    likelihoods: Sequence[Expr]
    likelihood: Expr  # of them all together
    score: Expr
