import math
import pickle
import sys
from collections import Counter

import numpy as np
import pytest

from badugi import BadugiError, bots, rank_many
from badugi.bots._estimate import Estimate
from badugi.bots.asking import THREADS
from badugi.bots.features import parts_of
from badugi.bots.results import result_of
from badugi.game import Tables
from support.scripts import bluffer, maniac, regular, rock


def folder(observations, legal):
    return legal.argmax(axis=1)


def plain_dealing(players, hands, seed):
    """Each bot's gain in each hand, with a deck and a seating of its own for each."""
    count, rows = len(players), np.arange(hands)
    tables = Tables(hands, players=count, seed=seed)
    seating = np.random.default_rng(seed).permuted(np.tile(range(count), (hands, 1)), axis=1)
    gains, playing = np.zeros((hands, count)), np.ones(hands, bool)
    while playing.any():
        seen, legal, to_act = tables.observe(), tables.legal, seating[rows, tables.actor]
        actions = legal.argmax(axis=1)
        for number, bot in enumerate(players):
            own = playing & (to_act == number)
            actions[own] = bot(seen[own], legal[own])
        rewards, done = tables.step(actions)
        gains[rows[:, None], seating] += 1000 * rewards * playing[:, None]
        playing &= ~done
    return gains


def test_a_bot_that_always_folds_loses_its_blinds_to_one_that_always_raises():
    result = bots.match([folder, maniac], hands=1000)
    assert (result.mbb, result.std_error, result.winner) == ((-750, 750), (0, 0), 1)
    assert str(result).startswith("maniac is better: it wins 750.0 mbb a hand")


@pytest.mark.parametrize("count", [2, 3, 8])
def test_results_sum_to_nothing_and_each_bot_takes_every_seat_equally_often(count):
    seats = [Counter() for _ in range(count)]

    def noting(number, bot):
        def answer(observations, legal):
            turn = parts_of(observations)
            own_moves = np.einsum("nrbsa,ns->n", turn.bets, turn.seat)
            seats[number].update(turn.seat[own_moves == 0].argmax(axis=1).tolist())
            return bot(observations, legal)

        return answer

    players = [noting(n, [maniac, bots.caller][n % 2]) for n in range(count)]
    result = bots.match(players, hands=40 * count - 1, seed=count)
    assert result.hands == 40 * count
    assert seats == [dict.fromkeys(range(count), 40)] * count
    assert sum(result.mbb) == pytest.approx(0, abs=1e-6)
    assert min(result.std_error) > 0


def test_a_bot_draws_with_itself_in_every_deal():
    result = bots.match([regular, regular], hands=600)
    assert result.mbb == pytest.approx((0, 0), abs=1e-9)
    assert (result.names, result.winner) == (("regular #1", "regular #2"), None)


@pytest.mark.parametrize("players", [(regular, bots.caller), (rock, maniac, bots.caller)], ids=len)
def test_the_estimate_agrees_with_plain_dealing_and_has_a_smaller_error(players):
    plain = plain_dealing(players, 60_000, seed=1)
    plain_error = plain.std(axis=0) / len(plain) ** 0.5
    result = bots.match(players, hands=60_000, seed=2)
    assert (
        abs(result.mbb - plain.mean(axis=0)) < 3 * np.hypot(plain_error, result.std_error)
    ).all()
    assert (result.std_error < 0.6 * plain_error).all()


def covered(results, truth):
    return np.mean([result.interval[0][0] < truth < result.interval[0][1] for result in results])


def test_short_matches_are_unbiased_and_95_intervals_in_100_hold_the_truth():
    players = maniac, bots.uniform(1)
    truth = bots.match(players, hands=200_000, seed=0)
    results = [bots.match(players, hands=1000, seed=seed) for seed in range(1, 101)]
    mbb, errors = np.transpose([(result.mbb[0], result.std_error[0]) for result in results])
    error_of_mean = math.hypot(mbb.std() / len(mbb) ** 0.5, truth.std_error[0])
    assert abs(mbb.mean() - truth.mbb[0]) < 3 * error_of_mean
    assert errors.mean() == pytest.approx(mbb.std(), rel=0.2)
    assert 0.9 <= covered(results, truth.mbb[0]) < 1


def nit(worst, calls_down):
    """It folds all but its best hands, and then the pot may be capped."""

    def bot(observations, legal):
        rank = rank_many(observations[:, :52].nonzero()[1].reshape(-1, 4))
        later = observations[:, 366] == 0
        plays = (rank <= worst) | (later & calls_down) | legal[:, 3]
        return np.where(plays, maniac(observations, legal), folder(observations, legal))

    return bot


def test_a_rare_large_pot_that_has_not_come_does_not_settle_a_match():
    players = nit(70, calls_down=False), nit(126, calls_down=True)
    truth = bots.match(players, hands=200_000, seed=0).mbb[0]
    results = [bots.match(players, hands=200, seed=seed) for seed in range(1, 31)]
    by_error_alone = [abs(r.mbb[0] - truth) < 1.96 * r.std_error[0] for r in results]
    assert np.mean(by_error_alone) < 0.9 <= covered(results, truth)
    assert {result.winner for result in results} == {None}


