"""`badugi rank --file`, start to finish, against poker-equity on hands already in memory."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from poker_equity import score_batch

import badugi
from harness import best_times, check, heading, peak_memory, report

HANDS = 5_000_000
RANK = [sys.executable, "-m", "badugi", "rank", "--file"]


def lines_of(cards: np.ndarray, before: bytes = b"") -> bytes:
    """A line of text for each hand."""
    names = np.array([f"{badugi.Card(card)} " for card in range(52)], "S3")
    text = names[cards].view(np.uint8)
    text[:, -1] = ord("\n")
    start = np.broadcast_to(np.frombuffer(before, np.uint8), (len(cards), len(before)))
    return np.hstack([start, text]).tobytes()


def run(source: Path, printed: Path, *options: str) -> None:
    with printed.open("wb") as out:
        subprocess.run([*RANK, source, *options], stdout=out, stderr=subprocess.PIPE, check=True)


def ranks_in(path: Path, delimiter: str, column: int, skip: int = 0) -> np.ndarray:
    return np.loadtxt(path, np.int16, delimiter=delimiter, usecols=column, skiprows=skip)


def same_order(ranks: np.ndarray, scores: np.ndarray) -> bool:
    """Whether the peer, on its own scale, orders all the hands as we do."""
    return np.array_equal(*(np.unique(each, return_inverse=True)[1] for each in (ranks, scores)))


def main() -> None:
    heading(f"Files: {HANDS:,} lines, from the start of the process to its end")
    cards = badugi.deal_many(HANDS, seed=1)
    text = lines_of(cards)
    texts = text.decode().splitlines()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plain, small, table = folder / "plain.txt", folder / "small.txt", folder / "table.csv"
        plain.write_bytes(text)
        small.write_bytes(lines_of(cards[: HANDS // 10]))
        table.write_bytes(b"table,player,hand\n" + lines_of(cards, b"12,Player 3,"))
        output = ["--output", str(folder / "output.csv")]
        times = best_times(
            {
                "peer": lambda: score_batch("badugi", texts),
                "plain": lambda: run(plain, folder / "plain.out"),
                "csv": lambda: run(table, folder / "csv.out"),
                "output": lambda: run(table, folder / "nothing", *output),
            },
            rounds=3,
        )
        ranks = ranks_in(folder / "plain.out", "\t", 2)
        check(same_order(ranks, np.array(score_batch("badugi", texts))), "rank --file")
        check(np.array_equal(ranks, ranks_in(folder / "csv.out", "\t", 2)), "a CSV file")
        check(np.array_equal(ranks, ranks_in(folder / "output.csv", ",", 3, skip=1)), "--output")
        few, many = (peak_memory([*RANK, str(path)]) for path in (small, plain))

    for job, work, target in [
        ("plain", "rank --file, plain text", 1),
        ("csv", "rank --file, CSV of three columns", None),
        ("output", "the same, with --output", None),
    ]:
        detail = f"{times[job]:.2f} s against {times['peer']:.2f} s"
        report(
            work, times[job] / times["peer"], "x score_batch's time", at_most=target, detail=detail
        )
    report(
        "memory, 5 million lines",
        many / few,
        "x that for half a million",
        at_most=1.05,
        detail=f"{many:.1f} MB against {few:.1f} MB; checksum {ranks.sum(dtype=np.int64)}",
    )


if __name__ == "__main__":
    main()
