"""`verify`: tells the format of a file from its text, and checks it hand by hand."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain

from .._files.text import TextFile
from ..errors import count_of
from . import phh, pokerstars, pokerstars_hands
from .report import LONGEST_HAND, Fault, Report, Unreadable

_MOST_HELD_BACK = 1000


def verify(path: str | os.PathLike[str]) -> Iterator[Report]:
    """Replay each hand of limit Badugi in a PHH or PokerStars file, and report on it.

    The file is read as the reports are taken. One that cannot be read, or has no Badugi hand,
    raises a BadugiError then. Hands of other games are skipped.
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be text or a Path, not {type(path).__name__}")
    return filter(None, check_file(TextFile(path)))


def check_file(file: TextFile) -> Iterator[Report | None]:
    """A report for each Badugi hand, and None for each hand of another game."""
    # Unreadable text is a bad hand among Badugi hands, but alone it is a bad file.
    held_back: list[Report] | None = []
    others = 0
    try:
        for result in _check_hands(file):
            if result is None:
                others += 1
                yield None
                continue
            report = result.report if isinstance(result, Unreadable) else result
            if held_back is None:
                yield report
                continue
            held_back.append(report)
            if report is result or len(held_back) > _MOST_HELD_BACK:
                yield from held_back
                held_back = None
    except Fault as fault:
        raise file.error(fault.message, fault.line) from None
    if held_back:
        raise file.error(held_back[0].problems[0].message, held_back[0].problems[0].line)
    if held_back is not None:
        found = f"only {count_of(others, 'hand')} of other games"
        raise file.error(
            f"there is no hand of limit Badugi, {found}"
            if others
            else "there is no hand of limit Badugi: the text is neither PHH nor from PokerStars"
        )


def _check_hands(file: TextFile) -> Iterator[Report | Unreadable | None]:
    lines = file.lines()
    start = []
    size = 0
    for line in lines:
        start.append(line)
        size += len(line) + 1
        if phh.LOOKS_LIKE.match(line):
            return phh.check_hands(chain(start, lines))
        if pokerstars_hands.LOOKS_LIKE.match(line) or size > LONGEST_HAND:
            break
    return pokerstars.check_hands(chain(start, lines))
