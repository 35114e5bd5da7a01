"""Running a kernel over an array of any layout: in blocks, on threads, with little memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import thread_count

Array: TypeAlias = NDArray[Any]
Kernel: TypeAlias = Callable[[Array, Array], int]

# Starting a thread costs about as much as ranking 200,000 hands.
ROWS_FOR_A_THREAD = 1 << 20
# Rows in one call: where they are used in place, few enough for Ctrl-C to be felt; where they
# are converted, few enough to stay in the cache.
_ROWS_IN_PLACE = 1 << 22
_ROWS_CONVERTED = 1 << 14


def run(kernel: Kernel, source: Array, dtype: type, out: Array, threads: int | None) -> int:
    """Fill `out` from the rows of `source`. Return the flat place of the first bad row, or -1."""
    rows = out.size
    if threads is None and rows < 2 * ROWS_FOR_A_THREAD:
        workers = 1
    else:
        workers = max(1, min(thread_count(threads), rows // ROWS_FOR_A_THREAD))
    row_shape = source.shape[out.ndim :]
    if _is_plain(source, dtype) and _is_plain(out, out.dtype.type):
        if workers == 1 and rows <= _ROWS_IN_PLACE:
            return kernel(source.reshape(rows, *row_shape), out.reshape(rows))
        source, out = source.reshape(rows, *row_shape), out.reshape(rows)
        size = min(_ROWS_IN_PLACE, -(-rows // workers))
    else:
        size = _ROWS_CONVERTED

    def work(where: tuple[Any, ...]) -> int:
        target = out[where]
        block = _converted(source[where], dtype).reshape(target.size, *row_shape)
        if _is_plain(target, out.dtype.type):
            return kernel(block, target.reshape(-1))
        results = np.empty(target.size, out.dtype.type)
        bad = kernel(block, results)
        if bad < 0:
            target[...] = results.reshape(target.shape)
        return bad

    return _share(work, _blocks(out.shape, size), workers) if rows else -1


def _is_plain(array: Array, dtype: type) -> bool:
    return array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned


def _converted(block: Array, dtype: type) -> Array:
    """A block as the kernel wants it. A value that does not fit becomes one that it refuses."""
    if _is_plain(block, dtype):
        return block
    if block.dtype == object:
        block = np.clip(block, -1, 52 if dtype is np.uint8 else 1 << 52).astype(np.int64)
    if dtype is np.uint8 and block.itemsize > 1 and (block.min() < 0 or block.max() > 51):
        block = np.where((block < 0) | (block > 51), 52, block)
    # A negative mask gains high bits here, and a negative int8 id becomes 128 or more.
    return block.astype(dtype, order="C")


def _blocks(shape: tuple[int, ...], size: int) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Cut an array into runs of at most `size` rows, in order: each one's start and index."""
    if not shape:
        yield 0, (None, ...)
        return
    axis = next(axis for axis in range(len(shape)) if prod(shape[axis + 1 :]) <= size)
    inner = prod(shape[axis + 1 :])
    step = size // inner
    for outer, prefix in enumerate(np.ndindex(*shape[:axis])):
        for at in range(0, shape[axis], step):
            yield (outer * shape[axis] + at) * inner, (*prefix, slice(at, at + step))


def _share(
    work: Callable[[tuple[Any, ...]], int],
    blocks: Iterator[tuple[int, tuple[Any, ...]]],
    workers: int,
) -> int:
    """Do the blocks on threads that live for this call alone, which makes `fork` safe.

    Blocks are handed out in order, and one that is begun is finished. So when a fault stops the
    work, every row before it has been checked.
    """
    import threading  # small jobs never need it, and `import badugi` should be quick

    lock = threading.Lock()
    bad_rows: list[int] = []
    failures: list[BaseException] = []

    def take_turns() -> None:
        try:
            while not bad_rows and not failures:
                with lock:
                    block = next(blocks, None)
                if block is None:
                    return
                if (bad := work(block[1])) >= 0:
                    bad_rows.append(block[0] + bad)
        except BaseException as error:
            failures.append(error)

    helpers = []
    for _ in range(workers - 1):
        helper = threading.Thread(target=take_turns)
        try:
            helper.start()
        except RuntimeError:  # the system has no more threads to give: use those that we have
            break
        helpers.append(helper)
    take_turns()
    for helper in helpers:
        helper.join()
    if failures:
        raise failures[0]
    return min(bad_rows, default=-1)
