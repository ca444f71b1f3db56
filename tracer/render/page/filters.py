"""The filters that templates may use."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from jinja2 import pass_context, pass_environment
from jinja2.environment import Environment
from jinja2.filters import make_attrgetter
from jinja2.runtime import Context
from markupsafe import Markup

from tracer.core.expr import NOWHERE, Expr, Named, Place, outer, sigmoid
from tracer.core.sheet import Event
from tracer.render.figures import Drawing
from tracer.render.figures.palette import Palette
from tracer.render.figures.svg import to_svg
from tracer.render.lines.printer import elided
from tracer.render.output.editable.tikz import to_tikz
from tracer.render.page import grammar
from tracer.render.page.teacher_text import PLACEHOLDER


def sampled(rounds: Sequence[Event], most: int) -> list[Event]:
    """An event of every round or, of many, of the first three, the last, and some between: 5, 10, 20, 50, …."""
    if len(rounds) <= most:
        return list(rounds)
    counts = (next(iter(event.at.values())) for event in rounds)
    kept = (event for event, n in zip(rounds[:-1], counts) if n <= 3 or str(n).rstrip("0") in ("1", "2", "5"))
    return [*kept, rounds[-1]]


@pass_environment
def fields(jinja: Environment, item: Any, *names: str) -> tuple[Any, ...]:
    return tuple(make_attrgetter(jinja, name)(item) for name in names)


@pass_context
def point_of(context: Context, row: int) -> Any:
    return context["rows"][row - 1].x


@pass_context
def svg(context: Context, drawing: Drawing, alt: str = "") -> Markup:
    return to_svg(drawing, _palette(context), alt, is_for_print=context.get("medium") == "print")


@pass_context
def tikz(context: Context, drawing: Drawing) -> str:
    return to_tikz(drawing, _palette(context))


def _palette(context: Context) -> Palette:
    return Palette(context.environment, context["scenes"].classes if "scenes" in context else ())


def headed(rest: Expr, first: Expr | int, name: str, at: Place = NOWHERE) -> Named:
    """A vector with one more entry in front, or a matrix with one more column, under a name of its own."""
    value: Any = first.value if isinstance(first, Expr) else first
    joined = tuple((a, *line) for a, line in zip(value, rest.value)) if rest.rank == 2 else (value, *rest.value)
    return Named(name, joined, at, drifted=any(getattr(part, "drifted", False) for part in (first, rest)))


def _of_the_pen(method: str) -> Callable[..., Any]:
    """A method of the pen as a filter, so that `map` can apply it to a list."""
    return pass_context(lambda context, item: getattr(context["pen"], method)(item))


FILTERS: dict[str, Callable[..., Any]] = {
    **{name: getattr(grammar, name) for name in grammar.__all__},
    **{function.__name__: function for function in (elided, sampled, fields, point_of, headed)},
    "matmul": operator.matmul,
    "outer": outer,
    "sigmoid": sigmoid,
    "tupled": tuple,
    "svg": svg,
    "tikz": tikz,
    "valued": _of_the_pen("value"),
    "in_text": _of_the_pen("within_text"),
    "stated": _of_the_pen("stated"),
    "lettered": _of_the_pen("lettered"),
    "prose": _of_the_pen("prose"),
    "decimal": _of_the_pen("decimal"),
    "counted_from_one": lambda index: index + 1,
    "placeholders": PLACEHOLDER.findall,
    "drawn": lambda figure: figure.draw(),
}
