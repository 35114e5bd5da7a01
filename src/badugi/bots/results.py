"""The result of a match, and what it settles."""

from __future__ import annotations

from dataclasses import dataclass
from math import isfinite, nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import count_of

_ERRORS_FOR_95 = 1.96  # each way, in an interval of 95%
_MOST_PAID = 24  # big blinds, by each player in a hand that is capped in every round
_MBB = 1000  # to a big blind
HABIT_WORDS = ("folds", "raises", "stands pat", "snows")


class Habits(NamedTuple):
    """How often a bot did something in a match, as a share of its chances. With none, it is NaN.

    Attributes
    ----------
    folds : float
        Of its turns against a bet.
    raises : float
        Its bets and raises, of the turns at which it could make one.
    stands_pat : float
        Of its draws.
    snows : float
        Of its draws, those at which it stood pat with no badugi.

    Examples
    --------
    >>> from badugi import bots
    >>> bots.match([bots.caller, bots.uniform()], hands=100).habits[0].folds
    0.0
    """

    folds: float
    raises: float
    stands_pat: float
    snows: float


Habits.__module__ = "badugi.bots"


@dataclass(frozen=True)
class MatchResult:
    """The answer of `match`. Each tuple has an entry for each bot. It prints as a report.

    Attributes
    ----------
    names : tuple of str
        Each bot's `__name__`, or else that of its class.
    mbb : tuple of float
        What it wins, in thousandths of a big blind a hand. These sum to 0.
    std_error : tuple of float
        The standard error of `mbb`. It is infinite after a single deal.
    interval : tuple of (float, float)
        Where the true `mbb` lies, 95 times in 100. It reaches 1.96 standard errors each way, and in
        a short match further: it allows for one capped pot that has not yet come.
    hands : int
        How many were played.
    habits : tuple of Habits
        How often it folded, raised, stood pat and snowed.
    winner : int or None
        The index of the bot whose lead over every other is too large for luck, by the same
        measure as `interval`. None if there is no such bot.

    Examples
    --------
    >>> from badugi import bots
    >>> result = bots.match([bots.uniform(seed=1), bots.caller], hands=2000, seed=1)
    >>> result.names[result.winner], result.mbb[1] > 3 * result.std_error[1]
    ('caller', True)
    """

    __module__ = "badugi.bots"

    names: tuple[str, ...]
    mbb: tuple[float, ...]
    std_error: tuple[float, ...]
    interval: tuple[tuple[float, float], ...]
    hands: int
    habits: tuple[Habits, ...]
    winner: int | None

    def __str__(self) -> str:
        return "\n\n".join([verdict(self), _table(self), "\n".join(small_print(self))])


def result_of(
    names: tuple[str, ...],
    hands: int,
    means: NDArray[np.float64],
    covariances: NDArray[np.float64],
    habits: NDArray[np.int64],
) -> MatchResult:
    """The means are in big blinds. `habits` has, by bot and habit, the times and the chances."""
    players, variances = len(names), covariances.diagonal()
    # Tight bots seldom play a large pot. Until they have, the standard error does not show it.
    capped_pot = _MOST_PAID * players / hands
    reach = _reach(variances, capped_pot * (players - 1) / players)
    lows, highs = _MBB * (means - reach), _MBB * (means + reach)

    leader = int(means.argmax())
    lead_variances = variances[leader] + variances - 2 * covariances[leader]
    is_behind = means[leader] - means > _reach(lead_variances, capped_pot)
    return MatchResult(
        names=names,
        mbb=tuple((_MBB * means).tolist()),
        std_error=tuple((_MBB * _errors(variances)).tolist()),
        interval=tuple(zip(lows.tolist(), highs.tolist(), strict=True)),
        hands=hands,
        habits=tuple(
            Habits(*(times / chances if chances else nan for times, chances in counts))
            for counts in habits.tolist()
        ),
        winner=leader if is_behind.sum() == players - 1 else None,
    )


def _errors(variances: NDArray[np.float64]) -> NDArray[np.float64]:
    errors: NDArray[np.float64] = np.sqrt(variances.clip(0))
    return np.nan_to_num(errors, nan=np.inf)


def _reach(variances: NDArray[np.float64], unseen: float) -> NDArray[np.float64]:
    """Half the width of each interval. `unseen` is what one more capped pot would change."""
    reach: NDArray[np.float64] = _ERRORS_FOR_95 * np.hypot(_errors(variances), unseen)
    return reach


def verdict(result: MatchResult) -> str:
    """In words, whether the match settles who is better."""
    better = "better" if len(result.names) == 2 else "the best at this table"
    if result.winner is not None:
        name, mbb = result.names[result.winner], result.mbb[result.winner]
        return f"{name} is {better}: it wins {mbb:,.1f} mbb a hand, which is more than luck."
    return f"This does not settle who is {better}. Four times the hands would halve the error."


def small_print(result: MatchResult) -> list[str]:
    return [
        f"{count_of(result.hands, 'hand')} in duplicate, corrected for luck. "
        "1,000 mbb is a big blind.",
        "Folds: of the bets faced. Raises: of the chances to bet or raise.",
        "Stands pat and snows: of the draws. To snow is to stand pat with no badugi.",
    ]


def _table(result: MatchResult) -> str:
    from rich.table import Column, Table

    from ..draws.results import as_text

    headings = "mbb a hand", "95% interval", *HABIT_WORDS
    columns = [Column(heading, justify="right") for heading in headings]
    table = Table("bot", *columns, box=None, pad_edge=False)
    by_bot = zip(result.names, result.mbb, result.interval, result.habits, strict=True)
    for name, mbb, (low, high), habits in by_bot:
        interval = f"{low:+,.1f} to {high:+,.1f}" if isfinite(low) else "-"
        shares = [f"{share:.1%}" if isfinite(share) else "-" for share in habits]
        table.add_row(name, f"{mbb:+,.1f}", interval, *shares)
    return as_text(table)
