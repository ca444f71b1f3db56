"""What a grader enters in place of an answer: ✓ for the key's value, ✗ for a wrong one, and so on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from tracer.authoring.values import split_id
from tracer.core.arrays import Quantity, entries, entrywise, multiply
from tracer.core.numbers import Rational, add
from tracer.kinds.digits import Rule
from tracer.kinds.words import folded
from tracer.marking.answers import MOST_STRAY, Answer
from tracer.marking.attempt import Attempt
from tracer.marking.classes.papers import Question
from tracer.marking.judging import Judged, Marked, Policy, judge
from tracer.marking.key import Key
from tracer.marking.replay import Replay

SMALL = 0.1  # two decimals may leave little of a value below this
_ILLEGIBLE = ("illegible", "?")
_TICKS = dict.fromkeys(("ok", *"✓✔☑✅"), True) | dict.fromkeys(("wrong", *"✗✘✕❌", *_ILLEGIBLE), False)
_STANDING = {"correct": 2, "follows": 1}


def is_dash(text: str) -> bool:
    """Moodle puts one for a blank."""
    return folded(text) in ("-", "—")


def says_absent(text: str) -> bool:
    return folded(text) == "absent"


def ticks_in(typed: Mapping[str, str], questions: Sequence[Question]) -> dict[str, bool]:
    """Whether each answer that was ticked is right, by id."""
    words = {id: folded(text).removesuffix("\ufe0f") for id, text in typed.items()}  # it makes a sign an emoji
    return {id: _TICKS[word] for id, word in words.items() if word in _TICKS and not _is_a_choice(word, id, questions)}


def ticked(id: str, text: str, is_right: bool) -> Marked:
    """The grader's own verdict."""
    if folded(text) in _ILLEGIBLE:
        return Marked(id, text, "unreadable", reason="your answer could not be made out.")
    return Marked(id, text, "correct" if is_right else "wrong")


def without_dashes(typed: Mapping[str, str], questions: Sequence[Question]) -> dict[str, str]:
    """A dash is a blank, except where it can be read, as the negative class can."""

    def is_readable(id: str) -> bool:
        question, own_id = _asked_in(id, questions)
        return typed[id] != "—" and question.read(own_id, typed[id]) is not None

    return {id: "" if is_dash(text) and not is_readable(id) else text for id, text in typed.items()}


def left_blank(typed: Mapping[str, str], questions: Sequence[Question]) -> dict[str, str]:
    """A script with no answer at all. A dash for a part by hand leaves nothing to mark."""
    by_hand = {each.prefix for each in questions if not (each.key or each.columns[""].pick)}
    return {id: "0" if text and id in by_hand else "" for id, text in typed.items()}


def shows_absence(typed: Mapping[str, str], questions: Sequence[Question]) -> bool:
    """Whether an answer's cell says so."""
    return any(says_absent(text) and not _is_a_choice(text, id, questions) for id, text in typed.items())


def answered(typed: Mapping[str, str], questions: Sequence[Question]) -> list[str]:
    """The ids whose cells hold an answer or a tick."""
    fillers = {id for id, text in typed.items() if is_dash(text) or says_absent(text)}
    return [id for id, text in typed.items() if text and (id not in fillers or _is_a_choice(text, id, questions))]


def _asked_in(id: str, questions: Sequence[Question]) -> tuple[Question, str]:
    question = next(each for each in questions if id == each.prefix or (each.key and id.startswith(each.prefix)))
    return question, id.removeprefix(question.prefix)


def _is_a_choice(word: str, id: str, questions: Sequence[Question]) -> bool:
    """Whether the word is a possible answer there, as in a table whose classes are "ok" and "faulty"."""
    if not questions:
        return False
    question, id = _asked_in(id, questions)
    choices: list[Quantity] = []
    if not question.key:
        choices += pick.options if (pick := question.columns[id].pick) else ()
    elif moment := question.key.moments([id]).get(id):
        declared = question.key.declared(id)
        choices += [*declared.asked(moment).choices, *entries(moment.value)]
        choices += moment.data.classes if declared.kind.is_label else ()
    return any(isinstance(choice, str) and folded(choice) == folded(word) for choice in choices)


