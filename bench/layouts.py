"""Whatever holds the hands, against contiguous uint8 rows and the time to read its memory."""

from __future__ import annotations

import sys
import timeit

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

import badugi
from badugi._core.dispatch import use_kernel
from harness import best_times, check, heading, peak_memory, report

HANDS = 16_000_000
NAMES = np.array([str(badugi.Card(card)) for card in range(52)])


def holders(cards):
    """Each holder's name, and a way to make it and the arrays that it spans."""

    def columns(dtype):
        return {str(place): cards[:, place].astype(dtype) for place in range(4)}

    def array(given, spanned=None):
        return given, [given if spanned is None else spanned]

    def table(make, dtype):
        data = columns(dtype)
        return make(data), list(data.values())

    def seat(players):
        deals = np.repeat(cards[:, None], players, axis=1)
        return array(deals[:, 0], deals)

    def nullable():
        data, masks = columns("i8"), [np.zeros(len(cards), bool) for _ in range(4)]
        arrays = map(pd.arrays.IntegerArray, data.values(), masks)
        frame = pd.DataFrame(dict(enumerate(arrays)), copy=False)
        return frame, [*data.values(), *(mask.view("u1") for mask in masks)]

    def lists():
        offsets = np.arange(0, cards.size + 1, 4)
        return pl.Series(pa.LargeListArray.from_arrays(offsets, cards.ravel())), [cards, offsets]

    def chunked(data):
        return pl.concat(pl.DataFrame(data).iter_slices(100_000), rechunk=False)

    def arrow_backed(data):
        return pa.table(data).to_pandas(types_mapper=pd.ArrowDtype)

    return {
        "int16": lambda: array(cards.astype("i2")),
        "int32": lambda: array(cards.astype("i4")),
        "int64": lambda: array(cards.astype("i8")),
        "column-major uint8": lambda: array(np.asfortranarray(cards)),
        "column-major int64": lambda: array(np.asfortranarray(cards, "i8")),
        "one seat of two": lambda: seat(2),
        "one seat of six": lambda: seat(6),
        "pandas int64": lambda: table(lambda data: pd.DataFrame(data, copy=False), "i8"),
        "pandas Int64": nullable,
        "pandas, Arrow-backed": lambda: table(arrow_backed, "i8"),
        "Polars UInt8": lambda: table(pl.DataFrame, "u1"),
        "Polars Int64": lambda: table(pl.DataFrame, "i8"),
        "Polars Int64, in 160 chunks": lambda: table(chunked, "i8"),
        "Polars List": lists,
        "Arrow table, int32": lambda: table(pa.table, "i4"),
        "Arrow fixed list": lambda: (pa.FixedSizeListArray.from_arrays(cards.ravel(), 4), [cards]),
    }


def against_base(cards, given, others=None):
    """The times of ranking `cards` and `given`, and the ranks of `given`."""
    out = np.ones((2, len(cards)), np.int16)
    jobs = {
        "base": lambda: badugi.rank_many(cards, out=out[0], threads=1),
        "ours": lambda: badugi.rank_many(given, out=out[1], threads=1),
    }
    return best_times(jobs | (others or {}), rounds=5), out[1]


def layouts(cards):
    expected = badugi.rank_many(cards)
    for name, make in holders(cards).items():
        given, spanned = make()
        read = {"read": lambda spanned=spanned: [array.max() for array in spanned]}
        took, ranks = against_base(cards, given, read)
        check(np.array_equal(ranks, expected), name)
        ratio = took["ours"] / (took["base"] + took["read"])
        detail = f"{1e9 * took['ours'] / HANDS:.2f} ns a hand"
        report(name, ratio, "x (base + read)", at_most=1.3, detail=detail)


def sizes(cards):
    seven = badugi.deal_many(HANDS, players=2, seed=2).reshape(HANDS, 8)
    for held, most in [(1, 2), (2, 2), (3, 2), (5, 8), (6, None), (7, None)]:
        given = seven[:, :held].copy()
        took, ranks = against_base(cards, given)
        slow = [badugi.reference.rank(hand) for hand in given[-300:].tolist()]
        check(ranks[-300:].tolist() == slow, f"{held} cards")
        detail = f"{1e9 * took['ours'] / HANDS:.2f} ns a hand"
        report(
            f"hands of {held}", took["ours"] / took["base"], "x base", at_most=most, detail=detail
        )


