"""The shared terminal: asking questions, and leaving no trace of one player's cards."""

from __future__ import annotations

import io
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ..._files.text import LONGEST_LINE
from ...errors import BadugiError, printable
from ..terminal import console

_Answer = TypeVar("_Answer")

_KEY_BOUNCE_SECONDS = 0.25
_MOST_PIPED_SLIPS = 100


class Quit(Exception):
    """A player typed `quit`, or the input ended."""


class Screen:
    def __init__(self) -> None:
        self.out = console()
        self.can_clear = self.out.is_terminal and not self.out.is_dumb_terminal
        self.has_keyboard = sys.stdin is not None and sys.stdin.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    @contextmanager
    def private(self) -> Iterator[None]:
        """Use the terminal's other screen, which has no scrollback, and wipe it on any way out."""
        # Ctrl-Z and Ctrl-\ would hand the terminal to the shell with a player's cards still on it.
        keys = (signal.SIGTSTP, signal.SIGQUIT) if sys.platform != "win32" else ()
        before = {key: signal.signal(key, signal.SIG_IGN) for key in keys if self.can_clear}
        if self.can_clear:
            self.out.set_alt_screen(True)
        try:
            yield
        finally:
            for key, handler in before.items():
                signal.signal(key, handler)
            self.clear()
            if self.can_clear:
                self.out.set_alt_screen(False)

    def clear(self) -> None:
        if not self.can_clear:
            self.out.print()
            return
        if not self.out.legacy_windows:
            # Erase in place first: some terminals answer a plain clear by scrolling the text away.
            self.out.file.write("\x1b[H\x1b[J")
        self.out.clear()

    def ask(self, prompt: str, read: Callable[[str], _Answer]) -> _Answer:
        """Ask until `read` takes the answer. Its BadugiError says what was wrong."""
        slips = 0
        while True:
            answer = self._line(prompt)
            try:
                return read(answer)
            except BadugiError as error:
                self.out.print(printable(str(error)), style="yellow")
            slips += 1
            if slips == _MOST_PIPED_SLIPS and not self.has_keyboard:
                raise BadugiError(f"standard input gave {slips} wrong answers in a row")

    def wait(self, prompt: str, guarded: bool = False) -> None:
        """Wait for Enter. If `guarded`, the last player's second tap on the key does not count."""
        while True:
            asked = time.monotonic()
            self._line(prompt)
            if not (guarded and self.has_keyboard):
                return
            if time.monotonic() - asked > _KEY_BOUNCE_SECONDS:
                return
            self.out.print()

    def _line(self, prompt: str) -> str:
        self.out.print(f"{prompt} ", style="bold", end="")
        self.out.file.flush()
        line = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
        if not line or not self.has_keyboard:
            self.out.print()
        if len(line) == LONGEST_LINE:
            raise BadugiError("a line of standard input is longer than 1 MB")
        if not line or line.strip().lower() in ("quit", "exit"):
            raise Quit
        return line.rstrip("\r\n")
