"""MathML as a flat list of what the eye sees. An <mrow> is invisible, so it groups nothing: only brackets do."""

import re
import unicodedata

OPEN, CLOSE = "⟨", "⟩"  # round what the layout itself groups: a numerator, an exponent, the inside of a root
APPLY, TIMES, BREAK = "\u2061", "\u2062", ";"
BRACKETS = {"(": ")", "[": "]", "{": "}", OPEN: CLOSE, "⟦": "⟧", "|‹": "›|", "‖‹": "›‖"}
RELATIONS = {"=", "≈", "<", ">", "≤", "≥", "≠", "←"}
SEPARATORS = {BREAK, ",", ":", "⇒", "⟹", "⟺", "→", "↦", "∈"}
NUMBER = re.compile(r"\d+(\.\d+)?")
INDENT = "1.5em"


def tokens_of(element):
    parts = list(element)
    match element.tag:
        case "mn":
            return re.findall(r"[\d.]+|\S", element.text)
        case "mi" | "mo":
            return [element.text] if element.text else []
        case "mtext":
            return [f"“{element.text}”"] if (element.text or "").strip() else []
        case "mspace":
            return [BREAK] if float(element.get("width").removesuffix("em")) >= 1 else []
        case "mfrac":
            return [OPEN, *_group(parts[0]), "/", *_group(parts[1]), CLOSE]
        case "msqrt":
            return ["√", OPEN, *_joined(parts), CLOSE]
        case "mroot":
            return ["√", "_", *_group(parts[1]), *_group(parts[0])]
        case "msup":
            return [*tokens_of(parts[0]), "^", *_group(parts[1])]
        case "msub" | "munder":
            return _subscripted(*parts)
        case "msubsup" | "munderover":
            return [*_subscripted(*parts[:2]), "^", *_group(parts[2])]
        case "mover":
            return [f"accented {''.join(element.itertext())}"]
        case "mtable" if element.get("class") == "lines":
            return [token for line in parts for token in _line(line)]
        case "mtable":
            cells = [[token for cell in line for token in ("&", *_joined(cell))][1:] for line in parts]
            return ["⟦", *[token for line in cells for token in ("\\", *line)][1:], "⟧"]
        case "math" | "mrow":
            return _row(parts)
    raise ValueError(f"unknown element <{element.tag}>")


def _joined(parts):
    return [token for part in parts for token in tokens_of(part)]


def _group(element):
    return [OPEN, *tokens_of(element), CLOSE]


def _subscripted(base, index):
    name, below = tokens_of(base), tokens_of(index)
    if name in (["step"], ["log"]) or (name and name[-1] in BRACKETS.values()):
        return [*name, "_", OPEN, *below, CLOSE]
    return [unicodedata.normalize("NFKC", f"{''.join(name)}_{''.join(below)}")]


def _row(parts):
    """Bars look the same at both ends, so they are marked as opening or closing."""
    found = _joined(parts)
    if parts and parts[0].get("fence") and parts[0].text in ("|", "‖"):
        found[0] += "‹"
    if parts and parts[-1].get("fence") and parts[-1].text in ("|", "‖"):
        found[-1] = "›" + found[-1]
    return found


def _line(line):
    """A line goes on from the one above if it is indented, or begins with a relation."""
    found = [token for cell in line for token in _joined(cell)]
    if found[:1] == [BREAK] and next(line.iter("mspace")).get("width") == INDENT:
        return found[1:]
    return found if found and found[0] in RELATIONS else [BREAK, *found]


def split(tokens, marks):
    """The pieces between those marks that stand outside all brackets, and the marks themselves."""
    pieces, between, depth = [[]], [], 0
    for token in tokens:
        depth += (token in BRACKETS) - (token in BRACKETS.values())
        if depth == 0 and token in marks:
            pieces.append([])
            between.append(token)
        else:
            pieces[-1].append(token)
    return pieces, between


def chains(tokens):
    """Each independent equation of a formula, as its members and the relations between them."""
    equations, _ = split(tokens[:-1] if tokens[-1:] == ["."] else tokens, SEPARATORS)
    return [split(equation, RELATIONS) for equation in equations if equation]


def spelled(tokens):
    return " ".join(token for token in tokens if token not in (APPLY, TIMES))
