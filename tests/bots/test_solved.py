import copy
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import badugi
from badugi import BadugiError, Card, bots
from badugi.bots import _solved_subgames
from badugi.bots._solved_subgames import answers_of
from badugi.bots._solved_walk import actions_for, discard_table
from badugi.bots.asking import THREADS
from badugi.bots.features import parts_of
from badugi.game import Game, Tables
from badugi.solver import Solution, opening_book
from badugi.solver._abstraction import abstraction_for
from badugi.solver._profile import Profile
from badugi.solver._safe_book import SafeBook
from badugi.solver._storage import Progress
from badugi.solver._tree import Tree
from badugi.solver.arguments import read_spot
from badugi.solver.node import discards
from badugi.solver.playing import book_in
from badugi.solver.solution import book_for
from release.probes import STORED, unpickled

LOCKS = {
    (): {"tri": {"fold": 0.25, "call": 0.75}},
    ("call", "check"): {"badugi": {0: 0.5, 4: 0.5}},
    ("call", "check", 1, 2, "bet"): {"badugi": "fold"},
}


def whole_hand(cap=2, *, small_bet=1, big_bet=None, pot=0, locks=None, narrow=True):
    """A solution of random weights, which makes every turn and bucket differ from the next."""
    spot, names = read_spot(["random"] * 2, 3, pot, small_bet, big_bet, cap, locks)
    abstraction = abstraction_for(spot, (1092, 16, 16, 16))
    # Each bucket must be of hands of one size.
    starts = [abstraction.starts[0], [0, 300, 715, 850, 1001, 1079]]
    starts += [[0, 715, 750, 1001, 1079], [0, 99, 715, 1001, 1079]]
    if locks:
        starts[1] = abstraction.starts[1]
    tree = Tree(spot, replace(abstraction, starts=starts, narrow=narrow))
    random = np.random.default_rng(cap)
    # Weights lie up to 2**16 apart, so some are too small to be played.
    codes = random.integers(32_000, 48_000, tree.entries, np.uint16)
    weights = codes if narrow else np.exp2(codes / np.float32(1024))
    return Solution(Profile(tree, weights), Progress(names, 1, [(1, 1)], (0, 0)))


@pytest.fixture(scope="module")
def whole():
    return whole_hand()


@pytest.fixture
def quick_book():
    """The opening book, with no answers yet and with solves of three iterations."""
    book = opening_book()
    tables = book._profile.tables
    iterations = np.full_like(tables["iterations"], 3)
    profile = SafeBook(book._profile.tree, **tables | {"iterations": iterations})
    return Solution(profile, book._progress)


@pytest.fixture
def solves(monkeypatch):
    """Each subgame that is solved, with the thread that solves it."""
    made, solve = [], _solved_subgames.solved_table

    def counted(book, subgame):
        made.append((subgame, threading.get_ident()))
        return solve(book, subgame)

    monkeypatch.setattr(_solved_subgames, "solved_table", counted)
    return made


def random_turns(tables, steps, cap=4, seed=1):
    """Observations, legal actions and lines, from play that seldom folds and draws any number."""
    table, random = Tables(tables, cap=cap, seed=seed), np.random.default_rng(seed)
    odds = np.array([0.1, 1, 1, *(1 / [1, 4, 6, 4, 1][m.bit_count()] for m in range(16))])
    observations, legals, all_lines, lines = [], [], [], [()] * tables
    for _ in range(steps):
        legal = table.legal
        observations.append(table.observe())
        legals.append(legal)
        all_lines += lines
        actions = (legal * odds / random.exponential(size=legal.shape)).argmax(axis=1).tolist()
        _, done = table.step(actions)
        moves = map(move_of, actions, legal)
        lines = [(*line, move) for line, move in zip(lines, moves, strict=True)]
        lines = [() if is_over else line for line, is_over in zip(lines, done, strict=True)]
    return np.concatenate(observations), np.concatenate(legals), all_lines


def move_of(action, legal):
    if action >= 3:
        return (action - 3).bit_count()
    return ["fold", "call", "raise"][action] if legal[0] else ["", "check", "bet"][action]


