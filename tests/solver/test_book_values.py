"""The quick values with seen cards, against `advice(dead=)` and against counting."""

from itertools import combinations

import numpy as np
import pytest

import badugi
from badugi.cards import mask_of
from badugi.solver import opening_book
from badugi.solver._removal import Deck, SeenDeck, keep_of_rank
from badugi.solver.book_values import BookTurn, subgame_of
from badugi.solver.deck import may_draw


def line_of(text):
    return opening_book().at(text).line


@pytest.mark.parametrize(
    ("line", "cards", "dead", "error"),
    [
        ("r c 2 1 x b c 1", "7s 4c 2h 2d", "4s 4h", 0.15),
        ("r c 2 1 x b c 1 1 x b c", "As 2h 3d 3c", "4s 4h 4d", 0.1),
        ("r c 2 1 x b c 1 1 x", "6s 5h 2d 5d", "2s 2h", 0.1),
        ("r c 2 1 x b c 1 1 x b c 1 1", "As 2h 4d 4s", "3s 3h 3c", 0.03),
    ],
)
def test_the_books_move_is_worth_about_what_the_slow_walk_says(line, cards, dead, error):
    node, hand = opening_book().at(line), badugi.evaluate(cards)
    slow = max(node.advice(cards, dead=dead), key=lambda choice: choice.chance)
    seen = mask_of(badugi.parse(f"{cards} {dead}"))
    quick = BookTurn().after(node.line).values(hand, seen)[slow.action]
    assert quick.seen == pytest.approx(slow.value, abs=error)
    assert abs(quick.seen - slow.value) < abs(quick.by_rank - slow.value) / 2


@pytest.mark.parametrize("cards", [1, 2, 3])
def test_a_players_next_draw_is_every_way_to_deal_the_cards_unseen(cards):
    hand, seen = badugi.evaluate("As 2h 6d 6c"), badugi.parse("As 2h 6d 6c 3c 4c Kh")
    kept = [card for card in hand.cards if card in hand.playing][: 4 - cards]
    unseen = [card for card in range(52) if card not in seen]
    ranks = badugi.rank_many(np.array([[*kept, *new] for new in combinations(unseen, cards)]))
    row = keep_of_rank(cards)[may_draw()[cards, : hand.rank - 1].sum()]
    found = SeenDeck(mask_of(seen), hand.playing).own_draw(cards, earlier=1, since=0)[row]
    assert found == pytest.approx(np.bincount(ranks, minlength=1093)[1:] / len(ranks))


@pytest.mark.parametrize("cards", [1, 2, 3, 4])
def test_with_no_card_seen_the_opponent_draws_as_in_the_model(cards):
    assert np.allclose(SeenDeck(0, ()).opponents_draw(cards, 1), Deck().opponents_draw(cards, 1))


def test_a_subgame_begins_after_the_second_draw():
    line = line_of("r c 2 1 x b c 1 1 x b c 1")
    assert (subgame_of(line[:8]), subgame_of(line[:9]), subgame_of(line)) == (None, *[line[:9]] * 2)
