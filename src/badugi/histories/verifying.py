"""`verify`: tells the format of a file from its text, and checks it hand by hand."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain

from .._files.text import TextFile
from ..errors import count_of
from ._phh import hand as phh
from ._pokerstars import hand as pokerstars
from ._pokerstars.text import LOOKS_LIKE
from .report import LONGEST_HAND, Fault, Problem, Report, Unreadable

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
    held_back: list[Report] = []
    has_badugi, others = False, 0
    try:
        for result in _check_hands(file):
            if isinstance(result, Unreadable):
                held_back.append(Report(result.hand, (Problem(result.line, result.message),)))
            elif result:
                held_back.append(result)
            else:
                others += 1
                yield None
            has_badugi |= isinstance(result, Report) or len(held_back) > _MOST_HELD_BACK
            if has_badugi:
                yield from held_back
                held_back.clear()
    except Fault as fault:
        raise file.error(fault.message, fault.line) from None
    if held_back:
        raise file.error(held_back[0].problems[0].message, held_back[0].problems[0].line)
    if not has_badugi:
        found = f", only {count_of(others, 'hand')} of other games"
        cause = found if others else ": the text is neither PHH nor from PokerStars"
        raise file.error(f"there is no hand of limit Badugi{cause}")


def _check_hands(file: TextFile) -> Iterator[Report | Unreadable | None]:
    lines = file.lines()
    start = []
    size = 0
    for line in lines:
        start.append(line)
        size += len(line) + 1
        if phh.LOOKS_LIKE.match(line):
            return phh.check_hands(chain(start, lines))
        if LOOKS_LIKE.match(line) or size > LONGEST_HAND:
            break
    return pokerstars.check_hands(chain(start, lines))
