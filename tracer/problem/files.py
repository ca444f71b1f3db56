"""Reading a user's file, however it was saved."""

import codecs
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError, quoted

MOST_BYTES = 5_000_000

_STRAIGHT = str.maketrans("“”„‘’−–\u00a0", '"""\'\'-- ')


def read_bytes(path: Path, limit: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("there is no such file. Check its name and its folder.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"this can't be read ({reason}). Name a file that you can open.") from None
    if len(content) > limit:
        raise InputError(f"the file is larger than {limit // 1_000_000} MB. Use a smaller one.")
    return content


def read_text(path: Path, limit: int = MOST_BYTES) -> str:
    """UTF-8 or UTF-16, or failing those Windows-1252, with any line endings."""
    content = read_bytes(path, limit)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in content[:2]:
        encodings = ["utf-16-le" if content[0] else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r+\n?", "\n", text)
    raise InputError("this isn't a text file. Save it as plain text, in UTF-8.")


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file, with its decimals kept exact."""
    text = read_text(path)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        fault = _toml_fault(text, error)
    try:
        # Word processors curl quotes and lengthen minus signs. Valid files never get here, so their text keeps its own.
        return tomllib.loads(text.translate(_STRAIGHT), parse_float=Decimal)
    except (ValueError, RecursionError):
        raise fault from None


def _toml_fault(text: str, error: Exception) -> InputError:
    mend = 'Put words and fractions in quotes ("Yes", "8/3"), close each bracket, and give each key once.'
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error))
    if not found:
        return InputError("this is nested too deeply, or holds a number that is too long. Simplify it.")
    lines = text.split("\n")
    line = int(found[2] or len(text.rstrip().split("\n")))
    return InputError(f"can't read {quoted(lines[line - 1])} ({found[1].lower()}). {mend}", f"line {line}")
