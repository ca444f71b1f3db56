"""A boundary that is given rather than learned: a hyperplane, or the zeros of any formula."""

from pydantic import Field

from tracer.authoring import Dataset, InputError, Kind, Number, Options, Sheet, Value, method, norm, option
from tracer.core.errors import located
from tracer.core.expr import substitute
from tracer.core.parser import parse_function
from tracer.methods.shared import assess, linear, margins, versions


class BoundaryOptions(Options):
    w: list[Number] | None = Field(None, description="The weights of a flat boundary, one for each feature.")
    b: Number = Field(0, description="Its bias.")
    function: str | None = Field(None, description="In place of w and b: a formula, positive for the positive class.")

    @property
    def width(self) -> int | None:
        return len(self.w) if self.w else None


VALUES = [
    Value("norm", Kind.NUMBER, "the length of w"),
    Value("unit_normal", Kind.VECTOR, "w divided by its length"),
    Value("origin_distance", Kind.NUMBER, "the distance from the origin to the boundary"),
    Value("rowI.distance", Kind.NUMBER, "the distance from row I to the boundary, without a sign"),
    Value("queryQ.distance", Kind.NUMBER, "the distance from query Q to the boundary, without a sign"),
    *linear.VALUES,
]


def asked(options: BoundaryOptions) -> list[str]:
    distances = ["origin_distance", "queryQ.distance"] if options.function is None else []
    return ["rowI.score", "errors", "queryQ.score", "queryQ.class", *distances]


@method(
    "boundary",
    summary="A given line, plane or curve: scores, sides and distances",
    options=BoundaryOptions,
    starting_options={"w": [1, -1]},
    values=VALUES,
    ask=assess.asking(asked),
    mistakes=margins.MISTAKES,
    trivial=linear.leaves_no_boundary,
    degenerate=versions.undecided,
    draw=versions.redraw_weights,
)
def boundary(sheet: Sheet, data: Dataset, options: BoundaryOptions) -> None:
    if (options.w is None) == (options.function is None) or (options.function and options.b):
        raise InputError("the boundary must be given one way. Set either `w` and `b`, or `function`.", "[options]")
    if options.function is None:
        hyperplane(sheet, data, options)
        return
    with located(option("function")):
        formula = parse_function(options.function, data.features)
    linear.apply_score(sheet, data, lambda x: substitute(formula, x))


def hyperplane(sheet: Sheet, data: Dataset, options: BoundaryOptions) -> None:
    w, b = linear.given_weights(data, options.w, options.b)
    if not w:
        raise InputError("weights that are all 0 describe no boundary. Make one of them nonzero.", option("w"))
    w, b = sheet.keep(w=w, b=b)
    length = sheet.let("norm", norm(w))
    sheet.let("unit_normal", w / length)
    sheet.let("origin_distance", abs(b) / length)
    linear.conclude(sheet, data, w, b, per_point=lambda _, score: sheet.let("distance", abs(score) / length))
