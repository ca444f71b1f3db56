"""Every plausible reading of one side of an equation, as it is written on paper."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from tracer.core import expr
from tracer.core.arrays import ShapeError
from tracer.core.errors import InputError
from tracer.core.expr import Expr
from tracer.core.functions import CONSTANTS, FUNCTIONS
from tracer.core.grammar import NUMBER, SPELLINGS, Grammar
from tracer.core.numbers import Scalar
from tracer.core.parser import checked, finished
from tracer.kinds.digits import Typed
from tracer.kinds.spelling import read_number

T = TypeVar("T")

Liberty: TypeAlias = Literal["negative-base", "bullet"]  # readings that a printed page would not allow

MOST_READINGS = 12
MOST_CHARACTERS = 800
MOST_DETERMINANT = 4  # rows

_BASES: dict[str, Sequence[int | None]] = {  # None is e
    **{"log": (2, None, 10), "lg": (2, 10), "ld": (2,), "ln": (None,), "loge": (None,)},
    **{"log2": (2,), "log10": (10,)},
}
_OF_ONE = {
    "tanh": expr.tanh,
    "sig": expr.sigmoid,
    "sigma": expr.sigmoid,
    "relu": lambda x: expr.maximum(0, x),
    "norm": expr.norm,
}
FUNCTION_WORDS = {*FUNCTIONS, *_BASES, *_OF_ONE, "det", "inv"}

_ARRAY = re.compile(r"\[[^\[\],]*\]|\([^(),]*;[^(),]*\)")  # whose entries spaces may part
# No decimal with a comma would need these brackets.
_PAIR = re.compile(r"(?:^|[-+] ?)[(\[]\d+,\d+[)\]](?: ?[-+]|$)|^[(\[]-\d+,\d+[)\]]$")
_GAP = re.compile(r"(?<=[\d)]) +(?=-?[\d(.])")
_MIXED_NUMBER = re.compile(r"(?<![\w.,\[(] )(?<![\w.,\[(/^])(\d+) (\d+/\d+)(?![\d.])")
_TIMES = re.compile(r"(?<=[\d)\]])\s*[xX]\s*(?=[\d(\[.√]|sqrt|l[nog])|(?<=[\w)\]]) x (?=-[\d.]|[\w(\[])")
_GLUED_TIMES = re.compile(r"(?<=[\d)])x(?=-[\d.])")


class Figure(Expr):
    """A number with the digits that it was written to."""

    __slots__ = ("typed",)

    def __init__(self, typed: Typed) -> None:
        super().__init__("number", (), typed.value)
        self.typed = typed


def figures(node: Expr) -> Iterator[Figure]:
    return (leaf for leaf in node.leaves() if isinstance(leaf, Figure))


def has_decimals(node: Expr) -> bool:
    return any(figure.typed.places or figure.typed.is_rough for figure in figures(node))


def is_bare(node: Expr) -> bool:
    """Whether it is a number or an array of them, with nothing to work out."""
    if node.op == "negate":
        return is_bare(node.args[0]) and node.args[0].op != "negate"
    return isinstance(node, Figure) or (node.op == "stack" and all(map(is_bare, node.args)))


def is_fraction(node: Expr) -> bool:
    return node.op == "divide" and all(is_bare(arg) and type(arg.value) is int for arg in node.args)


def is_result(node: Expr) -> bool:
    """Whether a calculation may end so."""
    return all(is_bare(entry) or is_fraction(entry) for entry in scalars(node))


def scalars(node: Expr) -> Iterator[Expr]:
    """Each entry, with its own working."""
    if not node.rank:
        yield node
    for part in node if node.rank else ():
        yield from scalars(part)


def nodes(node: Expr) -> Iterator[Expr]:
    yield node
    for arg in node.args:
        yield from nodes(arg)


class Reading(NamedTuple):
    expr: Expr
    names: frozenset[str] = frozenset()  # those that it takes from earlier lines
    is_guess: bool = False  # the text may well mean something that can't be worked out
    liberties: frozenset[Liberty] = frozenset()
    log_base: int | None = None  # which of its usual bases a bare log was taken to have


def readings(text: str, names: Mapping[str, Expr]) -> list[Reading]:
    """The likeliest first. There are none if it uses an unknown name, has no value, or is past the limits."""
    if not text or len(text) > MOST_CHARACTERS:
        return []
    found = list(_plain_numbers(text))
    for spelling in () if found and "," not in text and "%" not in text else _spellings(text):
        undecided: list[dict[str, int]] = [{}]
        while undecided and len(found) + len(undecided) <= 3 * MOST_READINGS:
            reader = _Reader(spelling, names, undecided.pop(0))
            with suppress(InputError, ArithmeticError, ShapeError, ValueError):
                result = finished(reader.parse())
                used, liberties = frozenset(reader.used), frozenset(reader.liberties)
                found.append(Reading(result, used, reader.is_guess, liberties, reader.decisions.get("log")))
            undecided += reader.untried
    if _PAIR.search(text) and any(reading.expr.rank for reading in found):
        found = [reading for reading in found if reading.expr.rank]
    return found[:MOST_READINGS]


def may_hold_an_unknown(text: str) -> bool:
    """Whether each x may be one, as in 2x1 + 3x2 and 6x-3, and no sign for times."""
    after = re.findall(r"(?<=\d)[xX](-(?=[\d.])|[\d.]+|\()", text)
    return bool(after) and len(set(after)) == len(after) and set(after) <= {"-", "0", "1", "2", "3"} and after != ["3"]


def _plain_numbers(text: str) -> Iterator[Reading]:
    """Such as 2,67 and 1 200 and 2 2/3, which no formula allows. 1,200 is read both ways, and so is 2.6…."""
    if re.fullmatch(r"[-+]? ?[\d.][\d.,' ]*(?:…|%| \d+/\d+|[eE][-+]?\d+| ?[x×*] ?10\^\(?-?\d+\)?)?", text):
        for spelling in dict.fromkeys([text.rstrip("…."), text, re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)]):
            with suppress(InputError):
                yield Reading(Figure(read_number(spelling, may_be_tiny=True, comma_is_decimal=True)))


def _spellings(text: str) -> list[str]:
    """With its signs as the grammar knows them, and a comma between digits read every way."""
    text = re.sub(r"(?i)\b(log|lg)(?:_?\(?[eₑ]\)?(?=[\s(])|(?<=log)₂|(?<=log)₁₀)", _named_logarithm, text)
    text = re.sub(r"(?<![^\W\d])(ln|lg|log)(?=[03-9]|1(?!0\b)|2[\d.])", r"\1 ", text)
    text = _GLUED_TIMES.sub(" * ", _TIMES.sub(" * ", text)).replace("||", "‖").replace("∙", "*").replace("•", "*")
    text = re.sub(r"(?<=[)\]'Tᵀ])\s*\.\s*(?=[(\[])|(?<=[^\W\d]) \. (?=[^\d\s])", " * ", text).translate(
        str.maketrans("{}", "()")
    )
    text = re.sub(r"\^(?:T|\\top|\((?:T|\\top)\))|[ᵀ⊤]", "'", text)
    variants = [text, re.sub(r"(?<=\d),(?=\d)", ".", text), re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)]
    if ";" in text and not re.search(r"\d\.\d|, |,-", text):  # whoever parts entries so writes decimal commas
        variants.insert(0, variants[1])
    listed = [_ARRAY.sub(lambda array: _GAP.sub(", ", array[0]), each) for each in variants]
    return list(dict.fromkeys(_MIXED_NUMBER.sub(r"(\1 + \2)", each) for each in (*listed, *variants)))


def _named_logarithm(found: re.Match[str]) -> str:
    return "log2 " if "₂" in found[0] else "log10 " if "₁" in found[0] else "ln "


class _Reader(Grammar[Expr]):
    """Where paper leaves the meaning open, it follows its `decisions`, and notes the other ways as `untried`."""

    def __init__(self, text: str, names: Mapping[str, Expr], decisions: dict[str, int]) -> None:
        self._names, self.decisions = names, decisions
        self.used: set[str] = set()
        self.liberties: set[Liberty] = set()
        self.is_guess = bool(re.fullmatch(r"[^%]+[-+] ?[\d.]+ ?%", text))  # 80 + 10% may be 88
        self.untried: list[dict[str, int]] = []
        self._bars: list[str] = []  # those that are open
        self._has_closed = False  # the last atom ended in a bracket, so a number may follow it as a factor
        plain = text.translate(SPELLINGS)
        known = sorted((name for name in names if name in plain), key=len, reverse=True)
        super().__init__(text, (rf"{re.escape(name)}(?!\w)" for name in known))

    def choose(self, question: str, ways: Sequence[T]) -> T:
        if question not in self.decisions:
            self.untried += [{**self.decisions, question: other} for other in range(1, len(ways))]
            self.decisions = {**self.decisions, question: 0}
        return ways[self.decisions[question]]

    def number(self, value: Scalar) -> Expr:
        return Figure(Typed(value))

    def operation(self, op: str, *operands: Expr) -> Expr:
        ranks = [operand.rank for operand in operands]
        if op == "multiply" and all(ranks):
            ways = ("matmul", "multiply", "outer") if ranks == [1, 1] else ("matmul", "multiply")
            op = self.choose(f"product {ranks}", ways)
        elif op == "power" and ranks[0] == 2 and operands[1] == -1:
            return _inverse(operands[0])
        elif op == "power" and ranks[0] == 2:
            if operands[1] not in (2, 3) or len(operands[0]) > MOST_DETERMINANT:
                raise self.error("only a small matrix is squared or cubed.")
            if self.choose("a matrix times itself", (True, False)) and len(operands[0]) == len(operands[0][0]):
                return checked(reduce(operator.matmul, [operands[0]] * int(operands[1].value)))
        elif op == "power" and ranks[0] == 1 and self.choose("power of a vector", (False, True)):
            return expr.apply(op, expr.norm(operands[0]), operands[1])
        elif op == "negate" and _is_even_power(operands[0]) and self.choose("-3^2", (False, True)):
            self.liberties.add("negative-base")
            return operands[0]
        return checked(expr.apply(op, *operands))

    def product(self) -> Expr:
        """On paper, any two factors may stand side by side, and a denominator may or may not run on over them."""
        result = self.signed()
        while True:
            if self.take("*"):
                result = self.operation("multiply", result, self.signed())
            elif self.take("/"):
                below = self.signed()
                while self._is_at_a_factor and self.choose("the denominator runs on", (False, True)):
                    below = self.operation("multiply", below, self.power())
                result = self.operation("divide", result, below)
            elif self._is_at_a_factor:
                result = self.operation("multiply", result, self.power())
            else:
                return result

    @property
    def _is_at_a_factor(self) -> bool:
        if self.next in ("|", "‖"):
            return self.next not in self._bars
        return self.next in ("(", "[", "√") or self.next[:1].isalpha() or (self._is_at_a_number and self._has_closed)

    @property
    def _is_at_a_number(self) -> bool:
        return bool(re.fullmatch(NUMBER, self.next))

    def atom(self) -> Expr:
        self._has_closed = False
        if self._is_at_a_number:
            result: Expr = Figure(read_number(self.tokens.pop(), may_be_tiny=True))
        elif opener := self.take("(", "["):
            result = self._bracketed(")" if opener == "(" else "]")
            self._has_closed = True
        else:
            result = super().atom()
        if self.take("%") and self.choose("a percentage is a share", (True, False)):
            result = result / 100
        while result.rank and self.take("'"):
            result = result.T if result.rank == 2 else result
        return result

    def _bracketed(self, closer: str) -> Expr:
        """A group, a vector or a matrix. One row or one column is a vector."""
        rows = [[self.formula()]]
        while mark := self.take(",", ";"):
            rows += [[]] * (mark == ";")
            rows[-1].append(self.formula())
        self.close(closer)
        result = _gathered([_gathered(row) for row in rows])
        if result.rank == 2 and isinstance(result.value[0][0], tuple):
            raise self.error("a matrix holds numbers only.")
        return result

    def word(self, token: str) -> Expr:
        if token in self._names and not (self.next == "(" and token.lower() in FUNCTION_WORDS):
            self.used.add(token)
            self.is_guess |= bool(re.search(rf"(?<!\w){re.escape(token)}[(\[]\w+[)\]]", self.text))  # as in w(2)
            return self._names[token]
        if token in ("|", "‖"):
            self._bars.append(token)
            inside = self.formula()
            self.close(self._bars.pop())
            if inside.rank == 2 and token == "‖":
                raise self.error("a matrix has several norms.")
            return _determinant(inside) if inside.rank == 2 else expr.norm(inside) if inside.rank else abs(inside)
        if token == "e" and (self.next in ("^", "**") or re.search("l[no]", self.text)):
            return expr.exp(1)
        if token in CONSTANTS:
            return CONSTANTS[token]
        if token.lower() in FUNCTION_WORDS and self.tokens:
            return checked(self._call(token.lower()))
        raise self.unknown(token, ())

    def _call(self, name: str) -> Expr:
        argument = self._argument()
        if name in _BASES:
            base = self.choose(name, _BASES[name])
            return expr.log(argument, base) if base else expr.ln(argument)
        if name in ("sin", "cos", "tan") and self.choose("in degrees", (False, True)):
            argument = argument * CONSTANTS["pi"] / 180
        if name in ("det", "inv"):
            return (_determinant if name == "det" else _inverse)(argument)
        if name in _OF_ONE and (argument.rank == 1 or name != "norm"):
            return _OF_ONE[name](argument)
        for arguments in ([argument], list(argument) if argument.rank else []):
            if name in FUNCTIONS and arguments and FUNCTIONS[name].fits([each.rank for each in arguments]):
                return FUNCTIONS[name].apply(*arguments)
        raise self.error(f"{name} can't be taken of that.")

    def _argument(self) -> Expr:
        """Without brackets, as in log 3/7, it may or may not take in the fraction."""
        is_bare = self._is_at_a_number
        result = self.atom() if is_bare or self.next in ("(", "[") else self.signed()
        if is_bare and self.next == "/" and self.choose("the argument runs on", (True, False)) and self.take("/"):
            return self.operation("divide", result, self.atom())
        return result


def rough(value: Scalar) -> Figure:
    """A value that rests on rounded ones, and has forgotten them."""
    return Figure(Typed(value, is_rough=True))


def _gathered(parts: Sequence[Expr]) -> Expr:
    return expr.stack(parts) if parts[1:] else parts[0]


def _is_even_power(node: Expr) -> bool:
    return node.op == "power" and isinstance(node.args[0], Figure) and node.args[1] == 2


def _determinant(matrix: Expr) -> Expr:
    """As an expression in the entries, so that their rounding is allowed for."""
    if matrix.rank != 2 or len(matrix) != len(matrix[0]) or len(matrix) > MOST_DETERMINANT:
        raise ValueError("it isn't a small square matrix")
    return expr.total(entry * _cofactor(matrix, 0, j) for j, entry in enumerate(matrix[0]))


def _inverse(matrix: Expr) -> Expr:
    whole, places = _determinant(matrix), range(len(matrix))
    return expr.stack(expr.stack(_cofactor(matrix, j, i) for j in places) for i in places) / whole


def _cofactor(matrix: Expr, i: int, j: int) -> Expr:
    minor = [[x for column, x in enumerate(row) if column != j] for line, row in enumerate(matrix) if line != i]
    value = _determinant(expr.stack(map(expr.stack, minor))) if minor else expr.number(1)
    return -value if (i + j) % 2 else value
