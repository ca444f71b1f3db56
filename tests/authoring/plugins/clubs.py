"""A method with sets of words, ragged rows, lists that are empty, and a kind of its own."""

import re
from itertools import combinations

from pydantic import Field

import tracer.authoring as tr


class Span(tr.Kind):
    """From one whole number to another."""

    like = "two whole numbers, as in 3 to 7"

    def read(self, text, asked):
        if not (ends := re.fullmatch(r"(\d{1,9})\s*(?:to|-)\s*(\d{1,9})", text)):
            raise tr.InputError("this is no span. Write one such as 3 to 7.")
        return int(ends[1]), int(ends[2])

    def write(self, value):
        return f"{value[0]} to {value[1]}"

    def same(self, a, b):
        return sorted(a) == sorted(b)

    def to_json(self, value):
        return {"from": value[0], "to": value[1]}

    def near_misses(self, asked):
        low, high = asked.expected
        return [(low, high + 1), (low - 1, high), (low + 1, high + 2)]


class Clubs(tr.Options):
    clubs: list[list[str]] = Field(description="The members of each club.")


def people(data, options):
    return sorted({person for club in options.clubs for person in club})


def forgets_a_pair(moment):
    if moment.name == "pairs" and moment.value:
        yield moment.value[1:]


def draw(dice, options):
    everyone = ["Ann", "Bo", "Cy", "Di"]
    options["clubs"] = [dice.shuffled(everyone)[: dice.between(2, 3)] for _ in options["clubs"]]


ASK = {"ask": True, "choices": people}


@tr.method(
    "clubs",
    data=tr.Data.NONE,
    options=Clubs,
    values=[
        tr.Value("busy", tr.Kind.WORD_SET, "the people who are in several clubs", **ASK),
        tr.Value("pairs", tr.Kind.WORD_SETS, "the pairs of those who share a club", **ASK),
        tr.Value("pair_count", tr.Kind.COUNT, "the number of such pairs", ask=True),
        tr.Value("idle", tr.Kind.WORDS, "the people who are in no club", **ASK),
        tr.Value("idle_shares", tr.Kind.LIST, "the share of the clubs that each of those is in", ask=True),
        tr.Value("overlaps", tr.Kind.RAGGED, "the share of each club in each earlier one", ask=True, symbol="S"),
        tr.Value("overlap", tr.Kind.NUMBER, "the sum of those shares", ask=True),
        tr.Value("ranks", tr.Kind.COUNTS, "each member's place in the alphabet, club by club", ask=True),
        tr.Value("sizes", Span(), "the least and the greatest size of a club", ask=True),
        tr.Value("spread", tr.Kind.NUMBER, "the difference of those sizes", ask=True),
    ],
    mistakes=[tr.Mistake("pair-forgotten", forgets_a_pair, did="forgot a pair")],
    draw=draw,
    example='options.clubs = [["Ann", "Bo", "Cy"], ["Bo", "Ann"], ["Cy", "Di", "Bo"]]',
)
def clubs(sheet, data, options):
    """Who meets whom"""
    groups, everyone = list(map(set, options.clubs)), people(data, options)
    busy = sheet.decide("busy", [person for person in everyone if sum(person in club for club in groups) > 1])
    pairs = sheet.decide("pairs", [pair for pair in combinations(busy, 2) if any(set(pair) <= club for club in groups)])
    sheet.decide("pair_count", len(pairs))
    idle = sheet.decide("idle", [])
    sheet.let("idle_shares", tr.stack(tr.number(0) for _ in idle))

    shares = ([tr.number(len(club & other)) / len(club) for other in groups[:i]] for i, club in enumerate(groups) if i)
    overlaps = sheet.let("overlaps", tr.ragged(shares))
    sheet.let("overlap", tr.total(share for row in overlaps for share in row))
    sheet.decide("ranks", [[everyone.index(person) + 1 for person in club] for club in options.clubs])
    low, high = sorted(sheet.decide("sizes", (min(map(len, groups)), max(map(len, groups)))))
    sheet.let("spread", tr.number(high) - low)
