"""The one reader of typed numbers and formulas. It builds an `Expr`, and never hands text to Python or sympy."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal

from tracer.core import expr
from tracer.core.arrays import ShapeError, entrywise
from tracer.core.errors import InputError, quoted, suggestion
from tracer.core.expr import Expr
from tracer.core.functions import CONSTANTS, FUNCTIONS
from tracer.core.numbers import DIGIT_BUDGET, Rational, Scalar, UndefinedError, affordable
from tracer.core.precision import sharpened

MOST_TOKENS = 300
MOST_NESTING = 30

_SPELLINGS = str.maketrans("−–‐×·⋅÷₀₁₂₃₄₅₆₇₈₉", "---***/0123456789") | str.maketrans({"²": "^2 ", "³": "^3 "})
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_PLAIN_NUMBER = re.compile(rf"[-+]?{_NUMBER}")
_COMMA = "it holds a comma. Write decimals with a point, as in 2.5, and no thousands separator."

_affordable = entrywise(lambda x: affordable(x) if x == x else x)  # an unknown's value is NaN


class TooEarlyError(Exception):
    """A formula uses a name that has no value yet."""

    def __init__(self, name: str) -> None:
        self.name = name


def parse_number(text: str) -> Scalar:
    """The value of text such as 0.1, 8/3 or sqrt(2)/2."""
    if _PLAIN_NUMBER.fullmatch(text):
        return _decimal(text)
    value: Scalar = parse_formula(text, {}).value
    return value


def is_number(text: str) -> bool:
    """Whether text that might be a word, such as a column's name, is a number. A bare "pi" is a word."""
    try:
        parse_number(text)
    except InputError:
        return False
    return any(map(str.isdigit, text))


def parse_formula(text: str, variables: Mapping[str, Expr], not_yet: Collection[str] = ()) -> Expr:
    """A formula in the given variables, with + − * / ^, brackets and `FUNCTIONS`. A variable may be a list."""
    try:
        return _Parser(text, variables, not_yet).parse()
    except UndefinedError as error:
        raise InputError(f"{quoted(text)} {error}, so it has no value. Correct it.") from None
    except ShapeError as error:
        raise InputError(f"{quoted(text)} joins lists of different lengths: {error}. Correct it.") from None
    except OverflowError:
        raise _too_large(text) from None


def parse_function(text: str, features: Sequence[str]) -> Expr:
    """A formula in the unknown point, whose features go by their own names, or by v1, v2, … or x1, x2, …."""
    point = expr.unknown(len(features))
    numbered = {f"{letter}{i}": feature for letter in "vx" for i, feature in enumerate(point, start=1)}
    formula = parse_formula(text, numbered | dict(zip(features, point)))
    if formula.rank:
        raise InputError(f"{quoted(text)} gives a list, not one number. To group, use round brackets.")
    return formula


def _too_large(text: str) -> InputError:
    return InputError(f"{quoted(text)} needs more than {DIGIT_BUDGET} digits. Use a number of more ordinary size.")


def _decimal(text: str) -> Scalar:
    digits, _, exponent = text.lower().partition("e")
    if len(text) > DIGIT_BUDGET or len(digits) + abs(int(exponent or 0)) > DIGIT_BUDGET:
        raise _too_large(text)
    return affordable(Rational(*Decimal(text).as_integer_ratio()))


