"""Where the training of a score starts, and how long it may go on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol

from pydantic import Field

from tracer.authoring import Dataset, Event, Expr, InputError, Number, Options, Sheet, option
from tracer.core.errors import counted
from tracer.core.expr import Named

MOST_EPOCHS = 100_000
MOST_WORK = 200_000_000  # epochs × rows × (weights + 50), which is a few minutes

Epochs = Annotated[int, Field(strict=True, ge=0, le=MOST_EPOCHS)]


class Start(Protocol):
    w: Any
    b: Any
    bias: bool


class StartOptions(Options):
    w: list[Number] | None = Field(None, description="The starting weights, one for each feature. Zeros if left out.")
    b: Number = Field(0, description="The starting bias.")
    bias: bool = Field(True, description="Whether there is a bias to learn.")

    @property
    def width(self) -> int | None:
        """The weights may be a list for each class."""
        return len(self.w[0] if isinstance(self.w[0], list) else self.w) if self.w else None


@dataclass(frozen=True)
class WeightUpdated(Event):
    w: Expr
    b: Expr


@dataclass(frozen=True)
class TrainingStarted(Event):
    w: Expr
    b: Expr


def given_weights(data: Dataset, w: Sequence[Any] | None, b: Any) -> tuple[Named, Named]:
    size = len(data.features)
    if any(isinstance(part, list) for part in (b, *(w or ()))):
        raise InputError("this has a row of weights or a bias for each class. Give one of each.", option("w"))
    if w is not None and len(w) != size:
        fault = f"there {'is' if len(w) == 1 else 'are'} {counted(len(w), 'weight')} for {counted(size, 'feature')}."
        raise InputError(f"{fault} Give one for each feature, and the bias as `b`.", option("w"))
    return Named("w", tuple(w or [0] * size)), Named("b", b)


def start(sheet: Sheet, data: Dataset, options: Start) -> tuple[Named, Named]:
    if options.b and not options.bias:
        raise InputError("a starting bias is given, but `bias` is false. Remove one of the two.", option("b"))
    w, b = given_weights(data, options.w, options.b)
    sheet.emit(TrainingStarted(w, b))
    return w, b


def most_epochs(rows: int, weights: int) -> int:
    """The 50 stands for what a visit costs besides its weights."""
    return MOST_WORK // (max(rows, 1) * (weights + 50))


def check_work(epochs: int, rows: int, weights: int) -> None:
    """Refuse at once a run that would go on for hours."""
    if epochs > (most := most_epochs(rows, weights)):
        raise InputError(f"{epochs} epochs of this size would take too long. Use {most} or less.", option("epochs"))
