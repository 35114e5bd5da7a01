"""Cuts a PHH file into hands, and finds the line of each field.

`tomllib` reads the values, but it gives no line numbers, needs the whole text at once, and
gives up on a whole file for one bad hand.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from ..errors import printable
from .report import LONGEST_HAND, Fault

# A dotted table, or one named like a user's field, belongs to the hand before it.
_HEADER = re.compile(r"""\s*\[\s*(?!["']?_)([\w-]+|"[^"]*"|'[^']*')\s*\]\s*(?:#.*)?""")
_TOKEN = re.compile(r"""'{3}|"{3}|"(?:[^"\\]|\\.)*+"?|'[^']*'?|#.*|[][{},=]|[^][{},=\s"'#]+""")
_STRING_ENDS = {
    '"""': re.compile(r'(?:[^"\\]|\\.|"(?!""))*+"{3,5}'),
    "'''": re.compile(".*?'{3,5}"),
}
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_MOST_DOTS = 32


class Section:
    """The text of one hand: a `.phh` file, or one table of a `.phhs` file."""

    def __init__(self, name: str | None, line: int) -> None:
        self.name = name
        self.line = self.last_line = line
        self._first_line = line + (name is not None)
        self._lines: list[str] = []
        self._size = 0
        self._places: dict[str, list[int]] = {}  # a key's line, then the line of each item
        self._place: list[int] = []
        self._depth = 0
        self._item_is_next = False
        self._open_string: str | None = None
        self._endless_key: int | None = None
        self._has_text = False

    def has(self, key: str) -> bool:
        return key in self._places

    def line_of(self, key: str, item: int | None = None) -> int:
        """The line of a field or of one item in it; the hand's first line if it is absent."""
        place = self._places.get(key, [self.line])
        return place[0] if item is None or item + 1 >= len(place) else place[item + 1]

    def fields(self) -> dict[str, Any]:
        """The values, with exact decimals."""
        if self._endless_key:  # tomllib's time grows with the square of a key's parts
            raise Fault("the text is not PHH: a key has too many dots", self._endless_key)
        try:
            return tomllib.loads("\n".join(self._lines), parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            found = _PLACE.fullmatch(str(error))
            cause, line = found.groups() if found else (str(error), None)
            cause = printable(cause[:1].lower() + cause[1:100])
            if line is None:
                raise Fault(f"the hand is cut off: {cause}", self.last_line) from None
            line = self._first_line + int(line) - 1
            raise Fault(f"the text is not valid TOML: {cause}", line) from None
        except (ValueError, ArithmeticError, RecursionError):
            raise Fault("a value is too large or too deeply nested", self.line) from None

    def _add(self, number: int, text: str) -> None:
        self._lines.append(text)
        self._size += len(text) + 1
        if self._size > LONGEST_HAND:
            raise Fault("the hand is longer than 1 MB", self.line)
        if text and not text.isspace():
            self.last_line = number
            self._scan(number, text)

    def _scan(self, number: int, text: str) -> None:
        at = dots = 0
        key = None
        while True:
            if self._open_string:
                end = _STRING_ENDS[self._open_string].match(text, at)
                if not end:
                    return
                at, self._open_string = end.end(), None
            found = _TOKEN.search(text, at)
            if not found or (token := found[0])[0] == "#":
                return
            at = found.end()
            self._has_text = True
            if self._item_is_next and token != "]":
                self._place.append(number)
            self._item_is_next = token in "[," and self._depth == (token == ",")
            if token in "[{":
                self._depth += 1
            elif token in "]}":
                self._depth -= 1
            elif token in _STRING_ENDS:
                self._open_string = token
            elif token in "=,":
                dots = 0
                if key is not None and not self._depth:
                    self._place = [number]
                    self._places.setdefault(key, self._place)
            else:
                key = token.strip("\"'")
                dots += 0 if token[0] in "\"'" else token.count(".")
                if dots > _MOST_DOTS:
                    self._endless_key = number


def sections(lines: Iterable[str]) -> Iterator[Section]:
    """Each hand's text in turn. Only one is held at a time."""
    section = Section(None, 1)
    for number, text in enumerate(lines, 1):
        text = text.removeprefix("\ufeff")  # files that were joined keep their byte order marks
        header = None if section._open_string else _HEADER.fullmatch(text)
        # Within an array an indented `[1]` is an item. At the margin, the array was cut off.
        if header and (section._depth <= 0 or text[0] == "["):
            if section._has_text or section.name is not None:
                yield section
            section = Section(header[1].strip("\"'"), number)
        else:
            section._add(number, text)
    if section._has_text or section.name is not None:
        yield section
