"""Reading a sheet of an .xlsx workbook, with openpyxl."""

from __future__ import annotations

import os
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from itertools import islice
from typing import IO, Any

from openpyxl import load_workbook

from ..errors import BadugiError, RowError, printable, quote
from .detect import layout_of
from .headings import holds_cards
from .reader import SAMPLE_LINES, HandFile, Piece
from .rows import MOST_CELLS, Row
from .text import LONGEST_LINE, TextFile
from .values import text_of

MOST_ROWS = 1 << 20  # as in a spreadsheet
# openpyxl holds a cell, and a workbook's table of strings, whole. Real sheets pack by 10 to 30.
_MOST_PACKING = 100
_ALWAYS_UNPACKED = 10 << 20
_MOST_UNPACKED = 1 << 30


class Workbook(HandFile):
    format = "a workbook"

    def __init__(
        self, source: TextFile, per_hand: int, picks: Sequence[str], sheet: str | None
    ) -> None:
        self.source, self._stream = source, source.seekable()
        source.unit = "row"
        with self._reading(), warnings.catch_warnings(action="ignore"):  # about styles and such
            self._check_size(self._stream)
            book = load_workbook(self._stream, read_only=True, data_only=True, keep_links=False)
        self._sheet = self._choose(book.worksheets, sheet, per_hand)
        source.name += f", sheet {quote(self._sheet.title)}"
        sample = self._sample(self._sheet)
        if not sample:
            raise source.error("the sheet is empty")
        width = max(len(row.cells) for row in sample)
        self.layout = layout_of([_padded(row, width) for row in sample], "", per_hand, picks)

    def _pieces(self, compiled: bool) -> Iterator[Piece]:
        with self._stream:
            for row in self._rows(self._sheet):
                row = _padded(row, self.layout.width) if row.cells else Row(row.line, [""])
                self.source.done = self._stream.tell()
                yield Piece(row, self.layout.read(row))

    def _check_size(self, stream: IO[bytes]) -> None:
        """A zip file states the size of each part, and `zipfile` unpacks no more than that."""
        with zipfile.ZipFile(stream) as archive:
            if not any(name.endswith("workbook.xml") for name in archive.namelist()):
                raise self.source.error(
                    "this is a zip archive, or a workbook that is not .xlsx."
                    " Unpack it, or save it as .xlsx or CSV."
                )
            unpacked = sum(part.file_size for part in archive.infolist())
        packed = stream.seek(0, os.SEEK_END)
        if unpacked > min(max(_MOST_PACKING * packed, _ALWAYS_UNPACKED), _MOST_UNPACKED):
            raise self.source.error(
                f"it unpacks to {unpacked >> 20:,} MB, and a workbook may take at most"
                f" {_MOST_PACKING} times its size, or 1 GB. Save it as CSV."
            )

    def _choose(self, sheets: list[Any], wanted: str | None, per_hand: int) -> Any:
        """The sheet that is wanted, or else the one that is shown and has cards."""
        if wanted is not None:
            found = [sheet for sheet in sheets if sheet.title.casefold() == wanted.casefold()]
            cause = f"there is no sheet {quote(wanted)}"
        else:
            sheets = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
            found = [
                sheet
                for sheet in sheets
                if any(holds_cards(row, per_hand) for row in self._sample(sheet))
            ] or sheets
            sheets, cause = found, "it is not clear which sheet holds the hands"
        if len(found) != 1:
            titles = ", ".join(quote(sheet.title) for sheet in sheets)
            raise self.source.error(f"{cause}. Pick one with --sheet: {titles}")
        return found[0]

    def _sample(self, sheet: Any) -> list[Row]:
        return list(islice(filter(Row.filled, self._rows(sheet)), SAMPLE_LINES))

    def _rows(self, sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # some programs state too few rows, and the rest would be lost
        with self._reading():
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                cells = [_text_of(value) for value in values]
                while cells and not cells[-1]:
                    cells.pop()
                if line > MOST_ROWS or len(cells) > MOST_CELLS:
                    limits = f"{MOST_ROWS:,} rows and {MOST_CELLS:,} columns"
                    raise RowError(line, f"a sheet has at most {limits}")
                if sum(map(len, cells)) > LONGEST_LINE:
                    raise RowError(line, "the row is longer than 1 MB")
                yield Row(line, cells)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except BadugiError:
            raise
        except Exception as error:  # openpyxl passes on whatever damage happens to cause
            cause = printable(str(error)[:200])
            raise self.source.error(f"the workbook is damaged: {cause}") from None


def _text_of(value: Any) -> str:
    is_date = isinstance(value, datetime) and value.time() == time()  # a sheet's are midnights
    return text_of(value.date() if is_date else value)


def _padded(row: Row, width: int) -> Row:
    return Row(row.line, row.cells + [""] * (width - len(row.cells)))
