"""Random hands with short stacks, written as PokerStars would write them, pass."""

import random

from badugi.game import Game
from badugi.game.betting import HouseRules
from support.games import random_moves, random_table
from support.histories import reports

DRAWS = {1: "FIRST", 2: "SECOND", 3: "THIRD"}
FOLDS = ["before the Draw", "after the 1st Draw", "after the 2nd Draw", "after the 3rd Draw"]


def cards(held):
    return f"[{' '.join(map(str, held))}]"


def described(hand):
    return f"{'Badugi' if hand.size == 4 else f'{hand.size}-card'}: {hand.label.replace('-', ',')}"


def history(seed):
    rng = random.Random(seed)
    table = random_table(rng) | {"cap": 4, "ante": 0}
    game = Game(**table)
    game._betting.rules = HouseRules(raises_to_multiples=True)
    seats = range(len(game.stacks))
    stakes = f"{table['small_bet']}/{table['big_bet']}"
    yield f"PokerStars Hand #{seed}: Tournament #1, Freeroll Badugi Limit - Level I ({stakes})"
    yield f"Table '1 1' 8-max Seat #{len(seats)} is the button"
    yield from (f"Seat {s + 1}: P{s} ({table['stacks'][s]} in chips)" for s in seats)
    for size, post in zip(("small", "big"), game.view(0).actions, strict=True):
        yield f"P{post.seat}: posts {size} blind {post.amount}"
    yield "*** DEALING HANDS ***"
    yield f"Dealt to P0 {cards(game.cards(0))}"

    outcomes = {}
    drawn_in, hero_kept = 0, None
    for seat, move in random_moves(game, rng):
        view = game.view(seat)
        if hero_kept is not None:
            yield f"Dealt to P0 {cards(hero_kept)} {cards(game.cards(0)[len(hero_kept) :])}"
            hero_kept = None
        if view.phase == "drawing":
            if view.round > drawn_in:
                yield f"*** {DRAWS[(drawn_in := view.round)]} DRAW ***"
            shown = f" {cards(move)}" if seat == 0 else ""
            yield f"P{seat}: " + (f"discards {len(move)} cards{shown}" if move else "stands pat")
            if seat == 0 and move:
                hero_kept = [card for card in view.cards if card not in move]
        elif move in ("fold", "check"):
            yield f"P{seat}: {move}s"
            if move == "fold":
                outcomes[seat] = f"folded {FOLDS[view.round]}"
        else:
            level = max(*view.bets, 0 if view.round else table["small_bet"])
            size = table["small_bet" if view.round < 2 else "big_bet"]
            to = min((level // size + 1) * size, view.bets[seat] + view.stacks[seat])
            if view.raise_to:
                assert view.raise_to == to <= 4 * size
            cost = view.to_call if move == "call" else to - view.bets[seat]
            amount = f"{to - level} to {to}" if move == "raise" else cost
            yield f"P{seat}: {move}s {amount}{' and is all-in' * (cost == view.stacks[seat])}"
    yield from ending(game, outcomes)


def ending(game, outcomes):
    betting = game._betting
    yield from (f"Uncalled bet ({chips}) returned to P{seat}" for seat, chips in betting.returned)
    for seat, hand in game.showdown.items():
        yield f"P{seat}: shows {cards(hand.cards)} ({described(hand)})"
    parts = ""
    for place, (pot, shares) in enumerate(game._awards):
        name = f"Side pot-{place}" if place else "Main pot"
        parts += f" {name} {pot.amount}."
        yield from (f"P{s} collected {chips} from {name.lower()}" for s, chips in shares.items())
    for seat in set(range(len(game.stacks))) - set(outcomes):
        won = game.payoffs[seat] + betting.paid[seat]
        if hand := game.showdown.get(seat):
            result = f"won ({won})" if won else "lost"
            outcomes[seat] = f"showed {cards(hand.cards)} and {result} with a {described(hand)}"
        else:
            yield f"P{seat} collected {won} from pot"
            outcomes[seat] = f"collected ({won})"
    yield "*** SUMMARY ***"
    yield f"Total pot {betting.pot}{parts} | Rake 0"
    yield from (f"Seat {seat + 1}: P{seat} {outcomes[seat]}" for seat in sorted(outcomes))


def test_random_hands_with_short_stacks_and_reshuffles_pass(tmp_path):
    text = "\n".join(line for seed in range(300) for line in history(seed))
    assert text.count("Side pot-3") > 20
    assert [report.problems for report in reports(tmp_path, text)] == [()] * 300
