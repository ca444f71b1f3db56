"""Every method on hard tables at its limits, on a terminal, and under a cap on time and memory.

Usage: python tools/benchmark/sweep.py [WORD…], to run only the cases whose line has all of those words.
"""

import os
import pty
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hard_cases import Case, cases
from samples import Sample

from tracer.authoring.registry import methods

TRACER = [sys.executable, "-m", "tracer"]
TARGET_MEGABYTES, TARGET_SILENCE = 500, 2
MOST_BYTES = 2 * 10**9
MOST_SECONDS = 60  # for a baseline
LEEWAY = 1.5  # a run is stopped at so many times its target, so that a near miss has a figure
HEADINGS = ("Method", "Options", "Table", "CPU seconds", "Ratio", "Target", "MB", "")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    silence: float  # the most CPU seconds that passed with nothing new on the terminal
    ending: str  # empty for a run that wrote its files


def cap(seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def seconds_used(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def cost(case: Case, most_seconds: float) -> Cost:
    """Of the whole command, which writes a handout and a trace."""
    screen, terminal = pty.openpty()
    with tempfile.TemporaryDirectory() as folder, os.fdopen(screen, "rb", buffering=0) as shown:
        case.write(Path(folder, "problem.toml"))
        process = subprocess.Popen(
            [*TRACER, "explain", "problem.toml", "-o", "out.html", "-o", "out.json"],
            cwd=folder,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # idle threads spin, which would count as work
            stdout=terminal,
            stderr=terminal,
            preexec_fn=partial(cap, round(most_seconds)),
        )
        os.close(terminal)
        moments = []
        with suppress(OSError):  # which is how a terminal ends
            while shown.read(4096):
                moments.append(seconds_used(process.pid))
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    ending = "stopped at the cap" if process.returncode < 0 else {0: "", 2: "refused"}.get(process.returncode, "failed")
    seconds = usage.ru_utime + usage.ru_stime
    silence = max(end - start for start, end in pairwise([0, *moments, seconds]))
    return Cost(seconds, usage.ru_maxrss / 1024, silence, ending)


@cache
def baseline(rows: int, features: int) -> float:
    return cost(Case("centroid", Sample(rows, features)), MOST_SECONDS).seconds


def line(case: Case, own: Cost, unit: float) -> str:
    ratio = own.seconds / unit
    is_over = ratio > case.target or own.megabytes > TARGET_MEGABYTES or own.silence > TARGET_SILENCE
    silence = f"silent for {own.silence:.1f} s" * (own.silence > TARGET_SILENCE)
    remarks = filter(None, [own.ending, silence, "**misses**" * (is_over or own.ending not in ("", "refused"))])
    return f"| {case} | {own.seconds:.1f} | {ratio:.1f} | {case.target} | {own.megabytes:.0f} | {', '.join(remarks)} |"


if __name__ == "__main__":
    if unswept := methods().keys() - {case.method for case in cases()}:
        sys.exit(f"No case sweeps {', '.join(sorted(unswept))}. Add some to tools/benchmark/hard_cases.py.")
    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for case in cases():
        if all(word in str(case) for word in sys.argv[1:]):
            sample = case.sample or Sample(6, 2)
            unit = baseline(sample.rows, sample.features)
            print(line(case, cost(case, LEEWAY * case.target * unit), unit), flush=True)
