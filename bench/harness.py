"""What the benchmarks share: fair timing, peak memory, and one way to print a result."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence


def best_times(jobs: Mapping[str, Callable[[], object]], rounds: int = 7) -> dict[str, float]:
    """The shortest time of each job, in seconds. Jobs take turns, so noise hits them alike."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            started = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - started)
    return best


def check(holds: object, what: str) -> None:
    """Stop on a wrong result: a fast wrong answer must not get a figure."""
    if not holds:
        raise SystemExit(f"wrong result: {what}")


def heading(title: str) -> None:
    print(f"\n{title}\n{'-' * len(title)}", flush=True)


def report(
    work: str,
    value: float,
    unit: str,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    detail: str = "",
) -> None:
    """Print one figure, and whether it meets its target if it has one."""
    verdict = ""
    if at_least is not None:
        verdict = f"at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"{work:<44}{figure:>8} {unit:<26}{verdict:<22}{detail}".rstrip(), flush=True)


# A child's peak starts from the size of the process that forks it, so a small one does that.
_WATCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peak_memory(command: Sequence[str]) -> float:
    """The peak resident memory of a command, in MB. Its output is thrown away."""
    watched = subprocess.run(
        [sys.executable, "-S", "-c", _WATCHER, *command], check=True, stdout=subprocess.PIPE
    )
    return int(watched.stdout) * (1 if sys.platform == "darwin" else 1024) / 1e6
