"""Five simple bots, for the solved strategy and the practice opponent to beat."""

import numpy as np

from badugi import bots, playing_many, rank, rank_many
from badugi.bots.features import parts_of
from badugi.bots.practice import choose_move
from badugi.bots.seating import make_move
from badugi.game import Game
from badugi.game.tables import CALL, FOLD, RAISE, STAND_PAT

EIGHT_BADUGI, JACK_BADUGI, ANY_BADUGI = map(rank, ("8s7h6d5c", "JsTh9d8c", "KsQhJdTc"))
SEVEN_TRI, NINE_TRI, FIVE_TWO_CARD = map(rank, ("7s6h5d", "9s8h7d", "5s4h"))
TEN_TO_KING = range(8 * 4, 12 * 4)


class _Turns:
    """What the scripts look at, with an entry for each turn."""

    def __init__(self, observations, legal):
        self.parts, self.legal = parts_of(observations), legal
        self.cards = self.parts.hand.nonzero()[1].reshape(-1, 4)
        self.rank = rank_many(self.cards)
        self.round = self.parts.round.argmax(axis=1)
        self.faces_a_bet = legal[:, FOLD]

    def plain_draw(self):
        """Stand on any badugi. Else keep what plays, less a high card while there is time."""
        has_time = (self.rank > ANY_BADUGI) & (self.round < 3)
        thrown = ~playing_many(self.cards) | np.isin(self.cards, TEN_TO_KING) & has_time[:, None]
        return STAND_PAT + thrown @ [1, 2, 4, 8]

    def actions(self, bets, calls, draw=None):
        """A hand that would bet calls where it may not."""
        stays = bets | calls | ~self.faces_a_bet
        cases = self.legal[:, STAND_PAT], bets & self.legal[:, RAISE], stays
        return np.select(cases, [self.plain_draw() if draw is None else draw, RAISE, CALL], FOLD)


def bluffer(observations, legal):
    """Never looks at its cards: raises, stands pat, bets, and gives up if bet into."""
    turns = _Turns(observations, legal)
    bet_into = (turns.round > 0) & turns.faces_a_bet
    return turns.actions(bets=~bet_into, calls=False, draw=STAND_PAT)


def caller(observations, legal):
    """Checks and calls to the end."""
    return _Turns(observations, legal).actions(bets=False, calls=True)


def maniac(observations, legal):
    """Bets and raises at every turn."""
    return _Turns(observations, legal).actions(bets=True, calls=True)


def rock(observations, legal):
    """Bets only badugis, and calls only with a good three-card hand."""
    turns = _Turns(observations, legal)
    return turns.actions(bets=turns.rank <= JACK_BADUGI, calls=turns.rank <= SEVEN_TRI)


def regular(observations, legal):
    """Heads-up: opens good hands, bets when it is a card ahead or has made one, never bluffs."""
    turns = _Turns(observations, legal)
    rows, seat = np.arange(len(legal)), turns.parts.seat.argmax(axis=1)
    last_draw = turns.parts.draws[rows, turns.round - 1].argmax(axis=2)
    own, other = last_draw[rows, seat], last_draw[rows, 1 - seat]
    opening = ~turns.parts.bets[:, 0, :, :, RAISE].any(axis=(1, 2))

    first_round = turns.round == 0
    to_bet = np.select(
        [first_round & opening, first_round, turns.faces_a_bet, other > 0],
        [NINE_TRI, ANY_BADUGI, EIGHT_BADUGI, ANY_BADUGI],
        JACK_BADUGI,
    )
    to_call = np.choose(turns.round, [FIVE_TWO_CARD, FIVE_TWO_CARD, NINE_TRI, SEVEN_TRI])
    ahead = (own < other) & np.isin(turns.round, [1, 2]) & ~turns.faces_a_bet
    return turns.actions(bets=(turns.rank <= to_bet) | ahead, calls=turns.rank <= to_call)


def losses_to_practice(script, deals, seats):
    """The big blinds a hand that a script loses in each deal, played once from every seat.

    With three seats or more the practice opponent reads a `View`, so it cannot enter a match.
    """
    losses = np.zeros(deals)
    for deal, seat in np.ndindex(deals, seats):
        game = Game([1000] * seats, blinds=(5, 10), small_bet=10, seed=deal)
        while game.actor is not None:
            if game.actor == seat:
                bots.play(script, game)
            else:
                make_move(game, choose_move(game.view(game.actor)))
        losses[deal] -= game.payoffs[seat] / 10 / seats
    return losses
