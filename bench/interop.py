"""Our `BadugiHand.from_game` against PokerKit's, on the same random hands."""

from __future__ import annotations

from functools import partial

import pokerkit

import badugi
from badugi.interop.pokerkit import BadugiHand
from harness import best_times, check, heading, report

HANDS = 3_000
PASSES = 50  # for ours, so that both run for about as long and meet as much noise


def one_by_one(hand_type: type[pokerkit.Hand], hands: list, passes: int) -> None:
    """As a game uses them: each hand is made, and then dropped."""
    for _ in range(passes):
        for cards in hands:
            hand_type.from_game(cards)


def main() -> None:
    heading("PokerKit's hand type")
    dealt = badugi.deal_many(HANDS, seed=1).tolist()
    texts = ["".join(map(str, badugi.parse(hand))) for hand in dealt]
    objects = [tuple(pokerkit.Card.parse(text)) for text in texts]
    for work, hands in [
        ("from_game, PokerKit's cards", objects),
        ("from_game, text", texts),
    ]:
        seen = [
            [(hand.cards, hand.entry) for hand in map(hand_type.from_game, hands)]
            for hand_type in (BadugiHand, pokerkit.BadugiHand)
        ]
        check(seen[0] == seen[1], work)
        jobs = {
            "ours": partial(one_by_one, BadugiHand, hands, PASSES),
            "theirs": partial(one_by_one, pokerkit.BadugiHand, hands, 1),
        }
        times = best_times(jobs, rounds=7)
        ours, theirs = times["ours"] / HANDS / PASSES, times["theirs"] / HANDS
        detail = f"{ours * 1e6:.2f} against {theirs * 1e6:.0f} microseconds"
        report(work, theirs / ours, "x PokerKit's rate", at_least=50, detail=detail)


if __name__ == "__main__":
    main()
