"""A shuffle in which each player keeps a seed of their own: first commitments, then seeds."""

from ..game.fairness import FairDeck, commit
from .message import Refusal
from .sitting import Deal


class Shuffle:
    """`names` are the players by seat. A refused step changes nothing."""

    def __init__(self, deal: Deal, names: list[str]) -> None:
        self.context = deal.context
        self.names = names
        self._deal = deal
        self._commitments: dict[str, bytes] = {}
        self._seeds: dict[str, bytes] = {}

    @property
    def wants_seeds(self) -> bool:
        return len(self._commitments) == len(self.names)

    @property
    def commitments(self) -> list[bytes | None]:
        """The dealer's, then each seat's as far as they are in."""
        return [self._deal.commitment, *map(self._commitments.get, self.names)]

    @property
    def awaited(self) -> list[str]:
        """Who still owes what is wanted now. Nobody, once the deck is ready."""
        given = self._seeds if self.wants_seeds else self._commitments
        return [name for name in self.names if name not in given]

    def take_commitment(self, name: str, commitment: bytes) -> None:
        if self.wants_seeds or name not in self.awaited:
            raise Refusal("refused.no_commitment_wanted")
        self._commitments[name] = commitment

    def take_seed(self, name: str, seed: bytes) -> None:
        if not self.wants_seeds or name not in self.awaited:
            raise Refusal("refused.no_seed_wanted")
        if commit(self.context, self.names.index(name) + 1, seed) != self._commitments[name]:
            raise Refusal("refused.wrong_seed")
        self._seeds[name] = seed

    def deck(self) -> FairDeck:
        return self._deal.deck([self._seeds[name] for name in self.names])
