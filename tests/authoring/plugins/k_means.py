"""A plug-in on a table with no label, which works in rounds."""

from pydantic import Field

import tracer
from tracer.authoring import Caveat, Count, Data, Kind, Mistake, Options, Value, mean, stack


class Start(Options):
    start: list[Count] = Field(description="The rows at which the centres start.")


def sum_for_mean(moment):
    if moment.name == "centres" and moment.at:
        sizes = [moment.here("groups").count(k + 1) for k in range(len(moment.value))]
        yield [[size * x for x in centre] for size, centre in zip(sizes, moment.value)]


@tracer.method(
    "my-means",
    data=Data.UNLABELLED,
    options=Start,
    example="data.rows = [[0, 0], [1, 0], [0, 2], [5, 5], [6, 4], [4, 6]]\noptions.start = [1, 2]",
    values=[
        Value("roundR.rowI.distances", Kind.VECTOR, "the squared distances of row I in round R", symbol="d_{#row}"),
        Value(
            "roundR.groups",
            Kind.COUNTS,
            "each row's group in round R",
            ask=True,
            choices=lambda _, o: range(1, len(o.start) + 1),
        ),
        Value("roundR.centres", Kind.MATRIX, "the centres after round R", ask=True),
        Value("rounds", Kind.COUNT, "the number of rounds", ask=True),
        Value("centres", Kind.MATRIX, "the final centres", ask=True),
    ],
    notes=[Caveat("empty", "Group {group} is empty in round {round}, so its centre <stays>.")],
    mistakes=[Mistake("sum-for-mean", sum_for_mean, did="didn’t divide by the size of the group")],
    effort=["rounds"],
)
def my_means(sheet, data, options):
    """Clusters, by their means."""
    centres, before = stack(data.rows[row - 1] for row in options.start), None
    for round in sheet.rounds(20):
        with sheet.at(round=round):
            nearest = []
            for x in data.rows:
                with sheet.at(**x.at):
                    distances = list(sheet.let("distances", stack(((x - c) ** 2).sum() for c in centres)))
                    nearest.append(distances.index(min(distances)) + 1)
            groups = sheet.decide("groups", nearest)
            members = [[x for x, group in zip(data.rows, groups) if group == k + 1] for k in range(len(centres))]
            if [] in members:
                sheet.note("empty", group=members.index([]) + 1)
            centres = sheet.let("centres", stack(mean(rows) if rows else c for rows, c in zip(members, centres)))
        if groups == before:
            break
        before = groups
    sheet.decide("rounds", round)
    sheet.keep(centres=centres)