def judge_around(
    question: Question, key: Key, typed: Mapping[str, str], ticks: Mapping[str, bool], policy: Policy
) -> list[Judged]:
    """As `judge`, where the work goes on from the key's value after a ✓, and from no known value after a ✗."""
    right = key.moments(ticks)
    values = {id: key.kind(id).spell(right[id].value) if id in right else "none" for id in ticks if ticks[id]}
    written = {**typed, **dict.fromkeys(ticks, ""), **values}
    found = {each.marked.id: each for each in judge(key, written, policy)}

    # A student may have gone on from a ticked value as they rounded it, or at a scale of their own. The marker allows
    # for both in a step that isn't shown. But a slip is never followed past a tick that puts the work right again.
    is_rescaled = any(found[id].marked.verdict != "correct" for id in values)

    def may_improve() -> bool:
        return is_rescaled or any(_is_near_miss(question, each) for each in found.values())

    implied = [id for id in values if _is_implied(found[id])] if values and may_improve() else []
    for unshown in dict.fromkeys(map(tuple, filter(None, (implied, values)))):
        if may_improve():
            for other in judge(key, written | dict.fromkeys(unshown, ""), policy):
                if other.marked.verdict != "follows" or (len(unshown) == len(implied) and not other.same_slip_as):
                    found[other.marked.id] = _better(found[other.marked.id], other)

    refused = [id for id, each in found.items() if each.marked.verdict == "wrong" and id not in ticks]
    for crossed in (id for id in right if refused and not ticks[id]):
        what = "illegible" if folded(typed[crossed]) in _ILLEGIBLE else "wrong"
        doubt = f"It may follow from the {what} answer for {question.meaning(crossed)}, whose value wasn’t entered."
        for id in _resting_on(key, crossed, refused, values):
            found[id] = replace(found[id], marked=replace(found[id].marked, doubt=doubt.replace("`", "")))

    for id, is_right in ticks.items():
        found[id] = Judged(ticked(id, typed[id], is_right), key)
    return list(found.values())


def _is_implied(judged: Judged) -> bool:
    return judged.own is not None and judged.key is not None and judged.own.value == judged.key.value


def _is_near_miss(question: Question, judged: Judged) -> bool:
    """Whether rounding could account for a wrong answer. It can tip any decision."""
    answer = question.read(judged.marked.id, judged.marked.typed) if judged.marked.verdict == "wrong" else None
    if not isinstance(answer, Answer):
        return False
    steps = filter(None, (judged.own, judged.key))
    return not answer.numbers or any(answer.distance(step.value, at_least=SMALL) <= MOST_STRAY for step in steps)


def _better(shown: Judged, unticked: Judged) -> Judged:
    """A mistake that the ticked values rule out stays ruled out."""
    mistakes = tuple(code for code in unticked.marked.mistakes if code in shown.marked.mistakes)
    return max(shown, replace(unticked, marked=replace(unticked.marked, mistakes=mistakes)), key=_standing)


def _standing(judged: Judged) -> tuple[int, bool]:
    return _STANDING.get(judged.marked.verdict, 0), bool(judged.marked.doubt)


def _resting_on(key: Key, crossed: str, later: Collection[str], known: Mapping[str, str]) -> set[str]:
    """Those of the later values that change with the crossed one, or are decided on values that do."""
    moment, kind = key.moments([crossed])[crossed], key.kind(crossed)
    if kind.is_calculated:
        shifted = entrywise(lambda x: add(x, Rational(1, 7)))(moment.value)
        factors = (Rational(1, 100), Rational(1, 2), 3, -3, 100)  # a decision further on tips only for some
        others = [multiply(factor, shifted) for factor in factors]
    else:
        others = list(kind.odd_answers(key.declared(crossed).asked(moment)))

    usual = Attempt(key, known, Rule()).replay(until=later)
    changed = [Attempt(key, {**known, crossed: kind.spell(other)}, Rule()).replay(until=later) for other in others]

    def changes(id: str) -> bool:
        return any(each.seen.get(id) not in (None, usual.seen.get(id)) for each in changed)

    return {id for id in later if any(map(changes, [id, *_grounds(usual, id, {crossed, *known})]))}


def _grounds(replay: Replay, id: str, shown: Collection[str]) -> list[str]:
    """For a decision, which few wrong values may tip: the steps just before it at its place, back to one shown."""
    if id not in replay.moments or replay.moments[id].working is not None:
        return []
    earlier, place = list(takewhile(lambda each: each != id, replay.seen)), replay.moments[id].at
    return list(takewhile(lambda each: each not in shown and split_id(each)[0] == place, reversed(earlier)))
