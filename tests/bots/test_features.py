import numpy as np
import pytest

from badugi.bots.features import feature_count, position_in_words, table_of
from badugi.cards import names_of
from badugi.game import Tables
from support.slow_tables import SlowTable, random_actions


@pytest.mark.parametrize("players", range(2, 9))
def test_the_length_of_an_observation_tells_the_table(players):
    for cap in 1, 2, 4, 13, 100:
        features = Tables(1, players=players, cap=cap).observe().shape[1]
        assert feature_count(players, cap) == features
        assert table_of(features) == (players, cap)


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_position_has_the_moves_in_the_order_that_they_were_made(players):
    rng = np.random.default_rng(players)
    for seed in range(10):
        tables = Tables(1, players=players, seed=seed)
        slow = SlowTable(tables.cards[0], cap=4)
        while True:
            view = slow.game.view(slow.game.actor)
            moves = [f"draw {a.amount}" if a.kind == "draw" else a.kind for a in view.actions[2:]]
            assert position_in_words(tables.observe()[0]) == (
                f"seat {view.seat} of {players}, holding {names_of(sorted(view.cards))}, "
                f"to {'draw' if view.phase == 'drawing' else 'act'} "
                + (f"after: {', '.join(moves)}" if moves else "first")
            )
            actions = random_actions(tables.legal, rng)
            if tables.step(actions)[1][0]:
                break
            slow.step(int(actions[0]), tables.cards[0])
