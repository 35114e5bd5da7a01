"""Drawing on the terminal. Piped output is plain text, and users' text is never markup."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from ..cards import NAMES
from ..errors import printable

if TYPE_CHECKING:
    from rich.console import Console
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
def progress(description: str) -> Iterator[Callable[[int, int | None], None]]:
    """A callback for (work done, work in all). On a terminal, long work gets a bar."""
    started = time.monotonic()
    wanted = sys.stderr.isatty()
    update: Callable[[int, int | None], None] | None = None

    def report(done: int, total: int | None) -> None:
        nonlocal update
        if update is None and wanted and time.monotonic() - started > _QUIET_SECONDS:
            update = _start_bar(description, stack)
        if update is not None:
            update(done, total)

    with ExitStack() as stack:
        yield report


def _start_bar(description: str, stack: ExitStack) -> Callable[[int, int | None], None]:
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = stack.enter_context(bar).add_task(description, total=None)
    return lambda done, total: bar.update(task, completed=done, total=total)
