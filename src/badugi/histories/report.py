"""What verifying says about one hand."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

LONGEST_HAND = 1 << 20


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault, and the line of the file that shows it. Lines count from 1."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Report:
    """The verdict on one hand. `proven` says that its cards are those that its proof deals."""

    hand: int | str | None
    problems: tuple[Problem, ...]
    proven: bool = False
    context: str | None = None
    commitments: tuple[bytes, ...] = ()
    words: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether no fault was found."""
        return not self.problems


class Fault(Exception):
    """The replay of a hand cannot go on. It is about the line in hand, unless it names one.

    Where lines disagree, any of them may be the wrong one, so `against` lists the others.
    """

    def __init__(self, message: str, line: int | None = None, against: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.against = sorted(set(against))

    def problems(self, line: int) -> list[Problem]:
        line = self.line or line
        others = [other for other in self.against if other != line]
        return [
            Problem(line, self.message),
            *[Problem(other, f"this line disagrees with line {line}") for other in others],
        ]


class Unreadable(Exception):
    """Text that should be a hand, but of which not even the game is known."""

    def __init__(self, hand: int | None, line: int, message: str) -> None:
        super().__init__(message)
        self.report = Report(hand, (Problem(line, message),))