def advised_chances(solution, observation, line):
    """The slow twin: by action of `Tables`, its chance in the solution's advice."""
    cards = [Card(card) for card in np.flatnonzero(observation[:52]).tolist()]
    node = solution.at(*line)
    vars(node)["ev"] = np.zeros_like(node.strategy)  # the values take long, and are not compared
    chances = np.zeros(19)
    for choice in node.advice(cards):
        if isinstance(choice.action, int):
            action = 3 + sum(1 << cards.index(card) for card in choice.discard)
        else:
            action = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}[choice.action]
        chances[action] = choice.chance
    return chances


def played_chances(bot, observations, legal):
    """By turn and action, the share of all random numbers that lead to it."""
    turns = bot.look_up(observations)
    weights = turns["weights"].astype(float)
    shares = weights / weights.sum(axis=1, keepdims=True)
    middles = shares.cumsum(axis=1) - shares / 2
    chances = np.zeros(legal.shape)
    for share, middle in zip(shares.T, middles.T, strict=True):
        actions = actions_for(turns, np.where(share > 0, middle, 0), legal)
        chances[np.arange(len(turns)), actions] += share
    return chances


def assert_plays_the_advice(solution, observations, legal, lines):
    played = played_chances(bots.solved(solution), observations, legal)
    for row in sorted(range(len(lines)), key=lambda row: str(lines[row])):
        advised = advised_chances(solution, observations[row], lines[row])
        np.testing.assert_allclose(played[row], advised, rtol=1e-5, err_msg=str(lines[row]))


@pytest.mark.parametrize(
    "options",
    [{}, {"cap": 1, "narrow": False}, {"cap": 1, "small_bet": 0.3}, {"cap": 1, "locks": LOCKS}],
    ids=["cap 2", "floats", "other chips", "locks"],
)
def test_a_whole_solution_is_played_as_it_advises(options):
    solution = whole_hand(**options)
    assert_plays_the_advice(solution, *random_turns(25, 24, solution.cap))


def test_locks_are_kept():
    observations, legal, lines = random_turns(3000, 6, cap=1)
    played = played_chances(bots.solved(whole_hand(1, locks=LOCKS)), observations, legal)
    ranks = badugi.rank_many(observations[:, :52].nonzero()[1].reshape(-1, 4))

    def at(*line):
        return np.array([other == line for other in lines])

    for rows, actions, chances in [
        (at() & (ranks > 715) & (ranks < 1002), [0, 1], (0.25, 0.75)),
        (at("call", "check") & (ranks <= 715), [3, 18], (0.5, 0.5)),
        (at("call", "check", 1, 2, "bet") & (ranks <= 715), [0], (1,)),
    ]:
        assert set(map(tuple, played[rows][:, actions])) == {chances}


def test_a_book_is_played_as_it_advises(quick_book):
    observations, legal, lines = random_turns(20, 30)
    assert any(4 in line[:8] and len(line) > 16 for line in lines)
    assert_plays_the_advice(quick_book, observations, legal, lines)


@pytest.mark.parametrize("kind", ["the opening book", "other chips", "format 1"])
def test_real_books_are_played_as_they_advise(kind):
    if kind == "format 1":
        book = unpickled(STORED / "0711073/pickles/solution-of-the-book.pickle.xz")
    else:
        book = book_for(1 if kind == "the opening book" else 10)
    observations, legal, lines = random_turns(2, 24, seed=1)
    assert any(4 in line[:8] and len(line) > 16 for line in lines)
    assert_plays_the_advice(book, observations, legal, lines)


def test_every_kind_of_hand_throws_what_the_advice_throws():
    hands = badugi.all_hands()
    sample = np.random.default_rng(1).choice(len(hands), 10_000)
    classes = np.unique(badugi.suit_class_many(hands), return_index=True)[1]
    for index in [*classes, *sample]:
        hand = badugi.evaluate(hands[index].tolist())
        for cards in {0, *range(len(hand.dropped), 5)}:
            places = sum(1 << hand.cards.index(card) for card in discards(hand, cards))
            assert discard_table()[index, cards] == places


def test_actions_come_as_often_as_their_chances(whole):
    observations, legal, lines = random_turns(1, 20, cap=2)
    bot, times = bots.solved(whole, seed=1), 10_000
    for observation, allowed, line in zip(observations, legal, lines, strict=True):
        actions = bot(np.tile(observation, (times, 1)), np.tile(allowed, (times, 1)))
        shares = np.bincount(actions, minlength=19) / times
        assert shares == pytest.approx(advised_chances(whole, observation, line), abs=0.02)