class _Parser:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, text: str, variables: Mapping[str, Expr], not_yet: Collection[str]) -> None:
        self.text, self.not_yet = text, not_yet
        self.variables = {name.translate(_SPELLINGS).strip(): value for name, value in variables.items()}
        # A feature's name may hold spaces and signs, so known names are tried first, the longest ahead.
        names = [name for name in sorted(self.variables, key=len, reverse=True) if name[:1].isalpha()]
        pattern = "|".join([*(rf"{re.escape(name)}(?!\w)" for name in names), _NUMBER, r"\w+|\*\*|\S"])
        self.tokens: list[str] = re.findall(pattern, text.translate(_SPELLINGS))[::-1]
        self.depth = 0

    def parse(self) -> Expr:
        if len(self.tokens) > MOST_TOKENS:
            raise self.error(f"it has more than {MOST_TOKENS} parts. Shorten it.")
        result = self.sum()
        if self.next == ",":
            raise self.error(_COMMA)
        if self.tokens:
            raise self.error(f"{quoted(self.next)} is out of place. Remove it, or put an operator before it.")
        if result.args:
            result.value = _affordable(sharpened(result))
        return result

    @property
    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.next in wanted else None

    def sum(self) -> Expr:
        result = self.product()
        while sign := self.take("+", "-"):
            result = self.checked(result + self.product() if sign == "+" else result - self.product())
        return result

    def product(self) -> Expr:
        result = self.signed()
        divided = False
        while True:
            if self.take("/"):
                result, divided = result / self.signed(), True
            elif self.take("*"):
                result, divided = result * self.signed(), False
            elif self.next in ("(", "√") or self.next[:1].isalpha():
                factor = self.power()
                if divided:
                    raise self.error("it isn't clear where the denominator ends. Add brackets or a *.")
                result = result * factor
            else:
                return result
            self.checked(result)

    def signed(self) -> Expr:
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise self.error(f"it is nested more than {MOST_NESTING} deep. Simplify it.")
        sign = self.take("+", "-")
        result = self.signed() if sign else self.power()
        self.depth -= 1
        return -result if sign == "-" else result

    def power(self) -> Expr:
        base = self.atom()
        return self.checked(base ** self.signed()) if self.take("^", "**") else base

    def atom(self) -> Expr:
        if not self.tokens:
            raise self.error("a number is missing at the end. Complete it.")
        token = self.tokens.pop()
        if re.fullmatch(_NUMBER, token):
            return expr.number(_decimal(token))
        if token in FUNCTIONS and self.next == "(" and not self.multiplies(token):
            return self.call(token)
        if token in self.not_yet:
            raise TooEarlyError(token)
        if token in self.variables:
            return self.entry_of(token) if self.take("[") else self.variables[token]
        if token == "(":
            inside = self.sum()
            self.close(")")
            return inside
        if token == "[" and (self.variables or self.not_yet):
            return self.list_of(self.arguments("]"))
        if token == "√":
            return expr.sqrt(self.atom())
        if token in FUNCTIONS:
            return self.call(token)
        if token in CONSTANTS:
            return CONSTANTS[token]
        raise self.unknown(token)

    def multiplies(self, name: str) -> bool:
        """After a variable called floor, a bracket is a factor. But `mean(x)` of a list and `min(a, b)` are calls."""
        if name not in self.variables:
            return False
        has_lists = any(variable.rank for variable in self.variables.values())
        return FUNCTIONS[name].fits([0]) or not (has_lists or "," in self.tokens)

    def close(self, bracket: str) -> None:
        if self.next == ",":
            raise self.error(_COMMA)
        if not self.take(bracket):
            raise self.error(f"a bracket is left open. Close it with {bracket}.")

    def arguments(self, closer: str) -> list[Expr]:
        found = [self.sum()]
        while self.take(","):
            found.append(self.sum())
        self.close(closer)
        return found

    def call(self, name: str) -> Expr:
        function = FUNCTIONS[name]
        if not self.take("("):
            raise self.error(f"{name} needs brackets. Write {name}({function.example}), for example.")
        arguments = self.arguments(")")
        if not function.fits([argument.rank for argument in arguments]):
            raise self.error(f"{name} takes {function.takes}. Write {name}({function.example}), for example.")
        return self.checked(function.apply(*arguments))

    def entry_of(self, name: str) -> Expr:
        whole, place = self.variables[name], self.tokens.pop() if self.tokens else ""
        if not whole.rank:
            raise self.error(f"{name} is one number, and has no entries. To multiply, use * or round brackets.")
        if place not in map(str, range(1, len(whole) + 1)):
            raise self.error(f"{name} has no entry {quoted(place)}. Use a whole number from 1 to {len(whole)}.")
        self.close("]")
        return whole[int(place) - 1]

    def list_of(self, entries: Sequence[Expr]) -> Expr:
        if any(entry.rank for entry in entries):
            raise self.error("a list can't hold another list. To group, use round brackets.")
        return expr.stack(entries)

    def unknown(self, token: str) -> InputError:
        if token == "log":
            return self.error("log has no agreed base. Write ln, log2 or log10.")
        if not self.variables and not self.not_yet:
            return InputError(f'{quoted(self.text)} is not a number. Write one such as 4, 2.5, "8/3" or "sqrt(2)".')
        if not token[0].isalnum():
            return self.error(f"{quoted(token)} is out of place. Remove it, or put a number before it.")
        return self.error(f"{quoted(token)} is unknown. {suggestion(token, [*self.variables, *FUNCTIONS, 'pi'])}")

    @staticmethod
    def checked(result: Expr) -> Expr:
        """Hold each partial result to the digit budget, so that no text can ask for endless arithmetic."""
        result.value = _affordable(result.value)
        return result

    def error(self, fault: str) -> InputError:
        return InputError(f"can't read {quoted(self.text)}: {fault}")