def test_a_bot_that_tosses_one_coin_for_a_whole_call_gets_an_honest_error():
    rng = np.random.default_rng(1)

    def moody(observations, legal):
        return (folder if rng.random() < 0.5 else bots.caller)(observations, legal)

    results = [bots.match([moody, moody], hands=6000, seed=seed) for seed in range(30)]
    assert covered(results, 0) >= 0.85


def test_the_running_sums_give_what_a_fit_to_all_the_deals_gives():
    rng = np.random.default_rng(1)
    luck = rng.normal(size=(240, 3, 2))
    gains = luck @ [2.0, -1.0] + rng.normal(size=(240, 3))
    estimate = Estimate(players=3, variates=2)
    for group in np.split(np.arange(240), 16):
        estimate.add(gains[group], luck[group])

    explained = np.zeros_like(gains)
    for fold, bot in np.ndindex(8, 3):
        own = np.arange(240) // 15 % 8 == fold
        x = luck[~own, bot] - luck[~own, bot].mean(axis=0)
        slopes = np.linalg.solve(x.T @ x + np.eye(2), x.T @ gains[~own, bot])
        explained[own, bot] = luck[own, bot] @ slopes
    corrected = gains - explained + explained.mean(axis=1, keepdims=True)
    means, covariances = estimate.result()
    assert means == pytest.approx(corrected.mean(axis=0))
    assert covariances == pytest.approx(np.cov(corrected.T) / 240)


@pytest.mark.parametrize(("lead", "winner"), [(0.0195, None), (0.0197, 0)])
def test_heads_up_a_match_is_settled_when_the_interval_leaves_out_nothing(lead, winner):
    covariances = 0.01**2 * np.array([[1, -1], [-1, 1]])
    habits = np.zeros((2, 4, 2), int)
    result = result_of(("a", "b"), 10**9, np.array([lead, -lead]), covariances, habits)
    assert result.interval[0] == pytest.approx((1000 * lead - 19.6, 1000 * lead + 19.6))
    assert result.winner == winner


def test_the_order_of_the_list_does_not_decide_who_sits_on_whose_left():
    callers_before = Counter()

    def noting(observations, legal):
        turn = parts_of(observations)
        is_second = turn.bets.sum(axis=(1, 2, 3, 4)) == 1
        callers_before.update(turn.bets[is_second, 0, 1, 2, 1].tolist())
        return bots.caller(observations, legal)

    bots.match([noting, bots.caller, folder], hands=1800, seed=1)
    assert callers_before[0] == pytest.approx(callers_before[1], rel=0.25)


def test_one_seed_gives_one_result_whatever_the_threads():
    def result(seed, threads):
        return bots.match([rock, bots.uniform(1)], hands=5000, seed=seed, threads=threads)

    assert result(1, 1) == result(1, 2) == result(1, 7) != result(2, 1)


def test_a_bot_is_told_the_threads_for_the_length_of_the_match():
    told = set()
    bots.match([lambda *turns: told.add(THREADS.get()) or rock(*turns), rock], hands=2, threads=3)
    assert (told, THREADS.get()) == ({3}, None)


def test_a_bot_gets_only_its_own_cards_in_arrays_that_hold_nothing_else():
    def spy(observations, legal):
        assert (observations.base, legal.base) == (None, None)
        turn = parts_of(observations)
        assert (turn.hand.sum(axis=1) == 4).all()
        own_draws = np.einsum("ndsc,ns,c->nd", turn.draws, turn.seat, range(5))
        assert (turn.thrown.sum(axis=2) == own_draws).all()
        assert (turn.received.sum(axis=2) == own_draws).all()
        actions = bots.caller(observations, legal)
        observations[:], legal[:] = 1, False  # they are its own to spoil
        return actions

    fair = bots.match([bots.caller, regular], hands=1000, seed=1)
    assert bots.match([spy, regular], hands=1000, seed=1).mbb == fair.mbb


def test_neither_a_call_nor_a_row_ties_a_deal_to_its_duplicate():
    calls = []

    def noting(observations, legal):
        calls.append([row[:52].tobytes() for row in observations])
        return folder(observations, legal)

    # With one bot that folds at once in both seats, every call shows the button's cards.
    bots.match([noting, noting], hands=400, seed=1)
    seen = [hand for call in calls for hand in call]
    first_pass, second_pass = seen[:200], seen[200:]
    assert sorted(first_pass) == sorted(second_pass)
    assert all(len(set(call)) == len(call) for call in calls)
    assert sum(one == other for one, other in zip(first_pass, second_pass, strict=True)) < 6


