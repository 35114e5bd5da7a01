"""Play fixed-limit Badugi at this terminal. Each hand is saved with the proof of its deal."""

import argparse
import re

from ..._arguments import whole_number
from ..._sitting.sitting import COMPUTER, Sitting
from ...errors import BadugiError
from ...game.arguments import read_stacks, read_stakes
from ...game.betting import MOST_SEATS
from .turns import Turns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="2 to 8 players; the last has the button first")
    add("--practice", action="store_true", help="seat a computer opponent too")
    add(
        "--stacks",
        type=_stacks,
        metavar="N[,N...]",
        help="the chips of every player, or of each (default: 50 small bets)",
    )
    add(
        "--blinds",
        type=_amounts,
        metavar="SMALL,BIG",
        help="(default: half a small bet, and a small bet)",
    )
    add("--small-bet", type=int, metavar="N", help="(default: the big blind, or else 10)")
    add("--big-bet", type=int, metavar="N", help="(default: twice the small bet)")
    add("--ante", type=int, default=0, metavar="N", help="(default: 0)")
    add("--cap", type=int, default=4, metavar="N", help="the most bets in a round (default: 4)")
    add("--hands", type=int, metavar="N", help="stop after this many hands")
    add("--file", default="badugi-hands.phhs", help="where hands are added (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    names = list(args.names) or (["Player"] if args.practice else ["Player 1", "Player 2"])
    if COMPUTER in names:
        raise BadugiError(f'the name "{COMPUTER}" is kept for the opponent of --practice')
    names += [COMPUTER] * args.practice
    if not 2 <= len(names) <= MOST_SEATS:
        hint = ". Name another, or add --practice" if len(names) < 2 else ""
        raise BadugiError(f"a table has 2 to {MOST_SEATS} players, not {len(names)}{hint}")
    small_bet = args.small_bet
    if small_bet is None:
        small_bet = args.blinds[-1] if args.blinds else 10
    elif not args.blinds:
        whole_number(small_bet, "--small-bet", 1)
    blinds = args.blinds or (small_bet // 2, small_bet)
    stakes = read_stakes(blinds, small_bet, args.big_bet, args.ante, args.cap)
    stacks = args.stacks or [50 * small_bet]
    if len(stacks) not in (1, len(names)):
        raise BadugiError(f"there are {len(names)} players but {len(stacks)} stacks")
    sitting = Sitting(stakes)
    for name, chips in zip(names, read_stacks(stacks * (len(names) // len(stacks))), strict=True):
        sitting.sit(name, chips)
    hands = None if args.hands is None else whole_number(args.hands, "--hands", 1)
    Turns(sitting, args.file).play(hands)
    return 0


def _amounts(text: str) -> list[int]:
    try:
        return [int(amount) for amount in text.replace("/", ",").split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError("give whole numbers with commas, such as 5,10") from None


def _stacks(text: str) -> list[int]:
    if re.fullmatch("[0-9],[0-9]{3}", text):
        one, two = text.replace(",", ""), text.replace(",", "/")
        raise argparse.ArgumentTypeError(f"write {one} for every player, or {two} for two stacks")
    return _amounts(text)
