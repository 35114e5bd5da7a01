import copy
import pickle
from dataclasses import fields

import pytest

from badugi import parse
from badugi.game import Game, Stakes, View
from release.probes import STORED, unpickled
from support.games import deck_with, new_game, play


def after_two_draws():
    game = new_game(99, 99, deck=deck_with("As 2h Qd Kc 5c 6c 7d 8h 4c 3d 9s"))
    play(game, "call check").draw("Kc Qd")
    game.draw("6c")
    play(game, "check check").draw()
    return game


def test_a_view_has_the_stakes_in_full_even_where_a_blind_is_short():
    game = Game([3, 99], blinds=(2, 6), small_bet=8, big_bet=9, ante=1, cap=3)
    assert game.view(0).stakes == Stakes(2, 6, 8, 9, 1, 3)


def test_a_view_has_its_own_draws_and_nobody_elses():
    game = after_two_draws()
    assert game.view(0).draws == ((parse("Kc Qd"), parse("4c 3d")), ((), ()))
    assert game.view(1).draws == ((parse("6c"), parse("9s")),)


def test_stakes_and_draws_as_plain_data():
    plain = after_two_draws().view(0).to_dict()
    assert plain["draws"] == [[["Kc", "Qd"], ["4c", "3d"]], [[], []]]
    assert plain["stakes"] == dict(zip(Stakes._fields, (5, 10, 10, 20, 0, 4), strict=True))


def test_a_copy_or_a_pickle_keeps_them():
    view = after_two_draws().view(0)
    assert pickle.loads(pickle.dumps(view)).to_dict() == copy.copy(view).to_dict() == view.to_dict()


def test_a_view_can_be_built_without_them():
    view = after_two_draws().view(0)
    built = View(*[getattr(view, field.name) for field in fields(View)[:-2]])
    assert (built.stakes, built.draws) == (None, ())
    assert (built, hash(built)) == (view, hash(view))


@pytest.mark.parametrize("path", sorted(STORED.glob("*/pickles/view*")), ids=lambda path: path.stem)
def test_a_released_pickle_has_neither(path):
    plain = unpickled(path).to_dict()
    assert (plain["stakes"], plain["draws"]) == (None, [])
