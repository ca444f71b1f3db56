"""What makes a fair version of a k-means question, and what leaves nothing of one."""

from collections.abc import Iterator
from typing import Any

from tracer.authoring import Dice, Run


def draw_start(dice: Dice, options: dict[str, Any]) -> None:
    """Starting rows need no draw, as the rows are new."""
    if centres := options.get("centres"):
        points = [centre if isinstance(centre, list) else [centre] for centre in centres]
        options["centres"] = [[dice.like(column) for column in zip(*points)] for _ in points]
    if assignment := options.get("assignment"):
        options["assignment"] = dice.shuffled(assignment)


def lopsided(run: Run) -> Iterator[str]:
    """Where there are rows enough, each cluster should end with a mean to work out."""
    assignment = run["assignment"]
    if len(set(assignment)) == 1 and len(run["centres"]) > 2:
        yield "every row ends in one cluster"
    if len(assignment) >= 3 * len(run["centres"]):
        yield from (f"cluster {cluster} ends with one row" for cluster in assignment if assignment.count(cluster) == 1)


def leaves_one_cluster(own: Run, key: Run) -> bool:
    """The student put every row in one cluster, though their own distances, if they show any, say otherwise."""
    first = own.get("round1.assignment", ())
    is_measured_alike = all(own.get(id) == key[id] for id in key if id == "start" or id.startswith("round1.row"))
    return len(set(first)) == 1 < len(set(key["round1.assignment"])) and is_measured_alike
