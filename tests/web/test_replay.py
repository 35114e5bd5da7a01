"""A replay's frames agree with the game, and hold no card that the viewer did not see."""

import json
import random
import re

import pytest

from badugi._web import replay
from badugi.game import Game
from badugi.game.record import hand_record
from support.games import random_moves, random_table


def played(seed):
    """A random hand, short stacks and antes too, and the view before each turn."""
    rng = random.Random(seed)
    game = Game(**random_table(rng))
    return game, [game.view(seat) for seat, _ in random_moves(game, rng)]


def text_of(amounts):
    return [f"{amount:,}" for amount in amounts]


@pytest.mark.parametrize("seed", range(100))
def test_the_chips_and_cards_before_each_move_are_those_of_the_game(seed):
    game, turns = played(seed)
    shown = replay.of_game(hand_record(game), 1, 0)
    stacks, pot, holding = list(shown["stacks"]), None, shown["dealt"][0]
    for _, seat, kind, _, stack, _, pot_after, *drawn in shown["frames"]:
        if kind not in ("ante", "blind", "returned"):
            view = turns.pop(0)
            assert [seat, pot, *stacks] == [view.seat, *text_of([view.pot, *view.stacks])]
            if seat == 0:
                assert set(re.findall("..", holding[0])) == set(map(str, view.cards))
        stacks[seat], pot = stack or "0", pot_after
        holding = drawn[1] if drawn and seat == 0 else holding
    assert not turns
    assert sum(int(won.replace(",", "")) for _, won in shown["result"]["won"]) == int(
        pot.replace(",", "")
    )
    assert shown["result"]["stacks"] == text_of(game.stacks)


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_viewer_gets_their_own_cards_and_the_showdown_and_no_others(viewer):
    for seed in range(40):
        game, turns = played(seed)
        record = hand_record(game)
        seen = [card for hand in record.showdown.values() for card in hand.cards]
        if viewer is not None:
            views = [game.view(viewer), *(view for view in turns if view.seat == viewer)]
            seen += [card for view in views for card in view.cards]
        text = json.dumps(replay.of_game(record, 1, viewer))
        sent = "".join(re.findall(r'"((?:[2-9TJQKA][cdhs])+)"', text))
        assert set(re.findall("..", sent)) == set(map(str, seen))
