"""The options of a command that reads a file of hands, or hand histories."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator
from glob import glob

from .._arguments import whole_number
from .._files.formats import open_hands
from .._files.reader import HandFile
from .._files.text import TextFile
from ..cards import MOST_CARDS
from ..errors import BadugiError


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--file",
        help="read a hand from each row of a file: text, CSV, JSON Lines, .xlsx or Parquet"
        ' ("-": standard input)',
    )
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        help="the hand's column, by name or by number from 1; several, such as 2-5 or c1,c2,c3,c4",
    )
    parser.add_argument(
        "--cards", type=int, metavar="N", help="how many cards each hand in the file has (4)"
    )
    parser.add_argument("--sheet", help="the workbook's sheet, if several hold cards")
    _add_encoding(parser)


def add_history_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help='a PHH file or a PokerStars history, or a pattern such as *.txt ("-": standard input)',
    )
    _add_encoding(parser)


def history_paths(args: argparse.Namespace) -> Iterator[str]:
    """The histories that were named. The shells of Windows leave a pattern to the program."""
    for name in args.files:
        matches = [] if os.path.lexists(name) else sorted(glob(name))
        yield from matches or [name]


def _add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="the encoding of text that is not UTF-8, such as cp1251"
    )


def file_from(args: argparse.Namespace) -> HandFile | None:
    """The file that the options name, if any."""
    if args.file is None:
        for option in ("column", "cards", "sheet", "encoding"):
            if getattr(args, option) not in (None, []):
                raise BadugiError(f"--{option} describes a file: give it with --file")
        return None
    if args.hands:
        raise BadugiError("give hands or --file, not both")
    per_hand = 4 if args.cards is None else whole_number(args.cards, "--cards", 1, MOST_CARDS)
    return open_hands(TextFile(args.file, args.encoding), per_hand, args.column, args.sheet)
