"""Deal and rank ten million hands, and print the rate. This is what `make run` shows."""

from __future__ import annotations

import time

import numpy as np

import badugi
from harness import best_times, check

HANDS = 10_000_000


def main():
    started = time.perf_counter()
    cards = badugi.deal_many(HANDS)
    print(f"Dealt {HANDS:,} hands in {1e3 * (time.perf_counter() - started):.0f} ms.")
    ranks = np.empty(HANDS, np.int16)
    took = best_times({"rank": lambda: badugi.rank_many(cards, out=ranks, threads=1)}, 5)["rank"]
    slow = [badugi.reference.rank(hand) for hand in cards[::10_000].tolist()]
    check(ranks[::10_000].tolist() == slow, "the ranks against the reference")
    print(
        f"Ranked them in {1e3 * took:.1f} ms: {HANDS / took / 1e6:,.0f} million hands a second "
        f"(one thread, {badugi.kernel()} kernel, best of 5)."
    )
    print(f"{np.mean(ranks <= 715):.2%} of them are badugis.")


if __name__ == "__main__":
    main()
