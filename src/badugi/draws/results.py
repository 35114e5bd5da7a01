"""The answers: immutable, picklable, and readable when printed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import fsum, hypot, sqrt
from typing import overload

from ..cards import Card, names_of
from ..errors import count_of, printable
from .ranges import Range, ranks_of

# The rows in which a distribution is shown. Together they hold every rank once.
OUTCOMES = {
    "4 to 6 badugi": range(1, 16),
    "7 badugi": range(16, 36),
    "8 badugi": range(36, 71),
    "9 badugi": range(71, 127),
    "T badugi": range(127, 211),
    "J badugi": range(211, 331),
    "Q badugi": range(331, 496),
    "K badugi": range(496, 716),
    "3 or 4 tri": range(716, 720),
    "5 or 6 tri": range(720, 736),
    "7 or 8 tri": range(736, 772),
    "9 to K tri": range(772, 1002),
    "two cards": range(1002, 1080),
    "one card": range(1080, 1093),
}


@dataclass(frozen=True)
class Equity:
    """For each player: the share of the pot, the chances to win alone and to tie, and the
    standard error of the share. An exact answer has no samples and no error."""

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    std_error: tuple[float, ...]
    exact: bool
    samples: int
    _players: tuple[str, ...] = field(compare=False, repr=False)

    def __str__(self) -> str:
        columns = zip(self._players, self.equity, self.win, self.tie, self.std_error, strict=True)
        rows = [
            [printable(player), f"{equity:.2%}", f"{win:.2%}", f"{tie:.2%}", error_text(error)]
            for player, equity, win, tie, error in columns
        ]
        return _table([["hand", "equity", "win", "tie", "error"], *rows], 1, self)


@dataclass(frozen=True)
class DrawOdds:
    """Where a hand ends up: `distribution[rank]` is the chance of that final rank."""

    distribution: tuple[float, ...] = field(repr=False)
    exact: bool
    samples: int

    def chance(self, range: Range | str) -> float:
        """The chance that the final hand is in the range."""
        return min(1.0, fsum(self.distribution[rank] for rank in ranks_of(Range(range))))

    def __str__(self) -> str:
        rows = [[name, f"{one:.2%}", f"{so_far:.2%}"] for name, one, so_far in outcomes(self)]
        return _table([["final hand", "chance", "or better"], *rows], 1, self)


def chance_error(chance: float, odds: DrawOdds) -> float:
    """The standard error of one of the odds' chances."""
    if odds.exact:
        return 0.0
    return max(sqrt(max(0, chance * (1 - chance)) / odds.samples), 1 / odds.samples)


def outcomes(odds: DrawOdds) -> list[tuple[str, float, float]]:
    """Each kind of final hand that can come: its name, its chance, and that of it or better."""
    return [
        (name, chance, fsum(odds.distribution[: ranks.stop]))
        for name, ranks in OUTCOMES.items()
        if (chance := fsum(odds.distribution[ranks.start : ranks.stop]))
    ]


@dataclass(frozen=True)
class Option:
    """One way to draw, and the share of the pot that it gets."""

    keep: tuple[Card, ...]
    discard: tuple[Card, ...]
    equity: float
    std_error: float


@dataclass(frozen=True)
class Advice(Sequence[Option]):
    """All 16 ways to draw, best first."""

    _options: tuple[Option, ...]
    exact: bool
    samples: int

    def __len__(self) -> int:
        return len(self._options)

    def __iter__(self) -> Iterator[Option]:
        return iter(self._options)

    @overload
    def __getitem__(self, place: int) -> Option: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Option, ...]: ...
    def __getitem__(self, place: int | slice) -> Option | tuple[Option, ...]:
        return self._options[place]

    def __repr__(self) -> str:
        return f"Advice(best={self[0]!r}, exact={self.exact}, samples={self.samples})"

    def __str__(self) -> str:
        rows = [
            [
                names_of(option.keep) or "nothing",
                names_of(option.discard) or "nothing",
                f"{option.equity:.2%}",
                error_text(option.std_error),
            ]
            for option in self
        ]
        return _table([["keep", "discard", "equity", "error"], *rows], 2, self)


def too_close(one: Option, other: Option) -> bool:
    """Whether two options are within two standard errors, or as equal as rounding can show."""
    return abs(one.equity - other.equity) <= 2 * hypot(one.std_error, other.std_error) + 1e-12


def error_text(error: float) -> str:
    """A standard error in percentage points."""
    return f"{error:.2%}" if error >= 0.00005 else "<0.01%" if error else "0"


def method_text(result: Equity | DrawOdds | Advice) -> str:
    """Whether the answer is exact."""
    return "Exact." if result.exact else f"Sampled from {count_of(result.samples, 'deal')}."


def _table(rows: list[list[str]], text_columns: int, result: Equity | DrawOdds | Advice) -> str:
    if result.exact and rows[0][-1] == "error":
        rows = [row[:-1] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell.ljust(width) if place < text_columns else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]
    return "\n".join([*lines, method_text(result)])
