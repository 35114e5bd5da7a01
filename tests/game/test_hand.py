import copy
import itertools
import pickle
import random

import numpy as np
import pytest

from badugi import BadugiError, Card, parse
from badugi.game import Game, IllegalAction
from support.games import check_down, deck_with, new_game, play, random_moves, random_table


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"stacks": [100]}, "2 to 8 seats"),
        ({"stacks": itertools.repeat(100)}, "2 to 8 seats"),
        ({"stacks": [100, 0]}, "the stack of seat 1 must be 1 or more"),
        ({"stacks": [100, 10**5000]}, "the stack of seat 1"),
        ({"blinds": (10, 5)}, "more than the big blind"),
        ({"blinds": (0, 0)}, "the big blind"),
        ({"blinds": (-1, 2)}, "the small blind"),
        ({"blinds": (1, 2, 4)}, "two amounts"),
        ({"small_bet": 0}, "small_bet"),
        ({"big_bet": 9}, "less than small_bet"),
        ({"ante": -1}, "ante"),
        ({"cap": 0}, "cap"),
        ({"names": ["one"]}, "2 seats but 1 name"),
        ({"names": ["a", "\ud800"]}, "not valid Unicode"),
        ({"names": ["a", "b" * 1001]}, "1,001 characters"),
        ({"deck": range(51)}, "52 cards, not 51"),
        ({"deck": [0, *range(51)]}, "2c is there twice"),
    ],
)
def test_bad_values_are_refused(arguments, message):
    with pytest.raises(BadugiError, match=message):
        Game(**{"stacks": [100, 100], "blinds": (5, 10), "small_bet": 10} | arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        *({"stacks": bad} for bad in (None, 100, "12", b"ab", [1.0, 2], [True, 2], {1: 1, 2: 2})),
        *({"blinds": bad} for bad in (None, 10, (0.5, 1))),
        *({key: 2.0} for key in ("small_bet", "big_bet", "ante", "cap", "deck")),
        *({"names": bad} for bad in ("ab", ["a", None], ["a", b"b"], {"a", "b"})),
    ],
)
def test_wrong_types_are_refused(arguments):
    with pytest.raises(TypeError):
        Game(**{"stacks": [100, 100], "blinds": (5, 10), "small_bet": 10} | arguments)


def test_numpy_integers_become_plain_ones_that_cannot_overflow():
    game = check_down(Game(np.uint8([250, 250]), blinds=np.uint8([5, 10]), small_bet=np.int8(100)))
    assert {type(chips) for chips in game.stacks + game.payoffs} == {int}
    assert sum(game.stacks) == 500


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_there_is_refused(seat):
    game = new_game(100, 100)
    for look in game.cards, game.view:
        with pytest.raises(BadugiError, match="from 0 to 1"):
            look(seat)
        with pytest.raises(TypeError):
            look(True)


@pytest.mark.parametrize(
    ("script", "method", "argument", "message"),
    [
        ("", "act", "check", "seat 1 may fold, call or raise"),
        ("", "act", "bet", "seat 1 may fold, call or raise"),
        ("", "act", "\x1b[2J", r'"\\x1b\[2J" is not legal'),
        ("", "draw", (), "seat 1 may fold, call or raise"),
        ("call", "act", "call", "seat 0 may fold, check or raise"),
        ("call check", "act", "fold", "seat 0 must draw"),
        ("call check", "act", "draw", r"call draw\(discards\)"),
        ("call check", "draw", "As Kd", "Kd is not in the hand: .* any of As 2h 3d Kc"),
        ("call check", "draw", "As As", "As is there twice"),
        ("call check", "draw", [52], "no card id"),
        ("fold", "act", "fold", "the hand is over"),
        ("fold", "draw", (), "the hand is over"),
    ],
)
def test_an_illegal_action_says_what_is_legal_and_changes_nothing(
    script, method, argument, message
):
    game = play(new_game(100, 100, deck=deck_with("As 2h 3d Kc")), script)
    before = pickle.dumps(game)
    with pytest.raises(IllegalAction, match=message):
        getattr(game, method)(argument)
    assert pickle.dumps(game) == before


@pytest.mark.parametrize("discards", ["K♣", ["Kc"], [Card("Kc")], Card("Kc"), np.uint8([44])])
def test_discards_are_cards_in_any_form(discards):
    game = play(new_game(100, 100, deck=deck_with("As Kc 2h 3d 5c 6c 7c 8c 4c")), "call check")
    game.draw(discards)
    assert game.cards(0) == parse("As 2h 3d 4c")


def test_a_copy_plays_on_by_itself():
    game = play(new_game(100, 100), "call")
    for twin in copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert check_down(twin).showdown[0].cards == game.cards(0)
        assert game.phase == "betting"


def test_a_view_has_the_public_actions_and_the_seats_own_cards():
    game = new_game(100, 100, 100, names=["a", "b", "c"], deck=deck_with("As 2h 3d Kc"))
    play(game, "fold raise call").draw("Kc")
    view = game.view(0)
    assert (view.cards[:3], view.discards) == (parse("As 2h 3d"), parse("Kc"))
    assert (view.round, view.actor, view.legal_actions) == (1, 1, ())
    assert (view.pot, view.stacks, view.folded) == (40, (80, 80, 100), (False, False, True))
    assert [(a.round, a.seat, a.kind, a.amount) for a in view.actions] == [
        (0, 0, "blind", 5),
        (0, 1, "blind", 10),
        (0, 2, "fold", 0),
        (0, 0, "raise", 20),
        (0, 1, "call", 10),
        (1, 0, "draw", 1),
    ]


def test_a_view_is_the_same_whatever_the_hidden_cards_are():
    rng = random.Random(2)
    for _ in range(150):
        table = random_table(rng)
        seats = len(table["stacks"])
        me = rng.randrange(seats)
        deck = rng.sample(range(52), 52)
        # The others' hands and the bottom card change places. Nobody draws that deep.
        hidden = [place for place in [*range(4 * seats), 51] if place // 4 != me]
        other_deck = deck[:]
        for place, source in zip(hidden, hidden[1:] + hidden[:1], strict=True):
            other_deck[place] = deck[source]
        games = [Game(**table | {"deck": order}) for order in (deck, other_deck)]
        drawn = 0
        while games[0].phase != "over":
            assert pickle.dumps(games[0].view(me)) == pickle.dumps(games[1].view(me))
            action = rng.choice(games[0].legal_actions())
            count = min(rng.randint(0, 4), 19 - drawn) if action == "draw" else 0
            drawn += count
            for game in games:
                game.draw(game.cards(game.actor)[:count]) if action == "draw" else game.act(action)


def test_a_finished_hands_view_shows_no_folded_cards():
    rng = random.Random(3)
    for _ in range(100):
        game = Game(**random_table(rng))
        folded = {seat for seat, move in random_moves(game, rng) if move == "fold"}
        live = set(range(len(game.stacks))) - folded
        assert set(game.view(0).showdown) == (live if len(live) > 1 else set())


def test_only_the_actors_view_offers_a_move():
    game = new_game(100, 100, 100)
    offers = [(v.legal_actions, v.to_call, v.raise_to) for v in map(game.view, range(3))]
    assert offers == [((), 0, None), ((), 0, None), (("fold", "call", "raise"), 10, 20)]
