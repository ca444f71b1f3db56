"""A problem: read, checked, and ready to be worked."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tracer.authoring.data import Data, Dataset
from tracer.authoring.declaration import Method, settled
from tracer.authoring.marking import Mistake
from tracer.authoring.options import Options
from tracer.authoring.registry import find_method, methods
from tracer.authoring.values import Catalogue, Symbol, split_id
from tracer.core.errors import InputError, located
from tracer.core.expr import Place
from tracer.problem import features
from tracer.problem.data_spec import DataSpec
from tracer.problem.dataset import build_dataset
from tracer.problem.plain import plain
from tracer.problem.plain_text import as_commonmark
from tracer.problem.reading import note
from tracer.problem.rows import inlined, read_columns
from tracer.problem.spec import FORMAT, PLAIN_TEXT, Display, ProblemSpec
from tracer.problem.texts import self_contained
from tracer.problem.validation import validated
from tracer.solvers.memory import Memory


@dataclass(frozen=True)
class Problem:
    source: str  # the file that it came from, for messages
    spec: ProblemSpec  # complete: it holds the rows, and names no file
    method: Method
    options: Options
    data: Dataset
    memory: Memory = field(default_factory=dict, compare=False, repr=False)  # for its replays

    @classmethod
    def from_table(cls, given: Mapping[str, Any], source: str = "", folder: Path | None = None) -> Problem:
        """The problem that a TOML or JSON table describes. It may name a data file only if `folder` is given."""
        with located(source):
            given = self_contained(plain(given), None)
            if isinstance(given.get("format"), int) and given["format"] > FORMAT:
                raise InputError(f"this is format {given['format']}, from a newer tracer. Upgrade tracer.", "format")
            if "method" not in given and given.keys() <= ProblemSpec.model_fields.keys():
                raise InputError(f"this key is missing. Add it. It is one of: {', '.join(methods())}.", "method")
            spec = validated(ProblemSpec, given, homes=lambda: _homes(given))
            with located("method"):
                method = find_method(spec.method)
            options = validated(method.options, spec.options, table="options", homes=lambda: _homes(given))
            kind = settled(method.data, options)
            if Data.NONE in kind:
                _refuse_table(spec)
            columns, origin = read_columns(spec.data, folder, kind)
            data = build_dataset(columns, spec, kind, options, origin)
        if Data.NONE not in kind:
            spec = spec.model_copy(update={"data": inlined(spec.data, columns)})
        return cls(source, spec, method, options, data)

    def noting_idle_keys(self, changes: Mapping[str, Any] = {}) -> Problem:
        """One that `changes` ask for is refused. A file's own is only named, since a change may have left it idle."""
        data, idle = self.spec.data, self.options.idle_keys()
        if data.standardise != "z-score":
            idle["deviation"] = 'without `standardise = "z-score"`'
        if len(self.data.label_names) != 1:
            idle["positive"] = "without a single column of labels"
        for key, when in idle.items():
            if key in changes.get("options", {}) or key in changes.get("data", {}):
                raise InputError(f"this has no effect {when}. Leave it out.", *filter(None, [self.source]), key)
            if key in self.spec.options or getattr(data, key, None) is not None:
                note(f"`{key}` has no effect {when}.")
        return self

    @property
    def data_kind(self) -> Data:
        return settled(self.method.data, self.options)

    @cached_property
    def values(self) -> Catalogue:
        """The method's values, and those of preparing its features."""
        own = settled(self.method.values, self.options)
        return Catalogue([*own, *([] if Data.NONE in self.data_kind else features.values_beside(own, self.data))])

    @cached_property
    def mistakes(self) -> Sequence[Mistake]:
        return settled(self.method.mistakes, self.options)

    @property
    def symbols(self) -> dict[str, Symbol]:
        """Those that the method declares in its code. Where places differ on a name, its keys are as in "row:score"."""
        found: dict[str, Symbol] = {}
        for value in self.values:
            if value.symbol and found.setdefault(value.name, value.symbol) != value.symbol:
                found[f"{'.'.join(value.places)}:{value.name}"] = value.symbol
        return {**found, **settled(self.method.symbols, self.options)}

    def as_commonmark(self, text: str) -> str:
        """One of its own texts, whatever the format of its file."""
        return as_commonmark(text) if self.spec.format == PLAIN_TEXT else text

    @property
    def has_own_question(self) -> bool:
        """Whether its text may place the data, and be an exam's whole question. Plain text has no placeholders."""
        return bool(self.spec.text) and self.spec.format != PLAIN_TEXT

    def names(self, at: Place) -> Mapping[str, str]:
        """The user's own words for those of these places that have some. A letter stands for no count in particular."""
        counted = {place: count for place, count in at.items() if isinstance(count, int)}
        return self.method.names(self.data, self.options, counted) if self.method.names and counted else {}

    def named(self, meaning: str, at: Place, written: Callable[[str], str] = str) -> str:
        """A meaning with those words in place of phrases such as "feature 2"."""
        names = {f"{place} {at[place]}": name for place, name in self.names(at).items()}
        return re.sub(r"\b[a-z_]+ \d+\b", lambda m: written(names[m[0]]) if m[0] in names else m[0], meaning)

    def meaning(self, id: str) -> str:
        """What an id stands for, in words."""
        at, name = split_id(id)
        return self.named(self.values(at, name).meaning_at(at), at).replace("`", "")

    def to_table(self) -> dict[str, Any]:
        """What a problem file would hold, data included."""
        table = self.spec.model_dump(exclude_unset=True, exclude_none=True, warnings=False)
        return {"format": self.spec.format, **table}

    @property
    def typed_decimals(self) -> int:
        """The most decimals in any number as it was typed: 0 if the problem uses whole numbers and fractions only."""
        numbers = _scalars([self.spec.data.rows, self.spec.queries, self.spec.options])
        found = (re.fullmatch(r"[-+−]?\d*(?:\.(\d*?)0*)?(?:e-(\d+))?", str(number)) for number in numbers)
        return max((len(match[1] or "") + int(match[2] or 0) for match in found if match), default=0)


def _refuse_table(spec: ProblemSpec) -> None:
    if spec.data.model_dump(exclude={"encoding"}, exclude_defaults=True, warnings=False) not in ({}, {"rows": []}):
        fault = f"{spec.method} takes no table here, since all that it uses is under [options]."
        raise InputError(f"{fault} Remove the table.", "[data]")
    if spec.queries or spec.query_labels:
        raise InputError(f"{spec.method} takes no queries. Remove them.", "queries")


def _homes(given: Mapping[str, Any]) -> dict[str, str]:
    """What to say of each known key, should it stand where it doesn't belong."""
    owners = defaultdict(list)
    for method in methods().values():
        for name, key in method.options.model_fields.items():
            owners[key.alias or name].append(method.name)
    places = (
        dict.fromkeys(DataSpec.model_fields, "under [data]")
        | dict.fromkeys(Display.model_fields, "under [display]")
        | dict.fromkeys(ProblemSpec.model_fields, "to the top, above the first [heading]")
        | {key: "under [options]" for key, names in owners.items() if given.get("method") in names}
    )
    mend = "Remove it, or change `method`."
    foreign = {key: f"this is an option of {', '.join(names)} only. {mend}" for key, names in owners.items()}
    return foreign | {key: f"this key is in the wrong place. Move it {place}." for key, place in places.items()}


def _scalars(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _scalars(item)
    else:
        yield value
