"""Show each player's share of the pot at the showdown, with no betting."""

from __future__ import annotations

import argparse

from rich.text import Text

from ..draws.odds import equity_of, equity_spot
from ..draws.results import error_text
from ..draws.spots import MOST_PLAYERS
from ..errors import BadugiError
from .drawing.options import add_options, dead_cards, entries_in, hand_words, policies, work_out
from .drawing.plots import Chart
from .drawing.report import Report, assumptions, seat_text, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hands",
        nargs="*",
        metavar="HAND",
        help="for each player in drawing order: four cards held, one to three kept, or a range "
        'such as A23 or "J badugi+". Quote each, or put "vs" between them.',
    )
    add_options(parser, "the players draw")


def run(args: argparse.Namespace) -> int:
    entries = entries_in(hand_words(args.hands, args.dead))
    if not 2 <= len(entries) <= MOST_PLAYERS:
        raise BadugiError(
            f"equity needs 2 to {MOST_PLAYERS} players, not {len(entries)}. "
            "Try: badugi equity As2h3d vs random"
        )
    spot = equity_spot(entries, policies(args, len(entries)), args.draws, dead_cards(args), first=1)
    result = work_out(equity_of, spot, args)
    columns = zip(spot.seats, result.equity, result.win, result.tie, result.std_error, strict=True)
    width = 4 if result.exact else 5
    rows: list[list[Text | str]] = [
        [seat_text(seat), *(f"{share:.2%}" for share in shares), error_text(error)]
        for seat, *shares, error in columns
    ]
    names = ("equity", "win", "tie", "std_error", "exact", "samples")
    hands = [seat.text for seat in spot.seats]
    report = Report(
        assumed=assumptions(spot, result),
        record={"hands": hands} | {name: getattr(result, name) for name in names},
        heads=["hand", "equity", "win", "tie", "error"][:width],
        rows=[row[:width] for row in rows],
        chart=Chart("Showdown equity", "share of the pot", hands, result.equity, result.std_error),
    )
    return show(report, args)
