"""Readers of Arrow's lists: of a fixed length, with offsets, or as views."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from .._core.arrays.arrow import Chunk
from .._core.arrays.lists import UNFIT, are_even, pad
from .._core.arrays.operations import PADDED
from .._core.text.reading import read_hand
from ..errors import BadugiError, RowError
from .arrow_readers import Reader, malformed
from .parts import ROWS_CONVERTED, Array, Column, TextRows, blank
from .texts import card_ids, read_card

_USUAL_LENGTH = 4


class _OfItems(Reader):
    def __init__(self, items: Reader) -> None:
        super().__init__(items.reading)
        self.items = items

    def read_items(self, chunk: Chunk, first: int, last: int, blanks_nulls: bool) -> Array:
        """The items from `first` up to `last`. Text is a card each."""
        if first == last:
            return self.no_items()
        items = self.items.read(chunk.child(0), first, last, blanks_nulls)
        if not isinstance(items, TextRows):
            return items
        ids = card_ids(items)
        assert ids is not None  # Arrow's text is of no wrong type
        if not blanks_nulls:
            for place in np.flatnonzero(ids == UNFIT)[:1].tolist():
                read_card(items.item(place), first + place, self.reading.name)
        return ids

    def no_items(self) -> Array:
        items = self.items.empty()
        return np.empty(0, np.uint8) if isinstance(items, TextRows) else items

    def read_even(
        self, chunk: Chunk, rows: range, first: int, shape: list[int], blanks_nulls: bool
    ) -> Array:
        """Lists of one length that follow each other from the item `first` on."""
        length = prod(shape)
        try:
            items = self.read_items(chunk, first, first + len(rows) * length, blanks_nulls)
        except RowError as error:
            raise type(error)(rows[(error.row - first) // length], error.cause) from None
        return items.reshape(len(rows), *shape, *items.shape[1:])


class FixedLists(_OfItems):
    def __init__(self, items: Reader, shape: list[int]) -> None:
        super().__init__(items)
        self.shape = shape

    def values(self, chunk: Chunk, start: int, stop: int, blanks_nulls: bool) -> Column:
        first = (chunk.offset + start) * prod(self.shape)
        return self.read_even(chunk, range(start, stop), first, self.shape, blanks_nulls)

    def rows_at_once(self, chunk: Chunk) -> int:
        return self.items.rows_at_once(chunk.child(0)) // max(1, prod(self.shape))

    def empty(self) -> Column:
        return np.empty((0, *self.shape, *self.no_items().shape[1:]), np.uint8)


class Lists(_OfItems):
    """Hands to rank may differ in size. Any other list must be as long as the first."""

    def __init__(self, items: Reader, offsets: np.dtype[Any], are_views: bool) -> None:
        super().__init__(items)
        self.offsets, self.are_views = offsets, are_views
        self.are_nested = isinstance(items, _OfItems)
        self.sizes = None if self.are_nested else self.reading.sizes
        self.length = 0  # until a list has shown it

    def read(self, chunk: Chunk, start: int, stop: int, blanks_nulls: bool) -> Column:
        rows, nulls = range(start, stop), self.nulls(chunk, start, stop, blanks_nulls)
        if self.are_views:
            starts = chunk.values(start, stop, self.offsets).astype(np.int64)
            stops = starts + chunk.values(start, stop, self.offsets, buffer=2)
        else:
            offsets = chunk.values(start, stop, self.offsets, extra=1)
            first, second = offsets[:2].tolist()
            length = second - first
            if nulls is None and self._may_have(length) and are_even(offsets, length):
                self.length = length
                return self.read_even(chunk, rows, first, [length], blanks_nulls)
            offsets = offsets.astype(np.int64, copy=False)
            starts, stops = offsets[:-1], offsets[1:]
        if nulls is not None:  # a null list may still span items
            stops = stops.copy()
            stops[nulls] = starts[nulls]
        read_uneven = self._padded if self.sizes else self._gathered
        return read_uneven(chunk, rows, starts, stops, blanks_nulls)

    values = read

    def _may_have(self, length: int) -> bool:
        if self.sizes:
            return length in self.sizes
        return 0 < length < 2**31 and self.length in (0, length)

    def _span(self, starts: Array, stops: Array) -> tuple[int, int]:
        """The first and last offsets of the items that some lists hold."""
        if self.are_views:
            return int(starts.min()), int(stops.max())
        return int(starts[0]), int(stops[-1])

    def _padded(
        self, chunk: Chunk, rows: range, starts: Array, stops: Array, blanks_nulls: bool
    ) -> Array:
        first, last = self._span(starts, stops)
        ids = self.read_items(chunk, first, last, blanks_nulls=True)
        if ids.dtype == object:
            ids = np.clip(ids, -1, UNFIT).astype(np.int64)
        hands = np.empty(len(rows), PADDED)
        pad(_unsigned(ids), first, starts, stops, hands)
        cells = hands.view(np.uint8).reshape(len(rows), -1)
        if not blanks_nulls and cells.max() == UNFIT:
            # Padding has lost what was wrong. A neighbour's id may also have been copied.
            for at in np.flatnonzero((cells == UNFIT).any(axis=1)).tolist():
                self._check_hand(chunk, rows[at], int(starts[at]), int(stops[at]))
        return hands[:, None]

    def _check_hand(self, chunk: Chunk, row: int, first: int, last: int) -> None:
        assert self.sizes
        if last - first > self.sizes[-1] or last == first:
            fewest, most = self.sizes[0], self.sizes[-1]
            wanted = f"{fewest} to {most}" if fewest < most else most
            found = f"{self.reading.name} has a list of {last - first:,}"
            raise RowError(row, f"{found}, where a hand has {wanted} cards")
        if last < first:
            raise malformed("its offsets fall")
        hand = self.read_even(chunk, range(row, row + 1), first, [last - first], False)[0].tolist()
        try:
            read_hand(hand)
        except BadugiError as error:
            raise RowError(row, str(error)) from None

    def _gathered(
        self, chunk: Chunk, rows: range, starts: Array, stops: Array, blanks_nulls: bool
    ) -> Array:
        """Lists of one length that lie apart. Where nulls are made blank, so is an empty list."""
        lengths = stops - starts
        present = lengths != 0 if blanks_nulls else np.ones(len(rows), bool)
        self._check_lengths(rows, lengths, present)
        if not present.any():
            return self._blank_lists(len(rows))

        # Read all the items from the first list to the last at once, and then pick out each list.
        first, last = self._span(starts, stops)
        try:
            items = self.read_items(chunk, first, last, blanks_nulls)
        except RowError:
            self._refuse_first_bad_list(chunk, rows, starts, present, blanks_nulls)
            items = self._read_past_stray_nulls(chunk, rows, first, last)

        first_places = starts[present] - first
        places = first_places[:, None] + np.arange(self.length)  # in `items`, a row for each list
        if places.min() < 0 or places.max() >= len(items):
            raise malformed("its offsets fall")
        item_shape = items.shape[1:]
        lists = np.full((len(rows), self.length, *item_shape), blank(items.dtype))
        lists[present] = items[places]
        return lists

    def _blank_lists(self, count: int) -> Array:
        length = self.length or _USUAL_LENGTH  # a guess, which joining.py puts right
        item_shape = self.no_items().shape[1:]
        return np.full((count, length, *item_shape), -1)

    def _refuse_first_bad_list(
        self, chunk: Chunk, rows: range, starts: Array, present: Array, blanks_nulls: bool
    ) -> None:
        """Read the lists one at a time, so that the error for a bad item names its list's row."""
        for at in np.flatnonzero(present).tolist():
            one_row = rows[at : at + 1]
            self.read_even(chunk, one_row, int(starts[at]), [self.length], blanks_nulls)

    def _read_past_stray_nulls(self, chunk: Chunk, rows: range, first: int, last: int) -> Array:
        """The items of good lists. A null that lies between the lists does no harm."""
        try:
            return self.read_items(chunk, first, last, blanks_nulls=True)
        except RowError as error:  # the item is in no list, so it has no row of its own
            raise RowError(rows[0], error.cause) from None

    def _check_lengths(self, rows: range, lengths: Array, present: Array) -> None:
        if lengths.min() < 0:
            raise malformed("its offsets fall")
        self.length = self.length or int(lengths[present.argmax()])
        is_wrong = present & ((lengths != self.length) | (lengths == 0))
        if is_wrong.any():
            at, name = int(is_wrong.argmax()), self.reading.name
            if not self.length:
                raise RowError(rows[at], f"{name} has an empty list")
            cause = f"{name} has a list of {lengths[at]} here, but the first has {self.length}"
            raise RowError(rows[at], cause)

    def rows_at_once(self, chunk: Chunk) -> int:
        rows = self.items.rows_at_once(chunk.child(0)) // _USUAL_LENGTH
        is_gathered = not self.sizes and (self.are_views or self.reading.blanks_nulls)
        return min(rows, ROWS_CONVERTED) if is_gathered else rows

    def empty(self) -> Column:
        usual = self.sizes[0] if self.sizes else 1 if self.are_nested else _USUAL_LENGTH
        return np.empty((0, self.length or usual, *self.no_items().shape[1:]), np.uint8)


def _unsigned(ids: Array) -> Array:
    """The same bits, in one piece. A negative id becomes one that is too high."""
    return np.require(ids, requirements=["C", "A"]).view(f"u{ids.itemsize}")
