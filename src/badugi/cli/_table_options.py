"""The options that `play` and `serve` share."""

import argparse
import re

from .._arguments import whole_number
from .._sitting.sitting import COMPUTER
from ..bots import practice
from ..bots.loading import BOT_HELP, load_bot
from ..bots.seating import Opponent, check_stakes, check_table
from ..errors import BadugiError, printable
from ..game.arguments import Stakes, read_stakes

_LONGEST_BOT_NAME = 12  # so that a table never cuts off the mark that follows it


def add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--practice", action="store_true", help="seat a computer opponent too")
    add(
        "--bot",
        action="append",
        default=[],
        metavar="BOT",
        help=f"seat a bot too: {BOT_HELP}. It may be given again",
    )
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
    add("--file", default="badugi-hands.phhs", help="where hands are added (default: %(default)s)")


def read_table_options(args: argparse.Namespace) -> tuple[Stakes, list[int]]:
    """The stakes, and one stack or several."""
    small_bet = args.small_bet
    if small_bet is None:
        small_bet = args.blinds[-1] if args.blinds else 10
    elif not args.blinds:
        whole_number(small_bet, "--small-bet", 1)
    blinds = args.blinds or (small_bet // 2, small_bet)
    stakes = read_stakes(blinds, small_bet, args.big_bet, args.ante, args.cap)
    return stakes, args.stacks or [50 * small_bet]


def read_opponents(
    args: argparse.Namespace, stakes: Stakes, people: int | None = None
) -> dict[str, Opponent]:
    """The computer players, by their names at the table. `people` is None if they come and go."""
    opponents = {COMPUTER: Opponent(COMPUTER, practice.choose_move)} if args.practice else {}
    computers = len(opponents) + len(args.bot)
    players = None if people is None else people + computers
    for text in args.bot:
        check_stakes(stakes)
        bot = load_bot(text)
        check_table(bot, printable(text), players, stakes.cap)
        name = _name_at_table(text, taken=[COMPUTER, *opponents])
        opponents[name] = Opponent.of_bot(name, bot)
    for opponent in opponents.values():
        if computers >= opponent.most_seats:
            raise BadugiError(
                f"{computers} bots leave no seat for a person at a table of {opponent.most_seats}"
            )
    return opponents


def _name_at_table(text: str, taken: list[str]) -> str:
    """Such as `mine (bot)` for `mybot:mine`, and `mine 2 (bot)` for another."""
    word = printable(re.split(r"[:/\\]", text)[-1])[:_LONGEST_BOT_NAME]
    name, number = f"{word} (bot)", 1
    while name in taken:
        number += 1
        name = f"{word} {number} (bot)"
    return name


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
