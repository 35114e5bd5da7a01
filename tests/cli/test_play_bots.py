"""`badugi play --bot`, with a person who checks or calls, and stands pat."""

import io
import re

import pytest

from badugi import histories
from support.bot_modules import write_mybot
from support.commands import badugi

MYBOT = """
import numpy as np
from badugi.bots.features import position_in_words

def maniac(observations, legal): return np.where(legal[:, 3], 18, 1 + legal[:, 2])
def blabs(observations, legal): raise KeyError(position_in_words(observations[0]))
def exits(observations, legal): raise SystemExit
def illegal(observations, legal): return [19]
def shapeless(observations, legal): return [[1, 1]]
def prints(observations, legal): return print('a note') or maniac(observations, legal)
def for_three(observations, legal): return maniac(observations, legal)
for_three.players = np.int64(3)
a_name_that_goes_on_and_on = maniac
"""


@pytest.fixture
def play(tmp_path, monkeypatch):
    write_mybot(MYBOT, tmp_path, monkeypatch)
    monkeypatch.setattr("sys.stdin", io.StringIO("c\npat\n" * 3000))  # a slip is asked again
    return lambda *words: badugi("play", *words)


def saved_hands():
    records = list(histories.read("badugi-hands.phhs"))
    assert all(record.report.ok and record.report.proven for record in records)
    return records


def test_bots_are_marked_and_told_apart(play):
    long_name = "mybot:a_name_that_goes_on_and_on"
    done = play("--bot", "caller", "--bot", long_name, "--bot", long_name, "--hands", 1)
    [hand] = saved_hands()
    assert hand.names == ("Player", "caller (bot)", "a_name_that_ (bot)", "a_name_that_ 2 (bot)")
    assert hand.hero == 0
    assert re.search(r"a_name_that_ 2 \(bot\) +BTN", done.out)


def test_the_table_goes_on_as_stacks_run_out_and_ends_when_no_person_has_chips(play):
    done = play("--bot", "mybot:maniac", "--bot", "caller", "--stacks", "13,900,900", "--hands", 30)
    hands = saved_hands()
    assert (done.status, ", so it" in done.out) == (0, False)
    assert all("Player" in hand.names for hand in hands)
    assert len(hands) == 30 or "Player has no chips left" in done.out


def test_solved_plays_on_with_a_short_stack(play):
    done = play("--bot", "solved", "--stacks", "17,33", "--hands", 3)
    assert (done.status, ", so it" in done.out) == (0, False)
    assert sum(saved_hands()[-1].finishing_stacks) == 50


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("blabs", "raised KeyError"),
        ("exits", "raised SystemExit"),
        ("illegal", "chose an illegal action"),
        ("shapeless", "returned a wrong shape"),
    ],
)
def test_a_bot_that_fails_checks_or_folds_and_the_table_is_told(play, name, fault):
    done = play("--bot", f"mybot:{name}", "--hands", 2)
    folded, checked_down = saved_hands()
    assert folded.payoffs == (5, -5)
    assert len(checked_down.showdown) == 2
    assert sum(checked_down.finishing_stacks) == 1000
    first_hand, second_hand = done.out.split("Hand 2\n")
    assert f"{name} (bot) {fault}, so it folds." in first_hand
    assert not set(map(str, folded.dealt[1])) & set(re.findall(r"\w+", first_hand))
    for verb in "checks", "stands pat":
        assert f"{name} (bot) {fault}, so it {verb}." in second_hand.partition("is over")[0]
    assert f"the first fault of {name} (bot):\nthe bot {name} {fault}: " in done.err
    assert done.err.count("The position: seat 1 of 2, holding") == 1


def test_what_a_bot_prints_goes_to_standard_error(play):
    done = play("--bot", "mybot:prints", "--hands", 1)
    assert ("a note" in done.out, "a note" in done.err) == (False, True)


def test_the_sitting_ends_when_a_seat_that_a_bot_needs_is_empty(play):
    """The short stack folds to every raise, so it cannot grow, and the blinds soon take it."""
    done = play("--bot", "mybot:for_three", "--bot", "mybot:illegal", "--stacks", "90000,90000,1")
    assert "for_three (bot) is for 3 players, and 2 are left." in done.out
    assert {len(hand.names) for hand in saved_hands()} == {3}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--bot", "mybot:absent"], "has no absent"),
        (["--bot", "caller", "--ante", 1], "cannot see these stakes: there is an ante"),
        (["a", "b", "--bot", "solved"], "the bot solved is for 2 players, not 3"),
        (["--bot", "solved", "--practice"], "for 2 players, not 3"),
        (["--bot", "mybot:for_three"], "for 3 players, not 2"),
        (["--bot", "solved", "--cap", 3], "for a cap of 4, not 3"),
        (["--bot", "caller"] * 8, "2 to 8 players, not 9"),
        (["caller (bot)", "--bot", "caller"], "two players are named"),
    ],
)
def test_a_bot_that_cannot_play_is_refused_before_the_deal(play, words, cause):
    done = play(*words)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
