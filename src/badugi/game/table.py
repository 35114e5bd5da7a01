"""Hand after hand among the same players: the button moves, and stacks carry over."""

from __future__ import annotations

import secrets
from collections.abc import Sequence

from ..errors import BadugiError, quote
from .arguments import Stakes, read_names, read_stacks
from .betting import blind_seats
from .fairness import SEED_BYTES, FairDeck, commit, seed_from_words
from .hand import Game


class DealFromWords:
    """The deal at one terminal. The dealer is bound to its seed before it sees any words."""

    def __init__(self, context: str) -> None:
        self.context = context
        self._seed = secrets.token_bytes(SEED_BYTES)
        self.commitment = commit(context, 0, self._seed)

    def deck(self, words: Sequence[str]) -> FairDeck:
        """The deck that follows from each seat's words, which may be empty."""
        seeds = [seed_from_words(self.context, s + 1, text) for s, text in enumerate(words)]
        commitments = [commit(self.context, s + 1, seed) for s, seed in enumerate(seeds)]
        return FairDeck(self.context, [self.commitment, *commitments], [self._seed, *seeds])


class Table:
    """`stacks` holds the players who have chips, in the order of their seats in the next hand."""

    def __init__(self, names: Sequence[str], stacks: Sequence[int], stakes: Stakes) -> None:
        chips = read_stacks(stacks)
        for name in read_names(names, len(chips)):
            if not name.strip():
                raise BadugiError("a player's name is empty")
            if names.count(name) > 1:
                raise BadugiError(f"two players are named {quote(name)}")
        self.stacks = dict(zip(names, chips, strict=True))
        self.hands_played = 0
        self._stakes = stakes
        self._name = secrets.token_hex(6)

    def next_deal(self) -> DealFromWords:
        return DealFromWords(f"table {self._name}, hand {self.hands_played + 1}")

    def start(self, deck: FairDeck) -> Game:
        stakes = self._stakes
        return Game(
            self.stacks.values(),
            blinds=(stakes.small_blind, stakes.big_blind),
            small_bet=stakes.small_bet,
            big_bet=stakes.big_bet,
            ante=stakes.ante,
            cap=stakes.cap,
            names=list(self.stacks),
            deck=deck,
        )

    def finish(self, game: Game) -> None:
        """Take the stacks from a finished hand, drop those with none, and move the button."""
        players = list(zip(self.stacks, game.stacks, strict=True))
        big_blind = players[blind_seats(len(players))[1]]
        staying = [player for player in players[1:] + players[:1] if player[1]]
        if len(staying) == 2 and staying[0] == big_blind:
            staying.reverse()  # going heads-up, nobody pays the big blind twice running
        self.stacks = dict(staying)
        self.hands_played += 1
