"""What makes a fair version of a question about weights."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracer.authoring import Dice, Run
from tracer.authoring.options import read_number
from tracer.core.numbers import Scalar
from tracer.methods.shared.reading import flattened


def undecided(run: Run, *places: str) -> Iterator[str]:
    """A point on the final boundary, or no boundary at all."""
    for id, value in run.items():
        if id.startswith(places or ("query", "row")) and id.endswith(".score") and not value:
            yield f"{id} is 0"
    if "w" in run and not any(run["w"]) and "w-is-zero" not in run.notes:
        yield "every weight is 0"


def unfair_fit(run: Run) -> Iterator[str]:
    yield from undecided(run)
    if not all(run.data.queries):
        yield "a query is at the origin, where the prediction is just the bias"
    if run.get("rss") == 0 and len(run.data.rows) > len(run.get("weights", ())) > 0:
        yield "the fit is perfect, so the weights can be guessed"


def redraw_weights(dice: Dice, holder: dict[str, Any]) -> None:
    """Weights that are all 0 are a convention, and stay; so does the 0 of a missing link."""
    weights = {name: holder[name] for name in ("w", "b") if name in holder}
    numbers = [number for each in weights.values() for number in _numbers(each)]
    for name, value in weights.items():
        if any(_numbers(value)):
            size = max(max(number, -number) for number in numbers)
            span = [size, -size if any(number < 0 for number in numbers) else 0, *numbers]
            holder[name] = _redrawn(dice, value, holder.get("links") if name == "w" else None, span)


def _redrawn(dice: Dice, value: Any, links: Any, span: Sequence[Scalar]) -> Any:
    if isinstance(value, list):
        return [_redrawn(dice, item, links and links[i], span) for i, item in enumerate(value)]
    return 0 if links == 0 else dice.like(span)


def _numbers(value: Any) -> list[Scalar]:
    return [read_number(entry) for entry in flattened(value)]
