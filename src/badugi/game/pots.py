"""The main pot and the side pots, and how a pot is shared."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .betting import SEATS_IN, Betting


class Pot(NamedTuple):
    amount: int
    seats: tuple[int, ...]  # those who can win it


def pots_of(betting: Betting, also_cut_at: Iterable[int] = ()) -> list[Pot]:
    """The pots of a hand that is over, the main pot first."""
    paid = betting.paid
    live = SEATS_IN[betting.live]
    levels = {paid[seat] for seat in live}
    top = max(levels)
    pots = []
    taken = 0
    for level in sorted(cut for cut in levels.union(also_cut_at) if cut < top):
        below = betting.dead_money + sum([min(chips, level) for chips in paid])
        pots.append(Pot(below - taken, tuple([seat for seat in live if paid[seat] >= level])))
        taken = below
    # The last pot takes all that is left, even from a folded seat that paid more than any live one.
    pots.append(Pot(betting.pot - taken, tuple([seat for seat in live if paid[seat] == top])))
    return pots


def best_seats(seats: Sequence[int], ranks: Mapping[int, int]) -> list[int]:
    """Those of the seats that have the best rank."""
    best = min([ranks[seat] for seat in seats])
    return [seat for seat in seats if ranks[seat] == best]


def share(amount: int, winners: Sequence[int]) -> dict[int, int]:
    """Each winner's chips. Odd chips go one each, from the first winner on.

    >>> share(50, [0, 2, 3])
    {0: 17, 2: 17, 3: 16}
    """
    each, odd = divmod(amount, len(winners))
    return {seat: each + (place < odd) for place, seat in enumerate(winners)}


def pot_name(place: int, pots: int) -> str:
    """Such as `the main pot`."""
    if place == 0:
        return "the pot" if pots == 1 else "the main pot"
    return "the side pot" if pots == 2 else f"side pot {place}"
