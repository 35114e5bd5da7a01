"""A replay's frames agree with the game, and hold no card that the viewer did not see."""

import io
import json
import random
import re

import pytest

from badugi import histories
from badugi._files.text import TextFile
from badugi._web import replay
from badugi.game import Game
from badugi.game.record import hand_record
from badugi.review.reading import read_hands
from badugi.review.wording import amount
from support.games import deck_with, new_game, play, random_moves, random_table
from support.pokerstars import HAND, rewritten


def played(seed):
    """A random hand, short stacks and antes too, and the view before each turn."""
    rng = random.Random(seed)
    game = Game(**random_table(rng))
    return game, [game.view(seat) for seat, _ in random_moves(game, rng)]


def text_of(amounts):
    return [f"{chips:,}" for chips in amounts]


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
    won = [int(chips.replace(",", "")) for _, chips in shown["result"]["won"]]
    assert [pot] == text_of([sum(won)])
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


def replay_of(text, player):
    (hand,) = read_hands([TextFile(io.StringIO(text))], player).hands
    return replay.of_history(hand.record, hand.seat, amount, hand.dead_posts, {})


@pytest.mark.parametrize("seed", range(30))
def test_a_hand_read_from_its_history_is_replayed_as_at_the_table(seed):
    game, _ = played(seed)
    at_the_table = replay.of_game(hand_record(game), 1, 0)
    from_history = replay_of(histories.dumps(game), "p1")
    assert from_history["result"] == at_the_table["result"]
    for ours, theirs in zip(from_history["frames"], at_the_table["frames"], strict=True):
        assert ours[:7] == theirs[:7]
        if ours[1] == 0 and ours[2] == "draw":
            assert ours[7:] == theirs[7:]


def test_a_missed_small_blind_is_in_the_pot_but_is_no_part_of_a_raise():
    changes = {"big blind $1\n": "big blind $1\nCy: posts small & big blinds $1.50\n"}
    changes |= {"pot $4.50": "pot $5", "$4.30": "$4.80"}
    frames = replay_of(rewritten(HAND, changes), "Bo")["frames"]
    assert frames[2:4] == [
        [0, 2, "blind", "1.50", "38.50", "1.00", "3.00"],
        [0, 2, "raise", "2.00", "37.50", "2.00", "4.00"],
    ]


def test_after_a_hidden_draw_the_cards_are_not_known():
    game = play(new_game(100, 100, deck=deck_with("As 2h 3d 4c Ks Kh Kd Kc Qs")), "call check")
    game.draw("4c")
    play(game, "pat check check pat pat bet fold")
    text = histories.dumps(game).replace("sd 4c", "sd ??").replace("p1 Qs", "p1 ??")
    shown = replay_of(text, "p1")
    assert shown["dealt"][0][2] == "4-3-2-A"
    assert [frame[8] for frame in shown["frames"] if frame[1:3] == [0, "draw"]] == [None, None]
