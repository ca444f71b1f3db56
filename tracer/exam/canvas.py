"""A Canvas quiz, as a QTI 1.2 package. An item takes one answer, so each gap is an item that repeats its question."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tracer.exam.gaps import Choice, Gap, Gaps
from tracer.exam.item import Item
from tracer.exam.quiz import Page, digest, inert, pages, wording, xml


class Part(NamedTuple):
    gap: Gap
    prompt: str
    options: list[str]


class Version(NamedTuple):
    name: str
    question: Page
    solution: Page
    parts: Mapping[str, list[Part]]  # by the id of the asked value


class Group(NamedTuple):
    """One gap of one question, in every version. Canvas draws one of them for each student."""

    question: int
    points: float
    items: list[tuple[Version, Part]]


def question(item: Item, name: str, templates: Path | None = None) -> Version:
    gaps, words = Gaps(item), wording(item, templates)
    parts: dict[str, list[Part]] = {}
    for gap in gaps:
        options = gap.answer.options if isinstance(gap.answer, Choice) else ()
        part = Part(gap, str(words.alone(gap, gaps.decimals)), [inert(words.option(option)) for option in options])
        parts.setdefault(gap.blank.id, []).append(part)
    return Version(name, *pages(item, "%24IMS-CC-FILEBASE%24/figures", templates), parts)


def quiz(title: str, pools: Sequence[Sequence[Version]]) -> bytes:
    groups = [group for number, pool in enumerate(pools, start=1) for group in _groups(number, pool)]
    all_pages = [page for pool in pools for version in pool for page in (version.question, version.solution)]
    images = {f"figures/{name}": image for page in all_pages for name, image in page.images.items()}
    # Canvas overwrites a quiz whose id it has seen, so the id depends on the content.
    asked = [(group.points, [part for _, part in group.items]) for group in groups]
    ident = "quiz-" + digest(repr((title, asked, [page.html for page in all_pages])).encode())
    variables = {"title": title, "ident": ident, "groups": groups, "images": images}
    return _zipped(
        {
            "imsmanifest.xml": xml("canvas-manifest", variables),
            f"{ident}/{ident}.xml": xml("canvas-assessment", variables),
            f"{ident}/assessment_meta.xml": xml("canvas-meta", variables),
            **images,
        }
    )


def _groups(number: int, pool: Sequence[Version]) -> Iterator[Group]:
    """If a list is longer in some versions, only the entries that all have are asked, and they share its points."""
    for id, parts in pool[0].parts.items():
        entries = list(zip(*(version.parts[id] for version in pool)))
        for entry in entries:
            yield Group(number, (parts[0].gap.blank.points or 0) / len(entries), list(zip(pool, entry)))


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # dated 1980, whenever it is made
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file, wherever it is made
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
