"""Run the benchmarks that are named, or all of them, each in a process of its own."""

from __future__ import annotations

import argparse
import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

BENCHMARKS = (
    "evaluator",
    "layouts",
    "real_data",
    "showdown",
    "files",
    "formats",
    "interop",
    "draws",
    "game",
    "bots",
    "match",
    "gpu",
    "solver",
    "blockers",
    "solved",
    "practice",
    "prices",
    "review",
    "web",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {min(unknown)}")
    packages = [f"{name} {version(name)}" for name in ("numpy", "poker-equity", "pokerkit")]
    print(f"{platform.machine()}, {os.cpu_count()} CPUs, Python {platform.python_version()}")
    print(", ".join(packages), flush=True)
    for name in names:
        subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)


if __name__ == "__main__":
    main()
