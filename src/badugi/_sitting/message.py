"""What a table has to say, as plain data that can be said in any language.

A message is a key and its values. The words for each key are in `_web/page/messages/`, a file for
each language, where `{name}` stands for the value `name`. A key that has a form for each plural
category takes the one that suits the value `count`.

A value is a number, a name or other text that is not ours, another message, or what `label`,
`cards` or `all_of` gives.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from ..cards import NAMES
from ..errors import BadugiError

Message: TypeAlias = tuple[str, dict[str, Any]]


def message(key: str, **values: Any) -> Message:
    return key, values


def label(text: str) -> dict[str, str]:
    """Text that reads from left to right in every language, such as 9-4-2-A."""
    return {"label": text}


def cards(ids: Iterable[int], new: Iterable[int] = ()) -> dict[str, list[str]]:
    """Some cards. Those that are `new` are marked."""
    shown = {"cards": [NAMES[card] for card in ids]}
    if marked := [NAMES[card] for card in new]:
        shown["new"] = marked
    return shown


def all_of(values: Iterable[Any]) -> dict[str, list[Any]]:
    """One or more values, with "and" between them."""
    return {"all": list(values)}


class Refusal(BadugiError):
    """A player asked for what the table does not allow, and is told so in their own language."""

    def __init__(self, key: str, **values: Any) -> None:
        super().__init__(key)
        self.message = message(key, **values)
