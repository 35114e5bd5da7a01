"""What verifying says about one hand."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

LONGEST_HAND = 1 << 20
TOO_LONG = "the hand is longer than 1 MB"
_MOST_NOTES = 20


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault, and the line of the file that shows it. Lines count from 1."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Report:
    """The verdict on one hand. `proven` says that its cards are those that its proof deals.

    `notes` are worth saying, but are no fault.
    """

    hand: int | str | None
    problems: tuple[Problem, ...]
    proven: bool = False
    context: str | None = None
    commitments: tuple[bytes, ...] = ()
    words: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether no fault was found."""
        return not self.problems


def _unpickle(report: Report, state: list[Any]) -> None:
    Report.__init__(report, *state)  # older pickles have no notes


# Set here, because before Python 3.11.4 `dataclass` replaces one that is in the class.
Report.__setstate__ = _unpickle  # type: ignore[attr-defined]


class Fault(Exception):
    """The replay of a hand cannot go on. It is about the line in hand, unless it names one.

    Where lines disagree, any of them may be the wrong one, so `against` lists the others.
    """

    def __init__(self, message: str, line: int | None = None, against: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.message, self.line, self.against = message, line, set(against)


class Findings:
    """The problems and notes of one hand so far, and the line that is being read."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.problems: list[Problem] = []
        self.notes: list[str] = []

    def note(self, message: str) -> None:
        message = message if len(self.notes) < _MOST_NOTES else "there is more of the kind"
        if message not in self.notes:
            self.notes.append(message)

    def add(self, message: str, line: int | None = None, against: Iterable[int] = ()) -> None:
        line = line or self.line
        self.problems.append(Problem(line, message))
        for other in sorted(set(against) - {line}):
            self.problems.append(Problem(other, f"this line disagrees with line {line}"))


class Skipped(NamedTuple):
    """A hand of another game."""

    notes: tuple[str, ...] = ()


class Unreadable(NamedTuple):
    """Text that should be a hand, but of which not even the game is known."""

    hand: int | None
    line: int
    message: str
