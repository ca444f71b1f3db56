"""The symbol that a name suggests: eta is η, w_1 and w1 are w₁, and any other word stays a word."""

import re

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega "
    "Gamma Delta Theta Lambda Sigma Phi Psi Omega"
)


def symbol_of(name: str) -> str:
    parts = re.fullmatch(r"([^\W\d_]+)(?:_?(\d+)|_([^\W_]+))?", name)
    if not parts or not (letter := _letter(parts[1])):
        return _word(name)
    below = parts[2] or (parts[3] and (_letter(parts[3]) or _word(parts[3])))
    return f"{letter}_{{{below}}}" if below else letter


def _letter(name: str) -> str | None:
    return f"\\{name}" if name in _GREEK.split() else name if len(name) == 1 else None


def _word(name: str) -> str:
    return f"\\text{{{name.replace('_', ' ')}}}"
