"""The perceptron: score each row in turn, and after a mistake move the weights towards the right answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracer.authoring.data import Dataset, Sample
from tracer.authoring.options import Method
from tracer.core.expr import Expr, Named, number, stack, total
from tracer.core.sheet import Event, Sheet
from tracer.methods.perceptron.marking import MARKING
from tracer.methods.perceptron.options import PerceptronOptions
from tracer.methods.perceptron.pocket import Pocket
from tracer.methods.shared import linear, margins
from tracer.methods.shared.linear import WeightUpdated

EPOCHS_REMEMBERED = 1000  # for noticing a cycle, in bounded memory


@dataclass(frozen=True)
class RowScored(Event):
    row: int
    x: Expr
    y: Expr
    score: Expr
    mistake: bool


@dataclass(frozen=True)
class EpochFinished(Event):
    mistakes: int
    w: Expr
    b: Expr


class Online:
    def __init__(self, sheet: Sheet, data: Dataset, options: PerceptronOptions) -> None:
        self.sheet, self.options, self.samples = sheet, options, data.samples()
        self.w, self.b = linear.start(sheet, data, options)
        self.pocket = Pocket(sheet, self.samples, options, self.w, self.b) if options.pocket else None
        self.updates = 0

    def epoch(self, samples: Sequence[Sample], rate: Expr) -> int:
        """One pass through the rows. Gives the number of mistakes."""
        mistakes = 0
        for sample in samples:
            with self.sheet.at(row=sample.row):
                mistakes += self.visit(sample, rate)
        self.w, self.b = self.sheet.keep(w=self.w, b=self.b)
        return mistakes

    def visit(self, sample: Sample, rate: Expr) -> bool:
        if mistake := self.test(sample)[1]:
            self.learn(sample, rate)
        else:
            self.w, self.b = self.sheet.keep(w=self.w, b=self.b)
        return mistake

    def test(self, sample: Sample) -> tuple[Named, bool]:
        score = self.sheet.let("score", self.score(sample))
        mistake = self.sheet.decide("mistake", self.options.is_mistake(sample.y, score))
        self.sheet.emit(RowScored(*sample, score, mistake))
        return score, mistake

    def score(self, sample: Sample) -> Expr:
        return linear.score(self.w, sample.x, self.b, self.options.bias)

    def learn(self, sample: Sample, rate: Expr) -> None:
        step = rate * self.options.push(sample.y)
        self.update(self.w + step * sample.x, self.b + step)

    def update(self, w: Expr, b: Expr) -> None:
        self.w = self.sheet.let("w", w)
        self.b = self.sheet.let("b", b if self.options.bias else self.b)
        self.sheet.emit(WeightUpdated(self.w, self.b))
        self.updates += 1
        if self.pocket:
            self.pocket.offer(self.w, self.b)

    def finish(self) -> None:
        self.w, self.b = self.sheet.keep(w=self.w, b=self.b)


class Batch(Online):
    """Score every row with the same weights, then step down the gradient of the cost −Σ y·score over the mistakes."""

    def epoch(self, samples: Sequence[Sample], rate: Expr) -> int:
        sheet, push = self.sheet, self.options.push
        scores, mistaken = {}, []
        for sample in samples:
            with sheet.at(row=sample.row):
                scores[sample.row], mistake = self.test(sample)
            if mistake:
                mistaken.append(sample.row)
        wrong = [self.samples[row - 1] for row in sheet.decide("misclassified", tuple(sorted(mistaken)))]
        if not wrong:
            self.w, self.b = sheet.keep(w=self.w, b=self.b)
            return 0
        sheet.let("cost", -total(push(y) * scores[row] for row, _, y in wrong))
        gradient_w = sheet.let("gradient_w", -total(push(y) * x for _, x, y in wrong))
        gradient_b = sheet.let("gradient_b", -total(push(y) for _, _, y in wrong))
        self.update(self.w - rate * gradient_w, self.b - rate * gradient_b)
        return len(wrong)


class Dual(Online):
    """Count in α how much of each row the weights hold, so that a score needs only dot products between rows."""

    def __init__(self, sheet: Sheet, data: Dataset, options: PerceptronOptions) -> None:
        super().__init__(sheet, data, options)
        X = Named("X", tuple(sample.x.value for sample in self.samples), drifted=any(x.drifted for x in data.rows))
        self.gram = sheet.let("gram", X @ X.T)
        self.alpha = Named("alpha", (0,) * len(self.samples))

    def visit(self, sample: Sample, rate: Expr) -> bool:
        if not (mistake := super().visit(sample, rate)):
            [self.alpha] = self.sheet.keep(alpha=self.alpha)
        return mistake

    def score(self, sample: Sample) -> Expr:
        products = total(alpha * y * self.gram[row - 1][sample.row - 1] for alpha, (row, _, y) in self.held())
        return products + self.b if self.options.bias else products

    def learn(self, sample: Sample, rate: Expr) -> None:
        share = rate if self.options.update == "label" else 2 * rate
        grown = (a + share if row == sample.row else a for row, a in enumerate(self.alpha, start=1))
        self.alpha = self.sheet.let("alpha", stack(grown))
        self.update(self.weights(), self.b + share * sample.y)

    def finish(self) -> None:
        self.alpha, self.b = self.sheet.keep(alpha=self.alpha, b=self.b)
        self.w = self.sheet.let("w", self.weights())

    def weights(self) -> Expr:
        terms = [alpha * y * x for alpha, (_, x, y) in self.held()]
        return total(terms) if terms else number((0,) * len(self.w))

    def held(self) -> list[tuple[Named, Sample]]:
        return [(self.alpha[i], self.samples[i]) for i, alpha in enumerate(self.alpha.value) if alpha]


def perceptron(sheet: Sheet, data: Dataset, options: PerceptronOptions) -> None:
    options.check(data)
    learner = {"online": Online, "batch": Batch, "dual": Dual}[options.form](sheet, data, options)
    if options.visits:
        for count, row in enumerate(options.visits, start=1):
            with sheet.at(visit=count):
                learner.visit(learner.samples[row - 1], Named("rate", options.rate))
    else:
        train(sheet, learner, options)

    learner.finish()
    sheet.decide("updates", learner.updates)
    if options.visits:
        sheet.decide("converged", not any(options.is_mistake(s.y, learner.score(s)) for s in learner.samples))
    per_point = learner.pocket.empty(data) if learner.pocket else None
    linear.conclude(sheet, data, learner.w, learner.b, is_positive=options.is_positive, per_point=per_point)


def train(sheet: Sheet, learner: Online, options: PerceptronOptions) -> None:
    samples = [learner.samples[row - 1] for row in options.order] if options.order else learner.samples
    rate = Named("rate", options.rate)
    # With a constant rate, weights that come round again will do so for ever.
    seen = {(learner.w.value, learner.b.value): 0} if options.decay == "none" else None

    for epoch in sheet.epochs(options.max_epochs):
        with sheet.at(epoch=epoch):
            epoch_rate = rate if options.decay == "none" else sheet.let("epoch_rate", rate / epoch)
            mistakes = sheet.decide("mistakes", learner.epoch(samples, epoch_rate))
            sheet.emit(EpochFinished(mistakes, learner.w, learner.b))
        if not mistakes:
            break
        state = (learner.w.value, learner.b.value)
        if seen and state in seen:
            sheet.note("cycle", first=seen[state], again=epoch, w=learner.w, b=learner.b)
            seen = None
        elif seen and epoch < EPOCHS_REMEMBERED:
            seen[state] = epoch

    sheet.decide("epochs", epoch)
    if not sheet.decide("converged", not mistakes):
        pos, neg = ([sample for sample in samples if sample.y.value == side] for side in (1, -1))
        separable = not (pos and neg) or any(margins.gap_between(pos, neg))
        sheet.note("not-converged", epochs=epoch, separable=separable, bias=options.bias)


def _of_a_visit(place: str, when: str) -> dict[str, str]:
    return {
        f"{place}.score": f"the score at {when}",
        f"{place}.mistake": f"whether {when} is a mistake",
        f"{place}.w": f"the weights after {when}",
        f"{place}.b": f"the bias after {when}",
        f"{place}.alpha": f"each row's share of the weights after {when} (dual form)",
        f"{place}.errors": f"how many rows are misclassified after {when}, if it updates (pocket)",
    }


METHOD = Method(
    "perceptron",
    "The perceptron, which learns from its mistakes: online, batch, dual or with a pocket",
    PerceptronOptions,
    perceptron,
    {
        **_of_a_visit("epochE.rowI", "row I of epoch E"),
        **_of_a_visit("visitN", "the Nth of the listed visits"),
        "epochE.epoch_rate": "the decayed learning rate of epoch E",
        "epochE.misclassified": "the rows that epoch E misclassifies (batch form)",
        "epochE.cost": "the perceptron's cost in epoch E (batch form)",
        "epochE.gradient_w": "the gradient of that cost in the weights",
        "epochE.gradient_b": "the gradient of that cost in the bias",
        "epochE.errors": "how many rows are misclassified after epoch E (batch form, pocket)",
        "epochE.w": "the weights after epoch E",
        "epochE.b": "the bias after epoch E",
        "epochE.mistakes": "how many mistakes epoch E makes",
        "updates": "how many times the weights are updated",
        "epochs": "how many epochs are run, with the last, clean one",
        "converged": "whether an epoch passes without a mistake; after `visits`, whether every row is right",
        "gram": "the dot product of each pair of rows (dual form)",
        "alpha": "each row's final share of the weights (dual form)",
        "pocket.w": "the first weights with the fewest errors",
        "pocket.b": "the bias that goes with them",
        "pocket.errors": "how many rows they misclassify",
        "queryQ.pocket.score": "the score of query Q by the pocket's weights",
        "queryQ.pocket.class": "the class of query Q by the pocket's weights",
        **linear.VALUES,
    },
    MARKING,
)