def test_habits_are_shares_of_the_chances():
    def habits(*players):
        return bots.match(players, hands=4000, seed=1).habits[0]

    assert habits(folder, maniac)[:2] == (1, 0)
    assert math.isnan(habits(folder, maniac).stands_pat)
    assert habits(maniac, bots.caller)[:2] == (0, 1)
    assert habits(bots.caller, maniac).snows == 0
    dealt_a_badugi = 17_160 / 270_725
    assert habits(bluffer, bots.caller)[2:] == pytest.approx((1, 1 - dealt_a_badugi), abs=0.015)
    assert habits(bots.uniform(1), bots.caller).stands_pat == pytest.approx(1 / 16, abs=0.01)


def test_a_short_or_close_match_settles_nothing():
    one_deal = bots.match([maniac, folder], hands=1)
    assert (one_deal.hands, one_deal.std_error, one_deal.winner) == (2, (math.inf,) * 2, None)
    assert bots.match([maniac, folder], hands=20).winner is None
    assert "nan" not in str(one_deal)
    close = bots.match([bots.uniform(1), bots.uniform(2)], hands=1000, seed=1)
    assert str(close).startswith("This does not settle who is better.")
    assert bots.match([rock, rock, bots.uniform(1)], hands=3000, seed=1).winner is None


def test_progress_rises_to_the_end():
    calls = []
    bots.match([rock, regular], hands=1501, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert (calls[-1], {total for _, total in calls}) == ((1502, 1502), {1502})


def test_a_result_can_be_pickled():
    result = bots.match([rock, regular], hands=500, seed=1)
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_error_is_placed_at_the_last_line_of_the_authors_own_code():
    def helper():
        return np.stack([])

    line = helper.__code__.co_firstlineno + 1
    with pytest.raises(BadugiError, match=rf"to stack \(.*test_match.py, line {line}\)"):
        bots.match([rock, lambda *_: helper()], hands=2)


def test_the_turn_at_which_a_bot_raises_is_found_in_its_batch():
    def afraid_of_kings(observations, legal):
        if (rank_many(observations[:, :52].nonzero()[1].reshape(-1, 4)) == 715).any():
            raise KeyError("the worst badugi")
        return bots.caller(observations, legal)

    position = r"The position: seat \d of 2, holding T. J. Q. K., to "
    place = r"\(.*test_match.py, line \d+\)"
    cause = f"the bot afraid_of_kings raised KeyError: 'the worst badugi' {place}\n{position}"
    with pytest.raises(BadugiError, match=cause) as caught:
        bots.match([rock, afraid_of_kings], hands=100_000, seed=1)
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda n: [3] * n, r"illegal action: row 0: action 3 is not legal. Legal now: . \("),
        (lambda n: [-18] * n, "action -18 is not legal"),
        (lambda n: [19] * n, "action 19 is not legal"),
        (lambda n: [2**64 + 1] * n, "action 18446744073709551617 is not legal"),
        (lambda n: np.ones((n, 1), int), r"wrong shape: the shape is \(\d+, 1\)"),
        (lambda n: np.ones(n + 1, int), "wrong shape"),
        (lambda n: 1, "wrong shape|did not return integers"),
        (lambda n: np.ones(n), "did not return integers.*float64"),
        (lambda n: np.ones(n, bool), "did not return integers.*bool"),
        (lambda n: None, "did not return integers.*NoneType"),
        (lambda n: sys.exit(3), "raised SystemExit"),
    ],
)
def test_a_bad_answer_stops_the_match_with_the_name_and_the_position(answer, cause):
    def mine(observations, legal):
        return answer(len(legal))

    with pytest.raises(BadugiError, match=cause) as caught:
        bots.match([bots.caller, mine], hands=100, seed=1)
    assert str(caught.value).startswith("the bot mine ")
    assert " of 2, holding " in str(caught.value)


@pytest.mark.parametrize(
    ("players", "options", "error", "cause"),
    [
        ([rock], {}, BadugiError, "2 to 8 bots, not 1"),
        ([rock] * 9, {}, BadugiError, "2 to 8 bots, not 9"),
        (rock, {}, TypeError, "bots must be a list"),
        ([rock, "caller"], {}, TypeError, r"bots\[1\] must be a function, not str"),
        ([rock, bots.uniform], {}, BadugiError, r"Call it: bots.uniform\(\)"),
        ([rock, bots.solved], {}, BadugiError, r"Call it: bots.solved\(\)"),
        ([rock] * 2, {"hands": 0}, BadugiError, "hands must be from 1"),
        ([rock] * 2, {"hands": 1e4}, TypeError, "hands must be a whole number"),
        ([rock] * 2, {"seed": -1}, BadugiError, "seed must be 0 or more"),
        ([rock] * 2, {"threads": 0}, BadugiError, "threads must be 1 or more"),
        ([rock] * 2, {"progress": True}, TypeError, "progress must be a function"),
    ],
)
def test_bad_arguments_are_refused(players, options, error, cause):
    with pytest.raises(error, match=cause):
        bots.match(players, **{"hands": 10} | options)
