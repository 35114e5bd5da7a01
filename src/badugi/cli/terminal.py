"""Drawing on the terminal. Piped output is plain text, and users' text is never markup."""

from __future__ import annotations

import json
import math
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from ..cards import NAMES
from ..errors import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress
    from rich.text import Text

_SUIT_STYLES = ("green", "bright_blue", "red", "default")
_QUIET_SECONDS = 0.3


def is_terminal() -> bool:
    """Whether a person is reading standard output."""
    return sys.stdout.isatty()


def console(*, stderr: bool = False) -> Console:
    """A Rich console that takes strings literally, and does not fold lines."""
    from rich.console import Console

    class Literal(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with 1, which means "verify found a fault"

    terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Literal(
        stderr=stderr,
        force_terminal=terminal,
        width=None if terminal else 200,
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,
    )


def has_symbols() -> bool:
    """Whether standard output is a terminal that can show suit symbols and bars."""
    return is_terminal() and (sys.stdout.encoding or "").lower().startswith("utf")


def cards_text(cards: Iterable[int], dim: Collection[int] = ()) -> Text:
    """Cards with suit symbols and colour on a terminal, and as letters elsewhere."""
    from rich.text import Text

    symbols = has_symbols()
    return Text(" ").join(
        Text(
            NAMES[card][0] + "♣♦♥♠"[card % 4] if symbols else NAMES[card],
            style="dim" if card in dim else f"bold {_SUIT_STYLES[card % 4]}",
        )
        for card in cards
    )


def say(message: str) -> None:
    """An error or a note, on standard error."""
    print("badugi:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def print_json(record: Mapping[str, Any]) -> None:
    """One line of JSON, in ASCII, so that no control code reaches a terminal."""
    print(json.dumps(record).replace("\x7f", "\\u007f"))


@contextmanager
def progress(description: str, wanted: bool = True) -> Iterator[Callable[[int, int | None], None]]:
    """A callback for (work done, work in all). On a terminal, long work gets a bar."""
    due = time.monotonic() + (_QUIET_SECONDS if wanted and sys.stderr.isatty() else math.inf)

    @cache
    def bar() -> Progress:
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
        from rich.table import Column

        screen = console(stderr=True)
        room = Column(no_wrap=True, max_width=screen.width // 2)  # a long path is cut, not the bar
        text = TextColumn("{task.description}", markup=False, table_column=room)
        columns = text, BarColumn(screen.width // 3), TaskProgressColumn()
        made = Progress(
            *columns, console=screen, transient=True, redirect_stdout=False, redirect_stderr=False
        )
        made.add_task(description, total=None)
        return stack.enter_context(made)

    def report(done: int, total: int | None) -> None:
        if time.monotonic() > due:
            bar().update(bar().task_ids[0], completed=done, total=total)

    with ExitStack() as stack:
        yield report
