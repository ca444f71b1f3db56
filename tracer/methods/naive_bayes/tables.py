"""Reads likelihoods or counts from nested tables, which may name the class first or last."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tracer.authoring.options import read_number
from tracer.core.errors import InputError, counted, located, quoted, suggestion
from tracer.methods.shared.cells import sense

EVIDENCE = "the evidence"  # what was seen, if it has no name
LEEWAY = 0.0201  # by which rounded probabilities may miss a total of 1
MOST_NUMBERS = 4000

Path = tuple[str | int, ...]  # the keys and positions that lead to a number


class Cell(NamedTuple):
    number: Any  # a probability, a count or a parameter
    path: Path


class GivenTable(NamedTuple):
    features: Mapping[str, Mapping[str, Sequence[Cell]]]  # by feature, value and class
    has_values: bool  # if not, each feature is a word or a thing that was seen, and its one value is ""

    @property
    def has_names(self) -> bool:
        return not {EVIDENCE, "evidence 1"} & self.features.keys()


def read_table(typed: Mapping[str, Any], classes: Sequence[str]) -> GivenTable:
    position = {sense(label): c for c, label in enumerate(classes)}
    is_class_first = set(map(sense, typed)) == set(position)
    found: dict[tuple[str, ...], dict[int, Cell]] = {}
    for count, (path, number) in enumerate(_numbers(typed, ()), start=1):
        if count > MOST_NUMBERS:
            raise InputError(f"this holds more than {MOST_NUMBERS} numbers. Give fewer.")
        owner, *names = path if is_class_first else (path[-1], *path[:-1])
        with located(".".join(key for key in path if isinstance(key, str))):
            if isinstance(owner, str) and sense(owner) not in position:
                fault = f"there is no class {quoted(owner)}. {suggestion(owner, classes)}"
                raise InputError(f"{fault} Or give a list, with a number for each class.")
            about = tuple(name if isinstance(name, str) else f"evidence {name + 1}" for name in names) or (EVIDENCE,)
            c = owner if isinstance(owner, int) else position[sense(owner)]
            found.setdefault(about, {})[c] = Cell(read_number(number), path)

    features: dict[str, dict[str, list[Cell]]] = {}
    for about, cells in found.items():
        if sorted(cells) != list(range(len(classes))):
            fault = f"this has {counted(len(cells), 'number')}. Give one for each of: {', '.join(classes)}."
            raise InputError(fault, ".".join(about))
        if len(about) != len(next(iter(found))):
            mend = "Give the values of every feature, or for each just what was seen."
            raise InputError(f"this is nested otherwise than the first entry. {mend}", ".".join(about))
        feature, value = (*about, "")[:2]
        features.setdefault(feature, {})[value] = [cells[c] for c in sorted(cells)]
    return GivenTable(features, has_values=len(next(iter(found))) == 2)


def _numbers(typed: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if not isinstance(typed, Mapping | list):
        yield path, typed
        return
    place = ".".join(key for key in path if isinstance(key, str))
    if not typed or (isinstance(typed, Mapping) and not all(str(key).strip() for key in typed)):
        raise InputError("this is empty, or has an entry with no name. Fill it in, or remove it.", place)
    if len(path) == 3 or (path and isinstance(path[-1], int)):
        raise InputError("this is nested too deeply. Write it as in { Wind = { Weak = [0.7, 0.4] } }.", place)
    for key, inner in typed.items() if isinstance(typed, Mapping) else enumerate(typed):
        yield from _numbers(inner, (*path, key))
