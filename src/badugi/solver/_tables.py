"""Making the large tables, or refusing to."""

from __future__ import annotations

from contextlib import suppress
from math import inf
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._system.memory import free_memory
from ..errors import BadugiError
from ._tree import Tree

_SHARE = 0.8  # of free memory: the rest is for the best response, the file cache and other programs
_SMALL = 1 << 24  # bytes, for which it is not worth asking the system
_CACHE_LINE = 64  # bytes


def new_tables(tree: Tree, count: int) -> list[NDArray[Any]]:
    """Tables of zeros for a tree."""
    memos = tree.memo_entries * np.dtype(np.float32).itemsize
    needed = count * tree.entries * tree.dtype.itemsize + memos
    free = inf if needed <= _SMALL else free_memory()
    if needed > _SHARE * free:
        cause = f"{free / 1e9:,.2f} GB is free, of which it may take {_SHARE:.0%}"
    else:
        with suppress(MemoryError):
            return [aligned_zeros(tree.entries, tree.dtype) for _ in range(count)]
        cause = "the system refused that"
    raise BadugiError(
        f"this spot needs {needed / 1e9:,.2f} GB of memory, and {cause}. "
        "A lower cap or fewer draws need less"
    )


def aligned_zeros(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start a cache line. The sweep is slower on vectors that lie across two."""
    size = length * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype)
