"""No output replaces an edited file, or one of another kind, unless the user forces it. Its content tells which."""

import csv
import io
import json
import logging
import os
import re
import shutil
import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO

from tracer.core.checksums import has_broken_seal, has_intact_seal, is_remembered_table
from tracer.core.errors import InputError, InputWarning

FEEDBACK_ARCHIVE = b"Written by tracer: feedback"  # a zip file ends with its comment

# A document is known by the anchor of its first chapter. LaTeX and Markdown repeat that in a closing comment.
_DOCUMENTS = {
    "problem-1": "a handout",
    "worksheet": "a worksheet",
    "student-1": "a student's feedback",
    "working": "feedback on a page of working",
    "match": "a report on a book's conventions",
    "class": "a class's feedback",
    "cover": "an exam's paper, key or scheme",
}
_FOR_EDITING = (".tex", ".md")
_ANCHOR = re.compile(r'(?:<(?:article|section) id="|^::: \{#|Written by tracer: )([\w-]+)', re.MULTILINE)
MOST_HEADING = 2000  # characters of a table, among which are the headings that tell its kind
_BLANK = re.compile(r"\s*(?:[\w.]+\s*=\s*)?(?:#.*)?")
_JSON_KEYS = {
    "versions": "an exam's manifest",
    "problem": "a trace",
    "traces": "a trace",
    "students": "a class's results",
    "answers": "a student's results",
    "determined": "a report on a book's conventions",
    "first_wrong_line": "the verdicts on a page of working",
}


def signature(html: str) -> str:
    """The closing comment for the LaTeX or the Markdown that is made from this page."""
    return f"Written by tracer: {next(iter(_ANCHOR.findall(html)), '')}"


def as_file(content: bytes | IO[bytes]) -> IO[bytes]:
    """To be read from its start."""
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    file.seek(0)
    return file


def check_replaceable(path: Path, content: bytes | IO[bytes]) -> bool:
    """Refuse to put `content` in the place of an edited file, or of one of another kind.

    Gives whether to keep a copy first, because nothing tells if the file was edited: an earlier release wrote no
    checksums, and that of a table stays on the computer that wrote it.
    """
    ending = path.suffix.lower()
    if not isinstance(content, bytes):  # a class's PDFs may be too long to hold
        with suppress(OSError), path.open("rb") as file:
            if _kind_of_packed(file, ending) == _kind_of_packed(as_file(content), ending) is not None:
                return False
        return path.exists() and check_replaceable(path, as_file(content).read())
    try:
        old = path.read_bytes() if path.is_file() else b""
    except OSError:
        old = b"?"  # it may be anything
    if not old or content.startswith(old):  # nothing is lost, as when an earlier release wrote no closing comment
        return False
    kind, is_unsealed = _kind(old, ending), ending in _FOR_EDITING and not has_intact_seal(old)
    if has_broken_seal(old):
        fault = "this has been edited since tracer wrote it"
    elif kind is None:
        if is_unsealed and old.startswith(content.partition(b"\n")[0]):  # an earlier release didn't name its kind
            return True
        fault = "this has been written in, or isn't an output of this kind"
    elif kind != _kind(content, ending):
        fault = f"this is {kind}"
    else:
        return is_unsealed or (ending == ".csv" and not is_remembered_table(old))
    mend = "Rename it, choose another name, or add --force (in Python, force=True)."
    raise InputError(f"{fault}, so it was left as it is. {mend}", str(path))


def keep_copy(path: Path) -> None:
    """Of a file that is about to be replaced, and may hold somebody's work."""
    names = (path.with_stem(f"{path.stem}-earlier{f'-{number}' * (number > 1)}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    try:
        shutil.copy2(path, copy)
    except OSError as error:
        with suppress(OSError):
            copy.unlink()
        mend = "Make room on the disk, or choose another place."
        raise InputError(f"this can't be written ({error.strerror}). {mend}", str(copy)) from None
    warnings.warn(f"the earlier {path.name} may hold work of yours, so it is kept as {copy}.", InputWarning, 1)


def _kind(content: bytes, ending: str) -> str | None:
    """None for what tracer couldn't write again, such as a roster or filled answers."""
    if ending in (".pdf", ".zip"):
        return _kind_of_packed(as_file(content), ending)
    text = content.decode("utf-8-sig", errors="replace")
    match ending:
        case ".json":
            return _kind_of_json(text)
        case ".csv":
            return _kind_of_table(next(csv.reader(text[:MOST_HEADING].splitlines()), []))
        case ".txt":
            return "a blank worksheet" if "=" in text and all(map(_BLANK.fullmatch, text.splitlines())) else None
        case ".toml":
            return "a problem file" if has_intact_seal(content) else None
    return next((_DOCUMENTS[anchor] for anchor in _ANCHOR.findall(text) if anchor in _DOCUMENTS), None)


def _kind_of_table(headings: list[str]) -> str | None:
    """A course system's own export, which may be a roster, starts as our gradebook for it does, but has more."""
    match headings:
        case ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", _]:
            return "a gradebook for Canvas"
        case ["ID number" | "Email address", "Student", _]:
            return "a gradebook for Moodle"
    words = set(re.findall(r"\w+", " ".join(headings)))
    if {"student", "first_error"} <= words:
        return "a gradebook"
    return "a student's verdicts" if {"typed", "verdict"} <= words else None


def _kind_of_json(text: str) -> str | None:
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        return None
    keys = saved if isinstance(saved, dict) and isinstance(saved.get("format"), int) else {}
    return next((kind for key, kind in _JSON_KEYS.items() if key in keys), None)


def _kind_of_packed(file: IO[bytes], ending: str) -> str | None:
    if ending == ".pdf":
        return _kind_of_pdf(file)
    file.seek(max(file.seek(0, os.SEEK_END) - len(FEEDBACK_ARCHIVE), 0))
    return "each student's feedback" if file.read() == FEEDBACK_ARCHIVE else None


def _kind_of_pdf(file: IO[bytes]) -> str | None:
    from pypdf import PdfReader  # only replacing a PDF pays for importing it

    logging.getLogger("pypdf").addHandler(logging.NullHandler())  # or it prints what is amiss in a stranger's file
    try:
        reader = PdfReader(file)
        anchors = reader.named_destinations
        added = {each.get_object()["/Subtype"] for page in reader.pages for each in page.annotations or ()} - {"/Link"}
    except Exception:  # a damaged or locked file fails in many ways
        return None
    if added:  # somebody's comments or ink
        return None
    in_order = reversed(_DOCUMENTS.items())  # a class's feedback holds its students' too
    return next((kind for anchor, kind in in_order if anchor in anchors and "end" in anchors), None)
