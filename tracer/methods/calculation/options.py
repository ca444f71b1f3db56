"""The givens and the steps of a calculation. Every formula is read here once, so that its faults are found early."""

import math
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from tracer.authoring import Expr, InputError, Options, Settings, given, option
from tracer.authoring.options import read_number
from tracer.authoring.symbols import symbol_of
from tracer.core.arrays import Quantity, entrywise
from tracer.core.errors import located, quoted
from tracer.core.parser import TooEarlyError, parse_formula

MOST_STEPS = 60
MOST_ENTRIES = 100
_RESERVED = ("student", "version")  # in an answers file, these say whose it is


def _name(name: str) -> str:
    if not re.fullmatch(r"[^\W\d_](?:[^\W\d]|[0-9]){0,39}", name) or not name.isidentifier():
        raise InputError(f"{quoted(name)} can't be a name. Use a letter, then letters, digits or _, as in false_alarm.")
    return name


def _symbol(tex: str) -> str:
    if not tex.isprintable():
        raise InputError("a backslash in double quotes isn't TeX's. Put the symbol in single quotes, as in '\\theta'.")
    if "@" in tex or "#" in tex:
        raise InputError("a symbol can't hold @ or #. Write a letter such as θ, or simple TeX such as 'P(+)'.")
    return tex


def _number_or_list(typed: object) -> Quantity:
    if not isinstance(typed, list):
        return read_number(typed)
    if not 0 < len(typed) <= MOST_ENTRIES or any(isinstance(entry, list) for entry in typed):
        raise InputError(f"a list holds from 1 to {MOST_ENTRIES} numbers. Give a matrix as a list for each row.")
    return tuple(map(read_number, typed))


Name = Annotated[str, AfterValidator(_name)]
Formula = Annotated[str, BeforeValidator(lambda typed: str(typed) if type(typed) in (int, float) else typed)]
Code = Annotated[str, Field(min_length=1, max_length=80)]


class Step(Settings):
    name: Name = Field(description="Its value id, by which later formulas use it.")
    formula: Formula = Field(description='A formula in the givens and the earlier steps, such as "prior * hit".')
    text: str = Field("", description="Your sentence on what is done, and why.")
    symbol: Annotated[str, Field(max_length=60), AfterValidator(_symbol)] | None = Field(
        None, description="How it is written, in a little TeX, such as 'P(+)'. Its name if left out."
    )
    mistakes: dict[Code, Formula] = Field(
        {}, max_length=10, description='Each usual mistake, and the formula it uses, as in { forgot = "hit" }.'
    )

    @property
    def is_word(self) -> bool:
        """Whether its name can take a capital, as "evidence" can and "eta" can't."""
        return symbol_of(self.name).startswith(r"\text") and len(self.name.partition("_")[0]) > 2

    @property
    def words(self) -> str:
        return re.sub(r"(?<=\w\w)_(?=\D)", " ", self.name)


class CalculationOptions(Options):
    given: dict[Name, Annotated[Any, PlainValidator(_number_or_list)]] = Field(
        {}, max_length=MOST_STEPS, description="Named numbers and lists, as in { n = 4, p = [0.2, 0.8] }."
    )
    choices: dict[Name, list[Any]] = Field(
        {}, description="For an exam whose `vary` lists none: values that each given may take, as in { n = [3, 4, 5] }."
    )
    steps: list[Step] = Field(
        min_length=1, max_length=MOST_STEPS, description="An [[options.steps]] table for each step, in order."
    )

    @model_validator(mode="after")
    def _formulas_can_be_read(self) -> Self:
        assert self.ranks
        return self

    @cached_property
    def ranks(self) -> list[int]:
        """For each step, 0 if it gives a number, and 1 if a list. The formulas are tried on unknown numbers."""
        known = {name: given(name, entrywise(lambda _: math.nan)(value)) for name, value in self.given.items()}
        for count, step in enumerate(self.steps):
            with located(option("steps"), step.name):
                self._check_name(count)
                result = self._read(step.formula, known, step)
                for code, formula in step.mistakes.items():
                    with located("mistakes", code):
                        if self._read(formula, known, step).rank != result.rank:
                            raise InputError(
                                f"this must give {'a list' if result.rank else 'one number'}, as its step does."
                            )
            known[step.name] = given(step.name, entrywise(lambda _: math.nan)(result.value))
        return [known[step.name].rank for step in self.steps]

    def _check_name(self, count: int) -> None:
        name = self.steps[count].name
        if name in self.given:
            raise InputError(f"a given is called {name} too. Give the step a name of its own, such as new_{name}.")
        if name.lower() in _RESERVED:
            raise InputError("an answers file needs this name for itself. Choose another.")
        if twin := next((step.name for step in self.steps[:count] if step.name.lower() == name.lower()), None):
            raise InputError(f"an earlier step is called {twin}. Give each a name that differs by more than case.")

    def _read(self, formula: str, known: Mapping[str, Expr], step: Step) -> Expr:
        try:
            return parse_formula(formula, known, not_yet={other.name for other in self.steps} - known.keys())
        except TooEarlyError as error:
            if error.name == step.name:
                raise InputError(f"the formula uses {step.name}, which is this step itself. Correct it.") from None
            raise InputError(
                f"the formula uses {error.name}, which is a later step. Move that above this one."
            ) from None
