"""Many hands at once, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _blocks
from ._arguments import seed_key, stream_seed, whole_number
from ._arrays import integers, result_array
from ._core import arrays
from ._core.dispatch import kernel as kernel
from ._core.random import deal
from ._core.reading import read_hand, read_mask
from ._core.table import fill_all_hands, table_bytes
from ._core.text import parse_rows
from .cards import MOST_CARDS, Cards, names_of, read_ids, to_mask
from .errors import BadugiError, RowError, count_of, quote
from .hands import ALL_HANDS

_TEXTS_AT_ONCE = 1 << 16
_DEALS_AT_ONCE = 1 << 20


def rank_many(
    cards: ArrayLike,
    *,
    ace_high: bool = False,
    out: NDArray[np.int16] | None = None,
    threads: int | None = None,
) -> NDArray[np.int16]:
    """The rank of each row of one to seven card ids: shape (..., k) gives shape (...).

    >>> rank_many([[48, 1, 6, 11], [44, 45, 46, 47]]).tolist()
    [1, 1092]
    """
    ids = _rows_of_ids(cards, range(1, MOST_CARDS + 1))
    ranks = result_array(out, ids.shape[:-1], ids)
    bad = _blocks.run(
        lambda rows, to: arrays.rank_ids(rows, to, ace_high),
        ids,
        np.uint8,
        np.asarray(ranks),
        threads,
    )
    _refuse_row(bad, ids, ranks.shape, read_hand)
    return ranks


def rank_masks(
    masks: ArrayLike,
    *,
    ace_high: bool = False,
    out: NDArray[np.int16] | None = None,
    threads: int | None = None,
) -> NDArray[np.int16]:
    """The rank of each mask of one to seven cards, in the same shape."""
    bits = integers(masks, "masks")
    # Signed masks need no copy: a negative one is refused for its high bits.
    source = bits.view(np.uint64) if bits.dtype == np.int64 else bits
    ranks = result_array(out, bits.shape, bits)
    bad = _blocks.run(
        lambda rows, to: arrays.rank_masks(rows, to, ace_high),
        source,
        np.uint64,
        np.asarray(ranks),
        threads,
    )
    _refuse_row(bad, bits, ranks.shape, read_mask)
    return ranks


def index_many(cards: ArrayLike) -> NDArray[np.uint32]:
    """The hand index of each row of four card ids, in any order.

    >>> index_many([[3, 2, 1, 0], [48, 49, 50, 51]]).tolist()
    [0, 270724]
    """
    ids = _rows_of_ids(cards, range(4, 5))
    indices = np.empty(ids.shape[:-1], np.uint32)
    bad = _blocks.run(arrays.index_ids, ids, np.uint8, indices, None)
    _refuse_row(bad, ids, indices.shape, read_hand)
    return indices


def _rows_of_ids(cards: ArrayLike, widths: range) -> NDArray[Any]:
    ids = integers(cards, "cards")
    if ids.shape == (0,) and isinstance(cards, list | tuple):
        return np.empty((0, 4), np.uint8)
    if not ids.ndim or ids.shape[-1] not in widths:
        wanted = f"{widths[0]} to {widths[-1]}" if len(widths) > 1 else widths[0]
        raise BadugiError(
            f"cards has the shape {ids.shape}, but its last axis must be a hand of {wanted} cards"
        )
    return ids


def _refuse_row(
    bad: int, source: NDArray[Any], shape: tuple[int, ...], read: Callable[[Any], object]
) -> None:
    """If a kernel found a bad row, let the reader of one hand say what is wrong with it."""
    if bad < 0:
        return
    place = tuple(int(at) for at in np.unravel_index(bad, shape))
    row = place if len(place) > 1 else bad
    try:
        read(np.asarray(source[place]).tolist())
    except BadugiError as error:
        raise RowError(row, str(error)) from None
    raise RowError(row, "it was changed while it was being read")


def parse_many(texts: Iterable[str], *, per_hand: int = 4) -> NDArray[np.uint8]:
    """The card ids of many hands given as text, in shape (n, per_hand).

    >>> parse_many(["2c 2d 2h 2s", "A♠ K♠ Q♠ J♠"]).tolist()
    [[0, 1, 2, 3], [51, 47, 43, 39]]
    """
    per_hand = whole_number(per_hand, "per_hand", 1, 52)
    if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
        raise TypeError(f"texts must be a list or a column of hands, not {type(texts).__name__}")
    shape = getattr(texts, "shape", None)
    if shape is not None and len(shape) != 1:
        raise BadugiError(f"texts has the shape {shape}: give one column, with a hand in each row")
    # Grown in place, so that a generator needs no second copy of the result.
    ids = np.empty((0, per_hand), np.uint8)
    for chunk in _chunks(texts):
        done = len(ids)
        if done:
            ids.resize((done + len(chunk), per_hand), refcheck=False)
        else:
            ids = np.empty((len(chunk), per_hand), np.uint8)
        _parse_chunk(chunk, ids[done:], done)
    return ids


def _chunks(texts: Any) -> Iterator[list[Any]]:
    if type(texts) is list:
        yield texts
    elif isinstance(texts, np.ndarray) or hasattr(texts, "to_list"):
        # Arrays and columns list a slice far faster than they iterate.
        rows = getattr(texts, "iloc", texts)
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            part = rows[start : start + _TEXTS_AT_ONCE]
            yield part.tolist() if isinstance(part, np.ndarray) else part.to_list()
    else:
        source = iter(texts)
        while chunk := list(islice(source, _TEXTS_AT_ONCE)):
            yield chunk


def _parse_chunk(texts: list[Any], out: NDArray[np.uint8], first_row: int) -> None:
    per_hand = out.shape[1]
    row = 0
    while (row := parse_rows(texts, row, out)) < len(out):
        text = texts[row]
        try:
            ids = read_ids(text)
        except BadugiError as error:
            raise RowError(first_row + row, str(error)) from None
        except TypeError as error:
            raise TypeError(f"row {first_row + row}: {error}") from None
        if len(ids) != per_hand:
            shown = quote(text if isinstance(text, str) else names_of(ids))
            found = count_of(len(ids), "card") if ids else "no cards"
            raise RowError(first_row + row, f"{shown}: {found}, where a hand has {per_hand}")
        out[row] = memoryview(ids)
        row += 1


def deal_many(
    n: int, *, players: int | None = None, dead: Cards = (), seed: int | None = None
) -> NDArray[np.uint8]:
    """`n` random deals, each from its own deck: shape (n, 4), or (n, players, 4).

    >>> deal_many(1000, players=6, dead="As Ks", seed=1).shape
    (1000, 6, 4)
    """
    n = whole_number(n, "n", 0, 1 << 50)
    seats = 1 if players is None else whole_number(players, "players", 1, 13)
    dead_mask = to_mask(dead)
    live = 52 - dead_mask.bit_count()
    if 4 * seats > live:
        raise BadugiError(f"a deal needs {4 * seats} cards, but the dead cards leave only {live}")
    key = seed_key(seed)
    cards = np.empty((n, 4 * seats), np.uint8)
    for stream, start in enumerate(range(0, n, _DEALS_AT_ONCE)):
        deal(cards[start : start + _DEALS_AT_ONCE], dead_mask, stream_seed(key, stream))
    return cards if players is None else cards.reshape(n, seats, 4)


def all_hands() -> NDArray[np.uint8]:
    """Every four-card hand, in shape (270725, 4) and in index order."""
    hands = np.empty((ALL_HANDS, 4), np.uint8)
    fill_all_hands(hands)
    return hands


def rank_table() -> NDArray[np.int16]:
    """The rank of every four-card hand, aces low, by hand index. It is read-only."""
    return np.frombuffer(table_bytes(False), np.int16)
