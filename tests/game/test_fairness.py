import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from badugi import BadugiError, histories
from badugi.game import FairDeck, commit
from badugi.game.fairness import key_of, shuffled
from support.games import new_game, random_game, seeded_deck

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs" / "fair-dealing.md").read_text("utf-8")
SEEDS = [bytes([party]) * 32 for party in range(3)]
COMMITMENTS = [commit("here", *party) for party in enumerate(SEEDS)]


def test_every_card_is_as_likely_in_every_place():
    counts = np.zeros((52, 52))
    for hand in range(5200):
        counts[shuffled(key_of(str(hand), SEEDS), 0, range(52)), np.arange(52)] += 1
    chi_square = ((counts - 100) ** 2 / 100).sum()
    assert abs(chi_square - 52 * 51) < 4 * 74  # its mean and standard deviation over permutations


def test_the_manuals_key_and_reshuffle_are_those_of_its_test_vector():
    context = re.findall(r'>>> context = "(.*)"', PAGE)[-1]
    key = key_of(context, [bytes([party]) * 32 for party in range(9)])
    assert f"`{key.hex()}`" in PAGE
    names = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    discarded = shuffled(key, 0, range(52))[:24]
    assert " ".join(names[card] for card in shuffled(key, 1, discarded)) in PAGE


def test_every_seed_and_the_context_change_the_deck():
    tables = [("here", SEEDS), ("there", SEEDS)]
    tables += [("here", [*SEEDS[:party], b"x" * 32, *SEEDS[party + 1 :]]) for party in range(3)]
    decks = [FairDeck(c, [commit(c, *party) for party in enumerate(s)], s) for c, s in tables]
    assert len({new_game(9, 9, deck=deck).cards(0) for deck in decks}) == 5


def test_the_default_deck_is_fresh_whatever_the_global_seed():
    games = []
    for _ in range(2):
        random.seed(0)
        games.append(new_game(9, 9))
    assert games[0].context != games[1].context
    assert len({*games[0].commitments, *games[1].commitments}) == 6


@pytest.mark.parametrize(
    ("context", "commitments", "seeds", "message"),
    [
        ("here", COMMITMENTS, [*SEEDS[:2], b"x" * 32], r"party 2 \(seat 1\) does not match"),
        ("here", COMMITMENTS[::-1], SEEDS[::-1], r"party 0 \(the dealer\) does not match"),
        ("there", COMMITMENTS, SEEDS, "does not match"),
        ("here", COMMITMENTS[:2], SEEDS[:2], "3 to 9"),
        ("here", COMMITMENTS, [*SEEDS, SEEDS[0]], "3 commitments but 4 seeds"),
        ("here", COMMITMENTS, [b"short", *SEEDS[1:]], "seed 0 must be 32 bytes, not 5"),
    ],
)
def test_a_deck_that_does_not_match_its_commitments_is_refused(
    context, commitments, seeds, message
):
    with pytest.raises(BadugiError, match=message):
        FairDeck(context, commitments, seeds)


@pytest.mark.parametrize(
    "arguments", [(b"here", 0, SEEDS[0]), ("here", True, SEEDS[0]), ("here", 0, "0" * 32)]
)
def test_a_commitment_to_a_wrong_type_is_refused(arguments):
    with pytest.raises(TypeError):
        commit(*arguments)


def test_a_deck_serves_one_game_but_is_not_used_up_by_a_refusal():
    deck = seeded_deck(random.Random(0), 2)
    with pytest.raises(BadugiError, match="3 seats need 4"):
        new_game(9, 9, 9, deck=deck)
    with pytest.raises(BadugiError, match="stack"):
        new_game(9, 0, deck=deck)
    assert new_game(9, 9, deck=deck).context == "a test"
    with pytest.raises(BadugiError, match="served a Game already"):
        new_game(9, 9, deck=deck)


def run_the_manuals_verifier(path):
    (code,) = re.findall(r"^```python\n(.*?)^```", PAGE, re.M | re.S)
    command = [sys.executable, "-I", "-S", "-c", code, path]  # -S: no package can be imported
    return subprocess.run(command, capture_output=True, text=True)


def test_the_manuals_verifier_deals_the_same_cards(tmp_path):
    games = [random_game(seed) for seed in range(200)]
    assert max(game._dealer.shuffles for game in games) > 3
    text = "".join(f"[{n}]\n{histories.dumps(game)}" for n, game in enumerate(games, 1))
    (tmp_path / "hands.phhs").write_text(text)
    done = run_the_manuals_verifier(tmp_path / "hands.phhs")
    assert (done.stderr, done.stdout.count("fair:")) == ("", 200)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [("", "", 0), ("p3 9h", "p3 9s", 1), ("6e5ad77c", "6e5ad77d", 1), ("hello", "jello", 1)],
)
def test_the_manuals_verifier_notices_a_change(tmp_path, old, new, status):
    text = (ROOT / "tests/histories/fixtures/stored.phhs").read_text("utf-8")
    (tmp_path / "hands.phhs").write_text(text.replace(old, new), "utf-8")
    done = run_the_manuals_verifier(tmp_path / "hands.phhs")
    assert (done.returncode, "AssertionError" in done.stderr) == (status, bool(status))
