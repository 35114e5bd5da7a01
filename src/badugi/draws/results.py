"""The answers: immutable, picklable, and readable when printed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum, hypot, sqrt
from typing import TYPE_CHECKING, overload

from ..cards import Card, names_of
from ..errors import BadugiError, count_of, printable, quote
from .ranges import Range, has_whole_ranks, stored_weights

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table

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


_WORDY = ("hand", "final hand", "keep", "discard")  # these columns are set left, and figures right


class Result:
    """What the answers share: whether they are exact, and printing as a table."""

    exact: bool
    samples: int

    def _columns(self) -> dict[str, Sequence[str]]:
        """The cells under each heading."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{as_text(table_of(self, {}))}\n{method_text(self)}"


@dataclass(frozen=True)
class Equity(Result):
    """For each player: the share of the pot, the chances to win alone and to tie, and the
    standard error of the share. An exact answer has no samples and no error."""

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    std_error: tuple[float, ...]
    exact: bool
    samples: int
    _players: tuple[str, ...] = field(compare=False, repr=False)

    def _columns(self) -> dict[str, Sequence[str]]:
        return {
            "hand": [printable(player) for player in self._players],
            "equity": _percents(self.equity),
            "win": _percents(self.win),
            "tie": _percents(self.tie),
            "error": [error_text(error) for error in self.std_error],
        }


@dataclass(frozen=True)
class DrawOdds(Result):
    """Where a hand ends up: `distribution[rank]` is the chance of that final rank."""

    distribution: tuple[float, ...] = field(repr=False)
    exact: bool
    samples: int

    def chance(self, range: Range | str) -> float:
        """The chance that the final hand is in the range. Each rank counts by its weight."""
        wanted = Range(range)
        if not has_whole_ranks(wanted):
            raise BadugiError(
                f"{quote(str(wanted))} tells holdings of one rank apart, and the odds are known "
                'only by rank. Name whole ranks, such as "A234" or "8 badugi+".'
            )
        return min(1.0, fsum(stored_weights(wanted) * self.distribution))

    def _columns(self) -> dict[str, Sequence[str]]:
        names, chances, so_far = zip(*outcomes(self), strict=True)
        return {"final hand": names, "chance": _percents(chances), "cumulative": _percents(so_far)}


def chance_error(chance: float, odds: DrawOdds) -> float:
    """The standard error of one of the odds' chances."""
    if odds.exact:
        return 0.0
    return max(sqrt(max(0, chance * (1 - chance)) / odds.samples), 1 / odds.samples)


def outcomes(odds: DrawOdds) -> list[tuple[str, float, float]]:
    """Each kind of final hand that can come: its name, its chance, and the total so far."""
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
class Advice(Result, Sequence[Option]):
    """All 16 ways to draw, best first."""

    _options: tuple[Option, ...]
    exact: bool
    samples: int

    def __len__(self) -> int:
        return len(self._options)

    @overload
    def __getitem__(self, place: int) -> Option: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Option, ...]: ...
    def __getitem__(self, place: int | slice) -> Option | tuple[Option, ...]:
        return self._options[place]

    def __repr__(self) -> str:
        return f"Advice(best={self[0]!r}, exact={self.exact}, samples={self.samples})"

    def _columns(self) -> dict[str, Sequence[str]]:
        return {
            "keep": [names_of(option.keep) or "nothing" for option in self],
            "discard": [names_of(option.discard) or "nothing" for option in self],
            "equity": _percents(option.equity for option in self),
            "error": [error_text(option.std_error) for option in self],
        }


def too_close(one: Option, other: Option) -> bool:
    """Whether two options are within two standard errors, or as equal as rounding can show."""
    return abs(one.equity - other.equity) <= 2 * hypot(one.std_error, other.std_error) + 1e-12


def error_text(error: float) -> str:
    """A standard error in percentage points."""
    return f"{error:.2%}" if error >= 0.00005 else "<0.01%" if error else "0"


def method_text(result: Result) -> str:
    """Whether the answer is exact."""
    return "Exact." if result.exact else f"Sampled from {count_of(result.samples, 'deal')}."


def _percents(shares: Iterable[float]) -> list[str]:
    return [f"{share:.2%}" for share in shares]


def table_of(result: Result, changes: Mapping[str, Sequence[RenderableType]]) -> Table:
    """The result's table, with some columns replaced or added. An exact one shows no error."""
    from rich.table import Table

    columns = {**result._columns(), **changes}
    if result.exact:
        columns.pop("error", None)
    table = Table(box=None, pad_edge=False)
    for heading in columns:
        table.add_column(heading, justify="left" if heading in _WORDY else "right", overflow="fold")
    for row in zip(*columns.values(), strict=True):
        table.add_row(*row)
    return table


def as_text(table: Table) -> str:
    """A table with no styles, no folded cells and no spaces at the ends of its lines."""
    from rich.console import Console

    lines = Console(width=2000, markup=False, emoji=False).render_lines(table, pad=False)
    return "\n".join("".join(part.text for part in line).rstrip() for line in lines)
