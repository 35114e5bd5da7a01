"""Streaming the hands of a file."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from .._core.lines import scan_lines
from .detect import find_layout
from .looks import cards_in
from .rows import DELIMITERS, Cursor, Row
from .text import LONGEST_LINE, Block, TextFile

SAMPLE_LINES = 100


class Piece(NamedTuple):
    """One row, or a run of clean lines, with the ids of its hands end to end."""

    source: Row | Block
    ids: bytes  # none for a heading or an empty row


class HandFile:
    """A file of hands, to be read once."""

    def __init__(self, path: str, per_hand: int = 4, picks: Sequence[str] = ()) -> None:
        self.text = TextFile(path)
        blocks = self.text.blocks()
        start, sample = _sample(blocks, per_hand)
        with self.text.locating():
            self.layout = find_layout(sample, per_hand, picks)
        self._cursor = Cursor(chain(start, blocks))

    def pieces(self, note: Callable[[str], object], *, compiled: bool = True) -> Iterator[Piece]:
        """Every line, in order, with a `note` on each heading that may be none.

        Without `compiled`, each piece is one row.
        """
        text, layout, found = self.text, self.layout, False
        with text.locating():
            for piece in self._pieces(layout.cards_by_column() if compiled else b""):
                if piece.ids and not found:
                    found = True
                    for row in layout.doubts:
                        doubt = f"{layout.text_of(row)} is read as a heading, not as a hand"
                        note(str(text.error(doubt, row.line)))
                yield piece
        if not found and (head := layout.header):
            raise text.error(f"{layout.text_of(head)}: no hands follow this heading", head.line)
        if not found:
            raise text.error("there are no hands in it")

    def _pieces(self, wanted: bytes) -> Iterator[Piece]:
        cursor, layout = self._cursor, self.layout
        delimiter = layout.delimiter.encode()
        while cursor.has_more():
            if wanted and cursor.line >= layout.first_line:
                ids, end, lines = scan_lines(cursor.data, cursor.at, delimiter, wanted)
                if lines:
                    yield Piece(Block(cursor.line, cursor.data[cursor.at : end]), ids)
                    cursor.at, cursor.line = end, cursor.line + lines
                    continue
            row = cursor.take_row(layout.delimiter)
            heading = row.line < layout.first_line or row.is_hint(layout.delimiter)
            yield Piece(row, layout.read(row) if row.filled() and not heading else b"")


def _sample(blocks: Iterator[Block], per_hand: int) -> tuple[list[Block], Block]:
    """The blocks that had to be read for a sample, and the sample: the same however they fall."""
    start: list[Block] = []
    sample: list[bytes] = []
    filled = size = 0
    for block in blocks:
        start.append(block)
        for line in io.BytesIO(block.data):
            sample.append(line)
            size += len(line)
            filled += bool(line.strip(b" \t\n,;"))
            # A bare hand can only start plain text, so its sender need not wait for more.
            bare = filled == 1 and _is_bare_hand(line.decode(), per_hand)
            long = size > (LONGEST_LINE // 4 if filled > 4 else 2 * LONGEST_LINE)
            if bare or long or filled == SAMPLE_LINES or len(sample) == 100 * SAMPLE_LINES:
                return start, Block(1, b"".join(sample))
    return start, Block(1, b"".join(sample))


def _is_bare_hand(text: str, per_hand: int) -> bool:
    return not any(mark in text for mark in DELIMITERS) and cards_in(text.strip()) == per_hand
