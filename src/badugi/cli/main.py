"""Finds the command, runs it, and turns errors into a message and an exit status."""

from __future__ import annotations

import argparse
import errno
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from ..batch import kernel
from ..errors import BadugiError, printable
from ._process import flush_or_discard, is_closed_pipe, prepare_streams, unwinding_on_signals
from .terminal import say

# Each is a module here with `add_arguments(parser)` and `run(args) -> int`, loaded when used.
COMMANDS = {
    "rank": "say what each hand plays",
    "showdown": "say who wins, and why",
    "odds": "show where a hand ends up after the draws",
    "equity": "show each player's share of the pot after the draws",
    "advise": "rank all 16 ways to draw",
    "solve": "show who should bet, call, raise, break and bluff, heads-up",
    "play": "play fixed-limit Badugi at this terminal",
    "serve": "play with friends, each in their own browser",
    "verify": "replay hand histories and check them",
    "review": "show a player's results, and what their mistakes cost",
    "match": "play bots against each other, and say which is better",
    "bot": "play in poker-arena, on standard input and output",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    prepare_streams()
    try:
        with unwinding_on_signals(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(str(message))
            try:
                status = _run(list(sys.argv[1:] if argv is None else argv))
            except SystemExit:  # argparse has printed the help, or the usage
                sys.stdout.flush()
                raise
            sys.stdout.flush()
            return status
    except KeyboardInterrupt:
        with suppress(OSError):
            print(file=sys.stderr)
        return 130
    except (BadugiError, ModuleNotFoundError) as error:  # the latter names the missing extra
        return _fail(str(error))
    except OSError as error:
        if is_closed_pipe(error):
            return 141  # as a shell reports SIGPIPE. Not 0, because the rest was never checked.
        if error.errno == errno.EBADF and error.filename is None:
            return _fail(f"standard output is closed. To discard it, send it to {os.devnull}.")
        place = "" if error.filename is None else f"{error.filename}: "
        return _fail(f"{place}{error.strerror or error}")
    finally:
        flush_or_discard()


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
    flush_or_discard()
    with suppress(OSError):
        say(message)
    return 2
