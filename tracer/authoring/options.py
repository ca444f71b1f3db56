"""What every method is made of: its options, its steps and the ids of its values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator

from tracer.authoring.data import Dataset
from tracer.authoring.marking import Marking
from tracer.core.errors import InputError, quoted
from tracer.core.numbers import Scalar
from tracer.core.parser import parse_number
from tracer.core.sheet import Sheet

MOST_EPOCHS = 100_000
MOST_WORK = 200_000_000  # epochs × rows × (weights + 50), which is a few minutes


def read_number(typed: object) -> Scalar:
    """A number as a file holds it. A decimal means what it says: 0.1 is 1/10."""
    if isinstance(typed, bool) or not isinstance(typed, int | float | str):
        raise InputError(f"{quoted(typed)} is not a number. Write one such as 4 or 2.5.")
    return parse_number(str(typed))


def _positive(value: Scalar) -> Scalar:
    if value <= 0:
        raise InputError(f"{value} is not positive. Use a number above 0.")
    return value


def _not_negative(value: Scalar) -> Scalar:
    if value < 0:
        raise InputError(f"{value} is negative. Use 0 or more.")
    return value


Number = Annotated[Scalar, PlainValidator(read_number)]
Positive = Annotated[Number, AfterValidator(_positive)]
NotNegative = Annotated[Number, AfterValidator(_not_negative)]
Count = Annotated[int, Field(strict=True, ge=1)]
Epochs = Annotated[int, Field(strict=True, ge=0, le=MOST_EPOCHS)]


class Settings(BaseModel):
    """A table of a problem file, in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, arbitrary_types_allowed=True, defer_build=True)


class Options(Settings):
    round_steps: Annotated[int, Field(strict=True, ge=0, le=12)] | None = Field(
        None, description="Round each named value half up to this many decimals as the work goes, as some books do."
    )

    @property
    def takes_words(self) -> bool:
        """Whether the features may be words, rather than numbers."""
        return False

    @property
    def takes_numbers(self) -> bool:
        """If not, even 0110 is a word."""
        return True

    @property
    def width(self) -> int | None:
        """How many features the given weights expect, which settles it where there are no rows."""
        return None


def option(name: str) -> str:
    """An option, as the place of an input error."""
    return f"[options] {name}"


def check_work(epochs: int, rows: int, weights: int) -> None:
    """Refuse at once a run that would go on for hours. The 50 stands for what a visit costs besides its weights."""
    if epochs > (most := MOST_WORK // (max(rows, 1) * (weights + 50))):
        raise InputError(f"{epochs} epochs of this size would take too long. Use {most} or less.", option("epochs"))


@dataclass(frozen=True)
class Method:
    name: str
    summary: str
    options: type[Options]
    work: Callable[[Sheet, Dataset, Any], None]
    values: Mapping[str, str]  # what each id means; a capital stands for a count, as in `queryQ.rowI.distance`
    marking: Marking = field(default_factory=lambda: Marking(lambda _: ["w", "b", "queryQ.class"]))
