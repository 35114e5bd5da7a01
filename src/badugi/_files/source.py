"""The bytes of a file, of standard input or of an open file, and errors that name it."""

from __future__ import annotations

import gzip
import io
import os
import sys
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property
from itertools import chain
from typing import IO, Any, TypeAlias, cast

from ..errors import BadugiError, RowError, printable

PathOrFile: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

# Less than a line may be, so only the line that spans two reads can be too long.
_BYTES_AT_ONCE = 1 << 18


class Source:
    """A file to be read once, or standard input for the path `"-"`.

    `done` and `size` count its bytes, for a progress bar.
    """

    def __init__(self, file: PathOrFile) -> None:
        name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
        name = os.fsdecode(name) if isinstance(name, str | os.PathLike) else "the open file"
        self.name = "standard input" if file == "-" else printable(name) or '""'
        self.unit = "line"  # what the numbers in errors count
        self.done = 0
        self.size: int | None = None
        self.is_typed = False  # whether it comes from a terminal, once it is open
        self.before_read: Callable[[], object] = lambda: None  # a read may wait for its sender
        self._file = file
        self._status: os.stat_result | None = None
        self._decoded = False  # whether it was open as text, and so comes as UTF-8
        self._rest = self._read()

    def error(self, cause: str, line: int | None = None) -> BadugiError:
        """An error that names the file, and the line if there is one."""
        place = f", {self.unit} {line}" if line else ""
        return BadugiError(f"{self.name}{place}: {cause}")

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Turn the error of a row into one that names the file and the line."""
        try:
            yield
        except RowError as error:
            raise self.error(error.cause, cast(int, error.row)) from None

    @cached_property
    def start(self) -> bytes:
        """The first bytes, which show the format."""
        return first_bytes(self._rest)

    @property
    def is_packed(self) -> bool:
        """Whether it is compressed with gzip."""
        return self.start.startswith(b"\x1f\x8b")

    def is_at(self, place: str | int) -> bool:
        """Whether a path or a file descriptor leads to this very file."""
        if self._status is None or not os.path.isfile(place):
            return False
        return os.path.samestat(self._status, os.stat(place))

    def chunks(self) -> Iterator[bytes]:
        """The bytes as they come, unpacked."""
        if not self.is_packed:
            yield from self._stored_chunks()
            return
        try:
            with gzip.open(io.BufferedReader(_ChunkStream(self._stored_chunks()))) as unpacked:
                while data := unpacked.read1(_BYTES_AT_ONCE):
                    yield data
        except EOFError:
            raise self.error("the gzip data is cut off") from None
        except (gzip.BadGzipFile, zlib.error):
            raise self.error("the gzip data is damaged") from None

    def seekable(self) -> IO[bytes]:
        """The whole file, for a format that keeps its index at the end. A pipe is copied first."""
        if self.size is not None:
            self._rest.close()  # Windows replaces no file that is open
            return open(cast(str, self._file), "rb")
        from tempfile import TemporaryFile

        copy = TemporaryFile()  # noqa: SIM115
        copy.writelines(self.chunks())
        return copy

    def _stored_chunks(self) -> Iterator[bytes]:
        for data in filter(None, chain([self.start], self._rest)):
            yield data
            self.before_read()

    def _read(self) -> Generator[bytes, None, None]:
        try:
            with self._open() as stream:
                with suppress(OSError, AttributeError):  # a file in memory has no descriptor
                    self._status = os.fstat(stream.fileno())
                    self.is_typed = stream.isatty()
                read = getattr(stream, "read1", stream.read)  # a pipe's lines come as they are sent
                while data := read(_BYTES_AT_ONCE):
                    if isinstance(data, str):
                        data, self._decoded = data.encode(errors="surrogatepass"), True
                    self.done += len(data)
                    yield data
        except FileNotFoundError:
            raise self.error("there is no such file") from None
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self.error(f"it cannot be read: {cause}") from None

    def _open(self) -> AbstractContextManager[IO[Any]]:
        file = getattr(sys.stdin, "buffer", None) if self._file == "-" else self._file
        if file is None or getattr(file, "closed", False):
            raise self.error("it is closed")
        if not isinstance(file, str | os.PathLike):
            return nullcontext(file)
        name = os.fsdecode(file)
        # Windows calls a pattern that matched nothing an invalid argument.
        is_a_pattern = ("*" in name or "?" in name) and not os.path.lexists(name)
        if is_a_pattern or "\0" in name:
            raise FileNotFoundError
        if os.path.isdir(file):
            raise self.error("this is a folder, not a file")
        self.size = os.path.getsize(file) if os.path.isfile(file) else None
        return open(file, "rb")


class _ChunkStream(io.RawIOBase):
    """Chunks as a file for `gzip`, since a pipe cannot be wound back once its start is read."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._chunk = chunks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._chunk.readinto(buffer):
            return size
        self._chunk = io.BytesIO(next(self._chunks, b""))
        return self._chunk.readinto(buffer)


def first_bytes(chunks: Iterator[bytes]) -> bytes:
    """Take enough chunks to hold any signature or byte order mark."""
    data = b""
    while len(data) < 4 and (more := next(chunks, b"")):
        data += more
    return data
