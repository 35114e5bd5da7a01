"""A `.phhs` file that grows by one hand at a time, and never loses what it holds."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from ...errors import BadugiError
from ...game._record import HandRecord
from ..report import LONGEST_HAND, Fault
from .sections import sections
from .writer import hand_text


class Archive:
    """Refuses at once a file that hands cannot be added to, before any is played."""

    def __init__(self, path: str) -> None:
        self._path = Path(path)
        self._size = 0  # when the hands were last counted
        self._last_number = 0
        if self._path.suffix.lower() == ".phh":
            raise self._refusal("a .phh file holds one hand only, and many go in a .phhs file")
        if path == "-" or (self._path.exists() and not self._path.is_file()):
            raise self._refusal("it is not a file")
        if os.path.lexists(self._path):
            self._path.open("ab").close()
            self._count_hands()
        else:
            self._path.open("xb").close()
            self._path.unlink()

    def add(self, record: HandRecord, words: Sequence[str]) -> int:
        """Put a finished hand on the disk, and return its number in the file."""
        with self._path.open("ab", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            if size != self._size:  # another table writes here too, or someone has edited it
                self._count_hands()
            number = self._last_number + 1
            # The line end also closes a last line that a crash or an editor left open.
            data = b"\n" * (size > 0) + f"[{number}]\n{hand_text(record, number, words)}".encode()
            written = file.write(data)  # one call, so that Ctrl-C cannot come in the middle
            if written != len(data):
                file.truncate(size)
                raise self._refusal("the disk is full")
            os.fsync(file.fileno())
        self._size, self._last_number = size + written, number
        return number

    def _count_hands(self) -> None:
        self._last_number = 0
        self._size = self._path.stat().st_size
        with self._path.open(encoding="utf-8") as file:
            lines = iter(lambda: file.readline(LONGEST_HAND + 1), "")
            try:
                for section in sections(line.removesuffix("\n") for line in lines):
                    if section.name is None or not (section.number or section.has("variant")):
                        raise self._refusal("it holds something other than .phhs hands")
                    self._last_number = max(self._last_number, section.number or 0)
            except UnicodeDecodeError:
                raise self._refusal("it is not UTF-8 text") from None
            except Fault as fault:
                raise self._refusal(f"line {fault.line}: {fault.message}") from None

    def _refusal(self, cause: str) -> BadugiError:
        return BadugiError(f"{self._path}: hands cannot be saved there: {cause}")
