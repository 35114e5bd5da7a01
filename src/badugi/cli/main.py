"""Finds the command, runs it, and turns errors into a message and an exit status."""

from __future__ import annotations

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..batch import kernel
from ..errors import BadugiError, printable
from .terminal import say

# Each is a module here with `add_arguments(parser)` and `run(args) -> int`, loaded when used.
COMMANDS = {
    "rank": "say what each hand plays",
    "showdown": "say who wins, and why",
    "odds": "show where a hand ends up after the draws",
    "equity": "show each player's share of the pot after the draws",
    "advise": "rank all 16 ways to draw",
    "play": "play fixed-limit Badugi at this terminal",
    "verify": "replay hand histories and check them",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(str(message))
            status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return 0
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except BadugiError as error:
        return _fail(str(error))
    except OSError as error:
        place = "" if error.filename is None else f"{error.filename}: "
        return _fail(f"{place}{error.strerror or error}")
    return status


def _run(words: list[str]) -> int:
    in_use = kernel()  # refuses a bad BADUGI_KERNEL before anything is printed
    if words and words[0] in COMMANDS:
        command = import_module(f"{__package__}.{words[0]}")
        parser = _Parser(prog=f"badugi {words[0]}", description=command.__doc__, allow_abbrev=False)
        command.add_arguments(parser)
        status: int = command.run(parser.parse_intermixed_args(words[1:]))
        return status
    parser = _Parser(
        prog="badugi",
        description="Badugi poker: rankings, draws and a provably fair table.",
        epilog="Try: badugi showdown As 2h 4c 9d vs 3s 5h 6c 6d",
    )
    parser.add_argument("--version", action="store_true", help="show the version and the kernel")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if not parser.parse_args(words).version:
        parser.print_help(sys.stderr)
        return 2
    from importlib.metadata import version

    print(f"badugi {version('badugi')} ({in_use} kernel)")
    return 0


def _fail(message: str) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
    say(message)
    return 2


def _discard_output() -> None:
    """Python flushes standard output at exit, and would report the same failure again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
