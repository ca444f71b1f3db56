"""All the papers as one PDF, with the tags by which a screen reader follows each. One at a time is in memory."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, NameObject, NumberObject, TextStringObject

from tracer.render.output.pdf.pdf_file import Copier, PdfFile

_TITLE = re.compile(r"(<dc:title>.*?<rdf:li\b[^>]*>)[^<]*", re.DOTALL)


def join(papers: Iterable[Path], title: str, target: Path) -> None:
    """Each paper starts on a fresh sheet, when printed on both sides, and has a bookmark."""
    papers = iter(papers)
    with target.open("wb") as file, PdfReader(paper := next(papers)) as first:
        whole = _Whole(PdfFile(file, first.pdf_header))
        copier = whole.add(first, paper.parent.name)
        for paper in papers:
            with PdfReader(paper) as reader:
                whole.add(reader, paper.parent.name)
        whole.finish(first, copier, title)


class _Whole:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._page_tree, self._outer_tag = file.reserve(), file.reserve()
        self._pages: list[IndirectObject] = []
        self._documents: list[IndirectObject] = []  # each paper's outermost tags
        self._owners: dict[int, IndirectObject] = {}  # the tags of a page or a link, by its number
        self._starts: dict[str, IndirectObject] = {}

    def add(self, reader: Any, name: str) -> Copier:
        catalog, tags = reader.root_object, reader.root_object["/StructTreeRoot"]
        offset = max(self._owners, default=-1) + 1
        for page in reader.pages:
            _renumber_tags(page, offset)
        pages = {page.indirect_reference.idnum: self._file.reserve() for page in reader.pages}
        trees = {catalog.raw_get("/Pages").idnum: self._page_tree, tags.indirect_reference.idnum: self._outer_tag}
        copier = Copier(self._file, pages | trees)

        self._starts[name] = next(iter(pages.values()))
        self._pages += [self._file.write(copier.copy(page), at) for page, at in zip(reader.pages, pages.values())]
        if len(pages) % 2:
            size = copier.copy(reader.pages[-1]["/MediaBox"])
            blank = {"/Type": "/Page", "/Parent": self._page_tree, "/Resources": {}, "/MediaBox": size}
            self._pages.append(self._file.write(blank))

        self._documents += copier.copy(tags["/K"])
        numbers = tags["/ParentTree"]["/Nums"]
        for number, owners in zip(numbers[::2], map(copier.copy, numbers[1::2])):
            self._owners[number + offset] = owners if isinstance(owners, IndirectObject) else self._file.write(owners)
        return copier

    def finish(self, first: Any, copier: Copier, title: str) -> None:
        """The first paper gives the whole its language and its other settings."""
        self._file.write({"/Type": "/Pages", "/Kids": self._pages, "/Count": len(self._pages)}, self._page_tree)
        owners = self._file.write({"/Nums": [part for pair in self._owners.items() for part in pair]})
        tags = self._file.write({"/Type": "/StructTreeRoot", "/K": [self._outer_tag], "/ParentTree": owners})
        self._file.write(
            {"/Type": "/StructElem", "/S": "/Document", "/P": tags, "/K": self._documents}, self._outer_tag
        )
        if "/Metadata" in first.root_object:
            _retitle(first.root_object["/Metadata"], title)
        own = {"/StructTreeRoot": tags, "/Outlines": self._bookmarks()}
        settings = {key: copier.copy(value) for key, value in first.root_object.items() if key not in own}
        information = {**copier.copy(first.metadata), "/Title": TextStringObject(title)}
        self._file.finish(settings | own, information)

    def _bookmarks(self) -> IndirectObject:
        outline, marks = self._file.reserve(), [self._file.reserve() for _ in self._starts]
        for i, (name, page) in enumerate(self._starts.items()):
            beside = {key: marks[j] for key, j in (("/Prev", i - 1), ("/Next", i + 1)) if 0 <= j < len(marks)}
            mark = {"/Title": TextStringObject(name), "/Parent": outline, "/Dest": [page, "/Fit"], **beside}
            self._file.write(mark, marks[i])
        ends = {"/Type": "/Outlines", "/First": marks[0], "/Last": marks[-1], "/Count": len(marks)}
        return self._file.write(ends, outline)


def _retitle(metadata: Any, title: str) -> None:
    text = _TITLE.sub(lambda found: found[1] + escape(title), metadata.get_data().decode())
    metadata.set_data(text.encode())


def _renumber_tags(page: Any, offset: int) -> None:
    """A page or a link finds its tags by a number, which must be its own in the whole."""
    page[NameObject("/StructParents")] = NumberObject(page["/StructParents"] + offset)
    for link in (each.get_object() for each in page.get("/Annots", ())):
        if "/StructParent" in link:
            link[NameObject("/StructParent")] = NumberObject(link["/StructParent"] + offset)
