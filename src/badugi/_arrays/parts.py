"""Rows come in parts, as they lie in memory. A part is an array, or a table's columns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..errors import RowError

Array: TypeAlias = NDArray[Any]
Part: TypeAlias = Array | tuple[Array, ...]

# Enough to hide the cost of a call, and few enough for Ctrl-C to be felt.
ROWS_AT_ONCE = 1 << 20
# Rows that must be converted first, which takes memory.
ROWS_CONVERTED = 1 << 13
TEXTS_AT_ONCE = 1 << 16


class TextPart(NamedTuple):
    rows: int
    parse: Callable[[int, Array], int]  # from a row on, up to the first that is not clean
    item: Callable[[int], Any]


def shape_of(part: Part) -> tuple[int, ...]:
    if isinstance(part, tuple):
        return (len(part[0]), len(part), *part[0].shape[1:])
    return part.shape


def cut(part: Part, where: tuple[slice, ...]) -> Part:
    """Some of the rows. Columns are cut along their length only."""
    if isinstance(part, tuple):
        return tuple([column[where[:1]] for column in part])
    index: Any = (*where, ...)  # with the dots, a part of no axes stays an array
    block: Array = part[index]
    return block


def joined(part: Part, dtype: Any = None) -> Array:
    """A part as one array. NumPy would make floats of `int64` beside `uint64`."""
    if not isinstance(part, tuple):
        return part
    if dtype is None and np.result_type(*part).kind == "f":
        dtype = object
    return np.stack(part, axis=1, dtype=dtype)


def windows(
    read: Callable[[int, int], Part], rows: int, size: int, first: int = 0
) -> Iterator[Part]:
    """Call `read(start, stop)` over the rows, which errors number from `first`.

    Before a row is refused, those before it are given, since one of them may be bad too.
    """
    for start in range(0, rows, size):
        stop, fault = min(start + size, rows), None
        while start < stop:
            try:
                part = read(start, stop)
            except RowError as error:
                stop, fault = error.row, (type(error), first + error.row, error.cause)
            else:
                yield part
                break
        if fault:
            raise fault[0](*fault[1:])  # made here, or it would keep this frame's buffers alive


def side_by_side(columns: list[Iterator[Part]]) -> Iterator[Part]:
    """Join columns whose parts end at different rows."""
    heads = [joined(next(column)) for column in columns]
    if any(head.shape[1:] != heads[0].shape[1:] for head in heads):
        raise RowError(0, "its columns hold different numbers of cards")
    while True:
        rows = min(map(len, heads))
        part = tuple([head[:rows] for head in heads])
        yield part[0] if len(part) == 1 and part[0].ndim > 1 else part
        for place, head in enumerate(heads):
            rest = head[rows:] if rows < len(head) else next(columns[place], None)
            if rest is None:
                return
            heads[place] = joined(rest)
