"""Reading a user's file, however it was saved."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError, quoted
from tracer.problem.reading import doubt, so_far

MOST_BYTES = 5_000_000

# Given a free choice, a detector takes short Western files for other scripts.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = "cp1252"
_NAME_THE_ENCODING = (
    "save it as UTF-8 or, for a table or answers, name its encoding, as in --encoding windows-1251 "
    "(in a problem file, `encoding` under [data])."
)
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
    so_far().files.append(path.absolute())
    return content


def read_text(path: Path, limit: int = MOST_BYTES, encoding: str | None = None) -> str:
    """In the named encoding, or else in Unicode or Windows-1252, with any line endings."""
    content = read_bytes(path, limit)
    used = encoding or _detected(content)
    if used is None:
        raise InputError(f"this isn't plain text, or holds a control character. To mend it, {_NAME_THE_ENCODING}")
    try:
        text = content.decode(used)
    except LookupError:
        raise InputError(f"{quoted(used)} is not an encoding. Use a name such as windows-1251 or gbk.") from None
    except ValueError:
        raise InputError(f"this can't be read as {used}. To mend it, {_NAME_THE_ENCODING}") from None
    if "\0" in text:
        raise InputError(f"read as {used}, this holds a control character, NUL. Remove it, or {_NAME_THE_ENCODING}")
    if not encoding and used == _WESTERN:
        sample = next((word for word in re.split(r"[\s,;]", text) if not word.isascii()), "")
        fact = f"{path.name} isn't Unicode, so it was read as Windows-1252."
        doubt(f"{fact} If {quoted(sample)} looks wrong, {_NAME_THE_ENCODING}")
    return re.sub(r"\r+\n?", "\n", text.removeprefix("\ufeff"))


def _detected(content: bytes) -> str | None:
    import chardet

    choices = [*_UNICODE, _WESTERN]
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=choices, compat_names=False)
    return found["encoding"]


def read_toml(path: Path, encoding: str | None = None) -> dict[str, Any]:
    """A TOML file, with its decimals kept exact."""
    text = read_text(path, encoding=encoding)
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
