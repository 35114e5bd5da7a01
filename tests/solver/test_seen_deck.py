"""Draws with some cards seen, against counting every way and against the model."""

from itertools import combinations

import numpy as np
import pytest

import badugi
from badugi.cards import mask_of
from badugi.solver._removal import share_of_ranks_left
from badugi.solver._seen_deck import Deck, SeenDeck, after
from badugi.solver.deck import after_draw, dealt

SEEN = badugi.parse("As 2h 6d 6c 3c 4c Kh")
HAND = badugi.evaluate(SEEN[:4])


@pytest.mark.parametrize("cards", [1, 2, 3, 4])
def test_a_players_next_draw_is_every_way_to_deal_the_cards_unseen(cards):
    kept = [card for card in HAND.cards if card in HAND.playing][: 4 - cards]
    unseen = [card for card in range(52) if card not in SEEN]
    ranks = badugi.rank_many(np.array([[*kept, *new] for new in combinations(unseen, cards)]))
    draw = SeenDeck(mask_of(SEEN), HAND.playing).own_draw(earlier=1, since=0)
    [found] = after(draw, [np.arange(1, 1093) == HAND.rank], cards)
    assert found == pytest.approx(np.bincount(ranks, minlength=1093)[1:] / len(ranks), abs=1e-6)


@pytest.mark.parametrize("cards", range(5))
@pytest.mark.parametrize("deck", [Deck, lambda: SeenDeck(0, ())])
def test_with_no_card_seen_a_draw_is_the_models(cards, deck):
    [found] = after(deck().opponents_draw(1), [dealt()], cards)
    assert found == pytest.approx(after_draw(dealt(), cards, 1), abs=1e-6)


def test_the_ranks_left_are_those_of_every_holding():
    found = SeenDeck(mask_of(SEEN), HAND.playing).ranks_left()
    assert found == pytest.approx(share_of_ranks_left(mask_of(SEEN), None), abs=1e-6)
