"""The compiled round of the coarse hand, against NumPy and against the best response's walk."""

import numpy as np
import pytest

from badugi._core.blockers.coarse import play_round
from badugi.solver import opening_book
from badugi.solver._coarse_hand import coarse_winnings, first_round, stand_ins
from badugi.solver._seen_deck import Deck


def slow_round(table, ranges, stakes):
    won, held, staked = 0, np.zeros((2, 25, 1092)), np.zeros(25)
    first_wins = np.sign(np.arange(1092) - np.arange(1092)[:, None]).astype(np.float32)
    for line, end in np.ndindex(table.reach.shape[:2]):
        first, second = ranges[line] * table.reach[line, end][:, table.bucket_of]
        stake, chance = stakes[line] + table.paid[end], first.sum() * second.sum()
        if table.folds[end]:
            won += table.folds[end] * stake * chance
        elif table.is_last:
            won += stake * (first @ first_wins @ second)
        else:
            held[:, table.draws[end]] += first * second.sum(), second * first.sum()
            staked[table.draws[end]] += stake * chance
    return won, held, staked


@pytest.mark.parametrize("number", range(3))
def test_a_round_is_the_sum_over_its_ends(number):
    table, random = stand_ins()[number], np.random.default_rng(number)
    ranges, stakes = random.dirichlet(np.ones(1092), (9, 2)).astype(np.float32), random.random(9)
    taking = np.empty((2, 25, table.reach.shape[-1]), np.float32)
    held, staked = np.zeros((2, 25, 1092), np.float32), np.zeros(25)
    won = play_round(table, 0, ranges, stakes, taking, held, staked)
    for found, expected in zip((won, held, staked), slow_round(table, ranges, stakes), strict=True):
        np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-9)


@pytest.mark.parametrize("betting", ["", "x", "x b", "b r"])
def test_on_the_last_round_the_coarse_hand_is_the_books_own(betting):
    node = opening_book().at("r c 1 1 x b c 1 1 x b c 1 1", betting)
    state = node._state
    opposing, here = state.ranges[1 - node.actor], state.position
    put_in = here.stake + 2 * here.bets[node.actor]
    for rank in 50, 720, 800:
        won = coarse_winnings(first_round(state), state, rank, opposing, Deck())
        assert won + put_in == pytest.approx(node.ev[rank], abs=1e-3)
