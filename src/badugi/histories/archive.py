"""A `.phhs` file that grows by one hand at a time, and never loses what it holds."""

from __future__ import annotations

import codecs
import io
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from .._files.text import TextFile
from ..errors import BadugiError
from ..game.record import HandRecord
from ._phh.sections import sections
from .phh_writer import hand_text
from .report import LONGEST_HAND, Fault


class Archive:
    """Refuses at once a file that hands cannot be added to, before any is played.

    Any number of tables may share a file, in one process or in many.
    """

    def __init__(self, path: str, table: str | None = None) -> None:
        self._path = Path(path)
        self._table = table
        self._size = 0  # when the hands were last counted
        self._last_number = 0
        if self._path.suffix.lower() == ".phh":
            raise self._refusal("a .phh file holds one hand only, and many go in a .phhs file")
        try:
            is_file = stat.S_ISREG(self._path.stat().st_mode)
        except FileNotFoundError:
            is_file = None
        if path == "-" or is_file is False:
            raise self._refusal("it is not a file")
        if is_file:
            with self._locked() as file:
                self._count_hands(file)
            return
        try:  # under another name, because another table may be making the file just now
            TemporaryFile(dir=self._path.resolve().parent).close()
        except OSError as error:
            raise self._refusal(error.strerror or str(error)) from None

    def add(self, record: HandRecord, words: Sequence[str] | None, hero: int | None = None) -> int:
        """Add a finished hand, and return its number in the file once it is safe on the disk."""
        with self._locked() as file:
            if file.seek(0, os.SEEK_END) != self._size:  # another table has written, or an editor
                self._count_hands(file)
            size, number = self._size, self._last_number + 1
            text = hand_text(
                record, number, words, time=datetime.now(), table=self._table, hero=hero
            )
            # The line end also closes a last line that a crash or an editor left open.
            data = b"\n" * (size > 0) + f"[{number}]\n{text}".encode()
            written = file.write(data)  # one call, so that Ctrl-C cannot come in the middle
            if written != len(data):
                file.truncate(size)
                raise self._refusal("the disk is full")
            os.fsync(file.fileno())
            if not size:
                _sync_folder(self._path.resolve().parent)
            self._size, self._last_number = size + written, number
        return number

    @contextmanager
    def _locked(self) -> Iterator[io.FileIO]:
        """The open file, for this table alone."""
        import filelock

        with self._path.open("a+b", buffering=0) as file, ExitStack() as held:
            # Some network drives have no locks. A hand is worth more than its number in the file,
            # which another table could then take too.
            with suppress(OSError):
                if sys.platform == "win32":
                    # There a lock on the file would keep readers out. This one goes after use.
                    target = self._path.resolve()
                    held.enter_context(filelock.FileLock(target.with_name(f".{target.name}.lock")))
                else:
                    filelock.lock_descriptor(file.fileno())  # until the file is closed
            yield file

    def _count_hands(self, file: io.FileIO) -> None:
        """Find the last hand's number. If hands were only added, only those are read."""
        next_heading = f"\n[{self._last_number + 1}]\n".encode()
        file.seek(self._size)
        start = self._size if file.read(len(next_heading)) == next_heading else 0
        last = self._last_number if start else 0
        file.seek(start)
        try:
            for section in sections(_lines(file)):
                is_named_hand = section.name and section.has("variant")
                if not (section.number or section.torn or is_named_hand):
                    raise self._refusal("it holds something other than .phhs hands")
                last = max(last, section.number or 0) + section.torn
        except UnicodeDecodeError:
            raise self._refusal("it is not UTF-8 text") from None
        except Fault as fault:
            raise self._refusal(f"line {fault.line}: {fault.message}") from None
        self._size, self._last_number = _drop_zeros(file), last

    def _refusal(self, cause: str) -> BadugiError:
        return BadugiError(f"{self._path}: hands cannot be saved there: {cause}")


def browser_stacks(path: Path, most: int) -> Iterator[tuple[int, list[tuple[str, int, int]] | str]]:
    """For each hand played in a browser: its line, and each name with its stack before and after.

    If the stacks cannot be used, or one is more than `most`, the cause stands in their place.
    """
    if not (path.exists() and path.stat().st_size):
        return
    for section in sections(TextFile(path).lines()):
        if section.has("_deal_words"):  # only a hand at a terminal has them
            continue
        # The actions are written last, so a hand that a crash cut off has no whole list of them.
        if not section.has("actions"):
            yield section.line, "the hand is cut off"
        elif section.has("_deal_seeds"):
            try:
                yield section.line, _stacks(section.fields(), most)
            except Fault as fault:
                yield section.line, fault.message


def _stacks(fields: dict[str, Any], most: int) -> list[tuple[str, int, int]] | str:
    columns = [fields.get(key) for key in ("players", "starting_stacks", "finishing_stacks")]
    names, before, after = (column if type(column) is list else [] for column in columns)
    if not 0 < len(names) == len(before) == len(after):
        return "it does not give each player's name and two stacks"
    if not all(type(name) is str for name in names) or len(set(names)) < len(names):
        return "its players do not each have a name of their own"
    if not all(type(chips) is int and 0 <= chips <= most for chips in before + after):
        return f"a stack is not a whole number from 0 to {most:,}"
    if sum(before) != sum(after):
        return "its chips do not add up"
    return list(zip(names, before, after, strict=True))


def _lines(file: io.FileIO) -> Iterator[str]:
    with open(file.fileno(), encoding="utf-8", errors="surrogateescape", closefd=False) as text:
        while line := text.readline(LONGEST_HAND + 1):
            line = line.removesuffix("\n") if line.endswith("\n") else line.rstrip("\0")
            if not line.isascii():  # a crash may end a line in half a character
                line = codecs.utf_8_decode(line.encode(errors="surrogateescape"), None, False)[0]
            yield line


def _drop_zeros(file: io.FileIO) -> int:
    """Cut off the zero bytes that a power cut leaves in place of a hand, and return the size."""
    size = file.seek(0, os.SEEK_END)
    start = file.seek(max(size - LONGEST_HAND, 0))
    end = start + len(file.readall().rstrip(b"\0"))
    if end < size:
        file.truncate(end)
    return end


def _sync_folder(folder: Path) -> None:
    """A new file's name is safe only once its folder is. Not every system lets one ask."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
