import pickle

import numpy as np
import pytest

from badugi import BadugiError, all_hands, bots, evaluate
from badugi.game import Tables


def turns_to_draw(hands):
    observations, legal = np.zeros((len(hands), 523), np.uint8), np.zeros((len(hands), 19), bool)
    np.put_along_axis(observations, hands, 1, axis=1)
    legal[:, 3:] = True
    return observations, legal


def test_the_caller_throws_the_cards_that_do_not_play():
    hands = all_hands()[::37]
    for hand, action in zip(hands.tolist(), bots.caller(*turns_to_draw(hands)), strict=True):
        thrown = [card for place, card in enumerate(hand) if action - 3 >> place & 1]
        assert thrown == sorted(evaluate(hand).dropped)


def test_the_caller_neither_folds_nor_raises():
    tables, other = Tables(200, players=3, seed=1), bots.uniform(1)
    for _ in range(20):
        seen, legal = tables.observe(), tables.legal
        assert (bots.caller(seen, legal)[legal[:, 1]] == 1).all()
        tables.step(other(seen, legal))


@pytest.mark.parametrize("allowed", [[1, 2], [0, 1, 2], [0, 2, 18], list(range(3, 19))])
def test_uniform_takes_each_legal_action_as_often(allowed):
    legal = np.zeros((16_000, 19), bool)
    legal[:, allowed] = True
    actions = bots.uniform(1)(np.zeros((16_000, 523), np.uint8), legal)
    assert np.bincount(actions, minlength=19) / 16_000 == pytest.approx(
        legal[0] / len(allowed), rel=0.12
    )


def test_uniform_repeats_itself_for_one_seed_alone():
    turns = turns_to_draw(all_hands()[:50])
    first, again, other = (
        bots.uniform(1),
        pickle.loads(pickle.dumps(bots.uniform(1))),
        bots.uniform(2),
    )
    assert first(*turns).tolist() == again(*turns).tolist() != other(*turns).tolist()


@pytest.mark.parametrize("bot", [bots.caller, bots.uniform()], ids=["caller", "uniform"])
def test_what_is_not_a_batch_of_turns_is_refused(bot):
    seen, legal = turns_to_draw(all_hands()[:3])
    assert bot(seen[:0], legal[:0]).shape == (0,)
    with pytest.raises(BadugiError, match=r"For one turn, give observation\[None\]"):
        bot(seen[0], legal[0])
    with pytest.raises(BadugiError, match=r"not \(3, 523\) and \(2, 19\)"):
        bot(seen, legal[:2])
    with pytest.raises(BadugiError, match="no table gives observations of 500 features"):
        bot(seen[:, :500], legal)
    with pytest.raises(TypeError, match="not float64 and bool"):
        bot(seen * 1.0, legal)


def test_a_turn_that_no_table_gives_is_refused():
    seen, legal = turns_to_draw(all_hands()[:3])
    seen[1, 51], seen[2, 0] = 1, 0
    with pytest.raises(BadugiError, match="row 1: the hand is not of four cards"):
        bots.caller(seen, legal)
    legal[2] = False
    with pytest.raises(BadugiError, match="row 2: no action is legal"):
        bots.uniform()(seen, legal)
