"""Hints: the price of a player's move, from their own view alone, and their score so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..cards import Card
from ..game.view import View
from ..review.prices import Price, decision_at, price


def hint(view: View, move: str | Sequence[Card]) -> Price:
    """The view is the one in which the move, an action or some discards, was made.

    It may have to solve a subgame, which takes about a second. Any thread may call it.
    """
    return price(decision_at(view, move))


def verdict(priced: Price) -> Literal["best", "close", "mistake", "unpriced"]:
    """A move is close if another is worth more, but not by more than the error."""
    if priced.by is None:
        return "unpriced"
    if priced.mistake:
        return "mistake"
    return "close" if priced.loss else "best"


@dataclass
class Score:
    """How well a player has decided in a sitting. Luck plays no part in it."""

    priced: int = 0
    mistakes: int = 0
    lost: float = 0.0  # big blinds, by the mistakes

    def add(self, priced: Price) -> None:
        if priced.by is not None:
            self.priced += 1
        if priced.mistake:
            self.mistakes += 1
            self.lost += priced.big_blinds

    @property
    def percent(self) -> int | None:
        """The share of the priced moves that were no mistake, rounded down."""
        return 100 * (self.priced - self.mistakes) // self.priced if self.priced else None
