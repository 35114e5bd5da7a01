"""The luck of the cards, as control variates whose mean is 0 however the bots play.

At the deal and at each draw, the rest of the deck is cut into packets of as many cards as the
player takes. Any packet was as likely to be on top as the one that is. So the player's equity with
the cards that came, less its mean over all the packets, has a mean of 0. This is AIVAT's term for
chance (Burch, Schmid, Moravčík, Morrill and Bowling, 2018), with packets in place of a sum over
every draw. For one card the two are the same.

The equity is a rough one, from `outlooks`. A poor guess takes out less of the luck, and adds no
bias.
"""

from __future__ import annotations

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from .._core.match.luck import BANDS, CERTAIN, STAGES, measure
from .._system.threads import share
from ..batch import deal_many, rank_many
from ..hands import WORST_RANK, plays

VARIATES = 3 * STAGES - 1
_HANDS_IN_A_PART = 512  # about a millisecond of work
_DRAWS_TRIED = 1024  # to each hand, for its outlook
_USUAL_POT = 4  # big blinds. It gives the variates like sizes.


def variates(
    decks: NDArray[np.uint8], discards: NDArray[np.int8], pots: NDArray[np.float32], threads: int
) -> NDArray[np.float32]:
    """By hand and seat, the `VARIATES`. The arguments are as in `_core.match.hands`.

    For the deal and each draw they are the luck in the seat's equity, and in its square, since a
    good bot wins more with the best hand than it loses with the worst. For each draw there is also
    the luck in its equity, multiplied by the pot.
    """
    hands, _, players = discards.shape
    luck = np.zeros((hands, STAGES, players, 2), np.float32)
    parts = [slice(at, at + _HANDS_IN_A_PART) for at in range(0, hands, _HANDS_IN_A_PART)]
    tasks = [partial(measure, outlooks(), decks[at], discards[at], luck[at]) for at in parts]
    share(tasks, min(threads, len(tasks)))
    plain, squared = luck.transpose(3, 0, 2, 1)
    times_the_pot = plain[:, :, 1:] * (pots[:, None, :] / _USUAL_POT)
    return np.concatenate([plain, squared, times_the_pot], axis=2)


@cache
def outlooks() -> NDArray[np.int16]:
    """By draws made and by rank, the chances to end in each band of final hands, and to lose to it.

    Each hand is taken to keep the cards that play. Rank 0 is a hand that is not yet dealt. The
    bands are about equally likely, and two hands in one band each lose half of the time.
    """
    drawing = _chances_after_a_draw()
    final = drawing[0]
    for _ in range(1, STAGES):
        final = final @ drawing
    better = final.cumsum() - final
    band = np.minimum(better * BANDS, BANDS - 1).astype(int)

    ends_in = np.empty((STAGES, WORST_RANK + 1, BANDS), np.float32)
    ends_in[-1] = np.eye(BANDS)[band]
    for stage in reversed(range(STAGES - 1)):
        ends_in[stage] = drawing @ ends_in[stage + 1]
    ends_in[0, 0] = drawing[0] @ ends_in[0]
    loses_to = 1 - ends_in.cumsum(axis=2) + ends_in / 2
    chances: NDArray[np.float32] = np.stack([ends_in, loses_to], axis=2)
    return (CERTAIN * chances).round().astype(np.int16)


def _chances_after_a_draw() -> NDArray[np.float32]:
    """By rank, the chance of each rank after a draw to the cards that play, from a fixed sample."""
    drawn = deal_many(_DRAWS_TRIED, seed=0, threads=1).reshape(-1, 4)
    chances = np.eye(WORST_RANK + 1, dtype=np.float32)
    for rank, heights in enumerate(plays()):
        if len(heights) < 4:
            hands = drawn.copy()
            # Heights count from the ace and ids from the deuce. Each card kept has its own suit.
            kept = [4 * ((height - 1) % 13) + suit for suit, height in enumerate(heights)]
            hands[:, : len(kept)] = kept
            counts = np.bincount(rank_many(hands, invalid=0), minlength=WORST_RANK + 1)
            counts[0] = 0  # a card that is held was drawn
            chances[rank] = counts / counts.sum()
    return chances
