"""What has happened at the table: lines for everyone, and lines for one player alone."""

from collections import defaultdict, deque
from itertools import count
from typing import NamedTuple

from .._sitting.message import Message

_LINES_KEPT = 200


class Line(NamedTuple):
    number: int  # puts a player's own lines in order among the public ones
    kind: str  # such as "move" or "warning"
    message: Message


class News(NamedTuple):
    public: list[Line]
    own: dict[str, list[Line]]  # by name


class Log:
    """A line is news until `take_news`, and only then part of what `so_far` gives."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._news = News([], {})
        self._public: deque[Line] = deque(maxlen=_LINES_KEPT)
        self._own: dict[str, deque[Line]] = defaultdict(lambda: deque(maxlen=_LINES_KEPT))

    def tell(self, kind: str, message: Message) -> None:
        self._news.public.append(Line(next(self._numbers), kind, message))

    def tell_only(self, name: str, kind: str, message: Message) -> None:
        self._news.own.setdefault(name, []).append(Line(next(self._numbers), kind, message))

    def forget(self, name: str) -> None:
        """Drop a player's own lines, since someone else may sit down under that name."""
        self._news.own.pop(name, None)
        self._own.pop(name, None)

    def take_news(self) -> News:
        news, self._news = self._news, News([], {})
        self._public.extend(news.public)
        for name, lines in news.own.items():
            self._own[name].extend(lines)
        return news

    def so_far(self, name: str | None) -> list[Line]:
        """The latest lines that this player, or with None a visitor, may read."""
        own = self._own.get(name, ()) if name else ()
        return sorted([*self._public, *own])[-_LINES_KEPT:]
