"""Answers that are published or can be worked out on paper, and the refusals."""

import dataclasses
import pickle
from math import comb

import pytest
from pytest import approx  # noqa: PT013

import badugi
from badugi import BadugiError, Policy, Range, draw_odds, equity


def all_but(cards):
    return [card for card in range(52) if card not in badugi.parse(cards)]


def test_four_outs_win_and_one_ties():
    result = equity(["5c 3d 2h Kh", "8d 5h 3s 2c"], draws=1)
    assert (result.exact, result.samples, result.std_error) == (True, 0, (0, 0))
    assert result.win == approx((4 / 44, 39 / 44))
    assert result.tie == approx((1 / 44, 1 / 44))
    assert result.equity == approx((4.5 / 44, 39.5 / 44))


@pytest.mark.parametrize(
    ("hands", "keywords", "expected"),
    [
        (["Kc Qs Jh Td", "As 2h 3d Kd"], {"draws": 1}, 35 / 44),
        (["As2h3d", "2s5h6d"], {"draws": 1}, 0.806763),
        (["As2h3d", "2s5h6d"], {"draws": 2}, 0.687512),
        (["As2h3d", "2s5h6d"], {}, 0.616114),
        (["As2h3d", "Jc9s7h5d"], {}, 0.386422),
        (["As2h3d", "Jc9s7h5d"], {"policy": Policy(pat="J")}, 0.405497),
        (["As2h3d", "Jc9s7h5d"], {"policy": [Policy(pat="J"), None]}, 0.405497),
        (["random", "random"], {"draws": 0}, 0.5),
    ],
)
def test_the_published_figures(hands, keywords, expected):
    exact = equity(hands, **keywords)
    assert exact.exact
    assert exact.equity[0] == approx(expected, abs=5e-7)
    sampled = equity(hands, **keywords, exact=False, seed=1)
    assert not sampled.exact
    assert 0.0003 < max(sampled.std_error) <= 0.0005
    assert sampled.equity[0] == approx(expected, abs=4 * sampled.std_error[0])


def test_ranks_without_suits_are_ranges():
    assert equity(["A23", Range("J975")], draws=1).equity[0] == approx(0.16, abs=0.005)


def test_ten_outs_over_three_draws():
    odds = draw_odds("As2h3dKd")
    assert odds.exact
    assert len(odds.distribution) == 1093
    assert sum(odds.distribution) == approx(1)
    assert odds.chance("badugi") == approx(1 - (38 * 37 * 36) / (48 * 47 * 46))
    assert odds.chance(Range("A23")) == approx(1 - odds.chance("badugi"))


def test_two_cards_over_two_draws_are_exact():
    assert draw_odds("As2h", draws=1).chance("badugi") == approx(11 * 10 / comb(50, 2))
    exact, sampled = draw_odds("As2h", draws=2, exact=True), draw_odds("As2h", draws=2, exact=False)
    assert sampled.samples == 1_000_000
    assert sampled.distribution == approx(exact.distribution, abs=0.002)


def test_with_no_draws_the_odds_are_those_of_the_deal():
    assert draw_odds("random", draws=0).chance("badugi") == approx(17_160 / 270_725)


def test_dead_cards_are_not_drawn():
    assert draw_odds("As2h3dKd", draws=1, dead="4c 5c Qh").chance("badugi") == approx(8 / 45)


def test_a_hand_that_draws_dead_has_exactly_nothing():
    assert equity(["5s6h7d", "As2h3d4c"]).equity == (0, 1)


def test_a_short_deck_is_taken_if_it_cannot_run_dry():
    live = "5c 3d 2h Kh 8d 5h 3s 2c As Qc"
    assert equity(["5c 3d 2h Kh", "8d 5h 3s 2c"], draws=1, dead=all_but(live)).equity == (0.5, 0.5)


@pytest.mark.parametrize("spare", range(3, 8))
def test_one_card_draws_are_exact_however_short_the_stub(spare):
    hands = ["As 2h 3d 3c", "4s 5h 6c 6d"]
    question = {"hands": hands, "dead": all_but(" ".join(hands))[spare:]}
    sampled = equity(**question, samples=200_000, seed=1)
    exact = equity(**question, exact=True)
    assert exact.equity == approx(sampled.equity, abs=4 * sampled.std_error[0])


