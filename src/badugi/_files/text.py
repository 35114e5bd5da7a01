"""Streams a text file as editors save it: any of the usual encodings, and any line ends."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain
from typing import NamedTuple, cast

from ..errors import BadugiError, RowError, printable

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
_BINARY = "this is a binary file, not text"
_USUAL_ENCODINGS = "UTF-8, UTF-16 or Windows-1252"
_UTF8_PAIR = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")  # in every UTF-8 line that is not ASCII
_CONTROL_CODES = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")

# Bad text becomes the byte 0xFF, which UTF-8 never has, and is refused once its line is known.
codecs.register_error("badugi.mark", lambda error: ("\udcff", cast(UnicodeDecodeError, error).end))


class Block(NamedTuple):
    """Whole lines in UTF-8, each ended by one line feed, and the number of the first."""

    line: int
    data: bytes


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

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Turn the error of a row into one that names the file and the line."""
        try:
            yield
        except RowError as error:
            raise self.error(error.cause, cast(int, error.row)) from None

    def lines(self) -> Iterator[str]:
        """The lines, without their ends."""
        for block in self.blocks():
            yield from block.data.decode().split("\n")[:-1]

    def blocks(self) -> Iterator[Block]:
        """The text, block by block. All lines before a bad one come before its error."""
        blank = True
        for data in self._whole_lines():
            blank = blank and data.isspace()
            data, valid = self._as_utf8(data)
            zero = data.find(b"\0", 0, valid)
            good = data[: data.rfind(b"\n", 0, valid if zero < 0 else zero) + 1]
            if good:
                yield Block(self._line, good)
                self._line += good.count(b"\n")
            if zero >= 0:
                raise self.error(f"there is a zero byte, so {_BINARY}", self._line)
            if valid < len(data):
                wanted = f"valid {self._encoding}" if self._encoding else _USUAL_ENCODINGS
                raise self.error(f"the text is not {wanted}", self._line)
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
        chunks = chain([data.removeprefix(mark)], chunks)
        return chunks if self._encoding in (None, "UTF-8") else _recoded(chunks, self._encoding)

    def _unmarked_encoding(self, start: bytes) -> str | None:
        for signature, what in _SIGNATURES.items():
            if start.startswith(signature):
                raise self.error(f"{_BINARY}: it seems to be {what}.")
        sample = start[:4096]
        if b"\0" in sample:
            # Spaces, digits and line ends are ASCII in any language, and show the byte order.
            readings = {name: sample.decode(name, "ignore") for name in ("UTF-16-LE", "UTF-16-BE")}
            plain = {name: len(re.findall("[\t\n\r -~]", text)) for name, text in readings.items()}
            best = max(plain, key=plain.__getitem__)
            if 5 * plain[best] >= len(readings[best]) > 0 and "\0" not in readings[best]:
                return best
        if len(_CONTROL_CODES.findall(sample)) + sample.count(0) > max(len(sample) // 20, 2):
            raise self.error(_BINARY)
        return None

    def _chunks(self) -> Iterator[bytes]:
        try:
            with self._open() as stream:
                while data := stream.read1(_BYTES_AT_ONCE):  # a pipe's lines come as they are sent
                    self.done += len(data)
                    yield data
        except FileNotFoundError:
            raise self.error("there is no such file") from None
        except OSError as error:
            raise self.error(f"it cannot be read: {error.strerror or error}") from None

    def _open(self) -> AbstractContextManager[io.BufferedIOBase]:
        if self._path is None:
            if sys.stdin is None:
                raise self.error("it is closed")
            return nullcontext(cast(io.BufferedIOBase, sys.stdin.buffer))
        if "\0" in os.fsdecode(self._path):
            raise FileNotFoundError
        if os.path.isdir(self._path):
            raise self.error("this is a folder, not a file")
        self.size = os.path.getsize(self._path) if os.path.isfile(self._path) else None
        return open(self._path, "rb")

    def _as_utf8(self, data: bytes) -> tuple[bytes, int]:
        """The lines in UTF-8, and how many of their bytes are valid."""
        valid = _valid_length(data)
        if valid == len(data) or self._encoding:
            return data, valid
        parts = data.splitlines(keepends=True) if _UTF8_PAIR.search(data) else [data]
        data = b"".join(map(_from_windows, parts))
        return data, _valid_length(data)


def _recoded(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    for text in codecs.iterdecode(chunks, encoding, "badugi.mark"):
        yield text.encode(errors="surrogateescape")


def _from_windows(data: bytes) -> bytes:
    if _valid_length(data) == len(data):
        return data
    return data.decode("cp1252", "badugi.mark").encode(errors="surrogateescape")


def _valid_length(data: bytes) -> int:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return error.start
    return len(data)
