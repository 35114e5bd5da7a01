"""The solution file: a ZIP archive of `solution.json` and tables of raw little-endian numbers.

Format 2 added the safe book's tables, and spots that start with a draw or have real cards.
"""

from __future__ import annotations

import json
import lzma
import math
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._system.replace import replacing
from ..errors import BadugiError, printable, quote
from ..hands import ALL_HANDS
from ._book import first_round_rows
from ._describing import describe, describe_tree, require, tree_from
from ._safe_book import MOST_ITERATIONS
from ._tables import new_tables
from ._tree import Tree
from .deck import RANKS
from .rules import BettingSpot

Path = str | os.PathLike[str]

VERSION = 2
_FORMAT = "badugi solution"
_HEADER = "solution.json"
_DAMAGE = (zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError, RuntimeError, OverflowError)

# The bytes to read at once. Books of format 1 have LZMA, of which zipfile unpacks as many bytes as
# it is asked to give, however much they come to. So it does with bzip2, which is left out since
# its smallest piece can fill the memory.
_PIECES = {zipfile.ZIP_STORED: 1 << 24, zipfile.ZIP_DEFLATED: 1 << 24, zipfile.ZIP_LZMA: 1 << 12}
_PLANE_BIAS = 128  # added to a number, so that a small one of either sign has a high byte of 0
_MOST_ITERATIONS = 2**24  # the sweep counts them in a float
_MOST_WEIGHT = 1e30  # far above any solve's, and a turn's weights still sum within a float


class _Limit(NamedTuple):
    """How large a member may be when it is unpacked. So a small file cannot take much memory."""

    in_any_file: int
    for_each_byte_of_the_file: int


_HEADER_LIMIT = _Limit(4 << 20, 16)  # JSON takes up to 30 times its size when it is parsed
_TABLE_LIMIT = _Limit(16 << 20, 100)


class Progress(NamedTuple):
    """How a solve has gone."""

    range_names: tuple[str, ...]
    target: float
    measured: list[tuple[int, float]]  # iterations, and the exploitability then
    value: tuple[float, float] | None = None


def write(
    path: Path,
    tree: Tree,
    progress: Progress,
    tables: Mapping[str, NDArray[Any]],
) -> None:
    header = {
        "format": _FORMAT,
        "version": VERSION,
        **describe_tree(tree),
        "progress": progress._asdict(),
    }
    compression = zipfile.ZIP_DEFLATED if tree.is_book else zipfile.ZIP_STORED
    piece = _PIECES[compression]
    with _replacing(path) as file, zipfile.ZipFile(file, "w", compression) as archive:
        with archive.open(_HEADER, "w") as member:
            member.write(json.dumps(header).encode())
        for name, table in tables.items():
            raw = _planes_of(table) if name == "cut_values" else _bytes_of(table)
            with archive.open(name, "w", force_zip64=True) as member:
                for start in range(0, len(raw), piece):
                    member.write(raw[start : start + piece].data)


def _bytes_of(table: NDArray[Any]) -> NDArray[np.uint8]:
    return table.astype(table.dtype.newbyteorder("<"), copy=False).ravel().view("u1")


def _planes_of(table: NDArray[np.int16]) -> NDArray[np.uint8]:
    """All the low bytes and then all the high bytes, which for small numbers packs far better."""
    return _bytes_of(table + _PLANE_BIAS).reshape(-1, 2).T.ravel()


def _from_planes(planes: NDArray[np.uint8]) -> NDArray[np.int16]:
    low, high = planes
    table: NDArray[np.int16] = (high.astype(np.int16) << 8 | low) - _PLANE_BIAS
    return table


class _TrialOverError(Exception):
    """Leaves a trial of writing, so that its draft is dropped and no file is replaced."""


def check_writable(path: Path) -> None:
    """Refuse now what `write` would refuse after much work."""
    with suppress(_TrialOverError), _replacing(path):
        raise _TrialOverError


def _replacing(path: Path) -> AbstractContextManager[BinaryIO]:
    name = os.fspath(path)
    if os.path.isdir(name) or not os.path.basename(name):
        raise BadugiError(f"{quote(name, 200)} is a folder, and a solution needs a file")
    return replacing(os.path.join(os.curdir, name) if name == "-" else name)


