"""pandas, column by column. Its own way to Arrow would need pyarrow, and would add the index."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..errors import NullError, RowError, naming, quote
from .arrow import integer_parts
from .checks import plain_integers
from .parts import ROWS_AT_ONCE, ROWS_CONVERTED, Array, Part, side_by_side, windows


def frame_parts(given: Any, name: str) -> Iterator[Part]:
    """The parts of a DataFrame, or of one column."""
    if given.ndim == 1:
        return _column(given, name)
    if not given.shape[1]:
        return iter([np.empty(given.shape, np.uint8)])
    return side_by_side(
        [_column(column, f"column {quote(str(label))}") for label, column in given.items()]
    )


def arrow_behind(column: Any) -> Any:
    """The Arrow array that holds a column, if one does."""
    values = getattr(column, "array", column)
    is_arrow = getattr(values.dtype, "storage", "").startswith("pyarrow")
    return values.__arrow_array__() if is_arrow else None


def _column(column: Any, name: str) -> Iterator[Part]:
    values = getattr(column, "array", column)
    if not len(values) and values.dtype.kind in "iuO":
        return iter([np.empty(0, np.uint8)])
    if (arrow := arrow_behind(values)) is not None and values.dtype.kind in "iuO":
        return integer_parts(arrow, name)
    if values.dtype.kind == "f" and (missing := np.asarray(values.isna())).any():
        raise NullError(int(missing.argmax()), f"{name} has a null, and holds floats")
    dtype = getattr(values.dtype, "numpy_dtype", None) if values.dtype.kind in "iu" else None
    shapes = []

    def read(start: int, stop: int) -> Array:
        window = values[start:stop]
        try:
            array = _integers(np.asarray(window, dtype), name)
        except (ValueError, TypeError) as error:
            if (missing := np.asarray(window.isna())).any():
                raise NullError(start + int(missing.argmax()), f"{name} has a null") from None
            if isinstance(error, RowError):
                raise _other_shape(start + error.row, name) from None
            for row, item in enumerate(window if window.dtype.kind == "O" else (), start):
                with naming(f"row {row}"):
                    plain_integers([item], name)
            raise
        shapes.append(array.shape[1:])
        if shapes[-1] != shapes[0]:
            raise _other_shape(start, name)
        return array

    return windows(read, len(values), ROWS_AT_ONCE if dtype else ROWS_CONVERTED)


def _integers(array: Array, name: str) -> Array:
    """Objects are integers, or lists of them, as when a list column is read from Parquet."""
    return plain_integers(array.tolist() if array.dtype == object else array, name)


def _other_shape(row: int, name: str) -> RowError:
    return RowError(row, f"{name} has a list of another length here than in row 0")
