"""Prints docs/reference.md from the models that validate problem files, so that the two can't drift apart."""

from collections.abc import Iterator, Sequence

from tracer.authoring import Value
from tracer.authoring.registry import methods
from tracer.exam.schema.spec import ExamSpec
from tracer.problem import features
from tracer.problem.data_spec import DataSpec
from tracer.problem.keys import Key, keys_of
from tracer.problem.spec import Display, ProblemSpec


def key_table(keys: list[Key]) -> Iterator[str]:
    yield "| Key | Default | Meaning |\n|---|---|---|"
    yield from key_lines(keys)


def key_lines(keys: list[Key], prefix: str = "") -> Iterator[str]:
    for key in keys:
        choices = f" One of {', '.join(f'`{choice}`' for choice in key.choices)}." if key.choices else ""
        yield f"| `{prefix}{key.name}` | {f'`{key.default}`' if key.default else ''} | {escaped(key.about)}{choices} |"
        yield from key_lines(key.inner, f"{prefix}{key.name}.")


def id_table(values: Sequence[Value]) -> Iterator[str]:
    yield "| Value id | Kind | Meaning |\n|---|---|---|"
    yield from (
        f"| `{value.id}` | {value.kind.name.lower().replace('_', ' ')} | {escaped(value.meaning)} |" for value in values
    )


def escaped(text: str) -> str:
    return text.replace("|", "\\|")


def page() -> Iterator[str]:
    yield "# Keys and value ids\n"
    yield "`tools/reports` generates this page from the code. In an id, a capital stands for a count from 1:"
    yield "`queryQ.rowI.distance` covers `query1.row2.distance`. A value is absent where it doesn't exist.\n"
    yield "## At the top of a problem file\n"
    yield from key_table([key for key in keys_of(ProblemSpec) if key.about])
    yield "\n## `[data]`\n"
    yield from key_table(keys_of(DataSpec))
    yield ""
    yield from id_table(features.VALUES)
    yield "\n## `[display]`\n"
    yield from key_table(keys_of(Display))
    yield "\n## An exam file\n"
    yield from key_table(keys_of(ExamSpec))
    for method in methods().values():
        yield f"\n## `{method.name}`\n\n{method.summary}. Its `[options]` and values:\n"
        yield from key_table(keys_of(method.options))
        yield ""
        yield from id_table(method.listed_values) if method.listed_values else ["The options name the values."]


if __name__ == "__main__":
    print("\n".join(page()))
