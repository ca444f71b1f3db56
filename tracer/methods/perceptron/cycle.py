"""With a constant rate, weights that come round again will do so for ever."""

from tracer.authoring import Sheet
from tracer.core.expr import Named
from tracer.methods.perceptron.options import PerceptronOptions

EPOCHS_REMEMBERED = 1000  # to bound the memory


class Cycle:
    def __init__(self, sheet: Sheet, start: tuple[Named, Named], options: PerceptronOptions) -> None:
        self._sheet, self._options = sheet, options
        self._seen = {start: (0, 0)} if options.decay == "none" else {}  # the epoch, and the updates until then
        self._last_epoch, self._period, self._updates_in_a_period = 0, 1, 0

    def watch(self, epoch: int, weights: tuple[Named, Named], updates: int) -> None:
        self._last_epoch = epoch
        if self._seen and weights in self._seen:
            first, updates_then = self._seen[weights]
            self._sheet.note("cycle", first=first, again=epoch, w=weights[0], b=weights[1])
            self._seen, self._period, self._updates_in_a_period = {}, epoch - first, updates - updates_then
            if self._options.form != "dual":  # whose α goes on growing
                self._sheet.cycles(self._period)
        elif self._seen and epoch < EPOCHS_REMEMBERED:
            self._seen[weights] = epoch, updates

    def updates_skipped_before(self, epoch: int) -> int:
        return (epoch - self._last_epoch - 1) // self._period * self._updates_in_a_period
