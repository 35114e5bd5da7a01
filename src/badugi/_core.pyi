from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

def table_bytes(ace_high: bool) -> memoryview: ...
def fill_all_hands(out: NDArray[np.uint8]) -> None: ...
def clean_ids(given: object) -> bytes | None: ...
def parse_rows(texts: list[Any], start: int, out: NDArray[np.uint8]) -> int: ...
def set_readers(read_hand: Callable[[Any], bytes], read_mask: Callable[[Any], int]) -> None: ...
def rank(cards: str | Iterable[SupportsIndex | str], *, ace_high: bool = False) -> int: ...
def rank_mask(mask: SupportsIndex, *, ace_high: bool = False) -> int: ...
def ids_and_rank(given: object, ace_high: bool) -> tuple[bytes, int]: ...
def playing_mask(mask: int, ace_high: bool) -> int: ...
def has_avx2() -> bool: ...
def use_avx2(wanted: bool) -> None: ...
def uses_avx2() -> bool: ...
def rank_ids(cards: NDArray[np.uint8], out: NDArray[np.int16], ace_high: bool) -> int: ...
def rank_masks(masks: NDArray[np.uint64], out: NDArray[np.int16], ace_high: bool) -> int: ...
def index_ids(cards: NDArray[np.uint8], out: NDArray[np.uint32]) -> int: ...
def deal(out: NDArray[np.uint8], dead: int, seed: bytes) -> None: ...
def scan_lines(
    data: bytes, start: int, delimiter: bytes, wanted: bytes
) -> tuple[bytes, int, int]: ...
def format_hands(
    ids: bytes,
    per_hand: int,
    ace_high: bool,
    frames: list[tuple[bytes, ...] | None],
    make_frame: Callable[[bytes], tuple[bytes, ...]],
) -> bytes: ...
def pokerkit_hand(kind: type, given: object, rules: tuple[Any, ...]) -> Any: ...

class Counted(IntEnum):
    SHARES = 0
    RANKS = 1
    KEEPS = 2

@final
class KeepTable:
    def count_keeps(self, holdings: NDArray[np.uint64]) -> int: ...

@final
class Setup:
    def __new__(
        cls, seats: list[tuple[int, int | None, list[KeepTable]]], draws: int, dead: int
    ) -> Setup: ...

def threshold_keeps(keep: int, pat: int) -> KeepTable: ...
def planned_keeps(
    payoffs: NDArray[np.float64], first_cards: int, pool: int, draws: int
) -> list[KeepTable]: ...
def sample(
    setup: Setup,
    counted: Counted,
    picked: NDArray[np.uint64],
    deals: int,
    seed: bytes,
    most_drawn: bytes | None,
    tally: NDArray[np.float64],
) -> None: ...
def pick_holdings(
    used: NDArray[np.uint64],
    ranges: list[NDArray[np.uint64]],
    most_tries: int,
    seed: bytes,
    parents: NDArray[np.int64],
    picked: NDArray[np.uint64],
) -> tuple[int, int]: ...
def stir_holdings(
    picked: NDArray[np.uint64],
    ranges: list[NDArray[np.uint64]],
    members: NDArray[np.uint8],
    unseen: int,
    rounds: int,
    seed: bytes,
) -> None: ...
def enumerate_tally(
    setup: Setup,
    ranges: list[NDArray[np.uint64]],
    tick: Callable[[int], object],
    tally: NDArray[np.float64],
) -> None: ...
def enumerate_paths(
    setup: Setup,
    ranges: list[NDArray[np.uint64]],
    tick: Callable[[int], object],
    cards: NDArray[np.uint64],
    ranks: NDArray[np.int16],
    chances: NDArray[np.float64],
) -> int: ...
def count_pairs(
    first: tuple[NDArray[Any], ...],
    second: tuple[NDArray[Any], ...],
    tick: Callable[[int], object],
    covering: NDArray[np.float64],
    sums: NDArray[np.float64],
) -> None: ...
