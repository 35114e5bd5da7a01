"""Streams a text file as editors save it: any of the usual encodings, and any line ends."""

from __future__ import annotations

import codecs
import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from typing import NamedTuple, cast

from .errors import BadugiError, printable

LONGEST_LINE = 1 << 20
# Less than a line may be, so only the line that spans two reads can be too long.
_BYTES_AT_ONCE = 1 << 18

_MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF32_LE: "UTF-32-LE",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
_SIGNATURES = {
    b"PK\x03\x04": "a workbook or a zip archive. Save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Office document. Save it as CSV or as plain text",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"%PDF-": "a PDF. Save it as plain text",
}
_UTF8_PAIR = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")  # in every UTF-8 line that is not ASCII
_CONTROL_CODES = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")


class Block(NamedTuple):
    """Whole lines in UTF-8, each ended by one line feed, and the number of the first."""

    line: int
    data: bytes

    def lines(self) -> list[str]:
        return self.data.decode().split("\n")[:-1]


class TextFile:
    """A file to be read once, or standard input for the path `"-"`.

    `done` and `size` count its bytes, for a progress bar.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = None if path == "-" else os.fspath(path)
        self.name = "standard input" if self._path is None else printable(os.fsdecode(path)) or '""'
        self.done = 0
        self.size: int | None = None
        self._encoding: str | None = None  # None is UTF-8 or Windows-1252, line by line
        self._line = 1

    def error(self, cause: str, line: int | None = None) -> BadugiError:
        """An error that names the file, and the line if there is one."""
        return BadugiError(f"{self.name}{'' if line is None else f', line {line}'}: {cause}")

    def lines(self) -> Iterator[str]:
        """The lines, without their ends."""
        for block in self.blocks():
            yield from block.lines()

    def blocks(self) -> Iterator[Block]:
        """The text, block by block. All lines before a bad one come before its error."""
        blank = True
        for data in self._whole_lines():
            blank = blank and data.isspace()
            good, cause = self._as_utf8(data)
            if good:
                yield Block(self._line, good)
                self._line += good.count(b"\n")
            if cause:
                raise self.error(cause, self._line)
        if blank:
            raise self.error("it is empty" if self._path is None else "the file is empty")

    def _whole_lines(self) -> Iterator[bytes]:
        pending = bytearray()
        after_return = False
        for data in self._narrow_chunks():
            if after_return and data.startswith(b"\n"):
                data = data[1:]
            after_return = data.endswith(b"\r")
            if b"\r" in data:
                data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            end = data.rfind(b"\n") + 1
            if len(pending) + (data.find(b"\n") if end else len(data)) > LONGEST_LINE:
                start = printable(pending[:20].decode(errors="replace"))
                raise self.error(f'"{start}...": the line is longer than 1 MB', self._line)
            if end:
                yield b"".join([pending, memoryview(data)[:end]])
                pending.clear()
            pending += data[end:]
        last = bytes(pending).removesuffix(b"\x1a")  # DOS tools end a file with Ctrl-Z
        if last:
            yield last + b"\n"

    def _narrow_chunks(self) -> Iterator[bytes]:
        """The bytes after any byte order mark, with UTF-16 and UTF-32 turned into UTF-8."""
        chunks = self._chunks()
        data = b""
        while len(data) < 4 and (more := next(chunks, b"")):
            data += more
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        self._encoding = _MARKS[mark] if mark else self._unmarked_encoding(data)
        data = data[len(mark) :]
        if self._encoding in (None, "UTF-8"):
            yield data
            yield from chunks
            return
        # Half a character is passed on, to be refused where the line's number is known.
        decoder = codecs.getincrementaldecoder(self._encoding)("surrogatepass")
        try:
            for chunk in chain([data], chunks):
                if text := decoder.decode(chunk):
                    yield text.encode(errors="surrogatepass")
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(self._encoding, "surrogatepass")
            yield before.encode(errors="surrogatepass") + b"\xff"  # never valid in UTF-8

    def _unmarked_encoding(self, start: bytes) -> str | None:
        for signature, what in _SIGNATURES.items():
            if start.startswith(signature):
                raise self.error(f"this is a binary file, not text: it seems to be {what}.")
        sample = start[:4096]
        if b"\0" in sample:
            # Spaces, digits and line ends are ASCII in any language, and show the byte order.
            readings = {name: sample.decode(name, "ignore") for name in ("UTF-16-LE", "UTF-16-BE")}
            plain = {name: len(re.findall("[\t\n\r -~]", text)) for name, text in readings.items()}
            best = max(plain, key=plain.__getitem__)
            if 5 * plain[best] >= len(readings[best]) > 0 and "\0" not in readings[best]:
                return best
        if len(_CONTROL_CODES.findall(sample)) + sample.count(0) > max(len(sample) // 20, 2):
            raise self.error("this is a binary file, not text")
        return None

    def _chunks(self) -> Iterator[bytes]:
        try:
            with ExitStack() as stack:
                stream = self._open(stack)
                while data := stream.read1(_BYTES_AT_ONCE):  # a pipe's lines come as they are sent
                    self.done += len(data)
                    yield data
        except FileNotFoundError:
            raise self.error("there is no such file") from None
        except OSError as error:
            raise self.error(f"it cannot be read: {error.strerror or error}") from None

    def _open(self, stack: ExitStack) -> io.BufferedIOBase:
        if self._path is None:
            if sys.stdin is None:
                raise self.error("it is closed")
            return cast(io.BufferedIOBase, sys.stdin.buffer)
        if "\0" in os.fsdecode(self._path):
            raise FileNotFoundError
        status = os.stat(self._path)
        if stat.S_ISDIR(status.st_mode):
            raise self.error("this is a folder, not a file")
        self.size = status.st_size if stat.S_ISREG(status.st_mode) else None
        return stack.enter_context(open(self._path, "rb"))

    def _as_utf8(self, data: bytes) -> tuple[bytes, str]:
        """The lines before the first bad one, and what is wrong with that."""
        if b"\0" not in data and (data.isascii() or _is_utf8(data)):
            return data, ""
        if not self._encoding and b"\0" not in data and not _UTF8_PAIR.search(data):
            with suppress(UnicodeDecodeError):
                return data.decode("cp1252").encode(), ""
        good = bytearray()
        for line in data.splitlines(keepends=True):
            if b"\0" in line:
                return bytes(good), "there is a zero byte, so this is a binary file, not text"
            if line.isascii() or _is_utf8(line):
                good += line
            elif self._encoding:
                return bytes(good), f"the text is not valid {self._encoding}"
            else:
                try:
                    good += line.decode("cp1252").encode()
                except UnicodeDecodeError:
                    return bytes(good), "the text is not UTF-8, UTF-16 or Windows-1252"
        return bytes(good), ""


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
