"""Where each part of an observation lies, and a turn in words. The manual lists the parts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.game.tables import MOST_BETS
from .._core.ranking.table import DECK, MOST_DRAWS, MOST_SEATS
from ..cards import Card, names_of
from ..errors import BadugiError
from ..game.tables import ACTIONS, CALL, FOLD, RAISE

ROUNDS = MOST_DRAWS + 1


class Parts(NamedTuple):
    """Views of some observations, in the order of the features. Each has a first axis of turns."""

    hand: NDArray[np.uint8]  # by card
    thrown: NDArray[np.uint8]  # by draw and card
    received: NDArray[np.uint8]  # by draw and card
    seat: NDArray[np.uint8]  # by seat
    round: NDArray[np.uint8]  # by round
    drawing: NDArray[np.uint8]
    still_in: NDArray[np.uint8]  # by seat
    draws: NDArray[np.uint8]  # by draw, seat and the number of cards taken
    bets: NDArray[np.uint8]  # by round, the bets made before, seat and action


def _shapes(players: int, cap: int) -> list[tuple[int, ...]]:
    own_cards = [(DECK,), (MOST_DRAWS, DECK), (MOST_DRAWS, DECK)]
    turn = [(players,), (ROUNDS,), ()]
    line = [(players,), (MOST_DRAWS, players, 5), (ROUNDS, cap + 1, players, 3)]
    return [*own_cards, *turn, *line]


def feature_count(players: int, cap: int) -> int:
    return sum(map(prod, _shapes(players, cap)))


@cache
def table_of(features: int) -> tuple[int, int]:
    """The players and the cap whose observations have this length. No two tables share one."""
    for players in range(2, MOST_SEATS + 1):
        for cap in range(1, MOST_BETS + 1):
            if feature_count(players, cap) == features:
                return players, cap
    raise BadugiError(f"no table gives observations of {features:,} features")


def parts_of(observations: NDArray[np.uint8]) -> Parts:
    """The parts of (n, features). Writing to one writes to the observations."""
    parts, start = [], 0
    for shape in _shapes(*table_of(observations.shape[1])):
        end = start + prod(shape)
        parts.append(observations[:, start:end].reshape(len(observations), *shape))
        start = end
    return Parts(*parts)


def read_turns(observations: object, legal: object) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """A bot's two arguments, if they have the types and the shapes that `Tables` gives."""
    seen, allowed = np.asarray(observations), np.asarray(legal)
    if seen.dtype != np.uint8 or allowed.dtype != np.bool_:
        raise TypeError(
            f"a bot takes observations of uint8 and legal of bool, not {seen.dtype} and "
            f"{allowed.dtype}"
        )
    if seen.ndim != 2 or allowed.shape != (len(seen), ACTIONS):
        raise BadugiError(
            f"a bot takes a batch of turns, in the shapes (n, features) and (n, {ACTIONS}), not "
            f"{seen.shape} and {allowed.shape}. For one turn, give observation[None], legal[None]"
        )
    table_of(seen.shape[1])
    return seen, allowed


def position_in_words(observation: NDArray[np.uint8]) -> str:
    """Such as `seat 0 of 2, holding 2h 3d Kd As, to draw after: raise, call`."""
    turn = Parts(*(part[0] for part in parts_of(observation[None])))
    cards = names_of(map(Card, np.flatnonzero(turn.hand).tolist()))
    line = ", ".join(_moves(turn))
    return (
        f"seat {turn.seat.argmax()} of {len(turn.seat)}, holding {cards}, "
        f"to {'draw' if turn.drawing else 'act'} {f'after: {line}' if line else 'first'}"
    )


def _moves(turn: Parts) -> Iterator[str]:
    """One turn's line of play, in the order that it was played."""
    players = len(turn.seat)
    big_blind = 0 if players == 2 else 1
    for number, levels in enumerate(turn.bets):
        if number:
            yield from (f"draw {cards}" for cards in turn.draws[number - 1].nonzero()[1])
        first = 0 if number else big_blind + 1
        for bets, taken in enumerate(levels):
            for seat in np.roll(range(players), -first):
                if taken[seat, FOLD]:
                    yield "fold"
                elif taken[seat, CALL]:
                    has_option = (number, bets, seat) == (0, 1, big_blind)
                    yield "call" if bets and not has_option else "check"
                elif taken[seat, RAISE]:
                    yield "raise" if bets else "bet"
                    first = seat + 1
