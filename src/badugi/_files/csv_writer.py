"""Writing a file's rows again with their results, in a form that spreadsheets leave alone."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from itertools import count
from operator import add

import numpy as np

from .._core import rank as _rank
from ..batch import rank_many
from ..errors import BadugiError, printable
from ..hands import WORST_RANK, label_of, plays
from .layout import Layout
from .reader import Piece
from .rows import Row, rows_of

RESULTS = ("rank", "size", "label")

_CONTROL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_GAP = r"[^\S\n]*"
_NUMBER = r"[-+][$€£]?[.,]?[0-9][0-9.,]*%?"
# Stakes such as 5/10, and labels. A date that has its year in full is left as a date.
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_LIKE_A_DATE = (
    f"(?:[0-9]{{1,2}}|{_MONTH})[-/][0-9]{{1,2}}|[0-9]{{1,2}}[-/]{_MONTH}"
    "|(?:10|[2-9])(?:-[2-9A]){1,3}|[0-9]{1,2}/[0-9]{1,2}/[0-9]"
)
# A cell, between line feeds, that a spreadsheet would change.
_GUARDED = re.compile(f"\n{_GAP}(?:(?!{_NUMBER}{_GAP}\n)[-+=@＝＋－＠]|(?:{_LIKE_A_DATE}){_GAP}\n)")
# Control codes, the first byte of some more, and the quotation mark.
_SPECIAL = bytes([*range(9), *range(11, 32), 127, 0xC2]) + b'"'


def delimiter_for(path: str, given: str) -> str:
    """The delimiter that the output's name calls for, or else the input's."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix in (".xlsx", ".xls", ".ods", ".json", ".jsonl"):
        way = "add --json" if "json" in suffix else "name it .csv, which spreadsheets open"
        raise BadugiError(f"{printable(path)}: --output writes CSV or TSV, so {way}")
    if suffix == ".csv":
        return ";" if given == ";" else ","
    return "\t" if suffix in (".tsv", ".tab") else given or "\t"


def as_text(cell: str) -> str:
    """A cell that a spreadsheet will not run or turn into a date, and a terminal not obey."""
    if not cell.isprintable():
        cell = _CONTROL_CODES.sub(lambda code: printable(code[0]), cell)
    one_line = cell.replace("\n", " ")
    return f"'{cell}" if _GUARDED.match(f"\n{one_line}\n") else cell


class CsvWriter:
    """Turns the pieces of a file into the bytes of the output."""

    def __init__(self, layout: Layout, delimiter: str, ace_high: bool) -> None:
        self._layout = layout
        self._delimiter = delimiter
        self._ace_high = ace_high
        self._results = [
            [str(rank), str(len(plays()[rank])), f"'{label_of(rank, ace_high)}"]
            for rank in range(WORST_RANK + 1)
        ]
        self._endings = [self._lines([["", *results]]) for results in self._results]
        self._special = _SPECIAL + (b"" if delimiter == layout.delimiter else delimiter.encode())

    def __call__(self, piece: Piece) -> bytes:
        if isinstance(piece.source, Row):
            rank = _rank(list(piece.ids), ace_high=self._ace_high) if piece.ids else 0
            return self._lines([self._cells(piece.source, rank)])
        data, old = piece.source.data, self._layout.delimiter
        ids = np.frombuffer(piece.ids, np.uint8).reshape(-1, self._layout.per_hand)
        ranks = iter(rank_many(ids, ace_high=self._ace_high).tolist())
        if self._is_harmless(data) and data.count(b"\n") == len(ids):
            data = data.replace(old.encode(), self._delimiter.encode()) if old else data
            return b"".join(map(add, data.split(b"\n"), map(self._endings.__getitem__, ranks)))
        rows = rows_of(piece.source, old)
        return self._lines(self._cells(row, next(ranks) if any(row.cells) else 0) for row in rows)

    def _is_harmless(self, data: bytes) -> bool:
        """Whether no cell of these lines needs quotes or a guard. It may err towards no."""
        if any(byte in data for byte in self._special):
            return False
        if not any(byte in data for byte in b"-+=@/\xef"):
            return True
        between = self._layout.delimiter or "\n"
        return not _GUARDED.search("\n" + data.decode().replace(between, "\n"))

    def _cells(self, row: Row, rank: int) -> list[str]:
        """A row's cells, and those that are added to it. A row with no hand has the rank 0."""
        layout = self._layout
        if not rank and row != layout.header:
            if row.is_hint(layout.delimiter):
                return ["sep=", ""]
            return [as_text(cell) for cell in row.cells] if row.cells != [""] else []
        cells = [as_text(row.cell(column)) for column in range(layout.width)]
        return cells + (self._results[rank] if rank else _unused_names(cells))

    def _lines(self, rows: Iterable[Sequence[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter, lineterminator="\n").writerows(rows)
        return text.getvalue().encode()


def _unused_names(header: Sequence[str]) -> list[str]:
    """The results' names, numbered if the input has any of them already."""
    taken = {name.strip().casefold() for name in header}
    endings = ("" if number == 1 else f"_{number}" for number in count(1))
    return next(filter(taken.isdisjoint, ([name + end for name in RESULTS] for end in endings)))
