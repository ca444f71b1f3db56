"""Checks the equations of a flat boundary against the weights that they are meant to show."""

from dataclasses import dataclass

from .arithmetic import evaluate, half_units, is_numeric, leeway, symbols_in
from .tokens import OPEN
from .values import mp

FLOAT_NOISE = 1e-12


@dataclass
class Boundary:
    w: tuple
    b: object
    letters: str = "vx"  # that may name the features
    step_error: float = 0  # how far rounding on the sheet may have moved a named value
    whole: bool = False  # whether an integer may be a rounded number

    def equations(self, members, relations):
        """Where a chain says `linear = 0`, or solves for one feature, the tokens of left side minus right side."""
        if len(members) < 2 or not set(relations) <= {"=", "≈"}:
            return []
        if len(members) > 2 and len(members[0]) == len(members[1]) == 1:  # in q = x₁ = 0, x₁ is a row
            return []
        if members[-1] == ["0"] and self._is_linear(members[-2]):
            return [members[-2]]
        if len(members[0]) == 1 and self._is_linear(members[0]):
            sides = [member for member in members[1:] if self._is_linear(member)]
            sides += [members[-1]] if is_numeric(members[-1]) else []
            return [[*members[0], "−", "(", *side, ")"] for side in sides]
        return []

    def agrees(self, tokens):
        """Whether some one multiple of (b, w) is within the printed digits of every coefficient."""
        printed = self._coefficients(tokens, {})
        room = leeway(lambda nudge: self._coefficients(tokens, nudge), half_units(tokens, self.whole))
        true = [mp.mpf(str(x.evalf(40) if hasattr(x, "evalf") else x)) for x in (self.b, *self.w)]
        noise = FLOAT_NOISE * max(map(abs, printed))
        low, high = -mp.inf, mp.inf
        for shown, slack, value in zip(printed, room, true):
            slack = 1.001 * slack + noise + self.step_error
            if value:
                ends = sorted([(shown - slack) / value, (shown + slack) / value])
                low, high = max(low, ends[0]), min(high, ends[1])
            elif abs(shown) > slack:
                return False
        return low <= high

    def _variables(self, one=None):
        names = {f"{letter}_{i + 1}": i for letter in self.letters for i in range(len(self.w))}
        if len(self.w) == 1:
            names |= dict.fromkeys(self.letters, 0)
        return {name: mp.mpf(i == one) for name, i in names.items()}

    def _is_linear(self, tokens):
        symbols = symbols_in(tokens)
        is_labelled = any(tokens[at : at + 3] == ["^", OPEN, "("] for at in range(len(tokens)))  # v₁⁽³⁾ is a row's
        return bool(symbols) and symbols <= set(self._variables()) and not is_labelled

    def _coefficients(self, tokens, nudge):
        constant = evaluate(tokens, self._variables(), nudge)
        return [constant, *(evaluate(tokens, self._variables(i), nudge) - constant for i in range(len(self.w)))]
