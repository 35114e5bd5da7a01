"""Draws against poker-equity, which samples a single draw."""

from __future__ import annotations

import signal
import subprocess
import sys
import time
from math import hypot

from poker_equity import chunk_from_text

import badugi
from harness import best_times, check, heading, peak_memory, report

SPOT = ["As2h", "3c4d"]
DEALS, PEER_DEALS = 2_000_000, 500_000
HAND = "As 2h 7d Kd"


def against_the_peer():
    seeds, got = iter(range(1000)), {}

    def sample(draws, threads=1):
        return badugi.equity(SPOT, draws=draws, samples=DEALS, seed=1, threads=threads)

    jobs = {
        "peer": lambda: chunk_from_text("badugi", SPOT, samples=PEER_DEALS, seed=1, threads=1),
        "one draw": lambda: sample(1),
        "three draws": lambda: sample(3),
        "two threads": lambda: sample(3, threads=2),
        "exact": lambda: badugi.equity(["As2h3d", "2s5h6d"], exact=True, threads=1),
        # A new seed each time, so that no plan is reused.
        "advise": lambda: badugi.advise(HAND, samples=250_001, seed=next(seeds), threads=1),
        "advise finely": lambda: badugi.advise(HAND, seed=next(seeds), threads=1),
    }
    took = best_times({name: lambda name=name: got.update({name: jobs[name]()}) for name in jobs})

    truth, peer = badugi.equity(SPOT, draws=1, exact=True).equity[0], got["peer"]["players"][0]
    check(abs(peer["equity"] - truth) < 4 * peer["std_error"], "poker-equity's answer")
    check(abs(got["one draw"].equity[0] - truth) < 4 * got["one draw"].std_error[0], "one draw")
    check(got["three draws"] == got["two threads"], "two threads")
    other = badugi.equity(SPOT[::-1], seed=2)
    error = hypot(other.std_error[1], got["three draws"].std_error[0])
    check(abs(got["three draws"].equity[0] - other.equity[1]) < 4 * error, "three draws")
    check(round(got["exact"].equity[0], 6) == 0.616114, "the exact answer")
    for name, error in [("advise", 0.001), ("advise finely", 0.0005)]:
        check(got[name][0].discard == badugi.parse("Kd"), name)
        check(max(option.std_error for option in got[name]) <= error, f"{name}: the error")

    peer_deal = took["peer"] / PEER_DEALS
    print(f"poker-equity: {1e9 * peer_deal:.0f} ns a deal")
    for name, least in [("one draw", 12), ("three draws", 5)]:
        deal = took[name] / DEALS
        detail = f"{1e9 * deal:.1f} ns a deal"
        report(
            f"sampling, {name}",
            peer_deal / deal,
            "x the peer's rate",
            at_least=least,
            detail=detail,
        )
    report(
        "sampling, two threads", took["three draws"] / took["two threads"], "x one thread's rate"
    )
    for name, work, deals, most in [
        ("exact", "exact, three draws", 200_000, 1),
        ("advise", "advise, errors of 0.001", 2_000_000, 1),
        ("advise finely", "advise, errors of 0.0005", 2_000_000, None),
    ]:
        unit, detail = f"x {deals:,} peer deals", f"{1e3 * took[name]:.0f} ms"
        report(work, took[name] / (deals * peer_deal), unit, at_most=most, detail=detail)


def full_tables():
    for text in ("random", "tri", "8 tri+"):
        started = time.perf_counter()
        result = badugi.equity([text] * 8, seed=1, threads=1)
        report(f"eight players on {text}", time.perf_counter() - started, "s")
        check(max(abs(share - 1 / 8) for share in result.equity) < 0.005, text)


def memory():
    code = "import badugi; badugi.equity(['A23', 'random'], draws=1, samples={}, threads=1)"
    few, many = (peak_memory([sys.executable, "-c", code.format(n)]) for n in (10**6, 10**8))
    detail = f"{many:.0f} against {few:.0f} MB"
    report("memory, 100 times the samples", many / few, "x", at_most=1.05, detail=detail)


def interrupts():
    calls = [
        "equity(['8 tri+'] * 8, samples=10**12)",
        "advise('As2h7dKd', ['random'] * 7, samples=10**12)",
        "draw_odds('As', draws=2, dead=range(2), exact=True)",
    ]
    waits = []
    for call in calls:
        code = (
            "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
            f"from badugi import *; print(flush=True)\nwhile True: {call}"
        )
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
            process.stdout.readline()
            time.sleep(1)
            started = time.perf_counter()
            process.send_signal(signal.SIGINT)
            check(b"KeyboardInterrupt" in process.communicate()[1], call)
            waits.append(time.perf_counter() - started)
    report("Ctrl-C, the slowest of three jobs", max(waits), "s", at_most=1)


def main():
    heading("Draws")
    against_the_peer()
    full_tables()
    memory()
    interrupts()


if __name__ == "__main__":
    main()
