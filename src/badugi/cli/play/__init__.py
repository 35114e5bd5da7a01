"""Play fixed-limit Badugi at this terminal. Each hand is saved with the proof of its deal."""

import argparse

from ..._arguments import whole_number
from ..._sitting.sitting import COMPUTER, Sitting
from ...errors import BadugiError
from ...game.arguments import read_stacks
from ...game.betting import MOST_SEATS
from .._table_options import add_table_options, read_opponents, read_table_options
from ._turns import Turns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="2 to 8 players; the last has the button first")
    add_table_options(parser)
    add("--hints", action="store_true", help="after each move against a bot, show its cost")
    add("--hands", type=int, metavar="N", help="stop after this many hands")


def run(args: argparse.Namespace) -> int:
    computers = args.practice + len(args.bot)
    people = list(args.names) or (["Player"] if computers else ["Player 1", "Player 2"])
    if COMPUTER in people:
        raise BadugiError(f'the name "{COMPUTER}" is kept for the opponent of --practice')
    players = len(people) + computers
    if not 2 <= players <= MOST_SEATS:
        hint = ". Name another, or add --practice" if players < 2 else ""
        raise BadugiError(f"a table has 2 to {MOST_SEATS} players, not {players}{hint}")
    stakes, stacks = read_table_options(args)
    opponents = read_opponents(args, stakes, len(people))
    names = [*people, *opponents]
    if args.hints and len(people) != 1:
        raise BadugiError("--hints is for one player against the computer: play --practice --hints")
    if len(stacks) not in (1, len(names)):
        raise BadugiError(f"there are {len(names)} players but {len(stacks)} stacks")
    sitting = Sitting(stakes)
    for name, chips in zip(names, read_stacks(stacks * (len(names) // len(stacks))), strict=True):
        sitting.sit(name, chips)
    hands = None if args.hands is None else whole_number(args.hands, "--hands", 1)
    Turns(sitting, opponents, args.file, args.hints).play(hands)
    return 0
