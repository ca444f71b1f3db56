"""The texts of files of format 1, which are plain, as the CommonMark that reads the same."""

import re

_WITHIN_A_LINE = re.compile(r"[\\`*_\]<>&$|{]")  # not [, since \[ opens a formula
_AT_ITS_START = re.compile(r"^(\d+(?=[.)](\s|$))|(?=[#=~:]|[-+](?![\d.])))")


def as_commonmark(plain: str) -> str:
    """It keeps its paragraphs, and the lines within each."""
    paragraphs = (each.strip().splitlines() for each in plain.split("\n\n"))
    return "\n\n".join("\\\n".join(map(_escaped, lines)) for lines in paragraphs if lines)


def _escaped(line: str) -> str:
    return _AT_ITS_START.sub(r"\1\\", _WITHIN_A_LINE.sub(r"\\\g<0>", line.strip()))
