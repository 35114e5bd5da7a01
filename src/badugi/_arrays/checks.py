"""Checks on the arrays that users give: their types, shapes and memory."""

from __future__ import annotations

from itertools import chain
from typing import Any

import numpy as np

from ..cards import Card
from ..errors import BadugiError, RowError
from .parts import Array, Part

_NOT_CARDS = {"masks": "a mask: use to_mask, or rank_many", "ranks": "a rank"}


def hint_for_text(name: str) -> str:
    return "" if name in ("actions", "ranks") else ". Read text with parse_many first"


def plain_integers(given: Any, name: str) -> Array:
    """`given` as an array of integers, not copied if it is one. Huge values stay objects."""
    if given is None or isinstance(given, str | bytes | bytearray):
        hint = hint_for_text(name) if isinstance(given, str) else ""
        raise TypeError(f"{name} must be an array of integers, not {type(given).__name__}{hint}")
    if isinstance(given, Card):
        _check_items([given], name)
    if type(given) is not np.ndarray and hasattr(given, "mask") and np.ma.is_masked(given):
        place = np.argwhere(np.ma.getmaskarray(given))[0]
        raise BadugiError(f"{name} has a masked value at {tuple(place.tolist())}")
    try:
        array = np.asarray(given)
    except ValueError:
        raise _ragged(given, name) from None
    if isinstance(given, list | tuple):
        # NumPy would turn a True among integers into 1, and very large integers into floats.
        _check_items(_flattened(given, array.ndim), name)
        if array.dtype.kind not in "iu":
            array = np.array(given, dtype=object)
    elif array.dtype == object:
        _check_items(array.flat, name)
    elif array.dtype.kind not in "iu":
        hint = hint_for_text(name) if array.dtype.kind in "UST" else ""
        raise TypeError(f"{name} must have an integer dtype, not {array.dtype}{hint}")
    return array


def _flattened(nested: Any, depth: int) -> Any:
    for _ in range(depth - 1):
        nested = chain.from_iterable(nested)
    return nested


def _check_items(items: Any, name: str) -> None:
    for kind in set(map(type, items)):
        if kind is Card and name in _NOT_CARDS:
            raise TypeError(f"a Card is an id, not {_NOT_CARDS[name]}")
        if kind is bool or not issubclass(kind, int | np.integer):
            hint = hint_for_text(name) if issubclass(kind, str) else ""
            raise TypeError(f"{name} must hold integers, not {kind.__name__}{hint}")


def _ragged(rows: Any, name: str) -> BadugiError:
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            return RowError(row, f"its length is {length}, but that of row 0 is {lengths[0]}")
    return BadugiError(f"the rows of {name} differ in shape")


def check_out(out: Any, shape: tuple[int, ...]) -> None:
    """Refuse a user's `out` unless it is safe to fill with ranks."""
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.dtype.type is not np.int16:
        raise TypeError(f"out must have the dtype int16, not {out.dtype}")
    if out.shape != shape:
        raise BadugiError(f"out has the shape {out.shape}, but the result has the shape {shape}")
    if not out.flags.writeable:
        raise BadugiError("out is read-only")
    if out.size and any(not step and n > 1 for step, n in zip(out.strides, shape, strict=True)):
        raise BadugiError("out overlaps itself: it is a broadcast array")
    if getattr(out, "hardmask", False) and np.ma.is_masked(out):
        raise BadugiError("out has a hard mask, which would hide some of the ranks")


def unmask(out: Any) -> Any:
    """A masked array hides nothing once it has been filled."""
    if hasattr(out, "hardmask"):
        out.mask = False
    return out


def check_apart(out: Array, part: Part) -> None:
    """Refuse an `out` that shares a byte with the input. Fields of one record array do not."""
    arrays: Any = part if isinstance(part, tuple) else [part]
    try:
        overlap = any(np.shares_memory(out, array, max_work=100_000) for array in arrays)  # type: ignore[call-overload, arg-type, unused-ignore]
    except np.exceptions.TooHardError:
        overlap = True
    if overlap:
        raise BadugiError("out overlaps the input, which would be overwritten before it is read")
