"""Streaming the hands of a file."""

from __future__ import annotations

import argparse
import io
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ... import _core
from ..._arguments import whole_number
from ..._textfile import LONGEST_LINE, Block, TextFile
from ...cards import MOST_CARDS
from ...errors import BadugiError, RowError
from ..terminal import say
from .detect import DELIMITERS, find_layout, is_hint
from .looks import cards_in
from .rows import Cursor, Row

SAMPLE_LINES = 100


class Piece(NamedTuple):
    """One row, or a run of clean lines, with the ids of its hands end to end."""

    source: Row | Block
    ids: bytes  # none for a heading or an empty row


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of a command that reads a file of hands."""
    parser.add_argument(
        "--file", help='read a hand from each row of a text, CSV or TSV file ("-": standard input)'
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


def file_from(args: argparse.Namespace) -> HandFile | None:
    """The file that the options name, if they name one."""
    if args.file is None:
        if args.column or args.cards is not None:
            raise BadugiError("--column and --cards describe a file: give it with --file")
        return None
    if args.hands:
        raise BadugiError("give hands or --file, not both")
    per_hand = 4 if args.cards is None else whole_number(args.cards, "--cards", 1, MOST_CARDS)
    return HandFile(args.file, per_hand, args.column)


class HandFile:
    """A file of hands, to be read once."""

    def __init__(self, path: str, per_hand: int = 4, picks: Sequence[str] = ()) -> None:
        self.text = TextFile(path)
        blocks = self.text.blocks()
        start, sample = _sample(blocks, per_hand)
        try:
            self.layout = find_layout(sample, per_hand, picks)
        except RowError as error:
            raise self._located(error) from None
        self._cursor = Cursor(chain(start, blocks))

    def pieces(self, *, compiled: bool = True) -> Iterator[Piece]:
        """Every line of the file, in order. Without `compiled`, each piece is one row."""
        try:
            found = False
            for piece in self._pieces(self.layout.cards_by_column() if compiled else b""):
                if piece.ids and not found:
                    found = True
                    self._mention_doubts()
                yield piece
        except RowError as error:
            raise self._located(error) from None
        if not found:
            header = self.layout.header
            if header is None:
                raise self.text.error("there are no hands in it")
            raise self.text.error(
                f"{self.layout.text_of(header)}: no hands follow this heading", header.line
            )

    def _pieces(self, wanted: bytes) -> Iterator[Piece]:
        cursor, layout = self._cursor, self.layout
        delimiter = layout.delimiter.encode()
        while cursor.has_more():
            if wanted and cursor.line >= layout.first_line:
                ids, end, lines = _core.scan_lines(cursor.data, cursor.at, delimiter, wanted)
                if lines:
                    yield Piece(Block(cursor.line, cursor.data[cursor.at : end]), ids)
                    cursor.at, cursor.line = end, cursor.line + lines
                    continue
            row = cursor.take_row(layout.delimiter)
            is_heading = row.line < layout.first_line or is_hint(row, layout.delimiter)
            has_hand = not is_heading and row.filled()
            yield Piece(row, layout.read(row) if has_hand else b"")

    def _mention_doubts(self) -> None:
        for row in self.layout.doubts:
            note = f"{self.layout.text_of(row)} is read as a heading, not as a hand"
            say(str(self.text.error(note, row.line)))

    def _located(self, error: RowError) -> BadugiError:
        assert isinstance(error.row, int)
        return self.text.error(error.cause, error.row)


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
            if (
                filled == SAMPLE_LINES
                or len(sample) == 100 * SAMPLE_LINES
                or size > (LONGEST_LINE // 4 if filled > 4 else 2 * LONGEST_LINE)
                # A bare hand can only start plain text, so its sender need not wait for more.
                or (filled == 1 and _is_bare_hand(line.decode(), per_hand))
            ):
                return start, Block(1, b"".join(sample))
    return start, Block(1, b"".join(sample))


def _is_bare_hand(text: str, per_hand: int) -> bool:
    return not any(mark in text for mark in DELIMITERS) and cards_in(text.strip()) == per_hand
