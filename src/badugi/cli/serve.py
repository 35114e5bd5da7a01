"""Play fixed-limit Badugi with friends, each in their own browser, which checks every deal."""

import argparse
import asyncio
import signal
import sys
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import NoReturn, TextIO

from rich.table import Column, Table
from rich.text import Text

from .._arguments import whole_number
from .._sitting.ledger import read_ledger
from .._sitting.sitting import Sitting
from .._web.coach import score_message
from .._web.host import Host
from .._web.limits import LARGEST_STACK, MOST_CHIPS, Limits
from .._web.room import Room
from .._web.seats import Seats
from .._web.wording import english
from ..errors import BadugiError, needs_extra, printable
from ..game.record import HandRecord
from ..histories.archive import Archive, browser_stacks
from ..histories.phh_writer import hand_text
from ._table_options import add_table_options, read_opponents, read_table_options
from .terminal import console, say

_LONGEST_WAIT = 3600
_MOST_DOUBTS_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_options(parser)
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: %(default)s)")
    add("--port", type=int, default=8432, help="0 takes any free one (default: %(default)s)")
    add("--timer", type=float, metavar="SECONDS", help="the time for each move (default: no limit)")
    add("--auto-deal", type=float, metavar="SECONDS", help="deal again this long after each hand")
    add("--hints", action="store_true", help="against a bot, tell players what their moves cost")


def run(args: argparse.Namespace) -> int:
    stakes, stacks = read_table_options(args)
    buy_ins = [whole_number(chips, "a stack", 1, MOST_CHIPS) for chips in stacks]
    whole_number(args.port, "--port", 0, 65535)
    _check_seconds("--timer", args.timer)
    _check_seconds("--auto-deal", args.auto_deal)
    bots = read_opponents(args, stakes).values()
    if args.hints and not bots:
        raise BadugiError("--hints is for practice against the computer: add --practice or --bot")
    sitting = Sitting(stakes)
    save = partial(_save, Archive(args.file, sitting.table_name), args.file, sys.stdout)
    ledger, doubts = read_ledger(browser_stacks(Path(args.file), LARGEST_STACK))
    room = Room(Seats(sitting, buy_ins, ledger, bots))
    host = Host(room, save, Limits(), timer=args.timer, auto_deal=args.auto_deal, hints=args.hints)
    return asyncio.run(_serve(host, args, doubts))


def _check_seconds(option: str, seconds: float | None) -> None:
    if seconds is not None and not 0 < seconds <= _LONGEST_WAIT:
        raise BadugiError(f"{option} must be above 0 and at most {_LONGEST_WAIT:,} seconds")


async def _serve(host: Host, args: argparse.Namespace, doubts: list[str]) -> int:
    with needs_extra("web", "badugi serve"):
        from .._web.invitation import links
        from .._web.server import Server

    server, seats = Server(host, Path(args.file)), host.room.seats
    async with server.listening(args.host, args.port) as port:
        running = asyncio.create_task(host.run())
        _cancel_on_signals(running)
        _invite(links(args.host, port, server.secret))
        if kept := seats.ledger.accounts:
            stacks = ", ".join(f"{printable(name)} {kept[name].chips}" for name in kept)
            print(f"Stacks brought back, for whoever sits under these names: {stacks}")
            print("To begin afresh, give another --file.")
        print(f"Hands are saved in {printable(args.file)}. Ctrl-C closes the table.", flush=True)
        _warn_of_ledger(args.file, doubts)
        try:
            with redirect_stdout(sys.stderr):  # for whatever a bot prints
                await running
        except asyncio.CancelledError as stop:
            with suppress(OSError):  # after a hang-up there is no terminal
                _say_goodbye(host)
            if not stop.args:  # Ctrl-C
                raise
            return 128 + int(stop.args[0])


def _warn_of_ledger(path: str, doubts: list[str]) -> None:
    if not doubts:
        return
    latest = doubts[-_MOST_DOUBTS_SHOWN:]
    earlier = [f"and {len(doubts) - len(latest):,} earlier"] if latest != doubts else []
    say("\n  ".join([f"{path}: the ledger may be wrong:", *latest, *earlier]))


def _say_goodbye(host: Host) -> None:
    if host.room.seats.sitting.hands_played:
        _print_ledger(host.room.seats)
    scores = host.coach.scores if host.coach else {}
    for name, score in scores.items():
        if said := score_message(score):
            print(f"{printable(name)}: {english(said)}")
    for name, details in host.first_faults.items():
        say(f"the first fault of {name}:\n{details}")


def _print_ledger(seats: Seats) -> None:
    figures = [Column(title, justify="right") for title in ("Hands", "Bought", "Chips", "Result")]
    table = Table("Player", *figures, box=None, header_style="dim")
    for name, account in seats.ledger.with_stacks(seats.sitting.stacks).items():
        amounts = [f"{amount:,}" for amount in (account.hands, account.bought, account.chips)]
        table.add_row(Text(printable(name)), *amounts, f"{account.net:+,}")
    console().print("", table, sep="\n")


def _cancel_on_signals(task: asyncio.Task[NoReturn]) -> None:
    """An exception raised from a signal's handler would end only the task that it met."""
    if sys.platform != "win32":
        for number in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                task.get_loop().add_signal_handler(number, task.cancel, number)


def _invite(links: list[str]) -> None:
    from .._web.invitation import qr_lines

    link, *others = links
    print(f"The table is open. Anyone with this link can watch or sit down:\n\n{link}\n")
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        for line in qr_lines(link):
            console().print(line, style="bright_white on black")
        print()
    for other in others:
        print(f"On this machine's other network: {other}")
    if link.startswith(("http://127.", "http://localhost:", "http://[::1]")):
        print("Only this machine can open it. For phones and friends, add --host 0.0.0.0.")


def _save(archive: Archive, path: str, out: TextIO, record: HandRecord) -> None:
    try:
        archive.add(record, None)
    except (BadugiError, OSError) as error:
        print(f"This hand may not be saved:\n\n{hand_text(record)}", file=out)
        if isinstance(error, OSError):
            error.filename = path
        raise
