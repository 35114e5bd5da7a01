"""Play badugi-fl in poker-arena, on standard input and output. The arena starts this command."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO

from ..bots.arena import play_match
from ..bots.loading import BOT_HELP, load_bot
from ..errors import printable
from .terminal import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", metavar="NAME", help=BOT_HELP)
    parser.add_argument("--seed", type=int, metavar="N", help="makes uniform and solved repeatable")


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    with _output_to_ourselves() as arena:
        bot = load_bot(args.bot, args.seed)
        if sys.stdin.isatty():
            say(f'waiting for poker-arena. Give it --bot "cmd:badugi bot {args.bot}"')
        play_match(bot, printable(args.bot), sys.stdin, arena, say)
    return 0


@contextmanager
def _output_to_ourselves() -> Iterator[TextIO]:
    """Yield standard output. Whatever else is printed goes to standard error."""
    out = sys.stdout
    with redirect_stdout(sys.stderr):
        if sys.__stdout__ is None or out is not sys.__stdout__:  # our caller has redirected it
            yield out
            return
        # Compiled code writes to the descriptor, perhaps only at exit, so it is never given back.
        with open(os.dup(out.fileno()), "w", encoding="utf-8", newline="\n") as own:
            os.dup2(sys.stderr.fileno(), out.fileno())
            yield own
