"""Breaks a display that is too wide into lines, at the places where a person would."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from .conventions import INVISIBLE_TIMES, THICK, role_of
from .layout import fits, width
from .nodes import Fenced, Frac, Grid, Node, Num, Op, Root, Row, Scripts, Space, items_of, row

Line: TypeAlias = tuple[Node, ...]
Joint: TypeAlias = Callable[[Node, Node], bool]

_INDENT = Space(1.5)
_WIDEST_LEFT_SIDE = 0.35  # of the line; a wider one would squeeze everything aligned after it
_TOLERABLE_SHRINKING = 0.85  # A root or a fraction keeps its form if scaling it this far would do.
_BRACKETS = 1.1  # em, allowed for a pair of tall ones


def break_lines(node: Node, max_width: float) -> Node:
    """The node itself if it fits in `max_width` em or can't be broken, else a grid of lines aligned at relations."""
    if fits(node, max_width):
        return node
    equations = [_trimmed(part) for part in _split(items_of(node), _between_equations)]
    sides = [_sides(equation) for equation in equations]
    margin = max(_width(left) for left, _ in sides)
    rows: list[tuple[Line, Line]] = []
    if len(equations) > 3 and all(_width(equation) <= max_width / 2 for equation in equations):
        # A long list of short equations runs on, like words.
        rows = [((), _trimmed(line)) for line in _wrap(items_of(node), max_width - THICK, [_between_equations])]
    elif margin <= _WIDEST_LEFT_SIDE * max_width:
        for left, rest in sides:
            first, *others = _members(rest, max_width - margin - THICK)
            rows += [(left, first), *(((), line) for line in others)]
    else:
        for equation in equations:
            first, *others = _wrap(equation, max_width - _INDENT.em - THICK, [_before_relation, *_JOINTS])
            rows += [((), first), *(((), (_INDENT, *line)) for line in others)]
    if len(rows) == 1:
        return node
    return Grid(tuple((row(*left), row(*rest)) for left, rest in rows), "lines")


def _between_equations(left: Node, right: Node) -> bool:
    if not isinstance(right, Space):
        return False
    return right.em >= 2 or (right.em >= 1 and role_of(left) == "punctuation")


def _before_relation(left: Node, right: Node) -> bool:
    return role_of(right) == "relation" and role_of(left) != "relation"


def _after_comma(left: Node, right: Node) -> bool:
    return role_of(left) == "punctuation"


def _before_term(left: Node, right: Node) -> bool:
    return isinstance(right, Op) and right.role == "binary" and right.text in "+−±∓"


def _before_factor(left: Node, right: Node) -> bool:
    return role_of(right) == "binary" and right != Op(INVISIBLE_TIMES)


_JOINTS: Sequence[Joint] = (_after_comma, _before_term, _before_factor)  # loosest first


def _width(line: Line) -> float:
    return width(Row(line))


def _split(line: Line, joint: Joint) -> list[Line]:
    cuts = [i for i, (left, right) in enumerate(pairwise(line), start=1) if joint(left, right)]
    return [line[start:end] for start, end in pairwise([0, *cuts, len(line)])]


def _trimmed(line: Line) -> Line:
    return _trimmed(line[1:]) if line and isinstance(line[0], Space) else line


def _sides(equation: Line) -> tuple[Line, Line]:
    left = _split(equation, _before_relation)[0]
    return ((), equation) if left == equation else (left, equation[len(left) :])


def _members(chain: Line, room: float) -> list[Line]:
    """Short members of a chain share a line. A long one gets lines to itself, indented after the first."""
    lines: list[Line] = []
    shared = False
    for member in _split(chain, _before_relation):
        if shared and _width(lines[-1] + member) <= room:
            lines[-1] += member
        elif shared := _width(member) <= room:
            lines.append(member)
        else:
            first, *others = _wrap(member, room - _INDENT.em, _JOINTS)
            lines += [first, *((_INDENT, *_trimmed(line)) for line in others)]
    return lines


def _wrap(line: Line, room: float, joints: Sequence[Joint]) -> list[Line]:
    """Fills lines, breaking at the first kind of joint, and at later kinds only within a piece that is too long."""
    if _width(line) <= room:
        return [line]
    if not joints:
        return _wrap_factors(line, room)
    lines: list[Line] = []
    for piece in _split(line, joints[0]):
        if lines and _width(lines[-1] + piece) <= room:
            lines[-1] += piece
        else:
            lines += _wrap(piece, room, joints[1:])
    return lines


def _wrap_factors(line: Line, room: float) -> list[Line]:
    """Breaks a product that has no signs, such as 2(a + b)(c + d): inside its widest factor, or else after brackets."""
    at = max(range(len(line)), key=lambda i: width(line[i]))
    before, widest, after = line[:at], line[at], line[at + 1 :]
    inner_room = room - _width(before + after)
    if inner_room < room / 2 and (signed := _with_times_signs(line)) != line:
        return _wrap(signed, room, [_before_factor])
    if width(widest) * _TOLERABLE_SHRINKING > inner_room:
        stands_alone = all(role_of(item) in ("relation", "binary", "punctuation", "prefix") for item in before + after)
        if isinstance(widest, Frac) and stands_alone and Op(INVISIBLE_TIMES) not in before + after:
            divisor = Op("/", "binary"), _bracketed(widest.below)
            return _wrap((*before, _bracketed(widest.above), *divisor, *after), room, [_before_factor])
        if isinstance(widest, Root):
            power = row(Num("1"), Op("/", "plain"), _bracketed(widest.index or Num("2")))
            widest = Scripts(_bracketed(widest.body), sup=power)
    fenced = widest.base if isinstance(widest, Scripts) else widest
    if not isinstance(fenced, Fenced):
        return [line]
    inner_room -= width(widest) - width(fenced) + _BRACKETS
    parts = _wrap(items_of(fenced.body), max(inner_room, room / 3), [*_JOINTS[:1], _before_relation, *_JOINTS[1:]])
    if len(parts) == 1:
        return [line]
    first, *middle, last = parts
    closing: Node = Fenced("", row(*last), fenced.close)
    if isinstance(widest, Scripts):
        closing = replace(widest, base=closing)
    return [(*before, Fenced(fenced.open, row(*first), "")), *middle, (closing, *after)]


def _with_times_signs(line: Line) -> Line:
    """A line that begins with a factor has to say that it is one."""
    signed = list(line[:1])
    for left, right in pairwise(line):
        if isinstance(left.base if isinstance(left, Scripts) else left, Fenced):
            if isinstance(right, Op) and right.text == INVISIBLE_TIMES:
                right = Op("×")
            elif role_of(right) is None:
                signed.append(Op("×"))
        signed.append(right)
    return tuple(signed)


def _bracketed(node: Node) -> Node:
    return Fenced("(", node, ")") if isinstance(node, Row | Frac | Scripts) else node
