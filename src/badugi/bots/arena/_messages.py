"""The arena's messages: one JSON object to a line, of which only the fields in use are checked."""

from __future__ import annotations

import json
from typing import Any, TypeAlias, TypeVar

from ...cards import Card, parse
from ...errors import BadugiError, quote

Message: TypeAlias = dict[str, Any]
_Value = TypeVar("_Value")

LONGEST_LINE = 1 << 16
_KINDS = {int: "a whole number", str: "text", dict: "an object", list: "a list"}


def read_message(line: str) -> Message:
    if len(line.rstrip("\r\n")) > LONGEST_LINE:
        raise BadugiError("the line is longer than the protocol's 64 KiB")
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise BadugiError(f"{quote(line.strip())} is not a JSON object")
    return message


def field(message: Message, name: str, kind: type[_Value]) -> _Value:
    value = message.get(name)
    if type(value) is not kind:
        raise BadugiError(f'"{name}" must be {_KINDS[kind]}, and is {_shown(message, name)}')
    return value


def number(message: Message, name: str, least: int, most: int) -> int:
    value = field(message, name, int)
    if not least <= value <= most:
        raise BadugiError(
            f'"{name}" must be from {least} to {most}, and is {_shown(message, name)}'
        )
    return value


def cards(message: Message, name: str, count: int) -> tuple[Card, ...]:
    names = field(message, name, list)
    if not all(isinstance(card, str) for card in names):
        raise BadugiError(f'"{name}" must list cards as text, such as "As"')
    found = parse(" ".join(names)) if names else ()
    if len(found) != count:
        raise BadugiError(f'"{name}" must list {count} of the cards, and lists {len(found)}')
    return found


def _shown(message: Message, name: str) -> str:
    if name not in message:
        return "missing"
    value = message[name]
    return _KINDS[type(value)] if isinstance(value, list | dict) else json.dumps(value)[:60]
