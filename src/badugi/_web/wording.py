"""Messages in English, for the terminal and for clients that do not say them themselves."""

import json
from collections.abc import Callable
from functools import cache, reduce
from importlib.resources import files
from typing import Any

from .._sitting.message import Message


def english(message: Message, show_name: Callable[[str], str] = str) -> str:
    """The message in words. Each name in it goes through `show_name`."""
    key, values = message
    words = _words()[key]
    if isinstance(words, dict):
        words = words["one" if values["count"] == 1 else "other"]
    return str(words).format_map({name: _shown(v, show_name) for name, v in values.items()})


def explained(message: Message) -> dict[str, Any]:
    """The fields that give a client the reason for something, in both forms."""
    return {"why": english(message), "message": message}


def isolated(name: str) -> str:
    """A name within a sentence, marked so that right-to-left letters leave the rest in order."""
    return f"\u2068{name}\u2069"


def _shown(value: Any, show_name: Callable[[str], str]) -> str:
    match value:
        case str():
            return show_name(value)
        case (key, values):
            return english((key, values), show_name)
        case {"label": text}:
            return str(text)
        case {"cards": cards}:
            return " ".join(cards)
        case {"all": items}:
            return reduce(_joined, [_shown(item, show_name) for item in items])
    return str(value)


def _joined(first: str, second: str) -> str:
    return english(("list.and", {"first": first, "second": second}))


@cache
def _words() -> Any:
    return json.loads((files(__package__) / "page" / "messages" / "en.json").read_bytes())
