"""Blinds are 5 and 10, and bets 10 and 20."""

import random

import pytest

from badugi.game import Game, IllegalAction
from support.games import check_down, new_game, play, random_moves, random_table
from support.referee import Referee


def after_the_first_draw(*stacks_left):
    game = new_game(*[10 + left for left in stacks_left])
    seats = len(stacks_left)
    return play(game, "call " * (seats - 1) + "check " + "pat " * seats)


def test_heads_up_the_button_has_the_small_blind_and_is_first_only_before_the_draw():
    game = new_game(100, 100)
    assert (game.stacks, game.actor, game.to_call, game.pot) == ((90, 95), 1, 5, 15)
    assert play(game, "call").legal_actions() == ("fold", "check", "raise")
    assert (play(game, "check").actor, game.legal_actions()) == (0, ("draw",))
    assert (play(game, "pat pat").actor, game.legal_actions()) == (0, ("fold", "check", "bet"))


@pytest.mark.parametrize(("big_bet", "paid"), [(None, 60), (35, 90)])
def test_the_last_two_rounds_use_the_big_bet(big_bet, paid):
    game = play(new_game(100, 100, big_bet=big_bet), "call check" + " pat pat bet call" * 3)
    assert sum(action.amount for action in game.view(0).actions if action.seat == 0) == paid


def test_the_big_blind_is_the_first_bet_of_the_cap():
    game = play(new_game(100, 100), "raise raise raise")
    assert game.view(0).bets == (30, 40)
    with pytest.raises(IllegalAction, match="capped: seat 0 may fold or call"):
        game.act("raise")
    assert play(game, "call pat pat bet raise raise raise").legal_actions() == ("fold", "call")


@pytest.mark.parametrize(("action", "left"), [("call", 90), ("raise", 80)])
def test_a_short_big_blind_is_called_in_full(action, left):
    assert play(new_game(100, 7, 100), action).stacks[2] == left


def test_an_all_in_of_half_a_bet_reopens_the_betting():
    game = play(after_the_first_draw(90, 15, 90), "bet raise call")
    assert (game.actor, game.to_call, game.view(0).raise_to) == (0, 5, 25)


def test_an_all_in_of_less_than_half_a_bet_does_not_reopen_the_betting():
    game = play(after_the_first_draw(90, 14, 90), "bet raise call")
    assert (game.actor, game.to_call, game.legal_actions()) == (0, 4, ("fold", "call"))
    with pytest.raises(IllegalAction, match="less than half a bet"):
        game.act("raise")


def test_completing_a_short_raise_reopens_the_betting():
    game = play(after_the_first_draw(90, 14, 90), "bet raise raise")
    assert (game.view(0).bets, game.view(0).raise_to) == ((10, 14, 20), 30)


def test_short_all_ins_add_up():
    game = play(after_the_first_draw(90, 13, 16, 90), "bet raise raise call")
    assert (game.actor, game.view(0).raise_to) == (0, 26)


def test_short_all_ins_reopen_only_to_those_who_face_half_a_bet():
    game = play(after_the_first_draw(90, 13, 90, 16, 90), "bet raise call raise call")
    assert (game.actor, game.to_call, game.legal_actions()[-1]) == (0, 6, "raise")
    assert (play(game, "call").to_call, game.legal_actions()) == (3, ("fold", "call"))


def test_completing_an_all_in_bet_is_the_first_bet_of_the_round():
    game = play(after_the_first_draw(1, 90, 90), "bet raise")
    assert game.view(0).bets == (1, 10, 0)
    assert play(game, "raise raise raise").view(0).bets == (1, 30, 40)
    assert game.legal_actions() == ("fold", "call")


def test_a_player_who_checked_may_not_raise_a_tiny_all_in():
    game = play(after_the_first_draw(90, 4, 90), "check bet call")
    assert game.legal_actions() == ("fold", "call")


def test_a_fold_is_legal_when_a_check_is_free():
    assert play(new_game(100, 100), "call fold").payoffs == (-10, 10)


def test_players_who_are_all_in_from_the_blinds_still_draw_three_times():
    game = new_game(3, 100)
    assert (game.phase, game.pot, game.stacks) == ("drawing", 6, (0, 97))
    assert play(game, "pat " * 5).phase == "drawing"
    assert sorted(play(game, "pat").showdown) == [0, 1]


def test_nobody_raises_when_no_opponent_could_call_more():
    assert play(new_game(100, 20), "raise").legal_actions() == ("fold", "call")
    game = new_game(10, 100, 100)
    assert play(game, "fold").legal_actions() == ("fold", "call")
    assert sum(check_down(game).stacks) == 210


def test_random_play_agrees_with_the_plain_referee_at_every_turn():
    rng = random.Random(1)
    for _ in range(1500):
        table = random_table(rng)
        if rng.random() < 0.2:
            table["blinds"] = rng.choice([(0, 3), (4, 4), (1, 25)])
        game, referee = Game(**table), Referee(**table)
        for seat, move in random_moves(game, rng):
            assert (game.phase, seat) == (referee.phase, referee.actor)
            assert (game.legal_actions(), game.to_call) == (referee.legal(), referee.to_call())
            assert game.stacks == tuple(map(referee.left, referee.seats))
            assert game.pot + sum(game.stacks) == sum(table["stacks"])
            referee.move(move)
        assert referee.phase == "over"
        assert game.payoffs == referee.payoffs([game.cards(seat) for seat in referee.seats])
        assert (game.pot, sum(game.stacks)) == (0, sum(table["stacks"]))
