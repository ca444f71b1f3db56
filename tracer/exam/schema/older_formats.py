"""What exam files and manifests of earlier formats held, in the newest form."""

from pydantic import Field

from tracer.exam.schema.keys import Weight
from tracer.exam.schema.parts import Asked, Part, parts_for
from tracer.problem.older_formats import older_options
from tracer.problem.plain_text import as_commonmark


class OlderQuestion(Asked):
    """In a manifest of format 1 or 2, it has parts only if the teacher wrote some."""

    weights: dict[str, Weight] = Field(alias="marks")  # of the asked ids
    parts: list[Part] = Field(default=[])

    def newest(self) -> Asked:
        kept = {name: value for name, value in self if name != "weights"}
        if self.weights and not self.parts:
            kept.update(parts=parts_for(self.weights, self.points), lists_ids=True)
        return Asked(**kept)


def with_older_sets(asked: Asked, method: object) -> Asked:
    """A part may change its problem's options, and those mean what they meant then."""
    parts = [part.model_copy(update={"set": older_options(method, part.set)}) for part in asked.parts]
    return asked.model_copy(update={"parts": parts})


def from_plain_text(asked: Asked) -> Asked:
    """An exam file of format 1 has plain texts, and so has its manifest of format 1 or 2."""
    texts = {name: text and as_commonmark(text) for name, text in asked if name in ("title", "text")}
    return asked.model_copy(update={**texts, "parts": list(map(_part_from_plain_text, asked.parts))})


def _part_from_plain_text(part: Part) -> Part:
    texts = {
        "text": as_commonmark(part.text),
        "answer": as_commonmark(part.answer),
        "labels": {id: as_commonmark(label) for id, label in part.labels.items()},
        "choices": list(map(as_commonmark, part.choices)) if isinstance(part.choices, list) else part.choices,
    }
    return part.model_copy(update=texts)
