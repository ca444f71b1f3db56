"""The `tracer` command."""

import atexit
import errno
import gc
import io
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from tracer.core.memory import SELDOM, keeping_for_good

with keeping_for_good():
    import click

    from tracer.authoring.registry import load_plugin
    from tracer.cli.common import PATH
    from tracer.core.errors import InputError, InputWarning
    from tracer.core.on_demand import OnDemand
    from tracer.problem.reading import Doubt, recorded

atexit.register(gc.freeze)  # or Python would look through every object for garbage, only to exit

BAD_INPUT = 2
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_MODULE_OF = {
    "explain": "explain",
    "worksheet": "marking",
    "check": "marking",
    "match": "match",
    "exam": "exam",
    "serve": "serve",
    "site": "site",
    "examples": "reference",
    "methods": "reference",
    "new": "reference",
}


def _command(name: str) -> Any:
    """Each is imported when it is called for, so that none starts later for the others."""
    with keeping_for_good():
        return getattr(import_module(f"tracer.cli.{_MODULE_OF[name]}"), name)


class _Tracer(click.Group):
    def main(self, *arguments: Any, **settings: Any) -> Any:
        """A disk can fill up under any write, such as that of printed output that is sent to a file."""
        gc.set_threshold(*SELDOM)  # a record is many small objects, with few cycles among them
        try:
            return super().main(*arguments, **settings)
        except OSError as error:
            if error.errno not in _NO_ROOM and "No usable temporary directory" not in str(error):
                raise
            with suppress(OSError):
                sys.stdout.close()  # or Python would try again as it exits
            click.echo(f"Error: the output can't be written ({error.strerror}). Make room on the disk.", err=True)
            sys.exit(BAD_INPUT)

    def invoke(self, ctx: click.Context) -> Any:
        """Bad input ends in its one message, after any doubt that may explain it. Other notes need a finished run."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe has no √ or ≈ otherwise
        with warnings.catch_warnings(record=True) as caught, recorded() as reading:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", InputWarning)
            failure = []
            try:
                return super().invoke(ctx)
            except click.NoSuchOption as error:
                if error.option_name == "--plugin":
                    mend = "It goes before the command: tracer --plugin FILE.py explain …"
                    raise click.UsageError(f"--plugin is out of place. {mend}", error.ctx) from None
                raise
            except InputError as error:
                caught[:] = [warning for warning in caught if warning.category is Doubt]
                reading.accounts.clear()
                failure.append(f"Error: {error}")
                ctx.exit(BAD_INPUT)
            finally:
                notes = [f"Note: {warning.message}" for warning in caught]
                for line in dict.fromkeys([*reading.accounts, *notes, *failure]):
                    click.echo(line, err=True)


@click.group(
    cls=_Tracer,
    commands=OnDemand(_MODULE_OF, _command),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="classifier-tracer", prog_name="tracer")
@click.option(
    "--plugin", "plugins", metavar="FILE.py", multiple=True, type=PATH, help="Load your own methods from this file."
)
def main(plugins: tuple[Path, ...]) -> None:
    """Work machine-learning problems step by step, in exact numbers.

    To begin: tracer explain centroid -o handout.pdf
    """
    for path in plugins:
        load_plugin(path)
