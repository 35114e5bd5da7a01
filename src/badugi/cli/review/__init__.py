"""Show a player's results and statistics, and what their decisions cost, from hand histories."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from ..._files.text import TextFile
from ..._system.replace import descriptor_of, replacing
from ...errors import BadugiError, printable
from ...review.reading import read_hands
from ...review.reviewing import price_hands, summed_up
from .._file_options import add_history_arguments, history_paths
from ..terminal import print_json, progress, say
from ._json import as_json
from ._text import lines_of

_PAGE_START = b"<!doctype html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("--player", metavar="NAME", help="default: the player whose history it is")
    parser.add_argument(
        "--html", metavar="FILE", help="also write a page with a graph and a replay of each hand"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument(
        "--no-prices", action="store_true", help="give only the results, which is far quicker"
    )
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")


def run(args: argparse.Namespace) -> int:
    files = [TextFile(path, args.encoding) for path in history_paths(args)]
    with progress("Reading") as advance:
        reading = read_hands(files, args.player, advance)
    if args.html is not None:
        _check_page_name(args.html, files)
    # The page is opened before the pricing, so that a place which cannot be written wastes none.
    # It is finished before the printing, so that a closed pipe does not lose it.
    with nullcontext() if args.html is None else replacing(args.html) as page:
        with progress("Pricing") as advance:
            prices = None if args.no_prices else price_hands(reading.hands, args.threads, advance)
        review = summed_up(reading, prices)
        if page is not None:
            from ..._web.report import page_of

            page.write(page_of(review, reading.hands, prices).encode())
    if args.json:
        print_json(as_json(review))
    else:
        print("\n".join(map(printable, lines_of(review))), flush=True)
    if args.html is not None:
        say(f"wrote {args.html}. Open it in a browser.")
    return 0


def _check_page_name(name: str, histories: Sequence[TextFile]) -> None:
    """Refuse a name that is no file's, or whose file must not be replaced."""
    path, shown = Path(name), printable(name) or '""'
    if os.path.isdir(name) or not os.path.basename(name) or descriptor_of(name) == 1:
        raise BadugiError(f"{shown}: --html needs the name of a file, such as review.html")
    if any(history.is_at(name) for history in histories):
        raise BadugiError(f"{shown} is one of the histories. Give --html another name.")
    # After `--html *.txt` the first history is no input, and would be lost.
    if os.path.isfile(name) and path.suffix.lower() not in (".html", ".htm"):
        with path.open("rb") as older:
            if older.read(len(_PAGE_START)) not in (b"", _PAGE_START):
                raise BadugiError(f"{shown} exists, and is no web page. Give --html another name.")
