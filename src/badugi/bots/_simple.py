"""Two bots with no strategy, to measure others against."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .._core.ranking.table import DECK
from ..batch import playing_many
from ..errors import BadugiError
from ..game.tables import ACTIONS, CALL, STAND_PAT
from .asking import Bot, generator_from
from .features import read_turns

_PLACE_BITS = np.array([1, 2, 4, 8], np.uint8)


def caller(observations: NDArray[np.uint8], legal: NDArray[np.bool_]) -> NDArray[np.int64]:
    """A bot that checks or calls, and throws the cards that do not play.

    Parameters
    ----------
    observations : numpy.ndarray of uint8
        Shape (n, features), as from `Tables.observe`.
    legal : numpy.ndarray of bool
        Shape (n, 19), as from `Tables.legal`.

    Returns
    -------
    numpy.ndarray of int64
        Shape (n,): an action for each turn, as `Tables.step` takes them.

    Raises
    ------
    BadugiError
        If an array has another shape, or a hand that is to draw is not of four cards.
    TypeError
        If an array has another type.

    Examples
    --------
    >>> from badugi import bots
    >>> from badugi.game import Tables
    >>> tables = Tables(3)
    >>> bots.caller(tables.observe(), tables.legal).tolist()
    [1, 1, 1]
    """
    observations, legal = read_turns(observations, legal)
    drawing = np.flatnonzero(legal[:, STAND_PAT])
    hand, card = np.divmod(np.flatnonzero(observations[drawing, :DECK] != 0), DECK)
    held = np.bincount(hand, minlength=len(drawing))
    if (held != 4).any():
        raise BadugiError(f"row {drawing[(held != 4).argmax()]}: the hand is not of four cards")
    dropped = ~playing_many(card.reshape(-1, 4))
    actions = np.full(len(legal), CALL, np.int64)
    actions[drawing] = STAND_PAT + dropped @ _PLACE_BITS
    return actions


def uniform(seed: int | None = None) -> Bot:
    """Make a bot that takes any legal action, each as often as another.

    Parameters
    ----------
    seed : int, optional
        Bots of one seed give the same answers to the same calls.

    Returns
    -------
    Bot

    Raises
    ------
    BadugiError
        If the seed is negative.

    Examples
    --------
    >>> from badugi import bots
    >>> from badugi.game import Tables
    >>> tables = Tables(1000)
    >>> set(bots.uniform(seed=1)(tables.observe(), tables.legal).tolist())
    {0, 1, 2}
    """
    return _Uniform(seed)


class _Uniform:
    def __init__(self, seed: int | None) -> None:
        self.__name__ = "uniform"
        self._random = generator_from(seed)

    def __call__(
        self, observations: NDArray[np.uint8], legal: NDArray[np.bool_]
    ) -> NDArray[np.intp]:
        _, legal = read_turns(observations, legal)
        choices = np.flatnonzero(legal)  # of all the turns, one after another
        counts = np.bincount(choices // ACTIONS, minlength=len(legal))
        if not counts.all():
            raise BadugiError(f"row {counts.argmin()}: no action is legal")
        firsts = counts.cumsum() - counts
        chosen: NDArray[np.intp] = choices[firsts + self._random.integers(counts)]
        return chosen % ACTIONS
