"""The quick values with seen cards, against `advice(dead=)` and against counting."""

import pytest

import badugi
from badugi.cards import mask_of
from badugi.solver import opening_book
from badugi.solver.book_values import BookTurn, subgame_of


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


def test_a_subgame_begins_after_the_second_draw_and_serves_the_draws_that_were_not_tried():
    def subgame(text):
        return subgame_of(opening_book()._spot.read_line([f"r c 2 1 x b c {text}"])[0])

    assert subgame("1") is None
    assert subgame("1 1") == subgame("1 1 x b c 1") != subgame("1 2") == subgame("1 4")
