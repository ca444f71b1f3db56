"""All the papers as one PDF, with the tags by which a screen reader follows each."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any


def joined(papers: Sequence[Path], title: str) -> bytes:
    """Each paper starts on a fresh sheet, when printed on both sides."""
    from pypdf import PdfReader, PdfWriter

    whole = PdfWriter(clone_from=PdfReader(papers[0]))  # with its language and its tree of tags
    whole.root_object.pop("/Outlines", None)
    for paper in papers:
        start = 0 if paper == papers[0] else len(whole.pages)
        if start:
            with PdfReader(paper) as reader:
                whole.append(reader, import_outline=False)
                _graft_tags(reader, whole, start)
                whole.reset_translation(reader)  # or every paper would stay in memory twice
        whole.add_outline_item(title=paper.parent.name, page_number=start)
        if len(whole.pages) % 2:
            whole.add_blank_page()
    whole.add_metadata({"/Title": title})
    if (metadata := whole.xmp_metadata) is not None:
        metadata.dc_title = {"x-default": title}
        whole.xmp_metadata = metadata
    saved = io.BytesIO()
    whole.write(saved)
    return saved.getvalue()


def _graft_tags(reader: Any, whole: Any, start: int) -> None:
    """pypdf copies pages without their tags. A page or a link finds its own by a number, so those are renumbered."""
    from pypdf.generic import NameObject, NumberObject

    root, grafted = whole.root_object["/StructTreeRoot"], reader.root_object["/StructTreeRoot"]
    for element in grafted["/K"]:
        element.get_object().pop("/P")  # or its tree's root would be copied too
        copy = element.clone(whole)
        copy.get_object()[NameObject("/P")] = root.indirect_reference
        root["/K"].append(copy)

    numbers, added = root["/ParentTree"]["/Nums"], grafted["/ParentTree"]["/Nums"]
    offset = max(numbers[::2], default=-1) + 1
    for number, owners in zip(added[::2], added[1::2]):
        numbers += [NumberObject(number + offset), owners.clone(whole)]
    for source, page in zip(reader.pages, whole.pages[start:]):
        page[NameObject("/StructParents")] = NumberObject(source["/StructParents"] + offset)
        for link in (each.get_object() for each in page.get("/Annots", ())):
            if "/StructParent" in link:
                link[NameObject("/StructParent")] = NumberObject(link["/StructParent"] + offset)
