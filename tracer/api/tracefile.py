"""The JSON trace.

It holds the whole problem, so opening one works that problem again. That restores the working of every step, which
the file need not store, and means that an edited file can't put a false line on a handout.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from tracer.core.arrays import Quantity
from tracer.core.errors import InputError, located
from tracer.core.expr import Expr, Named
from tracer.core.numbers import Rational, Scalar
from tracer.core.sheet import Event
from tracer.problem import Problem
from tracer.problem.files import read_text
from tracer.problem.older_formats import with_older_defaults, with_older_features
from tracer.problem.reading import note
from tracer.problem.sources import overlaid
from tracer.render.output.document import Writers
from tracer.render.page.handout import handout, worded_remarks
from tracer.render.page.walkthrough import Worked

FORMAT = 3
MOST_BYTES = 200_000_000
_LONG = 10  # entries


@dataclass(frozen=True, eq=False)
class _Row:
    """Many numbers, which are spelled only as they are written. A Gram matrix would fill the memory otherwise."""

    entries: tuple[int | Rational | float, ...]

    def written(self) -> list[dict[str, Any]]:
        return [{"exact": None if type(x) is float else str(x), "float": float(x)} for x in self.entries]


def trace_writers(problems: Sequence[Worked], title: str | None = None, templates: Path | None = None) -> Writers:
    """Every way in which worked problems can be saved."""
    return {**handout(problems, title, templates).writers(), ".json": lambda: to_json(problems)}


def to_json(problems: Sequence[Worked]) -> str:
    traces = [_trace(worked) for worked in problems]
    saved = traces[0] if len(traces) == 1 else {"format": FORMAT, "traces": traces}
    return json.dumps(saved, ensure_ascii=False, check_circular=False, default=_Row.written) + "\n"


def _trace(worked: Worked) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "method": worked.problem.method.name,
        "problem": worked.problem.to_table(),
        "values": _values(worked),
        "events": [_event(event) for event in worked.record.events],
        "notes": [{"code": remark.code, "at": remark.at, "text": text} for remark, text in worded_remarks(worked)],
        "abridged": worked.record.abridged,
    }


def _values(worked: Worked) -> dict[str, Any]:
    def decided(result: Named) -> Any:
        return worked.problem.values(result.at, result.name).kind.to_json(result.value)

    steps = worked.record.steps.items()
    return {id: _field(decided(step.result) if step.working is None else step.result) for id, step in steps}


def _event(event: Event) -> dict[str, Any]:
    return {"kind": event.kind} | {field.name: _field(getattr(event, field.name)) for field in fields(event)}


def _field(item: Any) -> Any:
    if isinstance(item, Expr):
        return _quantity(item.value)
    if isinstance(item, tuple | list):
        return [_field(part) for part in item]
    if isinstance(item, Mapping):
        return {key: _field(part) for key, part in item.items()}
    return _quantity(item) if isinstance(item, Scalar) and not isinstance(item, int) else item


def _quantity(value: Quantity) -> Any:
    if isinstance(value, tuple):
        if len(value) > _LONG and set(map(type, value)) <= {int, Rational, float}:
            return _Row(value)
        return list(map(_quantity, value))
    if isinstance(value, str):
        return value
    return {"exact": None if isinstance(value, float) else str(value), "float": float(value)}


def read_json(path: Path) -> Any:
    with located(str(path)):
        text = read_text(path, MOST_BYTES)
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            raise InputError(f"this isn't JSON ({error.msg}). Save it again.", f"line {error.lineno}") from None
        except (ValueError, RecursionError):
            raise _not_a_trace() from None


def read_traces(path: Path, changes: Mapping[str, Any] = {}) -> list[tuple[Problem, Mapping[str, Any]]]:
    """Each problem in a saved trace, with the values that were stored for it."""
    saved = read_json(path)
    with located(str(path)):
        if not isinstance(saved, dict) or not isinstance(saved.get("format"), int):
            raise _not_a_trace()
        if saved["format"] > FORMAT:
            raise InputError(f"this is format {saved['format']}, from a newer tracer. Upgrade tracer.")
        traces = saved.get("traces", [saved])
        if not (isinstance(traces, list) and traces and all(map(_is_trace, traces))):
            raise _not_a_trace()
    problems = (overlaid(_newest(trace["problem"], saved["format"]), changes) for trace in traces)
    return [(Problem.from_table(problem, str(path)), trace["values"]) for problem, trace in zip(problems, traces)]


def _newest(problem: Mapping[str, Any], format: int) -> Mapping[str, Any]:
    if format < 2:
        problem = with_older_defaults(problem)
    return with_older_features(problem) if format < 3 else problem


def warn_if_changed(worked: Worked, stored: Mapping[str, Any]) -> None:
    values = _values(worked)
    if changed := [id for id in stored if id in values and not _agree(stored[id], values[id])]:
        note(f"{worked.problem.source}: the stored {changed[0]} isn't what its problem gives, so it was worked afresh.")


def _agree(stored: Any, fresh: Any) -> bool:
    if isinstance(fresh, _Row):
        fresh = fresh.written()
    if isinstance(stored, list) and isinstance(fresh, list):
        return len(stored) == len(fresh) and all(map(_agree, stored, fresh))
    if isinstance(stored, dict) and isinstance(fresh, dict) and isinstance(stored.get("float"), float):
        # An approximate number may be exact by now, and its last digits differ from one machine to another.
        is_alike = stored.get("exact") in (None, fresh["exact"])
        return is_alike and math.isclose(stored["float"], fresh["float"], abs_tol=1e-9)
    return bool(stored == fresh)


def _is_trace(saved: object) -> bool:
    return isinstance(saved, dict) and all(isinstance(saved.get(key), dict) for key in ("problem", "values"))


def _not_a_trace() -> InputError:
    return InputError("this isn't a trace. Name a .json file that tracer wrote, or a .toml problem file.")
