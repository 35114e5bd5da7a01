"""Players' names: how one is shown, and when two cannot be told apart."""

import re
import unicodedata

from .._sitting.message import Refusal
from .limits import LONGEST_NAME

_BOT_MARK = "(bot)"
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Unicode's Default_Ignorable_Code_Point, which `unicodedata` does not give.
_IGNORABLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
# Symbols that are drawn as nothing: an empty Braille cell, an object's place, two fillers.
_BLANK = "\u2800\ufffc\U00016fe4\U0001d159"
_UNSEEN = re.compile(f"[{_IGNORABLE}{_BLANK}\\s]")


def read_name(text: str) -> str:
    """A name as it is shown: on one line, and unable to turn round the text beside it."""
    name = unicodedata.normalize("NFC", " ".join(_DIRECTION_MARKS.sub("", text).split()))
    if not likeness(name):
        raise Refusal("refused.name_empty")
    if len(name) > LONGEST_NAME:
        raise Refusal("refused.name_long", most=LONGEST_NAME)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refusal("refused.name_controls")
    if is_a_bots(name):
        raise Refusal("refused.name_of_bot")
    return name


def is_a_bots(name: str) -> bool:
    """Whether the name has the mark that every bot's has, seated or not."""
    return _BOT_MARK in likeness(name)


def likeness(name: str) -> str:
    """The same for names that differ only in case, spacing or invisible characters."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    seen = "".join(c for c in _UNSEEN.sub("", letters) if unicodedata.category(c) != "Cf")
    # Again, since an invisible character between two accents keeps them from being put in order.
    return unicodedata.normalize("NFKD", seen)
