import csv
import pickle
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import badugi
from badugi import BadugiError, evaluate, reference, winners
from badugi.hands import why_it_wins

hands = st.lists(st.integers(0, 51), min_size=1, max_size=7, unique=True)


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


@pytest.mark.parametrize(
    ("cards", "label"),
    [
        ("As 2s Ah 3d", "3-2-A"),
        ("2c 2d 5c 9h", "9-5-2"),
        ("2c 2d 3d 4c", "3-2"),
        ("Ah Ad 2c 3h", "3-2-A"),
        ("Kc 9d 5h 2s 3c", "9-5-3-2"),
        ("Tc Jc Qc Kc", "T"),
    ],
)
def test_the_best_subset_plays_in_any_order(cards, label):
    assert {evaluate(order).label for order in permutations(cards.split())} == {label}


@pytest.mark.parametrize(
    ("cards", "rank"),
    [
        ("4c 3d 2h As", 1),
        ("Kc Qd Jh Ts", 715),
        ("3c 2d Ah", 716),
        ("Kc Qd Jh", 1001),
        ("2c Ad", 1002),
        ("Kc Qd", 1079),
        ("Ac", 1080),
        ("Kc Kd Kh Ks", 1092),
    ],
)
def test_the_ends_of_each_size(cards, rank):
    assert badugi.rank(cards) == reference.rank(cards) == rank


def test_with_aces_high_the_best_hand_is_five_high():
    best = evaluate("5c 4d 3h 2s", ace_high=True)
    assert (best.rank, best.label) == (1, "5-4-3-2")
    assert evaluate("As 2h 3d 4c", ace_high=True).label == "A-4-3-2"


@pytest.mark.parametrize(
    ("shown", "ace_high", "expected"),
    [
        (["6c 4d 2h 6s", "6d 4h 2s Ks"], False, [0, 1]),
        (["9c 8d 2h As", "9d 6h 5s 4c"], False, [1]),
        (["Ac 2d 3h 4s", "Kd Qh Js Tc"], False, [0]),
        (["Ac 2d 3h 4s", "Kd Qh Js Tc"], True, [1]),
        (["9c 7d 5h 3s", "9d 7h 5s 3c", "8c 6d 4h 2s"], False, [2]),
    ],
)
def test_showdowns_that_other_evaluators_got_wrong(shown, ace_high, expected):
    assert winners(shown, ace_high=ace_high) == expected
    assert winners((evaluate(h, ace_high=ace_high) for h in shown), ace_high=ace_high) == expected


def test_real_hands_have_the_sites_description(shared):
    real = rows(shared / "hands.tsv")
    assert real
    assert [evaluate(row["cards"]).label for row in real] == [row["label"] for row in real]


def test_real_showdowns_have_the_sites_winners(shared):
    real = rows(shared / "showdowns.tsv")
    assert real
    for row in real:
        expected = [int(seat) for seat in row["winners"].replace(",", " ").split()]
        assert winners(row["hands"].split("|")) == expected


@pytest.mark.parametrize(
    ("shown", "cause"),
    [
        (["As 2h", "3d", "4c As"], "As is in both hand 0 and hand 2"),
        (["As 2h", "3x"], 'hand 1: "3x"'),
        ([], "no hands"),
        ([evaluate("As", ace_high=True), "2h"], "hand 0 was evaluated with ace_high=True"),
    ],
)
def test_a_bad_showdown_is_refused(shown, cause):
    with pytest.raises(BadugiError, match=cause):
        winners(shown)


def test_one_text_is_not_a_list_of_hands():
    with pytest.raises(TypeError, match="list of hands"):
        winners("As 2h 3d 4c")


def test_hands_compare_and_hash_by_strength():
    best, same, worse = evaluate("As 2h 3d"), evaluate("Ah 2s 3c 3h"), evaluate("As 2h 4d")
    assert worse < best <= same
    assert best >= same > worse
    assert best == same != worse
    assert len({best, same, worse}) == 2
    assert max(worse, best) is best
    assert best != best.rank


def test_the_two_rankings_do_not_mix():
    low, high = evaluate("As 2h 3d 4c"), evaluate("5s 2h 3d 4c", ace_high=True)
    assert low != high
    with pytest.raises(BadugiError, match="aces high"):
        max(low, high)


def test_a_hand_is_immutable_and_picklable():
    hand = evaluate("Kd As 2h 2d", ace_high=True)
    for name in ("rank", "cards", "new"):
        with pytest.raises(AttributeError):
            setattr(hand, name, 1)
    copy = pickle.loads(pickle.dumps(hand))
    assert (copy, copy.cards, copy.label) == (hand, hand.cards, "A-K-2")


@given(hands, st.booleans())
def test_of_equally_good_subsets_the_lowest_mask_plays(cards, ace_high):
    hand = evaluate(cards, ace_high=ace_high)
    best = [
        subset
        for subset in combinations(cards, hand.size)
        if reference.rank(subset, ace_high=ace_high) == hand.rank
    ]
    assert hand.playing == min(best, key=badugi.to_mask)
    assert hand.cards == tuple(cards)
    assert sorted(hand.playing + hand.dropped) == sorted(cards)
    order = "AKQJT98765432" if ace_high else "KQJT98765432A"
    assert hand.label.split("-") == sorted((str(c)[0] for c in hand.playing), key=order.index)


def test_the_percentile_counts_the_hands_that_are_beaten():
    assert evaluate("As 2h 3d 4c").percentile == pytest.approx(100 * (1 - 24 / 270_725))
    assert evaluate("Kc Qd Jh Ts").percentile == pytest.approx(100 * (1 - 17_160 / 270_725))
    assert evaluate("Kc Kd Kh Ks").percentile == 0


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("As 2h 4c 9d", "no two cards share a rank or a suit"),
        ("3s 5h 6c 6d", "6d does not play: it shares its rank with 6c. Playing it gives the same"),
        ("As 2h 3d Kd", "Kd does not play: it shares its suit with 3d. Playing it gives K-2-A"),
        (
            "As 2s Ah 3d",
            "its rank with Ah and its suit with 2s. Playing it gives 3-A, which is only",
        ),
    ],
)
def test_explain_says_why_a_card_does_not_play(cards, words):
    assert words in evaluate(cards).explain()


@given(hands, st.booleans())
def test_explain_gives_a_clash_for_each_dropped_card(cards, ace_high):
    hand = evaluate(cards, ace_high=ace_high)
    reasons = hand.explain().splitlines()[1:]
    for card, reason in zip(hand.dropped, reasons, strict=True):
        assert reason.startswith(f"{card} does not play: it shares its ")


def test_explain_keeps_aces_high_for_the_hand_that_a_dropped_card_would_give():
    assert "gives A-4-3, which is higher" in evaluate("As 2s 3h 4d", ace_high=True).explain()


def test_the_reason_for_a_win():
    assert why_it_wins(evaluate("As 2h 4c 9d"), evaluate("3s 5h 6c 6d")) == "four cards beat three"
    reason = why_it_wins(evaluate("9d 6h 5s 4c"), evaluate("9c 8d 2h As"))
    assert reason == "its second highest card is lower, 6 against 8"


@pytest.mark.parametrize("cards", ["", "As As", "As 2", "Xx", [52], range(8)], ids=repr)
def test_the_reference_refuses_what_is_no_hand(cards):
    with pytest.raises(BadugiError):
        reference.rank(cards)
