"""The keys under [data] in a problem file."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictInt

from tracer.authoring.options import Settings

MOST_ROWS = 2000
MOST_FEATURES = 50


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


Names = Annotated[list[str], BeforeValidator(_listed), Field(min_length=1, max_length=MOST_FEATURES)]
ColumnNames = Annotated[list[str | StrictInt], BeforeValidator(_listed), Field(min_length=1, max_length=MOST_FEATURES)]


class DataSpec(Settings):
    file: str | None = Field(None, description="A table in text, xlsx or ARFF, relative to the problem file.")
    encoding: str | None = Field(None, description="The file's encoding, if it is neither Unicode nor Windows-1252.")
    header: bool | None = Field(None, description="Whether the file's first line names the columns.")
    transpose: bool | None = Field(None, description="Whether each point is a column, and the label the last line.")
    rows: list[list[Any]] | None = Field(None, description="In place of a file: each row's features, then its label.")
    features: ColumnNames | None = Field(
        None, description="The feature columns, by name or number. If left out, all but the label, ids and names."
    )
    label: ColumnNames | None = Field(
        None, description="The label column, or several targets. If left out, one that is named so, or the last."
    )
    missing: Literal["refuse", "drop"] = Field("refuse", description="What is done with a row that lacks a value.")
    positive: Any = Field(None, description="The positive class. Not needed for 1/0, +1/−1, yes/no or true/false.")
    class_codes: bool = Field(
        True, description="Whether whole numbers under `class`, `species` or the like are classes, and not quantities."
    )
    scale: dict[str, list[str]] = Field({}, description="For a feature, the words that stand for 1, 2, 3, ….")
    map: Names | None = Field(None, description="Formulas that make new features from the given ones.")
    standardise: Literal["min-max", "z-score"] | None = Field(None, description="Rescale the features, after `map`.")
    deviation: Literal["population", "sample"] | None = Field(
        None,
        description="Whether a z-score divides by n or by n − 1. If left out, by n, or as a `divisor` does.",
    )
    rescale_folds: bool = Field(
        True, description="Whether cross-validation standardises without the held-out rows, or once with all the rows."
    )
