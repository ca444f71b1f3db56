"""The Viterbi algorithm, as a plug-in. Try it with: tracer --plugin viterbi.py explain viterbi"""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

import tracer.authoring as tr

EXAMPLE = """[options]
states = ["Dry", "Wet"]
start = [0.6, 0.4]
move = [[0.7, 0.3], [0.4, 0.6]]
show = { sun = [0.5, 0.1], cloud = [0.4, 0.3], storm = [0.1, 0.6] }
seen = ["sun", "cloud", "storm"]"""


class Model(tr.Options):
    states: list[str] = Field(min_length=1, description="The hidden states.")
    start: list[tr.NotNegative] = Field(description="The chance of starting in each state.")
    move: list[list[tr.NotNegative]] = Field(description="The chance of a move from each state (row) to each (column).")
    show: dict[str, list[tr.NotNegative]] = Field(description="For each sign, its chance $b_j$ in each state $j$.")
    seen: list[str] = Field(min_length=1, description="The signs that are seen, in order.")


def sign_ignored(moment: tr.Moment) -> Iterator[object]:
    yield moment.redone(show=lambda _: 1)


DELTA = (r"\boldsymbol\delta_{#time}", r"\delta_{#time}(#i)")
STATES: dict[str, Any] = {"ask": True, "choices": lambda _, model: model.states}
VALUES = [
    tr.Value("timeT.delta", tr.Kind.VECTOR, "the best chance of each state at time T", ask=True, symbol=DELTA),
    tr.Value("timeT.before", tr.Kind.WORDS, "the best state to come from at time T, for each state", **STATES),
    tr.Value("chance", tr.Kind.NUMBER, "the chance of the likeliest path", ask=True, symbol="P^*"),
    tr.Value("path", tr.Kind.WORDS, "the likeliest path", text="Go back from the likeliest last state.", **STATES),
]


@tr.method(
    "viterbi",
    data=tr.Data.NONE,
    options=Model,
    example=EXAMPLE,
    values=VALUES,
    question="Find the likeliest sequence of hidden states, and its chance.",
    conventions=["Of equally likely states, the earlier is taken."],
    symbols={"start": r"\boldsymbol\pi", "move": (r"\mathbf A", "a_{#ij}"), "show": r"\mathbf b"},
    mistakes=[tr.Mistake("sign-ignored", sign_ignored, did="left out the chance of the sign that was seen")],
    draw=lambda dice, options: options.update(seen=[dice.pick([*options["show"]]) for _ in options["seen"]]),
)
def viterbi(sheet: tr.Sheet, _: tr.Dataset, model: Model) -> None:
    """The likeliest path through a hidden Markov model."""
    sizes = {len(model.states), len(model.move), *map(len, [model.start, *model.move, *model.show.values()])}
    if len(sizes) > 1 or not set(model.seen) <= set(model.show):
        raise tr.InputError("give a chance for each state in every list, and see only listed signs.", "[options]")
    delta, move, pointers = tr.given("start", model.start), tr.given("move", model.move), []

    for time, sign in enumerate(model.seen, start=1):
        with sheet.at(time=time):
            ways = [list(delta * column) for column in move.T]  # into each state, from each
            arriving = [tr.maximum(*way) for way in ways] if time > 1 else delta
            delta = sheet.let("delta", tr.stack(a * b for a, b in zip(arriving, tr.given("show", model.show[sign]))))
            if time > 1:
                pointers.append(sheet.decide("before", [model.states[way.index(max(way))] for way in ways]))

    sheet.let("chance", tr.maximum(delta))
    path = [model.states[list(delta).index(max(delta))]]
    for before in reversed(pointers):
        path.insert(0, before[model.states.index(path[0])])
    sheet.decide("path", path)
