import numpy as np
import pytest

import badugi
from badugi import BadugiError, deal_many


def assert_uniform(outcomes, kinds):
    """The chi-squared statistic is within five standard deviations of its mean."""
    counts = np.unique(outcomes, return_counts=True)[1]
    counts = np.pad(counts, (0, kinds - len(counts)))
    expected = len(outcomes) / kinds
    statistic = ((counts - expected) ** 2 / expected).sum()
    assert abs(statistic - (kinds - 1)) < 5 * (2 * (kinds - 1)) ** 0.5


def test_every_hand_is_equally_likely():
    assert_uniform(badugi.index_many(deal_many(3_000_000, seed=1)), 270_725)


def test_every_order_of_a_small_deck_is_equally_likely():
    cards = deal_many(500_000, players=2, dead=range(8, 52), seed=2).reshape(-1, 8)
    assert_uniform(cards.view(np.uint64).ravel(), 40_320)


def test_a_row_does_not_depend_on_the_one_before():
    cards = deal_many(1_000_000, seed=3).astype(int)
    for place in range(4):
        assert_uniform(52 * cards[:-1, place] + cards[1:, place], 52 * 52)


def test_no_card_comes_twice_in_a_row():
    cards = deal_many(20_000, players=13, seed=4)
    assert (cards.dtype, cards.shape) == (np.uint8, (20_000, 13, 4))
    assert (np.sort(cards.reshape(-1, 52)) == np.arange(52)).all()


def test_dead_cards_are_never_dealt():
    assert np.unique(deal_many(10_000, dead="2c As", seed=5)).tolist() == list(range(1, 51))


def test_a_seed_deals_alike_on_every_machine():
    assert deal_many(2, seed=7).tolist() == [[33, 9, 17, 48], [19, 26, 24, 25]]
    assert not np.array_equal(deal_many(50, seed=7), deal_many(50, seed=8))
    assert not np.array_equal(deal_many(50), deal_many(50))


def test_long_deals_do_not_repeat_themselves():
    first, second = deal_many(2 << 20, seed=6).reshape(2, -1, 4)
    assert (first == second).all(axis=1).sum() < 5


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"n": -1}, "n must be"),
        ({"n": 1, "players": 0}, "players must be from 1 to 13"),
        ({"n": 1, "players": 13, "dead": "As"}, "needs 52 cards"),
        ({"n": 1, "seed": -1}, "seed must be 0 or more"),
        ({"n": 1, "dead": "As As"}, "As is there twice"),
    ],
)
def test_an_impossible_deal_is_refused(keywords, cause):
    with pytest.raises(BadugiError, match=cause):
        deal_many(**keywords)


@pytest.mark.parametrize("n", [1.0, True, None, "3", np.array([3]), np.array(3.0)])
def test_a_count_is_a_whole_number(n):
    with pytest.raises(TypeError, match="whole number"):
        deal_many(n)
