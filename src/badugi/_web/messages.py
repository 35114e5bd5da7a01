"""Reading what a browser sends."""

import json
import re
import unicodedata
from typing import Any

from .._sitting.sitting import COMPUTER
from ..errors import BadugiError
from .limits import LONGEST_NAME

# Each type's fields. `turn` and `context` say what is answered, so a late answer does nothing.
_FIELDS: dict[str, dict[str, type]] = {
    "ping": {},
    "sit": {"name": str},
    "leave": {},
    "sit_out": {},
    "sit_in": {},
    "buy_in": {},
    "free_seat": {"name": str},
    "deal": {"turn": int},
    "commit": {"context": str, "commitment": str},
    "seed": {"context": str, "seed": str},
    "act": {"turn": int, "action": str},
    "draw": {"turn": int, "discards": str},
    "move_on": {"turn": int},
}
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def read_message(text: object) -> dict[str, Any]:
    try:
        message = json.loads(text) if isinstance(text, str) else {}
        fields = {"type": str, **_FIELDS[message["type"]]}
        if {key: type(value) for key, value in message.items()} == fields:
            return dict(message)
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise BadugiError("The table did not understand that message.")


def read_digest(text: str) -> bytes:
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise BadugiError("A seed or a commitment is 64 hex digits.")
    return bytes.fromhex(text)


def read_name(text: str) -> str:
    """A name as it is shown: on one line, and unable to turn round the text beside it."""
    name = unicodedata.normalize("NFC", " ".join(_DIRECTION_MARKS.sub("", text).split()))
    if not likeness(name):
        raise BadugiError("Type a name first.")
    if len(name) > LONGEST_NAME:
        raise BadugiError(f"A name has at most {LONGEST_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise BadugiError("A name cannot hold control characters.")
    if likeness(name) == likeness(COMPUTER):
        raise BadugiError("That name is kept for the computer.")
    return name


def likeness(name: str) -> str:
    """The same for names that differ only in case, spacing or invisible characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Cf", "Zs"))
