"""No output replaces an edited file, or one of another kind, unless the user forces it. Its content tells which."""

import csv
import io
import json
import logging
import re
from pathlib import Path

from tracer.core.checksums import has_broken_seal, has_intact_seal, is_remembered_table
from tracer.core.errors import InputError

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


def check_replaceable(path: Path, content: bytes) -> None:
    """Refuse to put `content` in the place of an edited file, or of one of another kind."""
    try:
        old = path.read_bytes() if path.is_file() else b""
    except OSError:
        old = b"?"  # it may be anything
    if not old or content.startswith(old):  # nothing is lost, as when an earlier release wrote no closing comment
        return
    if fault := _why_it_stays(old, content, path.suffix.lower()):
        mend = "Rename it, choose another name, or add --force (in Python, force=True)."
        raise InputError(f"{fault}, so it was left as it is. {mend}", str(path))


def _why_it_stays(old: bytes, new: bytes, ending: str) -> str | None:
    if has_broken_seal(old):
        return "this has been edited since tracer wrote it"
    kind = _kind(old, ending)
    if kind is None:
        return "this has been written in, or isn't an output of this kind"
    if kind != _kind(new, ending):
        return f"this is {kind}"
    # Earlier releases wrote no checksum. Of their files, only those that are made for editing are in doubt.
    is_editable = ending in (".tex", ".md") and not has_intact_seal(old)
    if is_editable or (ending == ".csv" and not is_remembered_table(old)):
        return f"this is {kind} that may have been edited"
    return None


def _kind(content: bytes, ending: str) -> str | None:
    """None for what tracer couldn't write again, such as a roster or filled answers."""
    if ending == ".pdf":
        return _kind_of_pdf(content)
    if ending == ".zip":
        return "each student's feedback" if content.endswith(FEEDBACK_ARCHIVE) else None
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


def _kind_of_pdf(content: bytes) -> str | None:
    from pypdf import PdfReader  # only replacing a PDF pays for importing it

    logging.getLogger("pypdf").addHandler(logging.NullHandler())  # or it prints what is amiss in a stranger's file
    try:
        reader = PdfReader(io.BytesIO(content))
        anchors = reader.named_destinations
        added = {each.get_object()["/Subtype"] for page in reader.pages for each in page.annotations or ()} - {"/Link"}
    except Exception:  # a damaged or locked file fails in many ways
        return None
    if added:  # somebody's comments or ink
        return None
    in_order = reversed(_DOCUMENTS.items())  # a class's feedback holds its students' too
    return next((kind for anchor, kind in in_order if anchor in anchors and "end" in anchors), None)