@pytest.mark.parametrize("random", [0, np.nextafter(1, 0)])
def test_no_random_number_takes_an_action_that_has_no_chance(whole, random):
    observations, legal, _ = random_turns(100, 20, cap=2)
    bot = bots.solved(whole)
    actions = actions_for(bot.look_up(observations), np.full(len(legal), random, float), legal)
    assert played_chances(bot, observations, legal)[np.arange(len(legal)), actions].all()


def test_a_raise_that_is_not_legal_becomes_a_call(whole):
    observations, legal, _ = random_turns(50, 10, cap=2)
    free = bots.solved(whole, seed=1)(observations, legal)
    legal[:, 2] = False
    assert (free == 2).any()
    assert (bots.solved(whole, seed=1)(observations, legal) == np.where(free == 2, 1, free)).all()


def test_it_plays_on_when_a_stack_runs_out(whole):
    bot, all_ins = bots.solved(whole, seed=1), 0
    for chips in range(1, 80):
        game = Game([chips, 100][:: (-1) ** chips], blinds=(5, 10), small_bet=10, cap=2, seed=chips)
        while game.actor is not None:
            all_ins += not all(game.view(game.actor).stacks)
            bots.play(bot, game)
    assert all_ins > 50


def test_a_file_a_copy_and_a_pickle_play_alike(tmp_path):
    solution, turns = whole_hand(1), random_turns(20, 10, cap=1)[:2]
    solution.save(tmp_path / "whole.zip")
    bot = bots.solved(solution, seed=3)
    from_file = bots.solved(tmp_path / "whole.zip", seed=3)
    others = from_file, copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))
    actions = bot(*turns)
    assert all((other(*turns) == actions).all() for other in others)
    assert (bots.solved(solution, seed=4)(*turns) != actions).any()
    assert len(pickle.dumps(bots.solved())) < 2000


def test_any_layout_of_the_arrays_and_any_size_of_batch_will_do(whole):
    observations, legal, _ = random_turns(10, 13, cap=2)
    actions = bots.solved(whole, seed=1)(observations, legal).tolist()
    by_column = np.asfortranarray(observations), np.asfortranarray(legal)
    assert bots.solved(whole, seed=1)(*by_column).tolist() == actions
    observations.flags.writeable = legal.flags.writeable = False
    bot = bots.solved(whole, seed=1)
    assert bot(observations[:0], legal[:0]).shape == (0,)
    assert [bot(observations[[row]], legal[[row]])[0] for row in range(130)] == actions


def in_threads(count, bot, *turns):
    token = THREADS.set(count)
    try:
        return bot(*turns)
    finally:
        THREADS.reset(token)


def test_the_bots_of_a_book_solve_each_subgame_once_and_for_the_actor_alone(quick_book, solves):
    observations, legal, _ = random_turns(10, 24)
    first_seat = parts_of(observations).seat[:, 0] == 1
    in_threads(1, bots.solved(quick_book), observations[first_seat], legal[first_seat])
    assert {(subgame.player, thread) for subgame, thread in solves} == {(0, threading.get_ident())}
    for _ in range(2):
        bots.solved(quick_book)(observations, legal)
    assert len({subgame for subgame, _ in solves}) == len(solves)


def test_one_seed_gives_one_result_whatever_the_threads_and_the_answers_kept(
    quick_book, solves, monkeypatch
):
    turns = random_turns(10, 24)[:2]
    monkeypatch.setattr(_solved_subgames, "MOST_BYTES", 1_000_000)
    alone = in_threads(1, bots.solved(quick_book, seed=1), *turns)
    answers, all_solves = answers_of(book_in(quick_book)), len(solves)
    kept = len(answers)
    assert 600_000 < answers.nbytes <= 1_000_000
    assert kept < all_solves
    assert (in_threads(3, bots.solved(quick_book, seed=1), *turns) == alone).all()
    assert len(solves) == 2 * all_solves - kept  # none was pushed out before it was used
    assert len({thread for _, thread in solves}) > 1
    with ThreadPoolExecutor(3) as pool:
        results = pool.map(lambda _: bots.solved(quick_book, seed=1)(*turns), range(3))
        assert all((actions == alone).all() for actions in results)
    assert answers.nbytes <= 1_000_000


