"""Where each card is: in the stub, in a hand or in the muck."""

from __future__ import annotations

from collections.abc import Sequence

from .fairness import shuffled

HAND_SIZE = 4


class Dealer:
    """Deals one hand. `key` decides every shuffle; `order` takes the place of the first."""

    __slots__ = ("discards", "hands", "key", "muck", "shuffles", "stub")

    def __init__(self, seats: int, key: bytes, order: Sequence[int] | None = None) -> None:
        deck = shuffled(key, 0, range(52)) if order is None else list(order)
        dealt = HAND_SIZE * seats
        self.key = key
        self.shuffles = 1
        self.hands = [deck[top : top + HAND_SIZE] for top in range(0, dealt, HAND_SIZE)]
        self.stub = deck[dealt:]
        self.muck: list[int] = []
        self.discards: list[tuple[int, ...]] = [()] * seats

    def fold(self, seat: int) -> None:
        self.muck += self.hands[seat]
        self.hands[seat] = []

    def draw(self, seat: int, discards: Sequence[int]) -> list[int]:
        """Replace cards that the seat holds, and return the new ones."""
        count = len(discards)
        self.muck += discards
        self.discards[seat] += tuple(discards)
        # Before a reshuffle the stub holds nobody's discards.
        drawn = self.stub[:count] if self.shuffles == 1 else self._top_cards(seat, count)
        if len(drawn) < count:
            # One reshuffle is enough: 20 cards or more are in no hand, and 8 at most of those
            # are this seat's earlier discards.
            self.stub = shuffled(self.key, self.shuffles, self.stub + self.muck)
            self.muck = []
            self.shuffles += 1
            drawn = self._top_cards(seat, count)
        for old, new in zip(discards, drawn, strict=True):
            self.stub.remove(new)
            self.hands[seat].remove(old)
        self.hands[seat] += drawn
        return drawn

    def _top_cards(self, seat: int, count: int) -> list[int]:
        """The top of the stub, passing over what the seat has discarded."""
        return [card for card in self.stub if card not in self.discards[seat]][:count]
