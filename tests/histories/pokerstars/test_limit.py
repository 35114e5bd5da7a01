"""PokerStars' limit rule, with a bet of 60."""

import pytest

from badugi.game.betting import Betting
from badugi.histories._pokerstars.hand import _CAP, _RULES


def after(stacks, moves):
    """The betting after the blinds and some moves: `r` raises, `c` calls."""
    betting = Betting(stacks, (60, 120), _CAP, _RULES)
    betting.post(0, 30)
    betting.post(1, 60)
    betting.start(60, 1)
    levels = [betting.bet() if move == "r" else betting.call() and None for move in moves]
    return betting, list(filter(None, levels))


@pytest.mark.parametrize("short", [121, 149, 150, 179])
def test_a_raise_goes_to_the_next_multiple_and_the_cap_is_a_level(short):
    betting, levels = after([short, 999, 999], "rrrr")
    assert levels == [120, short, 180, 240]
    assert betting.why_no_raise() == "the betting is capped"


def test_an_all_in_just_under_the_cap_can_be_completed():
    assert after([999, 230, 999], "rrrr")[1] == [120, 180, 230, 240]


@pytest.mark.parametrize(("short", "reopened"), [(149, False), (150, True)])
def test_an_all_in_of_half_a_bet_reopens_the_betting(short, reopened):
    betting, _ = after([short, 999, 999], "rrc")
    assert (betting.actor, betting.why_no_raise() is None) == (2, reopened)


def test_a_completed_all_in_is_a_raise_to_whoever_called_it():
    betting, _ = after([999, 999, 110], "rcr")
    assert (betting.actor, betting.why_no_raise(), betting.raise_to()) == (0, None, 180)
