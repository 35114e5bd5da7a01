import random
from dataclasses import replace

import numpy as np
import pytest

from badugi import BadugiError, bots, parse
from badugi.bots.features import parts_of, position_in_words
from badugi.bots.seating import NoMove, Opponent, make_move, passive_move
from badugi.game import Game, Tables
from support.games import deck_with, new_game, play, random_moves
from support.slow_tables import SlowTable, random_actions


def observed(game):
    return bots.observe(game.view(game.actor))


def line_of(game):
    observation, legal = observed(game)
    return position_in_words(observation).partition("after: ")[2], legal[:3].tolist()


@pytest.mark.parametrize("cap", [1, 2, 4, 7])
@pytest.mark.parametrize("players", range(2, 9))
def test_observe_equals_tables_on_the_same_cards_and_moves(players, cap):
    rng = np.random.default_rng(players)
    tables = Tables(3, players=players, cap=cap, seed=cap)
    twins = [SlowTable(hands, cap) for hands in tables.cards]
    showdowns = 0
    for _ in range(35 * players):
        observations, legal = zip(*[observed(twin.game) for twin in twins], strict=True)
        np.testing.assert_array_equal(observations, tables.observe(), strict=True)
        np.testing.assert_array_equal(legal, tables.legal, strict=True)
        actions = random_actions(tables.legal, rng, draws_four=15)
        _, done = tables.step(actions)
        for row, hands in enumerate(tables.cards):
            twins[row].step(int(actions[row]), hands)
            if done[row]:
                showdowns += bool(twins[row].game.showdown)
                twins[row] = SlowTable(hands, cap)
    assert showdowns


def test_an_observation_is_the_same_whatever_the_hidden_cards():
    game = new_game(*[500] * 4, seed=3)
    for seat, _ in random_moves(game, random.Random(5)):
        assert np.array_equal(observed(game)[0], observed(game.redeal(seat, seed=1))[0])


def test_a_player_who_is_all_in_is_shown_to_check_and_call():
    game = play(new_game(10, 99, 99), "call call check pat pat pat bet raise")
    assert line_of(game) == (
        "call, call, check, draw 0, draw 0, draw 0, check, bet, raise, call",
        [True, True, True],
    )


def test_a_short_raise_is_shown_in_full_and_only_what_the_stacks_allow_is_legal():
    game = play(new_game(11, 99, 99), "call raise call")
    assert line_of(game) == ("call, raise, call", [True, True, False])


def test_a_short_raise_uses_up_the_cap_of_the_observation():
    game = play(new_game(99, 99, 11, cap=2), "raise")
    assert "raise" in game.legal_actions()
    assert line_of(game) == ("raise", [True, True, False])
    assert line_of(play(game, "raise")) == ("raise, call", [True, True, False])


@pytest.mark.parametrize("seed", range(12))
def test_with_short_stacks_a_bot_sees_a_turn_that_endless_stacks_could_reach(seed):
    """The line that is shown is played again, at a table where nobody runs out."""
    rng = random.Random(seed)
    for _ in range(5):
        stacks = [rng.choice([rng.randint(1, 60), 500]) for _ in range(rng.randint(2, 5))]
        game = new_game(*stacks, seed=seed)
        bot = bots.uniform(seed)
        while game.actor is not None:
            observation, legal = observed(game)
            deep = new_game(*[999] * len(stacks), seed=0)
            for move in filter(None, line_of(game)[0].split(", ")):
                is_draw = move.startswith("draw")
                make_move(deep, deep.cards(deep.actor)[: int(move[-1])] if is_draw else move)
            deep_observation, deep_legal = observed(deep)
            public = slice(7 * 52, None)
            assert np.array_equal(observation[public], deep_observation[public])
            assert np.array_equal(legal, deep_legal & (legal | (np.arange(19) != 2)))
            bots.play(bot, game)


