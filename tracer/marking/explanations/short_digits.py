"""Tells an answer that is wrong only for want of digits."""

from collections.abc import Sequence

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, entries, entrywise, shape
from tracer.core.numbers import Scalar, affordable, magnitude, round_half_up
from tracer.kinds.digits import Rule, Typed
from tracer.marking.replay import Replay
from tracer.marking.verdicts.attempt import Script

TOO_FEW_DIGITS = [(0, 0), (1, 0), (2, 0), (0, 1), (0, 2)]  # decimals, or significant digits
MOST_STRAY = 0.25  # of the true value


def rounded_early(script: Script, wrong: Sequence[str]) -> dict[str, int]:
    """The wrong answers that are right but for their digits, each with the fewest significant digits that were kept."""
    loose = Rule(digits=1)
    numeric = [id for id in wrong if id in script.own.moments and script.answers[id].numbers]
    found = {}
    for id in numeric:
        answer, own = script.answers[id], script.own.expected(id)
        if shape(answer.value) == shape(own) and all(
            _is_shortened(*pair, script.rule) for pair in zip(answer.numbers, entries(own))
        ):
            found[id] = 0
    for decimals, significant in TOO_FEW_DIGITS if numeric and not script.own.is_whole else ():
        replay, kept = _rounding_throughout(script, numeric, decimals, significant)
        for id in numeric:
            answer, own, made = script.answers[id], script.own.expected(id), replay.expected(id)
            if made != own and answer.agrees(made, loose) and _is_recognisable(answer.value, own):
                found[id] = max(found.get(id, 0), kept[id])
    return found


def _is_recognisable(typed: Quantity, true: Quantity) -> bool:
    """Rounding that is rough enough can give almost anything, and is then no explanation."""
    pairs = [(float(a), float(b)) for a, b in zip(entries(typed), entries(true))]
    return max(abs(a - b) for a, b in pairs) <= MOST_STRAY * max(abs(b) for _, b in pairs)


def _is_shortened(typed: Typed, true: Scalar, rule: Rule) -> bool:
    """Whether it is the true number, rounded or cut off to the digits that it has."""
    if typed.agrees(true, rule) or typed.places is None:
        return typed.agrees(true, rule)
    shortfall = (float(true) - float(typed.value)) * 10.0**typed.places * (1 if true > 0 else -1)
    return -0.5 <= shortfall < (1 if typed.places else 0.5) and bool(typed.value or typed.places)


def _rounding_throughout(
    script: Script, until: Sequence[str], decimals: int, significant: int
) -> tuple[Replay, dict[str, int]]:
    """A replay that rounds each value that wasn't typed, and the fewest digits that this left before each answer."""
    fewest, kept = 99, {}

    def rounded(x: Scalar) -> Scalar:
        nonlocal fewest
        leading = magnitude(x) + 1
        places = significant - leading if significant else decimals
        if (result := round_half_up(x, places)) != x:
            fewest = min(fewest, leading + places)
        return affordable(result)

    def rewrite(id: str, moment: Moment) -> Quantity:
        kept[id] = fewest
        return moment.value if id in script.typed or moment.working is None else entrywise(rounded)(moment.value)

    return script.replay(rewrite, until=until), kept
