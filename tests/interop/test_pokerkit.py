"""PokerKit's own classes are the slow twins here."""

import copy
import gc
import operator
import pickle
import random
import weakref
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import badugi
from badugi.cards import NAMES

pokerkit = pytest.importorskip("pokerkit")
interop = pytest.importorskip("badugi.interop.pokerkit")

both_classes = pytest.mark.parametrize("name", ["BadugiHand", "StandardBadugiHand"])
OPERATORS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def outcome(function, *arguments):
    """All that can be seen of a hand, or of its refusal."""
    try:
        hand = function(*arguments)
    except (ValueError, KeyError, AttributeError) as error:
        return type(error), str(error)
    return type(hand).__name__, repr(hand), str(hand), hand.cards, hand.entry, hash(hand)


def assert_same(name, *arguments):
    ours, theirs = getattr(interop, name), getattr(pokerkit, name)
    assert outcome(ours.from_game, *arguments) == outcome(theirs.from_game, *arguments)


@both_classes
def test_a_hand_of_every_rank_looks_the_same(name):
    hands = badugi.all_hands()
    ranks = badugi.rank_many(hands, ace_high=name != "BadugiHand")
    firsts = np.unique(ranks, return_index=True)[1]
    assert len(firsts) == 1092
    for hand in hands[firsts]:
        assert_same(name, "".join(NAMES[card] for card in hand))


@both_classes
@pytest.mark.parametrize("cards", ["2c 2d 5c 9h", "2c 2d 2h 2s", "Ac Ad 3c 3d", "As 2s Ah 3d"])
def test_of_equal_subsets_the_first_in_the_given_order_plays(name, cards):
    for order in permutations(pokerkit.Card.parse(cards)):
        assert_same(name, order)


@both_classes
@given(
    hole=st.lists(st.sampled_from([*NAMES[:12], *NAMES[44:], "??", "A?", "?s"]), max_size=6),
    board=st.lists(st.sampled_from(NAMES), max_size=3),
)
def test_any_cards_in_any_form_get_pokerkits_answer(name, hole, board):
    cards = list(pokerkit.Card.parse(*hole))
    assert_same(name, " ".join(hole))
    assert_same(name, cards)
    assert_same(name, "".join(hole), "".join(board))
    ours, theirs = getattr(interop, name), getattr(pokerkit, name)
    assert outcome(ours.from_game, iter(cards), iter(())) == outcome(theirs.from_game, cards)
    assert outcome(ours, cards) == outcome(theirs, cards)


@pytest.mark.parametrize(
    "cards", ["as", "AS", "10s2h", "As,2h", "A s", "As2", "A♠", "", None, 5, (1, 2), ["As"]]
)
def test_odd_input_is_read_or_refused_as_pokerkit_does(cards):
    assert_same("BadugiHand", cards)
    assert_same("BadugiHand", "Kd", cards)


def test_no_hand_is_none_where_that_is_asked_for():
    assert interop.BadugiHand.from_game_or_none("") is None
    assert interop.BadugiHand.from_game_or_none("AsAh") == pokerkit.BadugiHand("As")


@both_classes
def test_hands_compare_alike_in_any_mix_of_the_two_libraries(name):
    ours, theirs = getattr(interop, name), getattr(pokerkit, name)
    texts = ["As2h3d4c", "Ah2s3c4d", "2s3h4d5c", "KsQhJdTc", "As2h3d", "As", "Ks"]
    for a, b, holds in product(texts, texts, OPERATORS):
        expected = holds(theirs(a), theirs(b))
        assert holds(ours.from_game(a), ours(b)) is expected
        assert holds(ours.from_game(a), theirs(b)) is expected
        assert holds(theirs(a), ours.from_game(b)) is expected
    assert len({kind(text) for kind in (ours, theirs) for text in texts}) == len(texts) - 1
    assert isinstance(ours.from_game("As"), theirs)


@pytest.mark.parametrize(("low", "high"), list(product([interop, pokerkit], repeat=2)))
def test_aces_low_and_aces_high_do_not_compare(low, high):
    a, b = low.BadugiHand("As2h3d4c"), high.StandardBadugiHand("2s3h4d5c")  # both the best
    assert a != b
    assert a != 0
    with pytest.raises(TypeError):
        max(a, b)


def test_a_subclass_keeps_its_own_rules():
    class Plain(interop.BadugiHand):
        pass

    class AcesHigh(interop.BadugiHand):
        lookup = pokerkit.StandardBadugiLookup()

    assert type(Plain.from_game("AsKs")) is Plain
    assert Plain.from_game("AsKs") != pokerkit.BadugiHand("As")
    assert repr(AcesHigh.from_game("AsKs")) == "Ks"
    assert repr(interop.BadugiHand.from_game("AsKs")) == "As"


def test_hands_are_freed_even_where_a_subclass_ties_them_in_a_cycle():
    class Noted(interop.BadugiHand):
        pass

    noted = Noted.from_game("As2h")
    noted.itself = noted
    watched = [weakref.ref(noted), weakref.ref(interop.BadugiHand.from_game("As2h"))]
    del noted
    gc.collect()
    assert [reference() for reference in watched] == [None, None]


@both_classes
def test_a_hand_survives_pickling_and_copying(name):
    hand = getattr(interop, name).from_game("3s5h6c6d")
    for again in (pickle.loads(pickle.dumps(hand)), copy.deepcopy(hand)):
        assert (again, repr(again)) == (hand, "3s5h6c")


def play(game_type, seed):
    random.seed(seed)  # PokerKit shuffles with the global generator
    state = game_type.create_state(tuple(pokerkit.Automation), True, 0, (1, 2), 2, 4, 200, 4)
    while state.status:
        if state.can_stand_pat_or_discard():
            seat = state.stand_patter_or_discarder_index
            playing = state.get_hand(seat, 0, 0).cards
            state.stand_pat_or_discard([c for c in state.hole_cards[seat] if c not in playing])
        else:
            state.check_or_call()
    return state


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_pokerkit_game_plays_out_the_same_with_our_hand_type():
    class Quick(pokerkit.FixedLimitBadugi):
        hand_types = (interop.BadugiHand,)

    for seed in range(10):
        ours, theirs = play(Quick, seed), play(pokerkit.FixedLimitBadugi, seed)
        assert ours.hand_types == (interop.BadugiHand,)
        assert ours.operations == theirs.operations
        assert ours.stacks == theirs.stacks != [200] * 4