@pytest.mark.parametrize("seed", range(8))
def test_whatever_people_do_with_short_stacks_every_legal_action_can_be_played(seed):
    rng = random.Random(seed)
    game = new_game(*[rng.randint(1, 45) for _ in range(8)], cap=rng.randint(1, 3), seed=seed)
    for _ in random_moves(game, rng):
        observation, legal = observed(game)
        folded = game.view(0).folded
        assert parts_of(observation[None]).still_in[0].tolist() == [not out for out in folded]
        for action in np.flatnonzero(legal)[:3]:
            bots.play(lambda *_, action=action: [action], game.copy())


def test_play_throws_the_places_of_the_cards_in_rising_order():
    game = play(new_game(99, 99, deck=deck_with("Kd 2h As 3d")), "call check")
    bots.play(lambda observations, legal: [3 + 0b1001], game)
    assert game.view(0).discards == parse("2h As")


@pytest.mark.parametrize(
    ("stakes", "cause"),
    [
        ({"ante": 1}, "an ante of 1"),
        ({"blinds": (10, 10)}, "the small blind, 10, is not half"),
        ({"blinds": (2, 5), "small_bet": 5}, "the small blind, 2, is not half"),
        ({"small_bet": 20}, "the small bet, 20, is not the big blind"),
        ({"big_bet": 30}, "the big bet, 30, is not twice"),
        ({"cap": 101}, "the cap, 101, is above 100"),
    ],
)
def test_stakes_that_a_bot_cannot_see_are_refused(stakes, cause):
    game = new_game(99, 99, **stakes)
    with pytest.raises(BadugiError, match=cause):
        observed(game)
    with pytest.raises(BadugiError, match=cause):
        bots.play(bots.caller, game)


def test_only_a_turn_can_be_observed():
    game = new_game(99, 99)
    with pytest.raises(BadugiError, match="view of seat 0, and seat 1 is to act"):
        bots.observe(game.view(0))
    with pytest.raises(BadugiError, match="no stakes"):
        bots.observe(replace(game.view(1), stakes=None))
    with pytest.raises(TypeError, match="must be a View"):
        bots.observe(game)
    with pytest.raises(TypeError, match="must be a function"):
        bots.play(game, bots.caller)
    with pytest.raises(TypeError, match="must be a Game"):
        bots.play(bots.caller, Tables(1))
    game.act("fold")
    with pytest.raises(BadugiError, match="the hand is over"):
        bots.observe(game.view(0))
    with pytest.raises(BadugiError, match="the hand is over"):
        bots.play(bots.caller, game)


def tells_its_cards(observations, legal):
    raise KeyError(position_in_words(observations[0]))


@pytest.mark.parametrize(
    ("bot", "fault", "kind"),
    [
        (tells_its_cards, "raised KeyError", "KeyError"),
        (lambda observations, legal: [3], "chose an illegal action", "BotError"),
        (lambda observations, legal: 1, "returned a wrong shape", "BotError"),
        (lambda observations, legal: None, "did not return integers", "BotError"),
    ],
)
def test_a_fault_changes_nothing_and_a_table_is_told_no_cards(bot, fault, kind):
    game = Game([99, 99], blinds=(5, 10), small_bet=10)
    view = game.view(1)
    with pytest.raises(BadugiError, match=rf"(?s){fault}.*holding"):
        bots.play(bot, game)
    assert game.view(1) == view
    with pytest.raises(NoMove) as told:
        Opponent.of_bot("mine (bot)", bot).choose(view)
    assert (str(told.value), told.value.kind) == (f"mine (bot) {fault}", kind)
    assert told.value.__context__ is None


@pytest.mark.parametrize(("moves", "move"), [("", "fold"), ("call", "check"), ("call check", ())])
def test_the_passive_move_costs_nothing(moves, move):
    game = play(new_game(99, 99), moves)
    assert passive_move(game.view(game.actor)) == move


def test_a_bot_is_never_asked_at_a_table_that_it_says_it_is_not_for():
    def mine(observations, legal):
        return [1]

    mine.players = 3
    game = new_game(99, 99)
    with pytest.raises(BadugiError, match="the bot mine is for 3 players, not 2"):
        bots.play(mine, game)
    with pytest.raises(NoMove, match=r"mine \(bot\) is for 3 players, not 2"):
        Opponent.of_bot("mine (bot)", mine).choose(game.view(1))
