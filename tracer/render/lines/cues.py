"""What ties a page to its record, so that the stepper can follow the working without doing any of it."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from tracer.core.expr import Expr, Named
from tracer.core.sheet import Record

_CUES = re.compile(r'data-(?:ids|step)="([^"]*)"')


class Restated(Named):
    """Recorded values, written another way."""

    working: Expr | None = None
    stands_for: tuple[Named, ...] = ()


def recorded_ids(expr: Expr, record: Record) -> tuple[str, ...]:
    """The id of a recorded value, or of an entry of one. A starting weight has none, though the last has its name."""
    if isinstance(expr, Restated):
        return tuple(id for value in expr.stands_for for id in recorded_ids(value, record))
    if not isinstance(expr, Named) or (step := record.steps.get(expr.id)) is None:
        return ()
    return (expr.id,) if step.result.at is expr.at else ()


def ids_attribute(ids: Iterable[str]) -> Markup:
    listed = " ".join(dict.fromkeys(ids))
    return Markup(' data-ids="{}"').format(listed) if listed else Markup()


def order_of_ids(body: str, record: Record) -> list[str]:
    """The ids that a page's lines and marks mention, in the order of the working."""
    mentioned = {id for cue in _CUES.findall(body) for id in re.split("[ /]", cue)}
    return [id for id in record.steps if id in mentioned]
