"""The result of a match, and what it settles."""

from __future__ import annotations

from dataclasses import dataclass
from math import isfinite, nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import count_of

ERRORS_FOR_95 = 1.96  # standard errors each way, in an interval of 95%
_FEWEST_DEALS = 100  # with fewer, the standard error is itself too unsure to settle anything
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
    hands : int
        How many were played.
    habits : tuple of Habits
        How often it folded, raised, stood pat and snowed.
    winner : int or None
        The place of the bot that did better than every other by more than 1.96 standard errors of
        the difference. None if there is no such bot, or there were under 100 deals.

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
    variances = covariances.diagonal()
    errors = np.nan_to_num(np.sqrt(variances.clip(0)), nan=np.inf)
    leader = int(means.argmax())
    leads = np.delete(means[leader] - means, leader)
    lead_variances = np.delete(variances[leader] + variances - 2 * covariances[leader], leader)
    is_clear = (leads > ERRORS_FOR_95 * np.sqrt(lead_variances.clip(0))).all()
    return MatchResult(
        names=names,
        mbb=tuple((_MBB * means).tolist()),
        std_error=tuple((_MBB * errors).tolist()),
        hands=hands,
        habits=tuple(
            Habits(*(times / chances if chances else nan for times, chances in counts))
            for counts in habits.tolist()
        ),
        winner=leader if is_clear and hands >= _FEWEST_DEALS * len(names) else None,
    )


def intervals(result: MatchResult) -> list[tuple[float, float]]:
    """Where each bot's true mbb lies, 95 times in 100."""
    return [
        (mbb - ERRORS_FOR_95 * error, mbb + ERRORS_FOR_95 * error)
        for mbb, error in zip(result.mbb, result.std_error, strict=True)
    ]


def verdict(result: MatchResult) -> str:
    """In words, whether the match settles who is better."""
    players = len(result.names)
    better = "better" if players == 2 else "the best at this table"
    if result.winner is not None:
        name, mbb = result.names[result.winner], result.mbb[result.winner]
        return f"{name} is {better}: it wins {mbb:,.1f} mbb a hand, which is more than luck."
    unsettled = f"This does not settle who is {better}"
    if result.hands < _FEWEST_DEALS * players:
        return f"{unsettled}: that takes at least {_FEWEST_DEALS * players} hands."
    if not any(result.std_error):
        return f"{unsettled}: with the same cards, nobody did better than every other."
    return f"{unsettled}: the lead is within the error. Four times the hands halve the error."


def small_print(result: MatchResult) -> list[str]:
    return [
        f"{count_of(result.hands, 'hand')} in duplicate, less the luck of the cards. "
        "1,000 mbb is a big blind.",
        "Folds are a share of the bets faced, and raises of the chances to bet or raise.",
        "The other two are shares of the draws. To snow is to stand pat with no badugi.",
    ]


def _table(result: MatchResult) -> str:
    from rich.table import Column, Table

    from ..draws.results import as_text

    headings = "mbb a hand", "95% interval", *HABIT_WORDS
    columns = [Column(heading, justify="right") for heading in headings]
    table = Table("bot", *columns, box=None, pad_edge=False)
    by_bot = zip(result.names, result.mbb, intervals(result), result.habits, strict=True)
    for name, mbb, (low, high), habits in by_bot:
        interval = f"{low:+,.1f} to {high:+,.1f}" if isfinite(low) else "-"
        shares = [f"{share:.1%}" if isfinite(share) else "-" for share in habits]
        table.add_row(name, f"{mbb:+,.1f}", interval, *shares)
    return as_text(table)
