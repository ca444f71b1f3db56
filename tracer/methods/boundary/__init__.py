"""A boundary that is given rather than learned: a hyperplane, or the zeros of any formula."""

from collections.abc import Iterator
from functools import partial

from pydantic import Field

from tracer.authoring import Dataset, InputError, Kind, Options, Run, Sheet, Value, method, norm, option
from tracer.core.errors import located, quoted, suggestion
from tracer.core.parser import parse_function
from tracer.methods.shared import linear
from tracer.methods.shared.cells import sense
from tracer.methods.shared.evaluation import assess
from tracer.methods.shared.linear import margins, multiclass, versions
from tracer.methods.shared.linear.training import given_weights


class BoundaryOptions(Options):
    w: multiclass.Weights | None = Field(
        None, description="The weights of a flat boundary, one for each feature; or a list of them for each class."
    )
    b: multiclass.Biases = Field(0, description="Its bias, or one for each class.")
    classes: multiclass.Classes = Field(
        None, description="The classes’ names: the positive one and then the other, or one for each list of weights."
    )
    function: str | None = Field(None, description="In place of w and b: a formula, positive for the positive class.")

    @property
    def width(self) -> int | None:
        return None if not self.w else len(self.w[0] if self.is_multiclass else self.w)

    @property
    def sides(self) -> list[str | int]:
        return [] if self.is_multiclass else self.classes or []

    @property
    def is_multiclass(self) -> bool:
        return isinstance((self.w or [None])[0], list)


VALUES = [
    Value("norm", Kind.NUMBER, "the length of w"),
    Value("unit_normal", Kind.VECTOR, "the unit normal, which is w divided by its length"),
    Value("origin_distance", Kind.NUMBER, "the distance from the origin to the boundary"),
    Value("rowI.distance", Kind.NUMBER, "the unsigned distance from row I to the boundary"),
    Value("queryQ.distance", Kind.NUMBER, "the unsigned distance from query Q to the boundary"),
    Value("rowI.score", Kind.NUMBER, "the score of row I"),
    *(value for value in linear.VALUES if value.id != "rowI.score"),
    *multiclass.VALUES,
]


def asked(options: BoundaryOptions) -> list[str]:
    if options.is_multiclass:
        return ["rowI.scores", "errors", "queryQ.scores", "queryQ.class"]
    distances = ["origin_distance", "queryQ.distance"] if options.function is None else []
    return ["rowI.score", "errors", "queryQ.score", "queryQ.class", *distances]


def unfair(run: Run) -> Iterator[str]:
    return multiclass.tied(run) if run.options.is_multiclass else versions.undecided(run)


@method(
    "boundary",
    summary="A given line, plane or curve: scores, sides and distances",
    options=BoundaryOptions,
    starting_options={"w": [1, -1]},
    values=lambda options: multiclass.for_each_class(VALUES) if options.is_multiclass else VALUES,
    names=multiclass.names,
    ask=assess.asking(asked),
    mistakes=[*margins.MISTAKES, multiclass.LAST_OF_TIED],
    trivial=linear.leaves_no_boundary,
    degenerate=unfair,
    draw=versions.redraw_weights,
)
def boundary(sheet: Sheet, data: Dataset, options: BoundaryOptions) -> None:
    if (options.w is None) == (options.function is None) or (options.function and options.b):
        raise InputError("the boundary must be given one way. Set either `w` and `b`, or `function`.", "[options]")
    if options.sides:
        _check_sides(data, options)
    if options.is_multiclass:
        classes, w, b = multiclass.start(sheet, data, options)
        w, b = sheet.keep(w=w, b=b)
        multiclass.conclude(sheet, data, classes, w, b)
    elif options.function is None:
        hyperplane(sheet, data, options)
    else:
        with located(option("function")):
            formula = parse_function(options.function, data.features)
        linear.apply_score(sheet, data, partial(data.substitution, formula))


def _check_sides(data: Dataset, options: BoundaryOptions) -> None:
    named = multiclass.classes_of(data, options)
    if len(named) != 2 or sense(named[0]) == sense(named[1]):
        mend = "Give two different names, the positive one first, or a list of weights in `w` for each class."
        raise InputError(f"one score tells two classes apart. {mend}", option("classes"))
    for label in filter(None, (*data.classes, *data.query_labels)):
        if sense(label) not in map(sense, named):
            raise InputError(f"the class {quoted(label)} isn't listed. {suggestion(label, named)}", option("classes"))


def hyperplane(sheet: Sheet, data: Dataset, options: BoundaryOptions) -> None:
    w, b = given_weights(data, options.w, options.b)
    if not w:
        raise InputError("weights that are all 0 describe no boundary. Make one of them nonzero.", option("w"))
    w, b = sheet.keep(w=w, b=b)
    length = sheet.let("norm", norm(w))
    sheet.let("unit_normal", w / length)
    sheet.let("origin_distance", abs(b) / length)
    linear.conclude(sheet, data, w, b, per_point=lambda _, score: sheet.let("distance", abs(score) / length))
