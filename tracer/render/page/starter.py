"""The commented problem file that `tracer new` writes."""

from tracer.authoring.data import Data
from tracer.authoring.declaration import Method
from tracer.problem import example, example_names
from tracer.problem.data_spec import DataSpec
from tracer.problem.keys import keys_of, to_toml
from tracer.problem.plain import plain
from tracer.problem.spec import Display
from tracer.render.page.environment import environment


def starter_file(method: Method, file_name: str) -> str:
    """The method's example, with every other key beside it as a comment."""
    return (
        environment()
        .overlay(trim_blocks=True)
        .get_template("starter.toml.jinja")
        .render(
            method=method,
            file_name=file_name,
            example=plain(example(method.name)) if method.name in example_names() else {"title": method.summary},
            keys={"data": keys_of(DataSpec), "options": keys_of(method.options), "display": keys_of(Display)},
            has_table=method.data is not Data.NONE,
            toml=to_toml,
        )
    )
