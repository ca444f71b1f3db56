"""A server of the tests' own, on a free port of this machine."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(folder, **limits):
    """Runs `tracer serve` in `folder`, with any limits changed, and gives its port. It must stop cleanly."""
    script = (
        "import functools, tracer.cli, tracer.web.server as server;"
        f"server.Limits = functools.partial(server.Limits, **{limits});"
        "tracer.cli.main(['serve', '--port', '0', '--no-browser'])"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
        finally:
            process.terminate()
    assert process.returncode == 0 or sys.platform == "win32"
