"""Replay hand histories, and check the betting, the draws, the winners and the deal."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from typing import Any

from .._files.text import TextFile
from ..errors import BadugiError, count_of, printable, quote
from ..histories.repeats import Seen
from ..histories.report import Report, Skipped
from ..histories.verifying import check_file
from ._file_options import add_history_arguments, history_paths
from .terminal import console, is_terminal, print_json, progress, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each hand")


def run(args: argparse.Namespace) -> int:
    status, seen = 0, Seen()
    for path in history_paths(args):
        file = TextFile(path, args.encoding)
        try:
            status = max(status, _verify(path, file, seen, args.json))
        except BadugiError as error:  # one bad file does not stop the rest
            sys.stdout.flush()
            say(str(error))
            status = 2
    return status


def _verify(path: str, file: TextFile, seen: Seen, as_json: bool) -> int:
    counts: Counter[str] = Counter()
    with progress(file.name) as advance:
        for result in check_file(file, seen):
            if not is_terminal():  # there, the lines themselves show the progress
                advance(file.done, file.size)
            if isinstance(result, Skipped):
                counts["other games"] += 1
                for note in result.notes:
                    say(f"{file.name}: {note}")
                continue
            report = result.report
            counts["ok" if report.ok else "faulty"] += 1
            counts["repeats"] += result.is_repeat
            counts["proven"] += report.proven
            counts["no proof"] += report.context is None
            if as_json:
                print_json(_record(path, report))
            else:
                _show(file.name, report)
    print(f"{file.name}: {_summary(counts)}", file=sys.stderr if as_json else sys.stdout)
    return 1 if counts["faulty"] else 0


def _record(path: str, report: Report) -> dict[str, Any]:
    return {
        "file": path,
        "hand": report.hand,
        "ok": report.ok,
        "problems": [{"line": p.line, "message": p.message} for p in report.problems],
        "proven": report.proven,
        "context": report.context,
        "commitments": [commitment.hex() for commitment in report.commitments],
        "words": report.words,
        "notes": report.notes,
    }


def _show(file: str, report: Report) -> None:
    hand = quote(report.hand) if isinstance(report.hand, str) else report.hand
    verdict = "ok" if report.ok else _highlighted("FAULT")
    if report.context is None:
        deal = "no proof"
    else:
        deal = "deal proven" if report.proven else "deal not proven"
    lines = [f"Hand {'?' if hand is None else hand}: {verdict}, {deal}"]
    lines += [f"  {file}, line {problem.line}: {problem.message}" for problem in report.problems]
    lines += [f"  note: {note}" for note in report.notes]
    if report.context is not None:
        lines.append(f"  context  {printable(report.context)}")
        for party, commitment in enumerate(report.commitments):
            lines.append(f"  {f'seat {party - 1}' if party else 'dealer'}   {commitment.hex()}")
            if party and report.words:
                words = report.words[party - 1]
                lines.append(f"           words: {quote(words, len(words))}")
    print("\n".join(lines))


def _highlighted(text: str) -> str:
    if not is_terminal():
        return text
    from rich.text import Text

    with (out := console()).capture() as captured:
        out.print(Text(text, style="bold red"), end="")
    return captured.get()


def _summary(counts: Counter[str]) -> str:
    parts = [
        f"{count_of(counts['ok'] + counts['faulty'], 'hand')}, {counts['ok']:,} ok, "
        f"{counts['faulty']:,} with faults.",
        f"{count_of(counts['proven'], 'deal')} proven, {counts['no proof']:,} with no proof.",
    ]
    if repeats := counts["repeats"]:
        parts.append(f"Found {count_of(repeats, 'repeat')}.")
    if others := counts["other games"]:
        parts.append(f"Skipped {count_of(others, 'hand')} of other games.")
    return " ".join(parts)
