"""Say who wins a showdown, and why."""

from __future__ import annotations

import argparse

from .._files.reader import HandFile
from ..cards import names_of
from ..errors import BadugiError, quote
from ..hands import Hand, show_down, why_it_wins, winners
from ._file_options import add_file_arguments, file_from
from .hand_view import hand_record, hand_text
from .terminal import console, print_json, say
from .words import split_hands


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hands", nargs="*", metavar="HAND", help='two or more hands, quoted or parted by "vs"'
    )
    add_file_arguments(parser)
    parser.add_argument("--ace-high", action="store_true", help="rank aces high, as in Badeucy")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> int:
    file = file_from(args)
    if file is not None:
        hands = _hands_in(file, args.ace_high)
    else:
        texts = split_hands(args.hands)
        if len(texts) < 2:
            raise BadugiError(
                'a showdown needs two hands or more. Quote each one, or put "vs" between them.'
            )
        hands = show_down(texts, args.ace_high, first=1)
    best = winners(hands, ace_high=args.ace_high)
    if args.json:
        print_json({"winners": best, "hands": [hand_record(hand) for hand in hands]})
    else:
        _explain(hands, best)
    return 0


def _hands_in(file: HandFile, ace_high: bool) -> list[Hand]:
    hands: list[Hand] = []
    for row, ids in file.pieces(say, compiled=False):
        if ids:
            try:  # hand by hand, so that the error has its line, and a long file stops early
                hands = show_down([*hands, list(ids)], ace_high, first=1)
            except BadugiError as error:
                raise file.source.error(f"{quote(names_of(ids))}: {error}", row.line) from None
    if len(hands) < 2:
        raise file.source.error("there is one hand in it, and a showdown needs two or more")
    return hands


def _explain(hands: list[Hand], best: list[int]) -> None:
    out = console()
    for place, hand in enumerate(hands):
        out.print(f"Hand {place + 1}:", hand_text(hand))
    winner = hands[best[0]]
    if len(best) == 1:
        out.print(f"Hand {best[0] + 1} wins with {winner.label}.", style="bold")
    else:
        numbers = ", ".join(str(place + 1) for place in best[:-1]) + f" and {best[-1] + 1}"
        out.print(f"Hands {numbers} tie with {winner.label}.", style="bold")
        out.print("Suits and cards that do not play never break a tie.")
    for place, hand in enumerate(hands):
        if place not in best:
            reason = why_it_wins(winner, hand)
            out.print(f"{winner.label} beats hand {place + 1}'s {hand.label}, because {reason}.")
