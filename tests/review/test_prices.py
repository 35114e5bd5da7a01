"""What decisions cost, and what is said where that cannot be known."""

import threading
from dataclasses import replace

import pytest

import badugi
from badugi.review import prices
from badugi.review.prices import NOTES, Move, price, price_all
from badugi.solver import opening_book
from support.decisions import LAST_ROUND, decision

NUTS = "As 2h 3d 4c"
THIRD_DRAW = "raise call 1 1 check bet call 1 1 check bet call"
UNPLAYED = "call check 4 4 check check 3 3 check check 3 3 check bet"
UNSOLVED = "call check 4 4 check check 4 4 check check 4 4 bet"  # the book plays it very badly


@pytest.mark.parametrize(
    ("script", "cards", "move"),
    [
        ("", NUTS, "fold"),
        ("raise call 1 1", NUTS, "fold"),  # with nothing to call
        (LAST_ROUND, NUTS, "fold"),
        (UNPLAYED, NUTS, "fold"),
        ("raise call", NUTS, "4c"),
        ("raise call", NUTS, "As"),  # a keep that the model does not have
        (THIRD_DRAW, NUTS, "4c"),
        (THIRD_DRAW, "As 2h 3d Kd", "2h"),  # keeps a card that does not play
        (LAST_ROUND, "Ks Kh Kd Kc", "call"),
        (UNPLAYED, "Ks Kh Kd Kc", "call"),
        (UNSOLVED, NUTS, "fold"),
        (UNSOLVED, "As 2h 4d 6c", "fold"),
        (UNSOLVED, "Ks Kh Kd Kc", "call"),
        ("call check 0 0 check check 0 4 bet", NUTS, "fold"),
        ("call check 4 4 check check 0 0 bet call", NUTS, "4c"),
    ],
)
@pytest.mark.parametrize("stack", [1000, 150])
def test_a_blunder_is_always_a_mistake(script, cards, move, stack):
    assert price(decision(script, cards, move, stacks=(stack, 1000))).mistake


def test_a_call_that_cannot_win_loses_the_big_bet():
    priced = price(decision(LAST_ROUND, "Ks Kh Kd Kc", "call"))
    assert priced.by == "solver"
    assert priced.loss >= 2 - 1e-4
    assert priced.big_blinds == priced.loss


def test_a_bluff_that_needs_a_bad_opponent_is_not_held_against_the_player():
    called, folded = (price(decision(UNSOLVED, "Ks Kh Kd Kc", move)) for move in ("call", "fold"))
    assert (folded.best, folded.mistake) == (Move("raise"), False)
    assert (called.best, called.loss) == (Move("fold"), pytest.approx(2, abs=1e-4))


@pytest.mark.parametrize("seen", ["Kh Qs Js", "7c 8c 9c", "2s 2d 2c"])
def test_the_last_round_is_priced_as_the_solver_values_it_with_the_cards_seen(seen):
    advice = opening_book().at(LAST_ROUND).advice("As 2h 5d 5c", dead=seen)
    priced = price(decision(LAST_ROUND, "As 2h 5d 5c", "fold", seen))
    assert priced.best == Move("call")
    assert priced.loss == pytest.approx(advice[1].value, abs=1e-4)


def test_a_draw_is_worth_less_once_its_outs_have_been_thrown():
    outs, blanks = (
        price(decision(THIRD_DRAW, "As 2h 3d 3s", "pat", seen)).loss for seen in ("4c 5c", "Ks Kh")
    )
    assert outs < blanks - 0.2


@pytest.mark.parametrize("script", ["", "raise call", "raise call 1 1 check bet", LAST_ROUND])
def test_a_move_that_the_book_often_makes_is_no_mistake(script):
    node = opening_book().at(script)
    for cards in badugi.deal_many(12, seed=1).reshape(-1, 4):
        hand = badugi.evaluate(cards)
        if node.ranges[node.actor, hand.rank] < 1e-4:
            continue
        for choice in node.advice(hand.cards):
            thrown = " ".join(map(str, choice.discard)) or "pat"
            move = choice.action if isinstance(choice.action, str) else thrown
            assert choice.chance < 0.1 or not price(decision(script, hand.cards, move)).mistake


def test_a_keep_is_priced_as_itself():
    losses = [
        price(decision("raise call", "As 2h 3d 8c", card)).loss for card in ("8c", "3d", "As")
    ]
    assert losses[0] + 0.5 < losses[1] <= losses[2] + 0.01


@pytest.mark.parametrize("thrown", ["3d", "3c"])
def test_either_of_a_pair_may_go(thrown):
    assert price(decision("raise call", "As 2h 3d 3c", thrown)).loss == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("script", "cards", "move", "options", "by", "note"),
    [
        ("", NUTS, "fold", {"stacks": (1000,) * 3}, None, "not_heads_up"),
        ("fold raise call", NUTS, "pat", {"stacks": (1000,) * 3}, "showdown odds", "not_heads_up"),
        ("", NUTS, "fold", {"ante": 1}, None, "other_stakes"),
        ("", NUTS, "fold", {"cap": 5}, None, "other_stakes"),
        ("", NUTS, "fold", {"blinds": (3, 10)}, None, "other_stakes"),
        ("", NUTS, "fold", {"big_bet": 30}, None, "other_stakes"),
        ("", NUTS, "fold", {"stacks": (1000, 60)}, None, "all_in"),
        ("raise call", NUTS, "pat", {"stacks": (1000, 15)}, "showdown odds", "all_in"),
        ("", NUTS, "fold", {"stacks": (1000, 239)}, "solver", "short_stacks"),
        ("raise call", "As 2h 3d Kd", "2h", {}, "showdown odds", "other_keep"),
        ("raise call", "Ks Kh Kd Kc", "Ks Kh Kd Kc", {}, "solver", "untried_draw"),
        ("raise call 4", NUTS, "pat", {}, "solver", "unplayed_line"),
    ],
)
def test_a_price_says_what_it_could_not_allow_for(script, cards, move, options, by, note):
    priced = price(decision(script, cards, move, **options))
    assert (priced.by, priced.notes) == (by, (note,))
    assert note in NOTES
    assert (priced.best is None) == (by is None)


