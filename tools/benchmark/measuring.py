"""Timing, and the line that reports it."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Figure:
    name: str
    ours: float
    baseline: float
    target: float | None = None
    unit: str = "ms"

    def __str__(self) -> str:
        sizes = " | ".join(f"{size:,.{0 if size >= 100 else 1}f} {self.unit}" for size in (self.ours, self.baseline))
        return f"| {self.name} | {sizes} | {self.ours / self.baseline:.2f} | {self.target or ''} |"


def python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def timed(ours: Callable[[], object], baseline: Callable[[], object], runs: int = 7) -> tuple[float, float]:
    """The median milliseconds of each. They take turns, so that a busy moment slows both; the first turn warms up."""
    turns = [(_milliseconds(ours), _milliseconds(baseline)) for _ in range(runs + 1)][1:]
    return median(turn[0] for turn in turns), median(turn[1] for turn in turns)


def _milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)
