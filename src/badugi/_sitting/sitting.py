"""Hand after hand at one table: the big blind moves on, and stacks carry over."""

import secrets
from collections.abc import Collection, Sequence

from ..errors import BadugiError, quote
from ..game.arguments import Stakes, plain_text
from ..game.betting import blind_seats
from ..game.fairness import SEED_BYTES, FairDeck, commit, seed_from_words
from ..game.hand import Game

COMPUTER = "Computer (bot)"


class Deal:
    """The dealer's part in one shuffle. It is bound to its seed before it sees any other."""

    def __init__(self, context: str) -> None:
        self.context = context
        self._seed = secrets.token_bytes(SEED_BYTES)
        self.commitment = commit(context, 0, self._seed)

    def deck(self, seeds: Sequence[bytes]) -> FairDeck:
        """The deck that follows from each seat's seed."""
        commitments = [commit(self.context, s + 1, seed) for s, seed in enumerate(seeds)]
        return FairDeck(self.context, [self.commitment, *commitments], [self._seed, *seeds])

    def deck_from_words(self, words: Sequence[str]) -> FairDeck:
        return self.deck([seed_from_words(self.context, s + 1, w) for s, w in enumerate(words)])


class Sitting:
    """The big blind moves forward one player each hand, and the other seats follow from it.

    `stacks` holds everyone's chips, clockwise from where the last big blind sat, so it is also the
    queue to pay the next. A newcomer joins the end of it.
    """

    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        self.stacks: dict[str, int] = {}
        self.hands_played = 0
        self.table_name = secrets.token_hex(6)
        self._tries = 0
        self._last_big_blind: str | None = None
        self._in_last_hand: set[str] = set()  # and seated ever since

    def sit(self, name: str, chips: int) -> None:
        if not plain_text(name, "a player's name").strip():
            raise BadugiError("a player's name is empty")
        if name in self.stacks:
            raise BadugiError(f"two players are named {quote(name)}")
        self.stacks[name] = chips

    def leave(self, name: str) -> None:
        del self.stacks[name]
        self._in_last_hand.discard(name)

    def line_up(self, absent: Collection[str] = ()) -> list[str]:
        """Who is dealt into the next hand, by seat.

        Whoever was not in the last hand waits for the big blind, unless the game needs them.
        """
        ready = [name for name, chips in self.stacks.items() if chips and name not in absent]
        if len(ready) < 2 or not self.hands_played:
            return ready
        if ready[0] == self._last_big_blind:  # to the back of the queue
            ready = ready[1:] + ready[:1]
        big_blind, *after = ready
        playing_on = [name for name in after if name in self._in_last_hand]
        others = playing_on or after[:1]  # the big blind needs an opponent
        if len(others) == 1:  # heads-up, the small blind has the button
            return [big_blind, *others]
        *middle, small_blind = others
        return [small_blind, big_blind, *middle]

    def next_deal(self) -> Deal:
        """Each try at one hand has a context of its own."""
        self._tries += 1
        again = f", try {self._tries}" if self._tries > 1 else ""
        return Deal(f"table {self.table_name}, hand {self.hands_played + 1}{again}")

    def start(self, names: Sequence[str], deck: FairDeck) -> Game:
        terms = self.stakes._asdict()
        blinds = terms.pop("small_blind"), terms.pop("big_blind")
        stacks = [self.stacks[name] for name in names]
        return Game(stacks, blinds=blinds, names=names, deck=deck, **terms)

    def finish(self, names: Sequence[str], game: Game) -> None:
        """Take the stacks from a finished hand, and note who paid the big blind."""
        self.stacks.update(zip(names, game.stacks, strict=True))
        self._last_big_blind = names[blind_seats(len(names))[1]]
        self._in_last_hand = set(names)
        ring = list(self.stacks.items())
        first = list(self.stacks).index(self._last_big_blind)
        self.stacks = dict(ring[first:] + ring[:first])
        self.hands_played += 1
        self._tries = 0
