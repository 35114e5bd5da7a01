"""Finding the integers in whatever users give."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from math import inf
from typing import Any

import numpy as np

from ..errors import BadugiError
from .checks import plain_integers
from .parts import Array, Part, joined, shape_of

UNKNOWN = -1  # the length of a stream


def is_pandas(given: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(
        given, pandas.DataFrame | pandas.Series | pandas.api.extensions.ExtensionArray
    )


def is_arrow(given: object) -> bool:
    return hasattr(given, "__arrow_c_stream__") or hasattr(given, "__arrow_c_array__")


def open_integers(given: Any, name: str) -> tuple[tuple[int, ...], Iterator[Part]]:
    """The shape, and the parts that follow each other along the first axis."""
    if is_pandas(given):
        from .frames import frame_parts

        parts = frame_parts(given, name)
    elif is_arrow(given):
        parts = _arrow_parts(given, name)
    else:
        array = plain_integers(given, name)
        return array.shape, iter([array])
    first = next(parts)
    return (known_length(given), *shape_of(first)[1:]), chain([first], parts)


def known_length(given: Any) -> int:
    """A stream has none, and a query that has one would be run to find it."""
    is_held = hasattr(given, "__array__") or not is_arrow(given)
    return len(given) if is_held and hasattr(given, "__len__") else UNKNOWN


def _arrow_parts(given: Any, name: str) -> Iterator[Part]:
    from .arrow import UnknownTypeError, integer_parts, is_index

    try:
        return integer_parts(given, name)
    except UnknownTypeError:
        # Its own library may know how to make integers of a type such as a dictionary.
        if hasattr(given, "__array__"):
            if index := list(filter(is_index, getattr(given, "column_names", ()))):
                given = given.drop_columns(index)
            with suppress(TypeError, ValueError):
                return iter([plain_integers(given, name)])
        raise


def whole(parts: Iterator[Part], name: str, most: float = inf) -> Array:
    arrays = []
    for part in parts:
        if (most := most - sum(shape_of(part)[:1])) < 0:
            raise BadugiError(f"{name} has too few axes, or more rows than a deck has cards")
        arrays.append(joined(part))
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def integers(given: Any, name: str) -> Array:
    """`given` as one array of integers, not copied if it is one. Huge values stay objects."""
    if type(given) is np.ndarray:
        return plain_integers(given, name)
    return whole(open_integers(given, name)[1], name)