class Stored:
    """An open solution file."""

    def __init__(self, archive: zipfile.ZipFile, file_size: int) -> None:
        self.archive = archive
        self._file_size = file_size
        if _HEADER not in archive.namelist():
            raise BadugiError("it is not a saved solution")
        text = np.zeros(self._size_of(_HEADER, _HEADER_LIMIT), np.uint8)
        header = json.loads(self._fill(text, _HEADER).tobytes())
        if header["format"] != _FORMAT:
            raise BadugiError("it is not a saved solution")
        if header["version"] > VERSION:
            raise BadugiError(
                f"it has format version {header['version']:g}, and this badugi reads up to "
                f"{VERSION}. Upgrade badugi"
            )
        self.tree = tree_from(header)
        self.progress = _progress_from(self.tree, **header["progress"])

    def strategy_tables(self) -> dict[str, NDArray[Any]]:
        """The tables that the strategy is read from."""
        tree = self.tree
        if tree.spot.blockers:
            require(self.progress.value is not None)
            rows = tree.entries // tree.widths[0]
            count = self._size_of("by_class") // 4
            require(count <= rows * ALL_HANDS)
            return {"by_class": self._table("by_class", np.float32, count)}
        if tree.is_book:
            require(self.progress.value is not None)
            return self._book_tables()
        [average] = self.large_tables("average")
        return {"average": average}

    def large_tables(self, *names: str) -> list[NDArray[Any]]:
        """Tables with the tree's layout, if there is memory for them all."""
        size = self.tree.entries * self.tree.dtype.itemsize
        require(all(self._size_of(name) == size for name in names))
        tables = list(map(self._fill, new_tables(self.tree, len(names)), names))
        # Every narrow number is a sound weight, but a float may be infinite or NaN.
        require(self.tree.abstraction.narrow or all(t.max() <= _MOST_WEIGHT for t in tables))
        return tables

    def _book_tables(self) -> dict[str, NDArray[Any]]:
        tree = self.tree
        tables = {
            "chances": self._table("chances", np.uint8, tree.entries),
            "values": self._table("values", np.int16, first_round_rows(tree) * RANKS),
        }
        if "cut_values" not in self.archive.namelist():
            return tables
        buckets = self._table("rest_buckets", np.uint8, tree.spot.draws + 1 - tree.rounds, RANKS)
        iterations = self._table("iterations", np.uint16, tree.cuts, 2)
        require(buckets[:, 0].all() and 0 < iterations.min() <= iterations.max() <= MOST_ITERATIONS)
        shape = tree.cuts, 2, np.count_nonzero(buckets[0])
        values = _from_planes(self._table("cut_values", np.uint8, 2, *shape))
        return tables | {"rest_buckets": buckets, "cut_values": values, "iterations": iterations}

    def _table(self, name: str, dtype: DTypeLike, *shape: Any) -> NDArray[Any]:
        require(self._size_of(name) == math.prod(shape) * np.dtype(dtype).itemsize)
        return self._fill(np.zeros(shape, dtype), name)

    def _size_of(self, name: str, limit: _Limit = _TABLE_LIMIT) -> int:
        size = self.archive.getinfo(name).file_size
        if size > limit.in_any_file + limit.for_each_byte_of_the_file * self._file_size:
            raise BadugiError(
                f"it is damaged: its {name} would unpack to {size / 1e6:,.0f} MB, "
                "which is far more than that of a saved solution of its size"
            )
        return size

    def _fill(self, table: NDArray[Any], name: str) -> NDArray[Any]:
        raw = table.reshape(-1).view("u1")
        piece = _PIECES[self.archive.getinfo(name).compress_type]
        with self.archive.open(name) as member:
            for start in range(0, len(raw), piece):
                raw[start : start + piece] = np.frombuffer(member.read(piece), "u1")
        return table if np.little_endian else table.byteswap(inplace=True)


def _progress_from(
    tree: Tree, range_names: Any, target: Any, measured: Any, value: Any = None
) -> Progress:
    measured = [(int(count), float(figure)) for count, figure in measured]
    counts = [0, *(count for count, _ in measured), _MOST_ITERATIONS]
    require(measured and all(earlier < later for earlier, later in pairwise(counts)))
    most_chips = 2 * tree.unit
    require(all(0 <= figure <= most_chips for _, figure in measured))
    require(0 < float(target) < math.inf)
    if value is not None:
        value = float(value[0]), float(value[1])
        require(all(abs(chips) <= most_chips for chips in value))
    return Progress((str(range_names[0]), str(range_names[1])), float(target), measured, value)


@contextmanager
def reading(path: Path) -> Iterator[Stored]:
    """Open a file. Whatever is wrong with it becomes one error that names it."""
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as file:
            if file.read(2) != b"PK":
                raise BadugiError("it is not a saved solution" if file.tell() else "it is empty")
            with zipfile.ZipFile(file) as archive:
                yield Stored(archive, os.fstat(file.fileno()).st_size)
    except BadugiError as error:
        raise BadugiError(f"{name}: {error}") from None
    except OSError as error:
        raise BadugiError(f"{name} cannot be read: {error.strerror or error}") from None
    except MemoryError:  # LZMA asks for as much as the file tells it to
        raise BadugiError(f"{name} cannot be read: there is too little memory") from None
    except (*_DAMAGE, LookupError, TypeError, ValueError):
        raise BadugiError(f"{name}: it is cut off or damaged") from None


def read_checkpoint(
    path: Path, spot: BettingSpot
) -> tuple[Tree, NDArray[Any], NDArray[Any], Progress]:
    """The tree, the regrets, the average and the progress of an earlier solve of this spot."""
    with reading(path) as stored:
        # Training goes by rank, so the suits of the ranges may differ.
        if describe(replace(stored.tree.spot, holdings=spot.holdings)) != describe(spot):
            raise BadugiError("it holds another spot. Name a new file for the checkpoint")
        if "regrets" not in stored.archive.namelist() or stored.tree.is_book:
            raise BadugiError("it is a saved solution. A solve goes on only from a checkpoint")
        regrets, average = stored.large_tables("regrets", "average")
        return Tree(spot, stored.tree.abstraction), regrets, average, stored.progress
