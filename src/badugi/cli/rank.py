"""Say what each hand plays, and its rank, from 1 (the best) to 1092."""

from __future__ import annotations

import argparse
import codecs
import sys
from collections.abc import Callable

from .._files.csv_writer import CsvWriter, delimiter_for
from .._files.reader import HandFile, Piece
from .._files.replace import replacing
from ..errors import BadugiError, count_of, printable
from ..hands import evaluate
from .file_options import add_file_arguments, file_from
from .hand_view import hand_record, hand_text, piped_lines, reasons, standing, terminal_lines
from .terminal import console, has_symbols, print_json, progress, say
from .words import split_hands


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hands", nargs="*", metavar="HAND", help="one to seven cards; quote each of several hands"
    )
    add_file_arguments(parser)
    parser.add_argument(
        "--output", metavar="FILE", help="write the file's rows with the results, as CSV or TSV"
    )
    parser.add_argument("--ace-high", action="store_true", help="rank aces high, as in Badeucy")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each hand")


def run(args: argparse.Namespace) -> int:
    file = file_from(args)
    if file is not None:
        _rank_file(file, args)
    elif args.output is not None:
        raise BadugiError("--output adds results to the rows of a file: give it with --file")
    elif not args.hands:
        raise BadugiError("give a hand, such as: badugi rank As 2h 4c 9d. Or give --file FILE.")
    else:
        hands = [evaluate(text, ace_high=args.ace_high) for text in split_hands(args.hands)]
        for hand in hands:
            if args.json:
                print_json(hand_record(hand))
            else:
                console().print(hand_text(hand) + f": {standing(hand)}", *reasons(hand), sep="\n  ")
    return 0


def _rank_file(file: HandFile, args: argparse.Namespace) -> None:
    path = "-" if args.output is None else args.output
    text, render, cards = file.text, _renderer(file, args), 0
    # Rows that scroll past are their own sign of progress, and would tear a bar apart.
    with replacing(path) as out, progress(f"Ranking {text.name}", not out.isatty()) as report:
        if path != "-" and not args.json:
            out.write(codecs.BOM_UTF8)  # without it, Excel reads UTF-8 as Windows-1252
        for piece in file.pieces(say):
            out.write(render(piece))
            cards += len(piece.ids)
            if text.size is None:  # the sender may be waiting for this answer
                out.flush()
            report(text.done, text.size)
    if path != "-":
        hands = count_of(cards // file.layout.per_hand, "hand")
        print(f"Ranked {hands} into {printable(path)}", file=sys.stderr)


def _renderer(file: HandFile, args: argparse.Namespace) -> Callable[[Piece], bytes]:
    layout = file.layout
    if args.output is not None and not args.json:
        return CsvWriter(layout, delimiter_for(args.output, layout.delimiter), args.ace_high)
    if has_symbols() and not args.json:
        lines = terminal_lines(layout.per_hand, args.ace_high)
    else:
        lines = piped_lines(layout.per_hand, args.ace_high, args.json)
    return lambda piece: lines(piece.ids)
