"""The package's errors, and how users' text is shown in them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class BadugiError(ValueError):
    """A value was refused. The message names the cause and the place."""

    __module__ = "badugi"


class RowError(BadugiError):
    """One row of many was refused. A file reader turns `row` into a line number."""

    def __init__(self, row: int | tuple[int, ...], cause: str) -> None:
        super().__init__(row, cause)
        self.row: Any = row
        self.cause = cause

    def __str__(self) -> str:
        return f"row {self.row}: {self.cause}"


class DealError(RowError):
    """The row was a hand for each player."""

    def __str__(self) -> str:
        return f"deal {self.row}: {self.cause}"


class NullError(RowError, TypeError):
    """A value is missing: a bad row in a table, and a wrong type among Python's objects."""


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Put the place before the message of a refusal."""
    try:
        yield
    except BadugiError as error:
        raise BadugiError(f"{place}: {error}") from None
    except TypeError as error:
        raise TypeError(f"{place}: {error}") from None


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Say which extra to install, if an import in the block finds no package."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f'{feature} needs {error.name}: pip install "badugi[{extra}]"'
        raise ModuleNotFoundError(message, name=error.name) from None


def printable(text: str) -> str:
    """The text with control codes and invisible characters spelled out, safe for a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quote(text: str, longest: int = 60) -> str:
    """Users' text for a message: printable, in quotes, and cut if it is long."""
    return f'"{printable(text[:longest])}{"..." if len(text) > longest else ""}"'


def count_of(number: int, noun: str) -> str:
    """A number with its noun: `1 card`, `2 cards`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def number_text(number: int) -> str:
    """A number for a message. Python refuses to print one with thousands of digits."""
    return str(number) if number.bit_length() <= 128 else f"a number of {number.bit_length()} bits"
