import random
from functools import cache
from itertools import combinations
from math import hypot
from statistics import mean

import pytest
from pytest import approx  # noqa: PT013

import badugi
from badugi import BadugiError, Policy, advise, equity, parse
from support import slow_draws


def test_all_16_ways_come_best_first():
    advice = advise("Kd As 7d 2h", samples=20_000, seed=1)
    assert len({option.keep for option in advice}) == len(advice) == 16
    assert [option.equity for option in advice] == sorted((o.equity for o in advice), reverse=True)
    assert all(sorted(o.keep + o.discard) == sorted(parse("Kd As 7d 2h")) for o in advice)
    assert (advice[0].keep, advice[0].discard) == (parse("As 7d 2h"), parse("Kd"))
    assert (advice.exact, advice.samples, advice[-2:][1]) == (False, 20_000, advice[15])


def test_by_default_every_error_meets_the_target():
    assert 0.0003 < max(option.std_error for option in advise("As 2h 7d Kd", seed=1)) <= 0.0005


def test_a_king_badugi_is_broken_against_a_better_pat_hand():
    advice = advise("As 2h 3d Kc", "Jc 9s 7h 5d", draws=1)
    assert advice.exact
    assert (advice[0].discard, advice[0].equity) == (parse("Kc"), approx(7 / 44))
    assert advise("8s 9h Td Kc", "2s 5h 6d", draws=1)[0].discard == ()


def test_later_draws_go_on_breaking_badugis_that_lose():
    """Seven outs in three draws. A player who stood on a queen would have less."""
    best = advise("As 2h 3d Kc", "Jc 9s 7h 5d", seed=1)[0]
    assert best.equity == approx(1 - (37 * 36 * 35) / (44 * 43 * 42), abs=4 * best.std_error)


def test_the_last_draw_is_the_twins_for_every_keep():
    hand, other = list(parse("As Ah 5d 9d")), list(parse("2c 3d 6h Kh"))
    dead = sorted(set(range(52)) - {*hand, *other, *parse("4s 2s 7c 8h")})
    exact = advise(hand, other, draws=1, dead=dead, exact=True)
    sampled = {o.keep: o for o in advise(hand, other, draws=1, dead=dead, samples=50_000, seed=1)}
    for option in exact:
        ends = slow_draws.exactly([hand, other], 1, dead, None, first_keep=option.keep)
        assert option.equity == approx(slow_draws.results(ends)[0][0])
        twin = sampled[option.keep]
        assert twin.equity == approx(option.equity, abs=4 * twin.std_error)


def test_sharing_the_opponents_deal_among_the_keeps_changes_no_chance():
    spot = {"hand": "As Ah 5d 9d", "against": ["2c 3d 6h", "4c 5s 6d Qh"], "draws": 1}
    sampled = {option.keep: option for option in advise(**spot, samples=500_000, seed=1)}
    for option in advise(**spot, exact=True):
        twin = sampled[option.keep]
        assert twin.equity == approx(option.equity, abs=4 * twin.std_error)


@pytest.mark.parametrize("seed", range(4))
def test_two_draws_against_a_pat_hand_are_played_perfectly(seed):
    """The twin here is a search of every keep and every draw, in a short deck."""
    pat = frozenset(parse(["Kc Qd 9h 2s", "Jc 9s 7h 5d"][seed % 2]))
    cards = random.Random(seed).sample(sorted(set(range(52)) - pat), 48)
    hand, stub, dead = frozenset(cards[:4]), frozenset(cards[4:14]), cards[14:]

    @cache
    def after_keeping(keep, stub, draws):
        new_cards = map(frozenset, combinations(stub, 4 - len(keep)))
        return mean(holding(keep | new, stub - new, draws - 1) for new in new_cards)

    def holding(cards, stub, draws):
        if not draws:
            ours, theirs = slow_draws.rank(cards), slow_draws.rank(pat)
            return (ours < theirs) + (ours == theirs) / 2
        keeps = (frozenset(keep) for size in range(5) for keep in combinations(cards, size))
        return max(after_keeping(keep, stub, draws) for keep in keeps)

    for option in advise(hand, list(pat), draws=2, dead=dead, samples=200_000, seed=seed):
        perfect = after_keeping(frozenset(option.keep), stub, 2)
        assert option.equity == approx(perfect, abs=4 * option.std_error)


@pytest.mark.parametrize("seed", range(8))
def test_advice_is_never_worse_than_a_threshold(seed):
    rng = random.Random(seed)
    hand, draws = rng.sample(range(52), 4), rng.choice([2, 3])
    against = rng.choices(["random", "J badugi+", "8 tri+", "tri"], k=[1, 1, 2, 5][seed % 4])
    best = advise(hand, against, draws=draws, samples=40_000, seed=seed)[0]
    for keep, pat in ("KK", "QQ", "JJ", "9J", "8K", "7Q", "6T"):
        policies = [Policy(keep, pat)] + [Policy()] * len(against)
        plain = equity([hand, *against], draws=draws, policy=policies, samples=40_000, seed=seed)
        assert best.equity > plain.equity[0] - 3.5 * hypot(best.std_error, plain.std_error[0])


def test_against_is_one_entry_or_a_list_of_them():
    ways = ["2s5h6d", ["2s5h6d"], ["2s", "5h", "6d"], parse("2s5h6d"), [[3, 14, 17]]]
    assert len({advise("As2h3dKd", against, draws=1) for against in ways}) == 1
    ways = ["J badugi+", badugi.Range("J badugi+"), [badugi.Range("J badugi+")]]
    assert len({advise("As2h3dKd", against, samples=99, seed=1) for against in ways}) == 1


def test_the_policy_is_the_opponents():
    breaks = advise("As 2h 3d Kd", "Kc Qs Jh Td", draws=1, policy=Policy(pat="9"))
    assert breaks[0].equity > 0.9


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"hand": "As2h3d"}, "needs all four cards"),
        ({"hand": "A23"}, "needs all four cards"),
        ({"draws": 0}, "no draw"),
        ({"against": []}, "1 to 7, and has 0"),
        ({"against": ["random"] * 8}, "1 to 7"),
        ({"against": "As4c"}, "As is in two places: the hand and the opponent"),
        ({"exact": True}, "too large"),
        ({"exact": True, "draws": 1}, "too large"),
        ({"policy": [Policy(), Policy()]}, "one for each player"),
        ({"against": "4c5s6h7d", "dead": range(18, 21), "samples": 0}, "samples"),
        ({"against": ["random"] * 7, "dead": range(8, 17)}, "run dry"),
    ],
)
def test_bad_questions_are_refused(keywords, cause):
    with pytest.raises(BadugiError, match=cause):
        advise(**{"hand": "As2h3dKd", **keywords})
