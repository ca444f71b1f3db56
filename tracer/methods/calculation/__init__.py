"""A teacher's own formulas, worked in order on given numbers."""

from collections.abc import Iterator
from functools import partial

from tracer.authoring import Data, Dataset, Expr, Kind, Mistake, Moment, Sheet, Value, given, method, option
from tracer.authoring.symbols import symbol_of
from tracer.core.errors import located
from tracer.core.parser import parse_formula
from tracer.methods.calculation.options import CalculationOptions, Step


def values(options: CalculationOptions) -> list[Value]:
    return [
        Value(step.name, Kind.VECTOR if rank else Kind.NUMBER, f"the value of {step.words}", ask=True)
        for step, rank in zip(options.steps, options.ranks)
    ]


def symbols(options: CalculationOptions) -> dict[str, str]:
    own = {step.name: step.symbol or symbol_of(step.name) for step in options.steps}
    return {name: symbol_of(name) for name in options.given} | own


def mistakes(options: CalculationOptions) -> Iterator[Mistake]:
    for step in options.steps:
        for code, formula in step.mistakes.items():
            is_elsewhere_too = any(code in other.mistakes for other in options.steps if other is not step)
            advice = "" if is_elsewhere_too else f"That is to take {step.name} as {' '.join(formula.split())}."
            did = f"made the mistake “{code.replace('-', ' ').replace('_', ' ')}”"
            yield Mistake(code, partial(_mistaken, step, formula), did=did, advice=advice, plain=True)


def _mistaken(step: Step, formula: str, moment: Moment) -> Iterator[Expr]:
    if moment.name == step.name:
        known = {name: given(name, value) for name, value in {**moment.options.given, **moment.seen}.items()}
        yield parse_formula(formula, known)


@method(
    "calculation",
    summary="Your own formulas, worked on given numbers and lists",
    data=Data.NONE,
    options=CalculationOptions,
    values=values,
    symbols=symbols,
    picks=lambda options: {"given": options["choices"]} if options.get("choices") else {},
    mistakes=lambda options: list(mistakes(options)),
)
def calculation(sheet: Sheet, _: Dataset, options: CalculationOptions) -> None:
    known = {name: given(name, value) for name, value in options.given.items()}
    for step in options.steps:
        with located(option("steps"), step.name):
            known[step.name] = sheet.let(step.name, parse_formula(step.formula, known))
