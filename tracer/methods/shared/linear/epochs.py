"""Limits on training by epochs."""

from typing import Annotated

from pydantic import Field

from tracer.authoring import InputError, option

MOST_EPOCHS = 100_000
MOST_WORK = 200_000_000  # epochs × rows × (weights + 50), which is a few minutes

Epochs = Annotated[int, Field(strict=True, ge=0, le=MOST_EPOCHS)]


def check_work(epochs: int, rows: int, weights: int) -> None:
    """Refuse at once a run that would go on for hours. The 50 stands for what a visit costs besides its weights."""
    if epochs > (most := MOST_WORK // (max(rows, 1) * (weights + 50))):
        raise InputError(f"{epochs} epochs of this size would take too long. Use {most} or less.", option("epochs"))
