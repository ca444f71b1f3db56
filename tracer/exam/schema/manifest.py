"""The manifest. It holds the drawn problems themselves, so that any later release marks the same exam."""

import json
from collections.abc import Mapping, Sequence
from itertools import chain, repeat
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated, Any, Self

from pydantic import Field

from tracer.authoring.options import Count, Settings
from tracer.core.errors import InputError, located
from tracer.exam.schema.keys import Language
from tracer.exam.schema.older_formats import OlderQuestion, from_plain_text, with_older_sets
from tracer.exam.schema.parts import Asked
from tracer.problem.older_formats import with_older_defaults, with_older_features
from tracer.problem.pictures.once import with_pictures_in_place, with_pictures_once
from tracer.problem.plain_text import as_commonmark
from tracer.problem.validation import validated

FORMAT = 5
NAME = "manifest.json"


class Front(Settings):
    """What belongs to the whole paper."""

    title: str
    instructions: str
    language: Language = "en"
    words: dict[str, str] = Field(default={})
    display: dict[str, Any] = Field(default={})

    def from_plain_text(self) -> Self:
        texts = {"title": as_commonmark(self.title), "instructions": as_commonmark(self.instructions)}
        return self.model_copy(update=texts)


class Choices(Settings):
    """A multiple-choice part, as one version prints it."""

    options: Annotated[list[str], Field(min_length=1, max_length=26)]  # texts, or values as they would be typed
    correct: Count

    @property
    def right_letter(self) -> str:
        return ascii_uppercase[self.correct - 1]


class Version(Settings):
    version: Count
    problems: list[dict[str, Any]]  # empty for a question that has none
    choices: dict[str, Choices] = Field(default={})  # by column


class Candidate(Settings):
    """Whose a paper is, and which version. A spare one has no name."""

    version: Count
    student: str = ""
    student_id: str = ""


class Manifest(Front):
    format: Annotated[int, Field(strict=True, ge=1, le=FORMAT)]
    seed: str
    questions: Annotated[Sequence[Asked], Field(min_length=1)]
    versions: Annotated[Sequence[Version], Field(min_length=1)]
    roster: list[Candidate] = Field(default=[])  # several may share a version

    @property
    def candidates(self) -> list[Candidate]:
        """One for each paper that is handed out: the roster, then the spare versions."""
        taken = {candidate.version for candidate in self.roster}
        return [*self.roster, *(Candidate(version=v.version) for v in self.versions if v.version not in taken)]

    def candidates_of(self, version: Version) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.version == version.version]

    def to_json(self) -> str:
        return json.dumps(with_pictures_once(self.model_dump(exclude_defaults=True)), ensure_ascii=False) + "\n"

    def extends(self, earlier: "Manifest") -> bool:
        """Whether this is the same exam, perhaps with further versions or students."""
        beginning = self.model_copy(update={"versions": self.versions[: len(earlier.versions)], "roster": []})
        is_same = earlier.model_dump(exclude={"roster"}) == beginning.model_dump(exclude={"roster"})
        return is_same and earlier.candidates == self.candidates[: len(earlier.candidates)]


class _NamedVersion(Version):
    student: str
    student_id: str = ""


class _NamedManifest(Manifest):
    """Up to format 3, each student had a version of their own."""

    versions: Annotated[Sequence[_NamedVersion], Field(min_length=1)]

    def newest(self) -> Manifest:
        return Manifest(**self._with_roster())

    def _with_roster(self) -> dict[str, Any]:
        named = (version for version in self.versions if version.student)
        return dict(self) | {
            "versions": [Version(version=v.version, problems=v.problems, choices=v.choices) for v in self.versions],
            "roster": [Candidate(version=v.version, student=v.student, student_id=v.student_id) for v in named],
        }


class _OlderManifest(_NamedManifest):
    """Of format 1 or 2."""

    marked_up: bool = False  # whether its texts are CommonMark
    questions: Annotated[Sequence[OlderQuestion], Field(min_length=1)]

    def newest(self) -> Manifest:
        kept = {name: value for name, value in self._with_roster().items() if name != "marked_up"}
        methods = chain((problem.get("method") for problem in self.versions[0].problems), repeat(None))
        kept["questions"] = [with_older_sets(asked.newest(), method) for asked, method in zip(self.questions, methods)]
        kept["versions"] = [
            version.model_copy(update={"problems": list(map(with_older_defaults, version.problems))})
            for version in kept["versions"]
        ]
        if self.marked_up:
            return Manifest(**kept)
        kept["questions"] = list(map(from_plain_text, kept["questions"]))
        kept["versions"] = list(map(self._plain, kept["versions"]))
        return Manifest(**kept).from_plain_text()

    def _plain(self, version: Version) -> Version:
        """The choices that a teacher listed are texts. Those that were made for a value aren't."""
        parts = ((n, *each) for n, asked in enumerate(self.questions, start=1) for each in asked.lettered.items())
        listed = {f"q{number}{letter}" for number, letter, part in parts if not part.marks}
        escaped = {
            name: Choices(options=list(map(as_commonmark, choices.options)), correct=choices.correct)
            for name, choices in version.choices.items()
            if name in listed
        }
        return version.model_copy(update={"choices": version.choices | escaped})


def is_manifest(saved: object) -> bool:
    return isinstance(saved, Mapping) and "versions" in saved


def manifest_of(saved: object, path: Path) -> Manifest:
    with located(str(path)):
        if not is_manifest(saved):
            raise InputError("this is not an exam's manifest. Name an exam file, or the manifest.json in its folder.")
        match saved:
            case {"format": 1 | 2}:
                manifest = validated(_OlderManifest, saved).newest()
            case {"format": 3}:
                manifest = validated(_NamedManifest, saved).newest()
            case _:
                manifest = validated(Manifest, with_pictures_in_place(saved))
        if {each.version for each in manifest.roster} - {each.version for each in manifest.versions}:
            raise InputError("a student's version is missing. Make the exam again, with the same seed.", "roster")
        if not all(_is_whole(version, manifest) for version in manifest.versions):
            raise InputError(
                "a version lacks some of its problems or choices. Make the exam again, with the same seed."
            )
    return manifest if manifest.format == FORMAT else _with_older_features(manifest)


def _with_older_features(manifest: Manifest) -> Manifest:
    """As they were read and rescaled up to format 4."""
    sets = [[part.set for part in asked.parts] for asked in manifest.questions]
    versions = [
        version.model_copy(update={"problems": list(map(with_older_features, version.problems, sets))})
        for version in manifest.versions
    ]
    return manifest.model_copy(update={"format": FORMAT, "versions": versions})


def _is_whole(version: Version, manifest: Manifest) -> bool:
    if len(version.problems) != len(manifest.questions):
        return False
    for number, (asked, table) in enumerate(zip(manifest.questions, version.problems), start=1):
        if not asked.parts:
            return False
        for letter, part in asked.lettered.items():
            stored = version.choices.get(f"q{number}{letter}")
            if (part.marks and not table) or (part.choices and not (stored and stored.correct <= len(stored.options))):
                return False
    return True