def test_a_subgame_in_use_stays_while_others_come_and_go(quick_book, solves, monkeypatch):
    observations, legal, _ = random_turns(10, 24)
    late = np.flatnonzero(parts_of(observations).round[:, 3])
    monkeypatch.setattr(_solved_subgames, "MOST_BYTES", 700_000)
    bot = bots.solved(quick_book)
    for row in late:
        bot(observations[[late[0], row]], legal[[late[0], row]])
    subgames = [subgame for subgame, _ in solves]
    assert len(subgames) > 10
    assert subgames.count(subgames[0]) == 1


def test_ctrl_c_starts_no_more_solves_and_spoils_nothing(quick_book, solves, monkeypatch):
    turns, solve = random_turns(30, 24)[:2], _solved_subgames.solved_table

    def interrupted(book, subgame):
        if threading.current_thread() is threading.main_thread():
            raise KeyboardInterrupt
        return solve(book, subgame)

    bot = bots.solved(quick_book, seed=1)
    monkeypatch.setattr(_solved_subgames, "solved_table", interrupted)
    with pytest.raises(KeyboardInterrupt):
        in_threads(2, bot, *turns)
    monkeypatch.setattr(_solved_subgames, "solved_table", solve)
    before = len(solves)
    assert (bot(*turns) == bots.solved(quick_book, seed=1)(*turns)).all()
    assert before < len(solves) / 2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: badugi.solve(draws=0, pot=4), "starts after the deal, with 0 draws to come"),
        (lambda: badugi.solve(draws=1, pot=4, cap=1, start="draw", target=1), "starts at a draw"),
        (lambda: whole_hand(1, pot=0.5), "has antes of 0.5"),
        (lambda: whole_hand(1, big_bet=3), "has bets of 1 and 3"),
    ],
)
def test_a_solution_of_another_game_is_refused(make, cause, tmp_path):
    make().save(tmp_path / "other.zip")
    with pytest.raises(BadugiError, match=rf"other\.zip: a bot plays the whole hand.*{cause}"):
        bots.solved(tmp_path / "other.zip")


def test_other_arguments_are_refused(tmp_path):
    with pytest.raises(TypeError, match="a Solution or a path, not int"):
        bots.solved(7)
    with pytest.raises(BadugiError, match="seed must be 0 or more"):
        bots.solved(seed=-1)
    with pytest.raises(BadugiError, match="cannot be read"):
        bots.solved(tmp_path / "none.zip")


@pytest.mark.parametrize(("players", "cap"), [(3, 4), (2, 3)])
def test_another_table_is_refused(players, cap):
    tables = Tables(1, players=players, cap=cap)
    with pytest.raises(BadugiError, match=f"cap of 4, but .* {players} players and a cap of {cap}"):
        bots.solved()(tables.observe(), tables.legal)


def test_wrong_arrays_are_refused(whole):
    observations, legal, _ = random_turns(2, 1, cap=2)
    bot = bots.solved(whole)
    with pytest.raises(TypeError, match="not float64 and bool"):
        bot(observations.astype(float), legal)
    with pytest.raises(BadugiError, match="For one turn"):
        bot(observations[0], legal[0])
    legal[1] = ~legal[1]
    with pytest.raises(BadugiError, match="row 1: the legal actions are not those"):
        bot(observations, legal)


@pytest.mark.parametrize("kind", ["whole", "quick_book"])
def test_a_change_to_any_feature_that_is_read_is_refused(kind, request):
    solution = request.getfixturevalue(kind)
    bot = bots.solved(solution)
    observations, legal, lines = random_turns(1, 40, solution.cap)
    last = max(range(len(lines)), key=lambda row: len(lines[row]))
    assert parts_of(observations).round[last, 3]
    for row in (0, last):
        for feature in [*range(52), *range(364, observations.shape[1])]:
            for value in (1 - observations[row, feature], 3):
                changed = observations[[row, row]]
                changed[1, feature] = value
                cause = "its hand" if feature < 52 else "its draws and bets"
                with pytest.raises(BadugiError, match=f"row 1: no table gives this .*: {cause}"):
                    bot(changed, legal[[row, row]])


def test_a_line_of_noise_is_refused(whole):
    observations, legal, _ = random_turns(300, 1, cap=2)
    random, bot = np.random.default_rng(1), bots.solved(whole)
    line = observations[:, 364:]
    line[:] = random.random(line.shape) < np.linspace(0, 1, len(line))[:, None]
    for row in range(len(line)):
        with pytest.raises(BadugiError, match="no table gives this observation"):
            bot(observations[[row]], legal[[row]])
