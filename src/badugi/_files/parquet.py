"""Reading Parquet, batch by batch, with pyarrow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ..batch import parse_many, rank_many
from ..errors import BadugiError, RowError, printable
from .reader import SAMPLE_LINES, Batch, HandFile, Piece
from .rows import Row
from .text import TextFile
from .values import TypedLayout, text_of

ROWS_AT_ONCE = 1 << 18  # each batch is written as a row group, and small ones are slower
BYTES_AT_ONCE = 1 << 24


class ParquetFile(HandFile):
    format = "Parquet"

    def __init__(self, source: TextFile, per_hand: int, picks: Sequence[str]) -> None:
        self.source, self._stream = source, source.seekable()
        source.unit = "row"
        with self._reading():
            # Without these two, pyarrow holds the compressed bytes of whole row groups.
            self._file = pq.ParquetFile(self._stream, pre_buffer=False, buffer_size=1 << 20)
            first = next(self._file.iter_batches(SAMPLE_LINES), None)
            if first is None:
                raise source.error("there are no hands in it")
            sample = list(enumerate(values_of(first), 1))
        self._row_size = first.nbytes // len(first)
        self._typed = TypedLayout(first.schema.names, sample, per_hand, picks)
        self.layout = self._typed.layout
        source.done, source.size = 0, self._file.metadata.num_rows

    def _pieces(self, compiled: bool) -> Iterator[Piece]:
        yield Piece(Row(0, self._file.schema_arrow.names), b"")
        with self._stream, self._reading():
            for data in self._file.iter_batches(self._batch_size()):
                batch = Batch(self.source.done + 1, data)
                self.source.done += len(data)
                if compiled:
                    yield Piece(batch, self._ids(batch))
                else:
                    yield from self._rows(batch)

    def _batch_size(self) -> int:
        """Fewer rows where they are long. The stated sizes count a repeated value only once."""
        groups = map(self._file.metadata.row_group, range(self._file.num_row_groups))
        longest = max(int(group.total_byte_size / max(group.num_rows, 1)) for group in groups)
        return min(ROWS_AT_ONCE, BYTES_AT_ONCE // max(longest, self._row_size, 1) + 1)

    def _ids(self, batch: Batch) -> bytes:
        """A batch's hands, column by column. What that declines is read or refused row by row."""
        columns = [batch.data.column(column) for column in self.layout.columns]
        each = self.layout.per_hand // len(columns)
        try:
            ids = np.hstack([self._column_ids(column, each) for column in columns])
            rank_many(ids)  # refuses an id that is no card, and a card that is there twice
            if ids.shape[1] == self.layout.per_hand:
                return ids.astype(np.uint8, copy=False).tobytes()
        except (ValueError, TypeError):
            pass
        return b"".join([piece.ids for piece in self._rows(batch)])

    def _column_ids(self, column: Any, each: int) -> Any:
        if self._typed.single_ids and pa.types.is_integer(column.type):
            return column.to_numpy().reshape(-1, 1)
        if not isinstance(column, pa.ListArray | pa.LargeListArray | pa.FixedSizeListArray):
            return parse_many(column, per_hand=each)
        if (column.value_lengths().to_numpy() != each).any():
            raise ValueError
        cards = column.flatten()
        if pa.types.is_integer(cards.type):
            return cards.to_numpy().reshape(-1, each)
        return parse_many(cards, per_hand=1).reshape(-1, each)

    def _rows(self, batch: Batch) -> Iterator[Piece]:
        for line, values in enumerate(values_of(batch.data), batch.line):
            row = Row(line, [text_of(value) for value in values])
            yield Piece(row, self._typed.read(row, values))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except BadugiError:
            raise
        except (pa.ArrowException, OSError, ValueError) as error:
            cause = printable(str(error).strip()[:200])
            raise self.source.error(f"it cannot be read as Parquet: {cause}") from None


def values_of(batch: Any) -> list[tuple[Any, ...]]:
    """The rows of a batch. Times are text, since Python's own have no nanoseconds."""
    times = (pa.TimestampType, pa.Time64Type)
    columns = [c.cast(pa.string()) if isinstance(c.type, times) else c for c in batch.columns]
    try:
        return list(zip(*(column.to_pylist() for column in columns), strict=True))
    except (ValueError, OverflowError) as error:
        raise RowError(0, f"a value cannot be read: {printable(str(error)[:200])}") from None