def test_an_unknown_cap_is_assumed_unless_the_betting_shows_another():
    def without_cap(made):
        return price(replace(made, stakes=made.stakes._replace(cap=None)))

    assert without_cap(decision("", NUTS, "fold")).notes == ("cap_assumed",)
    assert without_cap(decision("raise raise raise", NUTS, "raise", cap=5)).notes == (
        "other_rules",
    )


def test_a_price_is_the_same_in_any_chips_but_for_a_small_blind_that_was_rounded():
    usual, large, odd = (
        price(decision("", NUTS, "fold", blinds=(bet // 2, bet), small_bet=bet)).loss
        for bet in (10, 40, 5)
    )
    assert (large, odd) == pytest.approx((usual, usual - 0.1))


def test_showdown_odds_are_those_of_the_ranges_that_are_stated():
    script = "call call check 1 1 2 check check check 1 1 2 check check check 0"
    priced = price(decision(script, "As 2h 3d Kd", "pat", "Ks 4c", stacks=(1000,) * 3))
    assert priced.against == ((0, "badugi"), (2, "top 50%"))
    advice = badugi.advise("As 2h 3d Kd", ["badugi", "top 50%"], draws=1, dead="Ks 4c", seed=2)
    assert priced.best.discard == advice[0].discard
    assert priced.loss == pytest.approx(advice[0].equity, abs=0.01)  # a pat tri cannot win
    assert priced.big_blinds == pytest.approx(3 * priced.loss)


@pytest.mark.parametrize(
    ("cards", "stacks", "is_noted"),
    [
        ("3s 3h 3d 3c", (1000, 1000), True),
        ("3s 3h 3d 3c", (1000, 21), False),  # all in
        ("3s 3h 3d 3c", (21, 1000), False),  # nobody can be bluffed
        ("As 2h 3d Kc", (1000, 1000), False),
    ],
)
def test_showdown_odds_say_that_they_give_a_snow_no_credit(cards, stacks, is_noted):
    priced = price(decision("raise call 0", cards, "pat", stacks=stacks, ante=1))
    assert priced.mistake
    assert ("snow" in priced.notes) == is_noted


def test_the_error_before_the_draws_covers_play_with_the_real_deck():
    # 8,000 hands of `support.real_deck` give a raise 5.86 ± 0.04, and `advice(dead=())` 5.98.
    priced = price(decision("", NUTS, "fold"))
    assert priced.loss - priced.error < 5.86 - 0.08
    assert priced.loss + priced.error > 5.98


def test_a_crowd_is_given_wide_ranges():
    script = ("call " * 4 + "check ") + ("1 " * 5 + "check " * 5) * 2 + "1 " * 4
    priced = price(decision(script, NUTS, "4c", stacks=(1000,) * 5))
    assert priced.against == tuple((seat, "tri") for seat in range(4))
    assert priced.mistake


def test_ranges_that_the_cards_seen_leave_empty_give_no_odds():
    low = " ".join(rank + suit for rank in "34567" for suit in "cdhs") + " 2c 2d 2h 2s"
    priced = price(decision("raise call 2", "As Ah Ad Ac", "pat", low, ante=1))
    assert (priced.by, priced.notes) == (None, ("other_stakes", "no_odds"))


@pytest.fixture(scope="module")
def many():
    return [
        decision(LAST_ROUND, NUTS, "fold"),
        decision("", NUTS, "call"),
        decision("raise call", NUTS, "4c", ante=1),
        decision(THIRD_DRAW, NUTS, "4c"),
        decision("", NUTS, "call", ante=1),
        decision("", "Ks Kh Kd Kc", "raise"),
    ]


@pytest.mark.parametrize("threads", [1, 3])
def test_many_are_priced_as_each_alone_with_progress_on_the_callers_thread(many, threads):
    calls = []

    def progress(done, total):
        calls.append((done, total, threading.current_thread()))

    assert price_all(many, threads=threads, progress=progress) == [price(made) for made in many]
    assert calls == sorted(calls, key=lambda call: call[0])
    assert (calls[0][:2], calls[-1][:2]) == ((0, 6), (6, 6))
    assert {call[2] for call in calls} == {threading.current_thread()}


def test_the_decisions_of_one_subgame_are_one_task(many):
    assert next(prices._batches([prices._plan(made) for made in many])) == [0, 3]


def test_ctrl_c_stops_the_pricing(many, monkeypatch):
    priced, real = [], prices._price
    monkeypatch.setattr(prices, "_price", lambda *given: priced.append(real(*given)))

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        price_all([many[0], *[many[1]] * 500], threads=2, progress=interrupt)
    assert len(priced) < 100