def kernels(cards):
    if "avx512" not in badugi.kernels():
        print("This processor lacks AVX-512.")
        return
    few, before = cards[:65_536].copy(), badugi.kernel()
    out = {name: np.ones(len(few), np.int16) for name in ("avx512", "avx2")}

    def on(name):
        use_kernel(name)
        for _ in range(100):
            badugi.rank_many(few, out=out[name])

    took = best_times({name: lambda name=name: on(name) for name in out}, rounds=30)
    use_kernel(before)
    check(np.array_equal(*out.values()), "the kernels differ")
    ratio, detail = (
        took["avx2"] / took["avx512"],
        f"{1e7 * took['avx512'] / len(few):.3f} ns a hand",
    )
    report("AVX-512, 65,536 hands", ratio, "x the AVX2 kernel's rate", at_least=1.5, detail=detail)


def texts(cards):
    few = cards[:1_000_000]
    listed = [" ".join(hand) for hand in NAMES[few].tolist()]
    columns = {"list": listed, "Arrow text": pa.array(listed), "Polars text": pl.Series(listed)}
    took = best_times({name: lambda c=c: badugi.parse_many(c) for name, c in columns.items()})
    for name in list(columns)[1:]:
        check(np.array_equal(badugi.parse_many(columns[name]), few), name)
        detail = f"{1e9 * took[name] / len(few):.1f} ns a hand"
        report(name, took[name] / took["list"], "x a list's time", at_most=1, detail=detail)


def small_calls(cards):
    names = {"np": np, "one": cards[:1], "sixteen": cards[:16], "row": cards[0], **vars(badugi)}
    names["listed"] = cards[0].tolist()
    for work, ours, peer, unit, most in [
        ("rank_many, one row", "rank_many(one)", "np.add(one, one)", "np.add", 2),
        ("rank_many, sixteen rows", "rank_many(sixteen)", "np.add(one, one)", "np.add", None),
        ("rank of a NumPy row", "rank(row)", "rank(listed)", "a list", 2),
        ("rank of As-2h-4c-9d", "rank('As-2h-4c-9d')", "rank('As 2h 4c 9d')", "clean text", 2),
    ]:
        timers = {code: timeit.Timer(code, globals=names) for code in (ours, peer)}
        took = best_times({code: lambda t=t: t.timeit(20_000) for code, t in timers.items()}, 15)
        detail = f"{1e9 * took[ours] / 20_000:.0f} ns a call"
        report(work, took[ours] / took[peer], f"x {unit}'s time", at_most=most, detail=detail)


def winners(players):
    deals, got = badugi.deal_many(HANDS // players, players=players, seed=1), {}
    took = best_times(
        {
            "ranks": lambda: got.update(ranks=badugi.rank_many(deals, threads=1)),
            "wins": lambda: got.update(wins=badugi.winners_many(deals, threads=1)),
        }
    )
    check(np.array_equal(got["wins"], got["ranks"] == got["ranks"].min(1)[:, None]), "winners")
    ratio, detail = took["wins"] / took["ranks"], f"{1e9 * took['wins'] / len(deals):.1f} ns a deal"
    report(
        f"winners_many, {players} players", ratio, "x rank_many's time", at_most=4, detail=detail
    )


def labels(cards):
    ranks = badugi.rank_many(cards[:4_000_000])
    table = np.array(["", *map(badugi.label, range(1, 1093))], object)
    took = best_times({"take": lambda: table.take(ranks), "ours": lambda: badugi.label_many(ranks)})
    check(np.array_equal(badugi.label_many(ranks), table.take(ranks)), "labels")
    detail = f"{1e9 * took['ours'] / len(ranks):.1f} ns a hand"
    report("label_many", took["ours"] / took["take"], "x take's time", at_most=1.5, detail=detail)


def memory(cards):
    """Each holder in a process of its own, which ranks it or only fills a result."""
    extras = [
        peak_memory([sys.executable, __file__, name, "rank"])
        - peak_memory([sys.executable, __file__, name, "fill"])
        for name in holders(cards)
    ]
    report("memory, the worst holder", max(extras), "MB beyond the result", at_most=16)


def hold(name, work):
    cards = badugi.deal_many(HANDS, seed=1)
    given = holders(cards)[name]()
    ballast = np.ones(HANDS * 4)  # so that the peak is what follows, and not the making
    result = badugi.rank_many(given[0]) if work == "rank" else np.ones(HANDS, np.int16)
    check(len(result) == len(ballast) // 4, name)


def main():
    heading(f"Whatever holds the hands, on the {badugi.kernel()} kernel")
    cards = badugi.deal_many(HANDS, seed=1)
    for part in (layouts, sizes, kernels, texts, small_calls, labels):
        part(cards)
    for players in (2, 6):
        winners(players)
    memory(cards)


if __name__ == "__main__":
    hold(*sys.argv[1:]) if sys.argv[1:] else main()
