"""The bookkeeping that every form of the perceptron shares: when to stop, events, counts, the pocket, and cycles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tracer.authoring import Event, Expr, InputError, Sheet, given, option
from tracer.authoring.data import Sample
from tracer.core.arrays import Quantity
from tracer.core.expr import Named
from tracer.methods.perceptron.options import PerceptronOptions
from tracer.methods.perceptron.pocket import Pocket
from tracer.methods.shared import linear
from tracer.methods.shared.linear import margins
from tracer.methods.shared.linear.training import WeightUpdated, most_epochs

EPOCHS_REMEMBERED = 1000  # to bound the memory
PATIENCE = 40  # a run on classes that never part is given up after a fortieth of the most epochs


@dataclass(frozen=True)
class RowScored(Event):
    row: int
    x: Named
    y: Named
    score: Named
    mistake: bool


@dataclass(frozen=True)
class EpochFinished(Event):
    mistakes: int
    w: Expr
    b: Expr


class Cycle:
    """With a constant rate, weights that come round again will do so for ever."""

    def __init__(self, sheet: Sheet, start: tuple[Named, Named], options: PerceptronOptions) -> None:
        self._sheet, self._options = sheet, options
        self._seen = {start: (0, 0)} if options.decay == "none" else {}  # the epoch, and the updates until then
        self._last_epoch, self._period, self._updates_in_a_period = 0, 1, 0
        self.is_skipped = False

    def watch(self, epoch: int, weights: tuple[Named, Named], updates: int) -> None:
        self._last_epoch = epoch
        if self._seen and weights in self._seen:
            first, updates_then = self._seen[weights]
            self._sheet.note("cycle", first=first, again=epoch, w=weights[0], b=weights[1])
            self._seen, self._period, self._updates_in_a_period = {}, epoch - first, updates - updates_then
            if self._options.form != "dual":  # whose α goes on growing
                self._sheet.cycles(self._period)
                self.is_skipped = True
        elif self._seen and epoch < EPOCHS_REMEMBERED:
            self._seen[weights] = epoch, updates

    def updates_skipped_before(self, epoch: int) -> int:
        return (epoch - self._last_epoch - 1) // self._period * self._updates_in_a_period


class Training:
    def __init__(self, sheet: Sheet, samples: Sequence[Sample], w: Named, b: Named, options: PerceptronOptions) -> None:
        self._sheet, self._options = sheet, options
        self.samples, self.start = samples, (w, b)
        self.pocket = Pocket(sheet, self.samples, options, w, b) if options.pocket else None
        self.updates = self._mistakes = 0
        self._weights = (w, b)

        rows = options.visits or options.order or range(1, len(self.samples) + 1)
        places = ({"visit": count} if options.visits else {"row": row} for count, row in enumerate(rows, start=1))
        self.visits = [(place, self.samples[row - 1]) for place, row in zip(places, rows)]

    def epochs(self) -> Iterator[Expr]:
        """Opens one epoch after another, until one is clean, and gives each one's rate. `visits` are a single pass."""
        sheet, options, rate = self._sheet, self._options, given("rate", self._options.rate)
        if options.visits:
            yield rate
            return
        cycle = Cycle(sheet, self._weights, options)
        for epoch in sheet.rounds(options.max_epochs, "epoch"):
            self.updates += cycle.updates_skipped_before(epoch)
            self._mistakes = 0
            with sheet.at(epoch=epoch):
                yield rate if options.decay == "none" else sheet.let("epoch_rate", rate / epoch)
            if not self._mistakes:
                break
            cycle.watch(epoch, self._weights, self.updates)
            if not cycle.is_skipped:
                self._check_work(epoch)

        sheet.decide("epochs", epoch)
        if not sheet.decide("converged", not self._mistakes):
            sheet.note("not-converged", epochs=epoch, separable=self._is_separable(), bias=options.bias)

    def _check_work(self, epoch: int) -> None:
        """`max_epochs` can't be refused at the start, since the run may soon end, or repeat itself."""
        most = most_epochs(len(self.visits), len(self.samples[0].x))
        if self._options.max_epochs > most and (
            epoch == most or (epoch == most // PATIENCE and self._is_separable() is False)
        ):
            fault = f"{self._options.max_epochs} epochs of this size would take too long, and training isn't stopping."
            raise InputError(f"{fault} Use {most} or less.", option("max_epochs"))

    def is_mistake(self, x: Named, y: Named, score: Named) -> bool:
        return self.judged(x, y, score, self._options.is_mistake(y, linear.signed(self._sheet, score, y)))

    def judged(self, x: Named, y: Named, score: Named, mistake: bool) -> bool:
        mistake = self._sheet.decide("mistake", mistake)
        if self._sheet.is_heard:
            self._sheet.emit(RowScored(x.at["row"], x, y, score, mistake))
        self._mistakes += mistake
        return mistake

    def updated(self, w: Named, b: Named) -> None:
        self._sheet.emit(WeightUpdated(w, b))
        self.updates += 1
        if self.pocket:
            self.pocket.offer(w, b)

    def end_pass(self, w: Named, b: Named) -> tuple[Named, Named]:
        """After the last row: the epoch gets the weights as they stand."""
        if self._options.visits:
            return w, b
        w, b = self._sheet.keep(w=w, b=b)
        return self.end_epoch(w, b, self._mistakes)

    def end_unseen_pass(self, w: Quantity, b: Quantity, mistakes: int) -> tuple[Named, Named]:
        """The same, where the rows were visited off the sheet."""
        self._mistakes = mistakes
        self.updates += mistakes
        last, is_rounded = {**self._sheet.place, **self.visits[-1][0]}, self._options.round_steps is not None
        return self.end_pass(Named("w", w, last, drifted=is_rounded), Named("b", b, last, drifted=is_rounded))

    def end_epoch(self, w: Named, b: Named, mistakes: int) -> tuple[Named, Named]:
        self._weights = linear.joined(self._sheet, w, b)
        self._mistakes = self._sheet.decide("mistakes", mistakes)
        self._sheet.emit(EpochFinished(self._mistakes, *self._weights))
        return self._weights

    def _is_separable(self) -> bool | None:
        if self._options.form == "multiclass":
            return None
        pos, neg = ([sample for _, sample in self.visits if sample.y == side] for side in (1, -1))
        return not (pos and neg) or any(margins.gap_between(pos, neg))
