"""Show a player's results and statistics, and what their decisions cost, from hand histories."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from ..._files.text import TextFile
from ..._system.replace import descriptor_of, replacing
from ...errors import BadugiError, printable
from ...review.reading import read_hands
from ...review.reviewing import price_hands, summed_up
from .._file_options import add_encoding
from ..terminal import print_json, progress, say
from ._json import as_json
from ._text import lines_of

_PAGE_START = b"<!doctype html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help='a PHH file or a PokerStars history ("-" is standard input)',
    )
    parser.add_argument("--player", metavar="NAME", help="default: the player whose history it is")
    parser.add_argument(
        "--html", metavar="FILE", help="also write a page with a graph and a replay of each hand"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument(
        "--no-prices", action="store_true", help="give only the results, which is far quicker"
    )
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    files = [TextFile(path, args.encoding) for path in args.files]
    with progress("Reading") as advance:
        reading = read_hands(files, args.player, advance)
    if args.html is not None:
        _check_page_name(args.html, files)
    with progress("Pricing") as advance:
        prices = None if args.no_prices else price_hands(reading.hands, args.threads, advance)
    review = summed_up(reading, prices)
    if args.html is not None:  # first, so that it is written even if the output's reader has gone
        from ..._web.report import page_of

        page = page_of(review, reading.hands, prices)
        with replacing(args.html) as stream:
            stream.write(page.encode())
    if args.json:
        print_json(as_json(review))
    else:
        print("\n".join(map(printable, lines_of(review))), flush=True)
    if args.html is not None:
        say(f"wrote {args.html}. Open it in a browser.")
    return 0


def _check_page_name(name: str, histories: Sequence[TextFile]) -> None:
    """Refuse, before the long work, a name that cannot be written or that must not be."""
    path, shown = Path(name), printable(name) or '""'
    if os.path.isdir(name) or not os.path.basename(name) or descriptor_of(name) == 1:
        raise BadugiError(f"{shown}: --html needs the name of a file, such as review.html")
    if not os.path.isdir(path.parent):
        raise BadugiError(f"{shown} cannot be written: there is no such folder")
    if any(history.is_at(name) for history in histories):
        raise BadugiError(f"{shown} is one of the histories. Give --html another name.")
    # After `--html *.txt` the first history is no input, and would be lost.
    if os.path.isfile(name) and path.suffix.lower() not in (".html", ".htm"):
        with path.open("rb") as older:
            if older.read(len(_PAGE_START)) not in (b"", _PAGE_START):
                raise BadugiError(f"{shown} exists, and is no web page. Give --html another name.")
