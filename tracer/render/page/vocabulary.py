"""A method's symbols, and the wording of its notes and mistakes.

Each is looked for from the general to the particular: at the top of the templates, in the folders that the method's
notation.toml `uses`, in its own folder, and in its declaration.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jinja2 import Template, TemplateNotFound

from tracer.core.errors import MethodError, located
from tracer.problem import Problem
from tracer.problem.sources import overlaid
from tracer.render.lines.notation import Notation
from tracer.render.page.environment import environment, folders
from tracer.render.page.toml_tables import is_withdrawn, merged
from tracer.render.typeset import parse_tex, to_text

_GENERAL_NOTES = "notes.html.jinja"


class MistakeWords(NamedTuple):
    did: str  # to follow "you" or "a student who"
    advice: str = ""


def prose_of(problem: Problem, overrides: Path | None) -> str | None:
    """The path of the method's own template, if it has one."""
    path = f"methods/{problem.method.name}.html.jinja"
    files = (folder / path for folder in folders(overrides))
    return path if any(file.is_file() and not is_withdrawn(file) for file in files) else None


def _paths(problem: Problem, overrides: Path | None, file: str) -> list[str]:
    own = f"methods/{problem.method.name}"
    used = merged(folders(overrides), [f"{own}/notation.toml"]).get("uses", [])
    return [file, *(f"{folder}/{file}" for folder in (*used, own))]


def notation_of(problem: Problem, overrides: Path | None) -> Notation:
    name, look = problem.method.name, problem.spec.display
    paths = _paths(problem, overrides, "notation.toml")
    tables = merged(folders(None), paths)
    counters = {place: letter.lower() for value in problem.values for place, letter in value.places.items()}
    tables = overlaid({"counters": counters}, overlaid(tables, {"methods": {name: problem.symbols}}))
    tables = overlaid(tables, merged([overrides] if overrides else [], paths))
    with located(problem.source):
        return Notation(tables, name, look.notation, look.symbols, problem.names)


def mistake_words(
    problem: Problem, overrides: Path | None, prose: Callable[[str], str] | None = None
) -> dict[str, MistakeWords]:
    """`prose` sets a sentence that has formulas for a page. Without it, they become plain text."""

    def in_plain_text(sentence: str) -> str:
        notation = notation_of(problem, overrides)
        return re.sub(r"\$([^$]+)\$", lambda formula: to_text(parse_tex(notation.expand(formula[1]))), sentence)

    def written(sentence: str) -> str:
        with suppress(ValueError):  # a formula that can't be read is no reason not to mark
            return (prose or in_plain_text)(sentence) if "$" in sentence else sentence
        return sentence

    tables = merged(folders(overrides), _paths(problem, overrides, "mistakes.toml"))
    found = {code: MistakeWords(words.get("did", ""), words.get("advice", "")) for code, words in tables.items()}
    for mistake in problem.mistakes:
        if mistake.did:
            found[mistake.code] = MistakeWords(mistake.did, mistake.advice)
        elif mistake.code not in found:
            raise MethodError(f'the mistake "{mistake.code}" has no wording. Give it `did`, as in "left out the root".')
    plain = {mistake.code for mistake in problem.mistakes if mistake.plain}
    return {code: words if code in plain else MistakeWords(*map(written, words)) for code, words in found.items()}


def note_templates(problem: Problem, overrides: Path | None) -> Iterator[Template]:
    """Those that may hold a note's macro, the most particular first. A user's general file goes before them all."""
    jinja = environment(overrides)
    general, *particular = _paths(problem, overrides, _GENERAL_NOTES)
    own = [general] if overrides and (overrides / general).is_file() else []
    either = (prefix + path for path in reversed(particular) for prefix in ("", "bundled/") if overrides or not prefix)
    for path in (*own, *either, f"bundled/{general}"):
        try:
            yield jinja.get_template(path)
        except TemplateNotFound:
            continue
