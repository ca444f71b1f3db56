"""The filters that templates may use."""

from collections.abc import Callable, Sequence
from typing import Any

from jinja2 import pass_context, pass_environment
from jinja2.environment import Environment
from jinja2.filters import make_attrgetter
from jinja2.runtime import Context

from tracer.core.sheet import Event
from tracer.render import wording
from tracer.render.editable.tikz import TIKZ_FILTERS
from tracer.render.printer import elided


def sampled(epochs: Sequence[Event], most: int) -> list[Event]:
    """All the epochs or, of many, the first three, the last, and round ones between: 5, 10, 20, 50, …."""
    if len(epochs) <= most:
        return list(epochs)
    earlier = [e for e in epochs[:-1] if e.at["epoch"] <= 3 or str(e.at["epoch"]).rstrip("0") in ("1", "2", "5")]
    return [*earlier, epochs[-1]]


@pass_environment
def fields(jinja: Environment, item: Any, *names: str) -> tuple[Any, ...]:
    return tuple(make_attrgetter(jinja, name)(item) for name in names)


@pass_context
def point_of(context: Context, row: int) -> Any:
    return context["rows"][row - 1].x


def _of_the_pen(method: str) -> Callable[..., Any]:
    """A method of the pen as a filter, so that `map` can apply it to a list."""
    return pass_context(lambda context, item: getattr(context["pen"], method)(item))


FILTERS: dict[str, Callable[..., Any]] = {
    **{name: getattr(wording, name) for name in wording.__all__},
    **{function.__name__: function for function in (elided, sampled, fields, point_of)},
    **TIKZ_FILTERS,
    "valued": _of_the_pen("value"),
    "stated": _of_the_pen("stated"),
    "lettered": _of_the_pen("lettered"),
    "decimal": _of_the_pen("decimal"),
    "counted_from_one": lambda index: index + 1,
    "drawn": lambda figure: figure.draw(),
}