def test_a_discard_can_go_to_another_player_but_not_back():
    """The stub is one card. The second player must get the first one's discard."""
    hands = ["As 2h 3d Kd", "4s 5h 6c Kc"]
    dead = all_but(" ".join(hands) + " Qs")
    assert equity(hands, draws=1, dead=dead).equity == (0, 1)
    assert equity(hands, draws=1, dead=dead, samples=500).equity == (0, 1)


@pytest.mark.parametrize(
    ("hands", "keywords", "cause"),
    [
        (["As2h3d", "As4c"], {}, "As is in two places: hand 0 and hand 1"),
        (["As2h3d", "random"], {"dead": "2h"}, "2h is in two places: the dead cards and hand 0"),
        (["A23"], {}, "2 to 8, and has 1"),
        (["random"] * 9, {}, "2 to 8, and has more"),
        (["A23", "75x"], {}, 'hand 1: "75x": players use this'),
        (["A23", "As2h3"], {}, "hand 1: .* the 3 has no suit"),
        (["A23", "As2h3d:0.5"], {}, "3 cards, and a holding has four"),
        (["A23", ""], {}, "hand 1: 0 cards"),
        (["A23", "As2h3d4c5c"], {}, "hand 1: 5 cards"),
        (["A23", "As2h3d"], {"draws": 0}, "no draw to come"),
        (["A23", "A24"], {"draws": 4}, "draws must be from 0 to 3"),
        (["A23", "random"], {"dead": "As Ah Ad Ac"}, 'hand 0: the range "A23" cannot be dealt'),
        (["A234"] * 5, {}, "need 5 cards of rank A"),
        (["7 badugi+"] * 8, {}, "need 32 cards from A to 7"),
        (["A234", "A235"], {"dead": "Ac Ad 2c 2d 3c"}, "cannot all be dealt"),
        (["random"] * 8, {"dead": range(12)}, "the deck could run dry"),
        (["random"] * 8, {"dead": range(21), "draws": 0}, "the deck could run dry"),
        (["A23", "A24"], {"policy": Policy(pat="9T")}, "2 ranks for 3 draws"),
        (["A23", "A24"], {"policy": [Policy()] * 3}, "policy must have one for each player"),
        (["random", "random"], {"exact": True}, "too large"),
        (["AsAh2c2d", "3s3h4c4d", "5s5h6c6d"], {"exact": True, "draws": 1}, "too large"),
        (["As2h3d+", "A24"], {}, "is for ranges"),
        (["random"] * 3, {"exact": True, "draws": 0}, "too large"),
        (["A23", "A24"], {"samples": 0}, "samples must be"),
        (["A23", "A24"], {"samples": -5}, "samples must be"),
        (["A23", "A24"], {"threads": 0}, "threads must be"),
    ],
)
def test_a_bad_spot_is_refused_with_its_cause(hands, keywords, cause):
    with pytest.raises(BadugiError, match=cause):
        equity(hands, **keywords)


@pytest.mark.parametrize(
    "keywords",
    [
        {"hands": "A23"},
        {"hands": ["A23", None]},
        {"draws": 1.0},
        {"draws": True},
        {"samples": 1e6},
        {"policy": "J"},
        {"policy": ["J", "J"]},
        {"exact": "yes"},
        {"executor": 4},
        {"progress": True},
        {"dead": None},
    ],
    ids=str,
)
def test_a_wrong_type_is_a_type_error(keywords):
    with pytest.raises(TypeError):
        equity(**{"hands": ["A23", "A24"], **keywords})


@pytest.mark.parametrize(
    ("ask", "row"),
    [
        (lambda: equity(["As2h3d", "2s5h6d"], draws=1), "As 2h 3d 80.68% 80.68% 0.00%"),
        (lambda: draw_odds("As2h3dKd", draws=1), "K badugi 2.08% 20.83%"),
        (lambda: badugi.advise("As2h3dKd", "Kc Qs Jh Td", draws=1), "As 2h 3d Kd 20.45%"),
    ],
)
def test_results_are_immutable_picklable_and_print_as_a_table(ask, row):
    result = ask()
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.exact = False
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy)) == (result, hash(result))
    assert row in [" ".join(line.split()) for line in str(copy).splitlines()]
    assert str(copy).endswith("Exact.")
