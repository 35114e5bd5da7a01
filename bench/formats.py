"""`badugi rank --file` on Parquet, gzip, JSON Lines and .xlsx, against the libraries alone."""

from __future__ import annotations

import gzip
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from files import RANK, lines_of, ranks_in, run

import badugi
from harness import best_times, check, heading, peak_memory, report

ROWS = 5_000_000
# What each library does with no ranking at all, in a process of its own as ours is.
COPY = "import pyarrow.parquet as pq; pq.write_table(pq.read_table(path), path + '.copy')"
UNPACK = "import gzip; gzip.open(path).read()"
LOAD_JSON = "import json\nfor line in open(path): json.loads(line)"
LOAD_SHEET = "import openpyxl; list(openpyxl.load_workbook(path, read_only=True).active.values)"


def compare(work: str, peer: str, code: str, path: Path, *options: str, **target: float) -> None:
    alone = [sys.executable, "-c", f"path = {str(path)!r}\n{code}"]
    jobs = {
        "ours": lambda: run(path, path.with_name("printed"), *options),
        "peer": lambda: subprocess.run(alone, check=True),
    }
    ours, theirs = best_times(jobs, rounds=3).values()
    detail = f"{ours:.2f} s against {theirs:.2f} s"
    report(work, ours / theirs, f"x {peer}'s time", detail=detail, **target)


def parquet(folder: Path, cards: np.ndarray) -> None:
    rng = np.random.default_rng(1)
    others = {"id": np.arange(ROWS), "pot": rng.integers(2, 400, ROWS) / 4}
    texts = pa.table({**others, "hand": lines_of(cards).decode().splitlines()})
    ids = pa.table({**others, **{f"c{n + 1}": cards[:, n] for n in range(4)}})
    source, result = folder / "in.parquet", folder / "out.parquet"
    output = ["--output", str(result)]
    for kind, table in [("ids", ids), ("text", texts)]:
        pq.write_table(table, source)
        work = f"Parquet to Parquet, 5 million, as {kind}"
        compare(work, "pyarrow", COPY, source, *output, at_most=2)
        written = pq.read_table(result)
        check(written.select(table.column_names).equals(table), "the columns of Parquet")
        check(np.array_equal(written["rank"], badugi.rank_many(cards)), "the ranks in Parquet")
    few = peak_memory([*RANK, str(source), *output])
    pq.write_table(pa.concat_tables([texts] * 4), source)
    many = peak_memory([*RANK, str(source), *output])
    detail = f"{many:.0f} MB against {few:.0f} MB"
    report(
        "memory, 20 million rows", many / few, "x that for 5 million", at_most=1.1, detail=detail
    )


def text_formats(folder: Path, cards: np.ndarray) -> None:
    packed, lines, book = folder / "in.csv.gz", folder / "in.jsonl", folder / "in.xlsx"
    packed.write_bytes(gzip.compress(b"table,hand\n" + lines_of(cards, b"12,"), 1))
    hands = lines_of(cards[:200_000]).decode().splitlines()
    lines.write_text("".join(f'{{"id": {n}, "hand": "{hand}"}}\n' for n, hand in enumerate(hands)))
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in [("id", "hand"), *enumerate(hands[:50_000])]:
        sheet.append(row)
    workbook.save(book)
    for work, peer, code, path, rows in [
        ("CSV in gzip, 5 million rows", "gzip", UNPACK, packed, ROWS),
        ("JSON Lines, 200,000 rows", "json", LOAD_JSON, lines, 200_000),
        (".xlsx, 50,000 rows", "openpyxl", LOAD_SHEET, book, 50_000),
    ]:
        compare(work, peer, code, path)
        ranks = ranks_in(folder / "printed", "\t", 2)
        check(np.array_equal(ranks, badugi.rank_many(cards[:rows])), work)


def refusals(folder: Path) -> None:
    """Files that unpack to 2 GB, against a file of one hand."""
    one, packed, book = folder / "one.txt", folder / "long.gz", folder / "long.xlsx"
    one.write_text("As 2h 4c 9d\n")
    packed.write_bytes(gzip.compress(b"x" * (1 << 20)) * 2048)
    with (
        zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w", force_zip64=True) as part,
    ):
        part.writelines([b" " * (1 << 20)] * 2048)

    def said(path: Path) -> bytes:
        return subprocess.run([*RANK, path], capture_output=True, check=False).stderr

    for kind, path, cause in [("gzip", packed, b"longer than"), (".xlsx", book, b"unpacks to")]:
        check(cause in said(path), f"the refusal of {kind}")
        jobs = {"long": lambda path=path: said(path), "one": lambda: said(one)}
        long, short = best_times(jobs, rounds=3).values()
        work, detail = f"refusing {kind} that unpacks to 2 GB", f"{long:.2f} s"
        report(work, long / short, "x the time for one hand", detail=detail)


def main() -> None:
    heading("Formats: from the start of the process to its end")
    cards = badugi.deal_many(ROWS, seed=1)
    with tempfile.TemporaryDirectory() as name:
        parquet(Path(name), cards)
        text_formats(Path(name), cards)
        refusals(Path(name))


if __name__ == "__main__":
    main()
