"""Opening a file of hands. Its content decides the format, never its name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..errors import needs_extra
from .delimited import DelimitedFile, take_sample
from .reader import HandFile
from .text import TextFile

_KEY = rb'\s*"[^"\n]*"\s*:'
# Comments above it are not JSON, but its reader is the one to say so. Before a tab, it is a cell.
_JSON_LINE = re.compile(rb"(?:\s*(?:#|//|```).*\n)*\s*\{%b(?!.*\}\t)" % _KEY)
_JSON_DOCUMENT = re.compile(rb"\s*(?:\[\s*\{|\{ *\n)%b" % _KEY)
_NOT_LINES = (
    "this is one JSON document, and JSON Lines has an object on each line."
    " To get that from a list, use jq -c '.[]', or lines=True in pandas."
)


def open_hands(
    text: TextFile, per_hand: int = 4, picks: Sequence[str] = (), sheet: str | None = None
) -> HandFile:
    """The reader for a file. `picks` name the hand's columns, and `sheet` a workbook's sheet."""
    with text.locating():
        if text.start.startswith(b"PK\x03\x04"):
            with needs_extra("files", f"{text.name}: reading a workbook"):
                from .workbook import Workbook
            return Workbook(text, per_hand, picks, sheet)
        if sheet is not None:
            raise text.error("--sheet is for a workbook, and this is none")
        if text.start.startswith(b"PAR1"):
            with needs_extra("files", f"{text.name}: reading Parquet"):
                from .parquet import ParquetFile
            return ParquetFile(text, per_hand, picks)
        sample, blocks = take_sample(text.blocks(), per_hand)
        if _JSON_DOCUMENT.match(sample.data):
            raise text.error(_NOT_LINES)
        if _JSON_LINE.match(sample.data):
            from .json_lines import JsonLinesFile

            return JsonLinesFile(text, sample, blocks, per_hand, picks)
        return DelimitedFile(text, sample, blocks, per_hand, picks)
