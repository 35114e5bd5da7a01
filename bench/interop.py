"""Our `BadugiHand.from_game` against PokerKit's, on the same random hands."""

from __future__ import annotations

from functools import partial

import pokerkit

import badugi
from badugi.interop.pokerkit import BadugiHand
from harness import best_times, check, heading, report

HANDS = 5_000
PASSES = 50  # for ours, so that both run for about as long and meet as much noise


def from_games(hand_type: type[pokerkit.Hand], hands: list, passes: int) -> list[pokerkit.Hand]:
    for _ in range(passes):
        made = [hand_type.from_game(cards) for cards in hands]
    return made


def main() -> None:
    heading("PokerKit's hand type")
    dealt = badugi.deal_many(HANDS, seed=1).tolist()
    texts = ["".join(map(str, badugi.parse(hand))) for hand in dealt]
    objects = [tuple(pokerkit.Card.parse(text)) for text in texts]
    for form, hands in [("PokerKit's cards", objects), ("text", texts)]:
        ours = partial(from_games, BadugiHand, hands, PASSES)
        theirs = partial(from_games, pokerkit.BadugiHand, hands, 1)
        seen = [[(hand.cards, hand.entry) for hand in job()] for job in (ours, theirs)]
        check(seen[0] == seen[1], f"from_game of {form}")
        times = best_times({"ours": ours, "theirs": theirs}, rounds=5)
        our_time, their_time = times["ours"] / HANDS / PASSES, times["theirs"] / HANDS
        report(
            f"BadugiHand.from_game, {form}",
            their_time / our_time,
            "x PokerKit's rate",
            at_least=50,
            detail=f"{our_time * 1e6:.2f} against {their_time * 1e6:.0f} microseconds",
        )


if __name__ == "__main__":
    main()
