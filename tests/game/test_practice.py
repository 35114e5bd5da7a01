import random

from badugi import parse
from badugi.game import practice
from support.games import deck_with, new_game, play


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
