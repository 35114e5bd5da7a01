import random
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from badugi import BadugiError, bots, parse
from badugi.bots import practice
from badugi.bots.seating import make_move
from badugi.solver import opening_book
from support import games
from support.games import deck_with, play
from support.scripts import bluffer, losses_to_practice

new_game = partial(games.new_game, ante=1)  # which the book was not solved for


def test_the_computer_throws_the_card_that_spoils_a_fine_draw():
    game = play(new_game(100, 100, deck=deck_with("As 2h 3d Kd")), "call check")
    assert practice.choose_discards(game.view(0)) == parse("Kd")


def test_the_computer_raises_and_stands_with_the_best_hand():
    game = play(new_game(100, 100, deck=deck_with("As 2h 3d 4c")), "raise")
    assert practice.choose_action(game.view(0)) == "raise"
    assert practice.choose_discards(play(game, "call").view(0)) == ()


def test_the_computer_folds_the_worst_hand_to_a_bet_but_not_when_a_check_is_free():
    game = play(new_game(100, 100, deck=deck_with("Kc Kd Kh Ks")), "call check pat pat")
    assert practice.choose_action(play(game, "check check pat pat " * 2).view(0)) == "check"
    assert practice.choose_action(play(game, "check bet").view(0)) == "fold"


def test_the_computer_always_has_a_legal_move_at_a_full_table():
    rng = random.Random(7)
    for drawn in 0, 4:
        game = new_game(*[500] * 8, deck=rng.sample(range(52), 52))
        while game.phase != "over":
            view = game.view(game.actor)
            if view.phase == "drawing":
                game.draw(practice.choose_discards(view) if view.seat == 7 else view.cards[:drawn])
                continue
            assert view.seat != 7 or practice.choose_action(view) in view.legal_actions
            game.act(view.legal_actions[1])
        assert len(game.showdown) == 8


def test_the_computer_bets_a_fair_hand_but_only_calls_a_bet_with_it():
    for before, action in ("check", "bet"), ("bet", "call"):
        game = play(new_game(100, 100, deck=deck_with("Kc Kd Kh Ks", "Jc 8d 5h 3s")), "call check")
        play(game, "pat pat check check " * 2 + f"pat pat {before}")
        assert practice.choose_action(game.view(1)) == action


def test_the_computer_breaks_a_king_badugi_with_three_draws_to_come_but_not_with_one():
    game = play(new_game(100, 100, deck=deck_with("9c 8d 5h 4s", "As 2h 3d Kc")), "call check pat")
    assert practice.choose_discards(game.view(1)) == parse("Kc")
    play(game, "pat check check pat " * 2)
    assert practice.choose_discards(game.view(1)) == ()


def test_the_computer_does_not_take_every_pat_hand_for_a_badugi():
    for draws, action in ("pat", "call"), ("Jc", "fold"):
        game = play(new_game(200, 200, deck=deck_with("Jc 8d 5h 3s", "6s 4h 2d 2c")), "call check")
        game.draw(() if draws == "pat" else draws)
        play(game, "pat check check pat pat check check pat pat bet")
        assert practice.choose_action(game.view(1)) == action


def test_a_script_that_never_looks_at_its_cards_loses():
    assert losses_to_practice(bluffer, deals=5, seats=3).mean() > 0


def test_heads_up_it_mixes_its_moves_as_the_book_does(monkeypatch):
    book = opening_book().at("raise")
    hands = (random.Random(seed).sample(range(52), 4) for seed in range(1000))
    cards = next(hand for hand in hands if max(c.chance for c in book.advice(hand)) < 0.7)
    deck = cards + [card for card in range(52) if card not in cards]
    view = play(games.new_game(100, 100, deck=deck), "raise").view(0)
    seeded = bots.solved(seed=1)
    monkeypatch.setattr(practice, "_book_bot", lambda: seeded)
    moves = Counter(practice.choose_action(view) for _ in range(1000))
    for choice in book.advice(cards):
        assert moves[choice.action] / 1000 == pytest.approx(choice.chance, abs=0.05)


@pytest.mark.parametrize(
    ("stacks", "stakes", "moves", "solved"),
    [
        ((99, 99), {}, "raise call pat pat bet", True),
        ((99, 99), {"blinds": (2, 5), "small_bet": 5}, "", True),
        ((99, 99, 99), {}, "", False),
        ((99, 99), {"ante": 1}, "", False),
        ((99, 99), {"blinds": (10, 10)}, "", False),
        ((99, 99), {"small_bet": 20}, "", False),
        ((99, 99), {"big_bet": 10}, "call check pat pat check check pat pat", False),
        ((99, 99), {"cap": 2}, "raise", False),
        ((99, 99), {"cap": 6}, "raise raise raise raise", False),
        ((99, 20), {}, "raise call", False),
    ],
)
@pytest.mark.parametrize("lacking", [{}, {"stakes": None, "draws": ()}], ids=["new", "released"])
def test_the_book_is_used_only_where_it_applies(
    monkeypatch, stacks, stakes, moves, solved, lacking
):
    game = play(games.new_game(*stacks, seed=1, **stakes), moves)
    asked = []
    monkeypatch.setattr(practice, "_book_bot", lambda: asked.append(True) or bots.caller)
    make_move(game, practice.choose_move(replace(game.view(game.actor), **lacking)))
    assert bool(asked) == solved


def test_the_book_answers_a_view_that_lacks_its_draws():
    game = games.new_game(99, 99, deck=deck_with("As 2h Qd Kc 5c 6c 7d 8h 3d 4c"))
    play(game, "raise call").draw("Qd Kc")
    view = replace(play(game, "pat bet call").view(0), stakes=None, draws=())
    assert practice.choose_discards(view) == ()


def test_heads_up_nothing_is_thrown_in_a_betting_round():
    assert practice.choose_discards(games.new_game(99, 99).view(1)) == ()


@pytest.mark.parametrize("stakes", [{}, {"cap": 1}, {"big_bet": 10}, {"blinds": (0, 10)}])
@pytest.mark.parametrize("stack", [7, 35, 300])
def test_heads_up_it_has_a_legal_move_at_any_stakes_and_stacks(stakes, stack):
    game = games.new_game(stack, 300, seed=stack, **stakes)
    while game.actor is not None:
        view = game.view(game.actor)
        boldest = () if view.phase == "drawing" else view.legal_actions[-1]
        make_move(game, boldest if view.seat else practice.choose_move(view))
    assert sum(game.payoffs) == 0


def test_there_is_no_move_once_the_hand_is_over():
    view = play(new_game(100, 100), "fold").view(0)
    for choose in practice.choose_action, practice.choose_discards:
        with pytest.raises(BadugiError, match="the hand is over"):
            choose(view)
