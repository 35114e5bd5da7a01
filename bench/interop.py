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


def all_kept(hand_type: type[pokerkit.Hand], hands: list, passes: int) -> list[pokerkit.Hand]:
    """Kept hands also cost their share of the garbage collector's rounds."""
    for _ in range(passes):
        made = [hand_type.from_game(cards) for cards in hands]
    return made


def main() -> None:
    heading("PokerKit's hand type")
    dealt = badugi.deal_many(HANDS, seed=1).tolist()
    texts = ["".join(map(str, badugi.parse(hand))) for hand in dealt]
    objects = [tuple(pokerkit.Card.parse(text)) for text in texts]
    for work, job, hands in [
        ("from_game, PokerKit's cards", one_by_one, objects),
        ("from_game, text", one_by_one, texts),
        ("from_game, cards, every hand kept", all_kept, objects),
    ]:
        seen = [
            [(hand.cards, hand.entry) for hand in all_kept(hand_type, hands, 1)]
            for hand_type in (BadugiHand, pokerkit.BadugiHand)
        ]
        check(seen[0] == seen[1], work)
        jobs = {
            "ours": partial(job, BadugiHand, hands, PASSES),
            "theirs": partial(job, pokerkit.BadugiHand, hands, 1),
        }
        times = best_times(jobs, rounds=7)
        ours, theirs = times["ours"] / HANDS / PASSES, times["theirs"] / HANDS
        detail = f"{ours * 1e6:.2f} against {theirs * 1e6:.0f} microseconds"
        report(work, theirs / ours, "x PokerKit's rate", at_least=50, detail=detail)


if __name__ == "__main__":
    main()
