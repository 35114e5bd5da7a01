"""The compiled hands and luck of a match, against `Game` and plain Python."""

import numpy as np
import pytest

from badugi import bots, equity, rank
from badugi._core.match.hands import Hands, shuffle
from badugi._core.match.luck import CERTAIN
from badugi.bots._luck import outlooks, variates
from badugi.game import Game
from badugi.game.tables import dealt_tables, read_rules
from support.scripts import regular
from support.slow_tables import BIG_BLIND, random_actions


def play(bot, deals, players):
    """Give the decks, the finished hands, and each table's actions."""
    rules = read_rules(players, 4)
    tables = dealt_tables(rules, deals, seed=players)
    decks, lines = shuffle(tables), []
    hands = Hands(rules, tables, np.tile(np.arange(players, dtype=np.int8), (deals, 1)))
    while len(rows := np.flatnonzero(np.asarray(hands.to_act) >= 0)):
        seen, legal = (
            np.empty((len(rows), rules.features), np.uint8),
            np.empty((len(rows), 19), bool),
        )
        hands.observe(rows, seen, legal)
        lines.append(np.full(deals, -1))
        lines[-1][rows] = bot(seen, legal)
        hands.step(rows, lines[-1][rows])
    return decks, hands, np.transpose(lines)


def luck_of(decks, hands):
    return variates(decks, np.asarray(hands.discards), np.asarray(hands.pots), threads=2)


def slow_luck(seat, kept, stub, stage, held):
    """For each seat, the luck in its equity and in its square. `held` has (stage, rank) by seat."""
    ends_in, loses_to = np.moveaxis(outlooks(), 2, 0)
    count, others = 4 - len(kept), [other for other in held if other != seat]
    wins = np.prod([loses_to[held[other]] / CERTAIN for other in others], axis=0)
    packets = [stub[at : at + count] for at in range(0, len(stub) - count + 1, count)]
    own = np.array([ends_in[stage, rank(kept + packet)] / CERTAIN @ wins for packet in packets])
    shares = {seat: own} | dict.fromkeys(others, (1 - own) / len(others))
    return {who: [s[0] - s.mean(), s[0] ** 2 - (s**2).mean()] for who, s in shares.items()}


def slow_hand(deck, line, players):
    """Replay a hand in `Game`. Give each seat's variates, and the payoffs if the deck lasted."""
    blinds = BIG_BLIND // 2, BIG_BLIND
    game = Game([10**9] * players, blinds=blinds, small_bet=BIG_BLIND, deck=deck)
    luck, pots = np.zeros((players, 2, 4)), np.zeros(3)
    held, stub = dict.fromkeys(range(players), (0, 0)), list(deck)

    def take(seat, kept, stage):
        if len(kept) < 4:
            for who, amounts in slow_luck(seat, kept, stub, stage, held).items():
                luck[who, :, stage] += amounts
        assert sorted(game.cards(seat)) == sorted(kept + stub[: 4 - len(kept)])
        del stub[: 4 - len(kept)]
        held[seat] = stage, rank(game.cards(seat))

    for seat in range(players):
        take(seat, [], 0)
    for action in line[line >= 0].tolist():
        view = game.view(game.actor)
        if action < 3:
            game.act(view.legal_actions[action])
            if action == 0:
                del held[view.seat]
            continue
        kept = [card for at, card in enumerate(sorted(view.cards)) if not action - 3 >> at & 1]
        if 4 - len(kept) > len(stub):
            break
        game.draw([card for card in view.cards if card not in kept])
        pots[view.round - 1] = view.pot / BIG_BLIND
        take(view.seat, kept, view.round)
    return np.hstack([luck[:, 0], luck[:, 1], luck[:, 0, 1:] * pots / 4]), game.payoffs


@pytest.mark.parametrize("players", [2, 3, 5, 8])
def test_the_luck_and_the_payoffs_are_those_of_a_slow_replay(players):
    rng = np.random.default_rng(1)
    decks, hands, lines = play(lambda _, legal: random_actions(legal, rng), 25, players)
    luck, reshuffled = luck_of(decks, hands), 0
    for row, (deck, line) in enumerate(zip(decks.tolist(), lines, strict=True)):
        expected, payoffs = slow_hand(deck, line, players)
        assert luck[row] == pytest.approx(expected, abs=0.01)
        reshuffled += payoffs is None
        if payoffs is not None:
            assert list(hands.rewards[row]) == pytest.approx(np.divide(payoffs, BIG_BLIND))
    assert reshuffled or players < 8


@pytest.mark.parametrize(
    ("bot", "players"), [(regular, 2), (bots.caller, 3), (bots.uniform(1), 2), (bots.caller, 8)]
)
def test_every_variate_has_a_mean_of_nothing(bot, players):
    decks, hands, _ = play(bot, 60_000 // players, players)
    luck = luck_of(decks, hands).astype(float)
    errors = luck.std(axis=0) / len(luck) ** 0.5
    assert errors.min() > 0
    assert abs(luck.mean(axis=0) / errors).max() < 4


@pytest.mark.parametrize("draws", [0, 1, 2, 3])
def test_the_rough_equity_is_near_the_real_one(draws):
    first, second = "As 2h 3d Kd", "Qc 9s 7h 5d"
    ends_in, loses_to = np.moveaxis(outlooks()[3 - draws] / CERTAIN, 1, 0)
    real = equity([first, second], draws=draws).equity[0]
    assert ends_in[rank(first)] @ loses_to[rank(second)] == pytest.approx(real, abs=0.08)
