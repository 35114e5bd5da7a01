"""Streams a text file as editors save it: any of the usual encodings, and any line ends."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, cast

from ..errors import BadugiError, printable, quote
from .source import PathOrFile, Source, first_bytes

LONGEST_LINE = 1 << 20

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
    b"\x1f\x8b": "compressed twice. Unpack it first",
    b"BZh91AY": "packed with bzip2. Unpack it first",
    b"\xfd7zX": "packed with xz. Unpack it first",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard. Unpack it first",
    b"PAR1": "Parquet, which is read only as a file of hands, and not through gzip",
    b"%PDF-": "a PDF. Save it as plain text",
}
_BINARY = "this is a binary file, not text"
_GIVE_ENCODING = (
    "Name its encoding with --encoding. Excel on Windows saves cp1252 in Western Europe and"
    " America, cp1250 in Central Europe, cp1251 for Cyrillic, cp932 in Japan and cp949 in Korea."
)
_UTF8_PAIR = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")  # in every UTF-8 line that is not ASCII
# Windows-1252, with private characters for the five bytes that it lacks, so that it can be undone.
WINDOWS = "".join(
    bytes([byte]).decode("cp1252", "ignore") or chr(0xF700 + byte) for byte in range(256)
)
_TO_WINDOWS = codecs.charmap_build(WINDOWS)
_BY_CHANCE = re.compile(
    rb"\xc2[\x80-\x9f]"
)  # control codes in UTF-8, but letters in Korea and China
_CONTROL_CODES = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")

# Bad text becomes the byte 0xFF, which UTF-8 never has, and is refused once its line is known.
codecs.register_error("badugi.mark", lambda error: ("\udcff", cast(UnicodeDecodeError, error).end))


class Block(NamedTuple):
    """Whole lines in UTF-8, each ended by one line feed, and the number of the first."""

    line: int
    data: bytes


class TextFile(Source):
    """The lines of a file, in the encoding of its byte order mark, or else in `encoding`.

    With neither, a line that is not UTF-8 is read as Windows-1252, and `guessed` is set. Its
    digits and Latin letters are right, but names may not be. So where the text will be written
    again, `exact` keeps the numbers of such lines, for `restored` or `refuse_guess`.
    """

    def __init__(self, file: PathOrFile, encoding: str | None = None, exact: bool = False) -> None:
        super().__init__(file)
        if encoding is not None:
            check_encoding(encoding)
        self.guessed = False
        self._encoding, self._exact = encoding, exact
        self._line = 1
        self._guesses: set[int] = set()  # the lines that are yet to be restored

    def error(self, cause: str, line: int | None = None) -> BadugiError:
        if self.guessed and not cause.isascii():
            cause += f"\nThe file is not UTF-8, and was read as Windows-1252. {_GIVE_ENCODING}"
        return super().error(cause, line)

    def restored(self, data: bytes, first_line: int) -> bytes:
        """Lines of this file, with cells added, and with their own bytes in place of a guess.

        Excel's code pages never use a delimiter, a quotation mark or a line end as half of a
        character, so cells that were parted and joined again are whole in all of them.
        """
        if not self._guesses:
            return data
        numbers = range(first_line, first_line + data.count(b"\n"))
        if self._guesses.issuperset(numbers):
            data = _to_windows(data)
        else:
            lines = enumerate(data.split(b"\n"), first_line)
            data = b"\n".join(
                _to_windows(line) if n in self._guesses else line for n, line in lines
            )
        self._guesses.difference_update(numbers)
        return data

    def refuse_guess(self) -> None:
        """Stop, if a line has been read by a guess."""
        if self._guesses:
            cause = "the text is not UTF-8, which JSON and Parquet must be"
            raise self.error(f"{cause}. {_GIVE_ENCODING}", min(self._guesses))

    def lines(self) -> Iterator[str]:
        """The lines, without their ends."""
        for block in self.blocks():
            yield from block.data.decode().split("\n")[:-1]

    def blocks(self) -> Iterator[Block]:
        """The text, block by block. All lines before a bad one come before its error."""
        blank, empty = True, 0
        for data in self._whole_lines():
            empty = empty + len(data) if data.isspace() else 0
            blank = blank and empty > 0
            if empty > LONGEST_LINE and self.is_packed:
                raise self.error("it unpacks to more than 1 MB of empty lines", self._line)
            data, valid = self._as_utf8(data)
            zero = data.find(b"\0", 0, valid)
            good = data[: data.rfind(b"\n", 0, valid if zero < 0 else zero) + 1]
            if good:
                yield Block(self._line, good)
                self._line += good.count(b"\n")
            if zero >= 0:
                raise self.error(f"there is a zero byte, so {_BINARY}", self._line)
            if valid < len(data):
                cause = f"the text is not valid {self._encoding}"
                raise self.error(f"{cause}. {_GIVE_ENCODING}", self._line)
        if blank:
            raise self.error("it is empty" if self._file == "-" else "the file is empty")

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
        """The bytes after any byte order mark, in UTF-8 if their encoding is known."""
        chunks = self.chunks()
        data = first_bytes(chunks)
        for signature, what in _SIGNATURES.items():
            if data.startswith(signature):
                raise self.error(f"{_BINARY}: it seems to be {what}.")
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        known = "UTF-8" if self._decoded else _MARKS.get(mark, self._encoding)
        self._encoding = known or self._unmarked_encoding(data)
        chunks = chain([data.removeprefix(mark)], chunks)
        return chunks if self._encoding in (None, "UTF-8") else _recoded(chunks, self._encoding)

    def _unmarked_encoding(self, start: bytes) -> str | None:
        sample = start[:4096]
        if b"\0" in sample:
            # Spaces, digits and line ends are ASCII in any language, and show the byte order.
            readings = {name: sample.decode(name, "ignore") for name in ("UTF-16-LE", "UTF-16-BE")}
            plain = {name: len(re.findall("[\t\n\r -~]", text)) for name, text in readings.items()}
            best = max(plain, key=plain.__getitem__)
            if 5 * plain[best] >= len(readings[best]) > 0 and "\0" not in readings[best]:
                return best
        sample = sample.rstrip(b"\0")  # a power cut leaves zeros after good text
        if len(_CONTROL_CODES.findall(sample)) + sample.count(0) > max(len(sample) // 20, 2):
            raise self.error(_BINARY)
        return None

    def _as_utf8(self, data: bytes) -> tuple[bytes, int]:
        """The lines in UTF-8, and how many of their bytes are valid."""
        valid = _valid_length(data)
        if valid == len(data) or self._encoding:
            return data, valid
        self.guessed = True
        start = data.rfind(b"\n", 0, valid) + 1
        is_mixed = _UTF8_PAIR.search(data)
        parts = data.splitlines(keepends=True) if is_mixed else [data[:start], data[start:]]
        line = self._line
        for place, part in enumerate(parts):
            first, line = line, line + part.count(b"\n")
            if _valid_length(part) < len(part) or _BY_CHANCE.search(part):
                parts[place] = codecs.charmap_decode(part, "strict", WINDOWS)[0].encode()
                if self._exact:
                    self._guesses.update(range(first, line))
        data = b"".join(parts)
        return data, len(data)


def check_encoding(name: str) -> None:
    """Refuse a name that is no encoding of text."""
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise BadugiError(f"there is no encoding {quote(name)}. Try one such as cp1251.") from None


def _recoded(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(chunks, encoding, "badugi.mark"):
            yield text.encode(errors="surrogateescape")
    except UnicodeError:  # from a codec that asks no handler, as UTF-16 does without its mark
        yield b"\xff"


def _to_windows(data: bytes) -> bytes:
    return codecs.charmap_encode(data.decode(), "strict", _TO_WINDOWS)[0]


def _valid_length(data: bytes) -> int:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return error.start
    return len(data)
